/* How a group acts on one of its orbits. */
#ifndef PYR_ALGEBRA_STRUCTURE_H
#define PYR_ALGEBRA_STRUCTURE_H

#include "algebra/action.h"
#include "algebra/chain.h"

enum {
    PYR_MAX_SYSTEMS = 64
};

typedef enum pyr_giant {
    PYR_NO_GIANT,
    PYR_ALTERNATING,
    PYR_SYMMETRIC
} pyr_giant;

/* A partition of an orbit that every element keeps. */
typedef struct pyr_system {
    size_t block_size;
    pyr_point *roots; /* by point: the least of its block. Points outside the orbit are alone. */
    /* What the group can do to one block while it leaves every other point alone. */
    pyr_giant contains;
} pyr_system;

typedef struct pyr_constituent {
    size_t size;
    bool *members; /* by point */
    mpz_t order;   /* of the group's action on the orbit */
    pyr_giant is;  /* that action */
    /* From the smallest blocks, and last the whole orbit as one block. So the action is primitive
     * if there is just one. There may be more than PYR_MAX_SYSTEMS, and then `partial` is set. */
    pyr_system systems[PYR_MAX_SYSTEMS];
    size_t system_count;
    bool partial;
    pyr_pool pool;
} pyr_constituent;

/* `point` is the least of an orbit of two or more. Clear the constituent even if this fails. */
pyr_status pyr_constituent_init(pyr_constituent *part, const pyr_action *action,
                                const pyr_chain *chain, pyr_point point, pyr_error *error);
void pyr_constituent_clear(pyr_constituent *part);

/* Whether a group of this order on this many points is one of the two giants. */
pyr_giant pyr_giant_of(const mpz_t order, size_t degree);

/* "symmetric", "alternating" or NULL. */
const char *pyr_giant_name(pyr_giant giant);

#endif

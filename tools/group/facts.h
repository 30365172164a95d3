/* What pyramid-group reports of a group, and the two forms that it is printed in. */
#ifndef TOOLS_GROUP_FACTS_H
#define TOOLS_GROUP_FACTS_H

#include "api/handle.h"
#include "base/json.h"
#include "group/structure.h"

typedef struct group_facts {
    const pyr_problem *problem;
    const pyr_description *description;
    const pyr_counts *counts;
    pyr_giant giant;
    size_t least_diameter;
    const pyr_point *repaint; /* NULL if it is not among the moves */
    mpz_t turns_index;        /* of the group without it */
    pyr_list symmetries;      /* that keep the moves */
    const pyr_symmetries *run_symmetries;
    pyr_list idle; /* of stickers: generators of the relabellings that commute with every move */
    bool has_all_idle;
    pyr_list orbits; /* of pyr_constituent; only those of two or more stickers */
    pyr_point fixed[PYR_MAX_POINTS];
    size_t fixed_count;
} group_facts;

/* Clear the facts even if this fails. */
pyr_status find_facts(group_facts *facts, pyr_handle *handle, pyr_error *error);
void clear_facts(group_facts *facts);

/* Adds the run's symmetries and the idle ones, which write_run_symmetries and facts_as_json need.
 */
pyr_status find_run_symmetries(group_facts *facts, pyr_analysis *analysis, pyr_error *error);

typedef struct prime_power {
    unsigned long prime;
    unsigned long power;
} prime_power;

/* Lists the factors of one of the counts, and returns how many there are. They are fewer than
 * PYR_MAX_POINTS, since it divides the factorial of the stickers times that of the colours. */
size_t factorise(prime_power *factors, const mpz_t count);

/* Lists the block of an orbit that begins at `root`, and returns its size, or 0. */
size_t block_at(pyr_point *points, const group_facts *facts, const pyr_constituent *orbit,
                const pyr_system *system, size_t root);

/* The system whose one block is the whole orbit. */
static inline const pyr_system *whole_orbit(const pyr_constituent *orbit) {
    return &orbit->systems[orbit->system_count - 1];
}

/* Only the pyramid's stickers are also described as tips, centres and edges. */
static inline bool is_pyramid(const group_facts *facts) {
    return pyr_as_defined(&facts->problem->puzzle)->triangular;
}

/* These three are for the pyramid. The first describes a block of the system, and writes nothing
 * unless that fits every block. The second describes what the re-paint moves, if anything. */
void write_block_pieces(pyr_text *text, const group_facts *facts, const pyr_constituent *orbit,
                        const pyr_system *system);
void write_repainted_pieces(pyr_text *text, const group_facts *facts);
void write_fixed_pieces(pyr_text *text, const group_facts *facts);

void write_facts(pyr_text *text, const group_facts *facts);
void write_run_symmetries(pyr_text *text, const group_facts *facts);
json_t *facts_as_json(const group_facts *facts);

#endif

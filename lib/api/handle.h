/* The inside of a handle. This folder keeps its parts in step, and study/ builds on it. */
#ifndef PYR_API_HANDLE_H
#define PYR_API_HANDLE_H

#include "puzzle/catalogue/catalogue.h"
#include "search/checkpoint_file.h"
#include "search/lister.h"
#include "search/sample.h"
#include "solve/solver.h"
#include "store/run.h"

/* A position that waits to be stored with its run. */
typedef struct pyr_waiting_position {
    const char *definition;
    pyr_instance position;
} pyr_waiting_position;

struct pyr_handle {
    /* What lasts as long as the handle. */
    pyr_resources resources; /* its hooks pass on to `caller`, one thread at a time */
    pyr_hooks caller;
    pthread_mutex_t caller_lock;
    const char *database; /* NULL for none, as is its folder */
    const char *folder;
    pyr_store *store; /* NULL until it is needed and the file is there */
    bool reads_only;  /* the store is on the caller's connection */
    pyr_random random;

    /* What goes with the rules. */
    pyr_problem *problem;
    pyr_description description;
    bool repaint_given; /* by the caller or the run, so that a file of positions must agree */
    bool metric_given;
    bool is_as_stored; /* the problem was made from a stored run, with no rule changed */
    bool has_read_run;
    pyr_run run;
    pyr_checkpoint_file checkpoint_file; /* as the last plan without a table found it */
    /* Two files may give the same run and yet number its colours differently, or pack its keys
     * differently. Then this is the problem as it is stored, and it is the one that is analysed and
     * searched. Otherwise it is NULL. */
    pyr_problem *stored_problem;
    pyr_colour *stored_colours; /* its number for each of our colours */
    pyr_analysis analysis;
    pyr_solver *solver; /* NULL until it is needed */
    pyr_lister *lister; /* NULL unless a listing is under way */

    /* The position that was solved last. */
    pyr_list position; /* of colours, numbered as in the problem that is analysed */
    pyr_answer answer;
    bool has_first; /* the solver can give the first of its shortest solutions */
    bool can_list;  /* and all of them */
    pyr_list path;  /* of steps: a solution, once it has been asked for */

    /* The deep positions that have been kept, and are not stored yet. */
    pyr_list waiting;
    pyr_pool waiting_texts;
    double next_flush;

    pyr_text text; /* that was lent to the caller last */
    pyr_pool pool;
};

/* Lets a public function be given NULL for its error. */
#define PYR_OR_IGNORED(error) ((error) != NULL ? (error) : &(pyr_error){.message = ""})

/* Makes a result for pyr_free from a structure and the pool that it points into, which is left
 * empty. `result` is the address of the pointer to set. */
pyr_status pyr_hand_over(void *result, const void *structure, size_t size, pyr_pool *pool,
                         pyr_error *error);

/* Opens a handle with no database, on a problem that it takes over even if it fails. */
pyr_status pyr_handle_adopt(pyr_handle **handle, pyr_problem *problem,
                            const pyr_resources *resources, pyr_error *error);

/* Changes the re-paint of the pyramid, and the metric unless that is NULL. It reads no file again.
 */
pyr_status pyr_handle_vary(pyr_handle *handle, const pyr_point *repaint, const char *metric,
                           pyr_error *error);

/* Opens handle->store, unless it is open, for more than a handle on a connection may do. */
pyr_status pyr_handle_open_store(pyr_handle *handle, pyr_if_absent if_absent, pyr_error *error);

/* Reads handle->run afresh. The analysis may start again, so ask for its parts afterwards. */
pyr_status pyr_handle_read_run(pyr_handle *handle, pyr_error *error);

/* Reads it only the first time, since a batch of questions should not pay for that at each. */
pyr_status pyr_handle_know_run(pyr_handle *handle, pyr_error *error);

/* Reads it for work that adds to it. PYR_BAD_INPUT if there is none. */
pyr_status pyr_handle_require_run(pyr_handle *handle, pyr_error *error);

/* Gives a colouring the colours' numbers of the problem that is analysed. */
void pyr_handle_translate(pyr_colour *translated, const pyr_handle *handle,
                          const pyr_colour *colouring);

/* Empties handle->text for the next answer, even if writing the last one failed. */
pyr_text *pyr_handle_fresh_text(pyr_handle *handle);

/* Gives that text, once it has been written. */
pyr_status pyr_handle_lend_text(const char **text, const pyr_handle *handle, pyr_error *error);

enum {
    PYR_PATIENCE_FOR_POSITIONS = 3 /* seconds: an answer should not wait long for a lock */
};

/* Stores the positions that are waiting. If it cannot, they go on waiting. */
pyr_status pyr_handle_store_waiting(pyr_handle *handle, pyr_error *error);

/* ---- shelf.c ---- */

/* The stored runs that may be quotients of the handle's problem, for a solver. */
pyr_shelf pyr_handle_shelf(pyr_handle *handle);

/* Gives a quotient the hardest positions of its stored run. */
pyr_status pyr_read_antipodes(pyr_quotient *quotient, pyr_store *store, int64_t run,
                              pyr_error *error);

/* ---- solve.c ---- */

/* As pyr_handle_solve, for a caller that has a colouring. */
pyr_status pyr_handle_solve_colouring(pyr_solution *solution, pyr_handle *handle,
                                      const pyr_colour *colouring, const pyr_query *query,
                                      pyr_error *error);

/* Gives a position the first shortest solution of the one that was solved last, and their number if
 * the query had `every`. The texts are kept in `pool`. */
pyr_status pyr_handle_copy_solution(pyr_instance *position, pyr_pool *pool, pyr_handle *handle,
                                    pyr_error *error);

#endif

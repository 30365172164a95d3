/* The inside of a handle, and what it offers the tools beyond pyramid.h. They work with colourings
 * and paths where a public caller has text, and they print more of what is known. */
#ifndef PYR_API_HANDLE_H
#define PYR_API_HANDLE_H

#include <pthread.h>

#include "enumerate/checkpoint_file.h"
#include "enumerate/lister.h"
#include "puzzle/catalogue/description.h"
#include "solve/estimate.h"
#include "solve/solver.h"
#include "store/run.h"

struct pyr_handle {
    /* What lasts as long as the handle. */
    pyr_resources resources; /* its hooks pass on to `caller`, one thread at a time */
    pyr_hooks caller;
    pthread_mutex_t caller_lock;
    const char *database; /* NULL for none, as is its folder */
    const char *folder;
    pyr_store *store; /* NULL until it is needed and the file is there */
    bool reads_only;  /* the store is on the caller's connection */

    /* What goes with the rules. */
    pyr_problem *problem;
    pyr_description description;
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
    bool can_list;
    pyr_list
        path; /* of steps: its first solution, once pyr_handle_first_solution has been called */
    pyr_text text; /* the same, written */
    pyr_pool pool;
};

/* Lets a public function be given NULL for its error. */
#define PYR_OR_IGNORED(error) ((error) != NULL ? (error) : &(pyr_error){.message = ""})

/* Opens a handle with no database, on a problem that it takes over even if it fails. */
pyr_status pyr_handle_adopt(pyr_handle **handle, pyr_problem *problem,
                            const pyr_resources *resources, pyr_error *error);

/* Opens handle->store, unless it is open. */
pyr_status pyr_handle_open_store(pyr_handle *handle, pyr_if_absent if_absent, pyr_error *error);

/* Reads handle->run afresh. The analysis may start again, so ask for its parts afterwards. */
pyr_status pyr_handle_read_run(pyr_handle *handle, pyr_error *error);

/* Reads it only the first time, since a batch of questions should not pay for that at each. */
pyr_status pyr_handle_know_run(pyr_handle *handle, pyr_error *error);

/* Gives a colouring the colours' numbers of the problem that is analysed. */
void pyr_handle_translate(pyr_colour *translated, const pyr_handle *handle,
                          const pyr_colour *colouring);

/* Empties handle->text for the next answer, even if writing the last one failed. */
pyr_text *pyr_handle_fresh_text(pyr_handle *handle);

/* Closes the solver and any listing, and with them whatever tables they have built. */
void pyr_handle_drop_tables(pyr_handle *handle);

/* ---- Enumerating (enumerate.c) ---- */

/* Reads the run, and gives the name that the job would know it by. That lasts until the next call
 * on the handle. Fails if the name is not plain text, or belongs to another run. */
pyr_status pyr_handle_name_run(const char **name, pyr_handle *handle, const pyr_job *job,
                               pyr_error *error);

/* The plan that pyr_handle_enumerate would follow. It lasts until the next call on the handle. */
pyr_status pyr_handle_plan(pyr_plan *plan, pyr_handle *handle, const pyr_job *job,
                           pyr_error *error);

/* PYR_LIMIT if the plan does not fit, with a message that says what would. */
pyr_status pyr_handle_require_fit(const pyr_handle *handle, const pyr_plan *plan, pyr_error *error);

/* Gives the name of the stored run that the job would take its layers from, or NULL. It is NULL
 * too if the handle's own run, which it must have read, covers the job. The name lasts until the
 * next call on the handle. */
pyr_status pyr_handle_find_related(const char **name, pyr_handle *handle, const pyr_job *job,
                                   pyr_error *error);

/* Lowers the job's depth to the greatest that fits. PYR_LIMIT if not even depth 1 does. */
pyr_status pyr_handle_fit_job(pyr_job *job, pyr_handle *handle, pyr_error *error);

/* Adds the run with just its layer 0, unless it is there. */
pyr_status pyr_handle_add_run(pyr_handle *handle, const char *command, pyr_error *error);

/* ---- Solving (solve.c) ---- */

/* As pyr_handle_solve. On success, handle->solver can list and count the solutions.
 * After a failure that leaves the answer a `best_length`, handle->path and handle->text have that
 * solution. */
pyr_status pyr_handle_solve_colouring(pyr_answer *answer, pyr_handle *handle,
                                      const pyr_colour *colouring, const pyr_query *query,
                                      pyr_error *error);

/* Fills in handle->path and handle->text. */
pyr_status pyr_handle_first_solution(pyr_handle *handle, pyr_error *error);

/* The depth to which any position is settled in a moment: as deep as the stored table, or as there
 * are at most `paths` paths. PYR_ANY_DEPTH if the whole puzzle is small. */
pyr_status pyr_handle_quick_depth(size_t *depth, pyr_handle *handle, double paths,
                                  pyr_error *error);

/* Estimates the layers beyond the stored run, and stores the estimates with it. `estimates` is an
 * empty list of pyr_estimate. */
pyr_status pyr_handle_estimate(pyr_list *estimates, pyr_handle *handle,
                               const pyr_sampling *sampling, pyr_error *error);

/* ---- Solving a run's hardest positions (hardest.c) ---- */

typedef struct pyr_hardest_wanted {
    uint64_t limit; /* no more is done once so many positions have solutions */
    bool any;       /* any shortest solution will do, and they need not be counted */
} pyr_hardest_wanted;

typedef struct pyr_solved_hardest {
    size_t depth;
    size_t positions;
    size_t solved_before;
    size_t solved; /* and stored, by this call */
} pyr_solved_hardest;

/* Turns to a stored run, and solves those of its hardest positions that have no solution. What is
 * solved is stored, even if the rest is stopped.
 * PYR_DAMAGED: a position is not at the depth that is stored for it. */
pyr_status pyr_handle_solve_hardest(pyr_solved_hardest *result, pyr_handle *handle, const char *run,
                                    const pyr_hardest_wanted *wanted, pyr_error *error);

/* Solves the positions that the run's table holds, and that a stop or a lack of memory has left
 * without solutions. */
pyr_status pyr_handle_finish_positions(pyr_handle *handle, pyr_error *error);

/* ---- Hunting for deep positions (hunt.c) ---- */

typedef struct pyr_hunt {
    uint64_t candidates; /* the most to try */
    size_t
        max_depth; /* no longer solution is sought, so the hunt ends when its record is past it */
    uint64_t seed;
} pyr_hunt;

typedef struct pyr_hunted {
    uint64_t candidates;
    uint64_t candidates_in_all; /* with those of earlier hunts that had the seed */
} pyr_hunted;

/* Turns to a stored partial run, and raises its record. What is proven is stored, even if the hunt
 * is stopped, and the next hunt carries on from there.
 * PYR_GAVE_UP: the group is too large to draw positions from. */
pyr_status pyr_handle_hunt(pyr_hunted *result, pyr_handle *handle, const char *run,
                           const pyr_hunt *hunt, pyr_error *error);

#endif

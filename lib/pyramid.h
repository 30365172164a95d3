/* libpyramid: permutation puzzles, their exact counts, their layers and their shortest solutions.
 *
 * A move is an array that pulls: new[i] = old[p[i]]. Sequences act left to right. States and
 * sequences are text, as the command-line tools read and print them.
 *
 * The library never prints, never exits and has no mutable globals. A function that can fail
 * returns a status and describes the failure in its last argument, which may be NULL. Besides the
 * statuses that it lists, any of them may return PYR_NO_MEMORY or PYR_INTERNAL.
 *
 * Set the members of a structure by name and leave the others zero: later versions add members. */
#ifndef PYRAMID_H
#define PYRAMID_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <gmp.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The shared library exports what this header declares, and nothing else. */
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

#define PYR_VERSION "0.2.0"

typedef enum pyr_status {
    PYR_OK,
    PYR_UNSOLVABLE,   /* a proven no */
    PYR_BAD_INPUT,    /* an argument, or a file that it names, is wrong */
    PYR_LIMIT,        /* the work would not fit in the memory or on the disk that it may use */
    PYR_NO_MEMORY,    /* an allocation failed */
    PYR_CANCELLED,    /* the caller asked to stop */
    PYR_IO,           /* the system failed to read or write a file */
    PYR_DAMAGED,      /* stored data contradicts its checksum or the exact counts */
    PYR_GAVE_UP,      /* a search spent its fixed budget of effort, and proved nothing */
    PYR_TOO_DEEP,     /* the answer lies beyond the depth that was allowed, or that is stored */
    PYR_BUSY,         /* another process is working on the same run, or has just changed it */
    PYR_LOCKED,       /* another program kept the whole database locked for too long */
    PYR_INCOMPATIBLE, /* the file is not ours, is from a later version, or has altered tables */
    PYR_INTERNAL      /* the library caught a fault in itself */
} pyr_status;

typedef struct pyr_error {
    char message[1024];
} pyr_error;

/* What is to be studied, in the words of the command-line options. NULL takes the default. */
typedef struct pyr_rules {
    const char *puzzle;
    const char *repaint;
    const char *goal;
    const char *metric;
    const char *moves;
    const char *from;
    const char *source; /* the text of a puzzle file; `puzzle` is then only its name */
    const char *solved;
    const char *omit;
} pyr_rules;

typedef struct pyr_counts {
    mpz_t order;     /* of the group that the moves generate */
    mpz_t reachable; /* colourings reached from the solved colouring, or from the start */
    mpz_t goals;     /* solved colourings among the reachable ones */
    mpz_t classes;   /* reachable / goals, unless the goals are rotations that merge no states */
    mpz_t solvable;  /* colourings that can be solved */
} pyr_counts;

void pyr_counts_init(pyr_counts *counts);
void pyr_counts_clear(pyr_counts *counts);

/* ---- The handle ----
 *
 * A handle holds rules, a database and a solver. It keeps what it builds, so it is opened once and
 * asked many times. It is for one thread at a time; different handles are independent.
 *
 * Every function on a handle may return PYR_CANCELLED. If the handle has a database, it may also
 * return PYR_IO, PYR_DAMAGED, PYR_BUSY, PYR_LOCKED or PYR_INCOMPATIBLE. After any failure the
 * handle can be asked again. */
typedef struct pyr_handle pyr_handle;

typedef struct pyr_progress {
    const char *activity; /* such as "depth" or "trying length" */
    size_t depth;         /* the number that goes with the activity; 0 if none does */
    double fraction;      /* of that activity */
    double done;          /* states generated or probed in it; 0 if they are not counted */
    size_t best_length;   /* of the shortest solution found so far; 0 if there is none */
} pyr_progress;

/* How a caller follows long work, and stops it. Any function may be NULL. */
typedef struct pyr_hooks {
    /* These two are called by one thread at a time. A notice is a sentence for a person, such as
     * that the work is waiting for a lock. */
    void (*report)(void *context, const pyr_progress *progress);
    void (*notice)(void *context, const char *message);
    /* Is asked many times a second, from several threads at once. */
    bool (*should_stop)(void *context);
    void *context;
} pyr_hooks;

struct sqlite3;

typedef struct pyr_options {
    const char *database; /* NULL for none. The file is made when something is first stored. */
    const char *run;      /* the name or re-paint of a stored run, for any rules that are NULL */
    size_t threads;       /* 0 for the cores that the process may use */
    uint64_t memory;      /* in bytes; 0 for $PYRAMID_MEMORY, or 3/4 of what the process may use */
    const char *scratch;  /* a folder for what outgrows memory; NULL for beside the database */
    const char *kernel;   /* "portable" or "avx2"; NULL for the best */
    pyr_hooks hooks;
    /* In place of `database`: an SQLite connection that outlives the handle. Its main database is
     * read, on the calling thread alone, and with no transaction. The handle cannot enumerate. */
    struct sqlite3 *connection;
} pyr_options;

/* `rules` and `options` may be NULL, and need not outlive the call. On failure *handle is NULL.
 * PYR_BAD_INPUT: a rule or an option is wrong, or the database has no such run. */
pyr_status pyr_open(pyr_handle **handle, const pyr_rules *rules, const pyr_options *options,
                    pyr_error *error);

/* Accepts NULL. */
void pyr_close(pyr_handle *handle);

/* Turns to other rules, or to the stored run `run` if that is not NULL, and keeps the database and
 * the resources. If it has just that run already, and the run is unchanged, it keeps everything.
 * PYR_BAD_INPUT: as for pyr_open, and then the old rules stay. */
pyr_status pyr_handle_set_rules(pyr_handle *handle, const pyr_rules *rules, const char *run,
                                pyr_error *error);

typedef struct pyr_memory_use {
    uint64_t allowed;
    uint64_t held; /* about; in the tables that the handle keeps from one question to the next */
} pyr_memory_use;

/* For a caller that has many handles, and must choose which to close. */
pyr_memory_use pyr_handle_memory(const pyr_handle *handle);

/* Computes the counts from a stabiliser chain, so nothing is enumerated.
 * PYR_GAVE_UP: the group is too large to analyse. */
pyr_status pyr_handle_count(pyr_counts *counts, pyr_handle *handle, pyr_error *error);

#define PYR_ANY_DEPTH SIZE_MAX

/* What is asked of an enumeration. Start from pyr_job_default. */
typedef struct pyr_job {
    size_t max_depth;    /* or PYR_ANY_DEPTH */
    bool with_table;     /* store the distance table too */
    const char *engine;  /* "dense" or "sparse"; NULL or "auto" for the quicker that fits */
    size_t hardest;      /* the most positions to keep from the deepest layer */
    size_t samples;      /* and from each of the others */
    uint64_t seed;       /* chooses those positions */
    const char *name;    /* for the run; NULL for its default name */
    const char *command; /* is stored with the run, to say what made it; may be NULL */
    /* Optional. Hears of each layer as it is found. */
    void (*on_layer)(void *context, size_t depth, uint64_t classes);
    void *context;
    /* A checkpoint follows the first layer that ends this long after the last one. With 0 they are
     * spaced by what they cost. */
    double checkpoint_seconds;
    /* NULL or "auto" lets symmetry save work. With "off", every class is searched and kept. */
    const char *symmetry;
} pyr_job;

/* To the end, with a table, 1,000 hardest positions, 10 samples a layer and seed 1. */
pyr_job pyr_job_default(void);

/* Does as much of the job as the stored run lacks. Without a database, only `on_layer` hears the
 * result. A job without a table takes its layers from another stored run if a symmetry relates the
 * two, and says so in a notice.
 * PYR_BAD_INPUT: the engine or the symmetry is unknown, the name is not plain text or belongs to
 * another run, or the handle was opened on a connection.
 * PYR_LIMIT: the job would not fit, and nothing was done. The message says what would.
 * PYR_CANCELLED: the finished layers are stored, and the same job carries on from them. */
pyr_status pyr_handle_enumerate(pyr_handle *handle, const pyr_job *job, pyr_error *error);

/* The stored run of a handle's rules. It is valid until the next call on the handle. */
typedef struct pyr_run_info {
    const char *name;       /* NULL if there is no such run, and then all else is zero */
    size_t depth;           /* of the last layer */
    const uint64_t *layers; /* the classes at each depth from 0 */
    bool complete;
    bool has_table;
    size_t table_depth;
    size_t symmetries;              /* of its moves and goal; 0 if that is not known */
    const uint64_t *up_to_symmetry; /* the layers, with symmetric classes counted once; likewise */
} pyr_run_info;

/* Reads the run afresh, so that the handle sees what other processes have added to it. */
pyr_status pyr_handle_run(pyr_run_info *info, pyr_handle *handle, pyr_error *error);

/* Gives a state's depth from the stored table, and never searches.
 * PYR_BAD_INPUT: the text is not a state of this puzzle.
 * PYR_UNSOLVABLE: the state has no depth.
 * PYR_TOO_DEEP: it lies beyond the table, or there is no table. */
pyr_status pyr_handle_look_up(size_t *depth, pyr_handle *handle, const char *state,
                              pyr_error *error);

typedef struct pyr_query {
    size_t max_depth; /* or PYR_ANY_DEPTH */
    bool stored_only; /* look the state up, and do not search */
    bool fast;        /* settle for any solution where a shortest one would take long */
    bool every;       /* the shortest solutions will be counted or listed */
    bool length_only; /* any shortest solution will do, which is found sooner than the first */
    size_t enough;    /* so will any solution of at most this many moves */
} pyr_query;

typedef struct pyr_solution {
    const char *moves; /* valid until the next call on the handle; NULL on failure */
    size_t length;     /* on failure, a proven lower bound */
    /* Proven so. It is then the first of the shortest, in the order of moves, unless the query had
     * `length_only` or `enough`. */
    bool shortest;
    /* On failure, the shortest solution that was seen before the search ended, or NULL. It lasts as
     * `moves` does. */
    const char *best_moves;
    size_t best_length;
} pyr_solution;

/* Solves a state, from the stored table as far as that reaches. Under rules with `from`, the moves
 * lead from the start to the state. A NULL `query` asks for a shortest solution of any length.
 * PYR_BAD_INPUT: the text is not a state of this puzzle, or `every` comes with `fast`,
 * `length_only` or `enough`.
 * PYR_UNSOLVABLE: that is proven, and the message gives a reason.
 * PYR_TOO_DEEP: there is no solution within `max_depth`, or within the table if `stored_only`.
 * PYR_GAVE_UP: `fast` was asked, and the group is too large to analyse.
 * PYR_LIMIT: the search needs more memory. */
pyr_status pyr_handle_solve(pyr_solution *solution, pyr_handle *handle, const char *state,
                            const pyr_query *query, pyr_error *error);

/* The same for a caller that wants only the length, which is quicker. On failure *depth is a proven
 * lower bound. PYR_BAD_INPUT: also if the query has `fast` or `enough`. */
pyr_status pyr_handle_depth(size_t *depth, pyr_handle *handle, const char *state,
                            const pyr_query *query, pyr_error *error);

/* Is given each item of a list, and returns whether it wants more. The text is valid only during
 * the call, which must not use the handle. */
typedef bool pyr_text_visitor(void *context, const char *text);

/* These two count and list the shortest solutions of the state that was solved last.
 * PYR_BAD_INPUT: no state was solved with `every`. */
pyr_status pyr_handle_count_solutions(mpz_t count, pyr_handle *handle, pyr_error *error);
pyr_status pyr_handle_list_solutions(pyr_handle *handle, pyr_text_visitor *visit, void *context,
                                     pyr_error *error);

/* These two give a state, which is valid until the next call on the handle. The first gives the one
 * that a sequence leads to. The second gives the one that stands for the state's class, in the
 * database's views and in listings.
 * PYR_BAD_INPUT: a text is not a state of this puzzle, or not a sequence of its moves. */
pyr_status pyr_handle_apply(const char **result, pyr_handle *handle, const char *state,
                            const char *sequence, pyr_error *error);
pyr_status pyr_handle_class(const char **result, pyr_handle *handle, const char *state,
                            pyr_error *error);

/* Begins to list one state of each class, from one depth to another, or to the end of the stored
 * run if that is PYR_ANY_DEPTH. The layers come in order, and the classes of a layer in none. A
 * layer that the table does not give is computed, but not before it is needed. Any other question
 * to the handle may end the listing.
 * PYR_TOO_DEEP: the stored run is partial, and ends before a depth that is named. */
pyr_status pyr_handle_begin_listing(pyr_handle *handle, size_t first_depth, size_t last_depth,
                                    pyr_error *error);

typedef struct pyr_listed_state {
    const char *text; /* valid until the next call on the handle; NULL after the last state */
    size_t depth;
} pyr_listed_state;

/* The listing ends after its last state, or a failure.
 * PYR_BAD_INPUT: no listing is under way.
 * PYR_LIMIT: no table holds the next layer, and computing it would not fit. */
pyr_status pyr_handle_next_state(pyr_listed_state *state, pyr_handle *handle, pyr_error *error);

/* Ends a listing early, and frees its memory. */
void pyr_handle_end_listing(pyr_handle *handle);

/* ---- Single questions ----
 *
 * These need no database, keep nothing, and use all the cores and memory that the process may.
 * They return no status later than PYR_DAMAGED: PYR_LIMIT stands for effort and depth too, and
 * PYR_DAMAGED for a fault in the library. */

/* A puzzle together with its allowed moves and its goal or start. */
typedef struct pyr_problem pyr_problem;

/* PYR_BAD_INPUT: a rule is wrong. PYR_IO: a file could not be read. */
pyr_status pyr_problem_open(pyr_problem **problem, const pyr_rules *rules, pyr_error *error);
void pyr_problem_close(pyr_problem *problem);

/* As pyr_handle_count. PYR_LIMIT: the group is too large to analyse. */
pyr_status pyr_count(pyr_counts *counts, const pyr_problem *problem, pyr_error *error);

/* Counts the classes at each depth, up to `max_depth` or the last. `layers` has room for one more
 * than `max_depth`, and *count is how many were filled. PYR_LIMIT: they do not fit in memory. */
pyr_status pyr_count_layers(uint64_t *layers, size_t *count, const pyr_problem *problem,
                            size_t max_depth, pyr_error *error);

/* Writes a shortest solution of a position.
 * PYR_BAD_INPUT: the text is not a state of this puzzle.
 * PYR_UNSOLVABLE: that is proven.
 * PYR_LIMIT: there is none of at most `max_depth` moves, or it takes more than `room` bytes. */
pyr_status pyr_solve(char *solution, size_t room, const pyr_problem *problem, const char *state,
                     size_t max_depth, pyr_error *error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif

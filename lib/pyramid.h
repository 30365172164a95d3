/* libpyramid: permutation puzzles, their exact counts, their layers and their shortest solutions.
 * This header is the whole interface. The command-line tools use nothing else.
 *
 * States, sequences and permutations are text, as the tools read and print them. Where a
 * permutation is an array, it pulls, new[i] = old[p[i]], and stickers count from 0.
 *
 * The library never prints, never exits and has no mutable globals. A function that can fail
 * returns a status and describes the failure in its last argument, which may be NULL. Besides the
 * statuses that it lists, any of them may return PYR_NO_MEMORY or PYR_INTERNAL.
 *
 * A function that fills in your structure lends you the strings in it, until the next call on the
 * handle unless it says otherwise. One that sets your pointer to a new structure gives it to you,
 * for pyr_free. On failure that pointer is NULL.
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

#define PYR_ANY_DEPTH SIZE_MAX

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

/* Frees a result and all that it points to. Accepts NULL. */
void pyr_free(void *result);

typedef struct pyr_strings {
    const char *const *items;
    size_t count;
} pyr_strings;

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
    const char *kernel;   /* "portable" or "avx2"; NULL for $PYRAMID_KERNEL, or the best */
    pyr_hooks hooks;
    /* In place of `database`: an SQLite connection that outlives the handle. Its main database is
     * read, on the calling thread alone, and with no transaction. The handle cannot enumerate. */
    struct sqlite3 *connection;
    struct pyr_communicator *communicator; /* to enumerate on several machines; see the end */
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

/* Frees those tables. They are built again when they are needed. */
void pyr_handle_drop_tables(pyr_handle *handle);

void pyr_handle_set_hooks(pyr_handle *handle, const pyr_hooks *hooks);

/* ---- The puzzle ---- */

/* It lasts until the handle's rules change, as does the next. */
typedef struct pyr_puzzle_info {
    const char *name; /* that a run with these rules gets by default */
    /* In one fixed spelling, with the defaults filled in. `repaint` is 36 integers, or NULL if no
     * move makes it. */
    pyr_rules rules;
    const char *repaint_name; /* NULL if it has none */
    const char *repaint_cycles;
    size_t stickers;
    const uint16_t *solved; /* the number of each sticker's colour, from 0 */
    size_t moves;
    uint64_t class_size; /* the colourings in a class */
    bool has_picture;
    bool has_letters; /* its moves are written without blanks between them */
} pyr_puzzle_info;

pyr_puzzle_info pyr_handle_puzzle(const pyr_handle *handle);

/* Each move is a power of a base move, which is one of the puzzle's own or one that the rules make
 * of those. Moves are numbered in the order that decides which solution is the first. */
typedef struct pyr_move_info {
    const char *name;
    const uint16_t *permutation;
    size_t base;
    const char *base_name;
    int64_t power;
} pyr_move_info;

pyr_move_info pyr_handle_move(const pyr_handle *handle, size_t number);

/* Gives each sticker the least sticker that the moves can bring to it. */
void pyr_handle_orbits(uint16_t *least, const pyr_handle *handle);

typedef struct pyr_export {
    const char *text;
    const char *losses; /* a line for each thing that the format cannot say */
} pyr_export;

/* Writes the puzzle with its allowed moves, as "tws", "kpuzzle", "gap" or "plain". A file for GAP
 * ends with statements that confirm the counts.
 * PYR_BAD_INPUT: the format is unknown, or the depths would change in it. */
pyr_status pyr_handle_export(pyr_export **exported, pyr_handle *handle, const char *format,
                             pyr_error *error);

/* ---- The Magic Pyramid's own words ---- */

enum {
    PYR_TRIANGLES = 36
};

typedef struct pyr_named_repaint {
    const char *name;
    const char *description;
    const char *definition;
} pyr_named_repaint;

/* NULL past the last. */
const pyr_named_repaint *pyr_repaint_named(size_t index);

typedef struct pyr_repaint {
    uint16_t permutation[PYR_TRIANGLES];
    char cycles[128];
    char moved[128]; /* such as "2 tips and 2 edge stickers"; empty for the identity */
    uint64_t order;
    bool is_odd;
} pyr_repaint;

/* Takes a re-paint in any spelling but a file. */
pyr_status pyr_repaint_read(pyr_repaint *repaint, const char *text, pyr_error *error);

typedef struct pyr_contest_instance {
    uint16_t colours[PYR_TRIANGLES];
    uint16_t repaint[PYR_TRIANGLES];
} pyr_contest_instance;

/* Takes the contest's input: the colours, the re-paint, and nothing more. `file` is what a message
 * calls the text, and may be NULL. */
pyr_status pyr_contest_instance_read(pyr_contest_instance *instance, const char *text,
                                     const char *file, pyr_error *error);

/* ---- States ---- */

/* These two give a state, which is valid until the next call on the handle. The first gives the one
 * that a sequence leads to. The second gives the one that stands for the state's class, in the
 * database's views and in listings.
 * PYR_BAD_INPUT: a text is not a state of this puzzle, or not a sequence of its moves. */
pyr_status pyr_handle_apply(const char **result, pyr_handle *handle, const char *state,
                            const char *sequence, pyr_error *error);
pyr_status pyr_handle_class(const char **result, pyr_handle *handle, const char *state,
                            pyr_error *error);

/* Each call gives the next state of a stream, which the seed chooses. It is at most `moves` from
 * the goal, or with PYR_ANY_DEPTH is uniformly random among the solvable ones.
 * PYR_GAVE_UP: the group is too large to draw from. */
void pyr_handle_seed(pyr_handle *handle, uint64_t seed);
pyr_status pyr_handle_random_state(const char **result, pyr_handle *handle, size_t moves,
                                   pyr_error *error);

typedef struct pyr_trace {
    size_t length;
    const char *const *moves;
    const char *const *states; /* one more: before the first move, and after each */
} pyr_trace;

typedef enum pyr_trace_kind {
    PYR_TRACE_SOLUTION, /* moves as the library writes them. Each is one step */
    PYR_TRACE_SEQUENCE  /* any sequence, of at most PYR_MAX_TRACE turns. So R2 is two steps */
} pyr_trace_kind;

enum {
    PYR_MAX_TRACE = 1000
};

/* Plays some moves, and gives every state on the way. */
pyr_status pyr_handle_trace(pyr_trace **trace, pyr_handle *handle, const char *state,
                            const char *moves, pyr_trace_kind kind, pyr_error *error);

/* A file of positions: contest instances, a sheet, a twsearch scramble file or a KPuzzle pattern.
 */
typedef struct pyr_positions pyr_positions;

typedef struct pyr_positions_file {
    const char *path;      /* "-" for standard input */
    bool several;          /* may be in it. A scramble file may always have several */
    bool needs_no_repaint; /* no move will be made, so an instance may leave its re-paint out */
} pyr_positions_file;

/* Reads the whole file, so that a fault late in it is found at once. What outgrows a small share of
 * the handle's memory waits in a temporary file. Close the positions before the handle. */
pyr_status pyr_positions_open(pyr_positions **positions, pyr_handle *handle,
                              const pyr_positions_file *file, pyr_error *error);
size_t pyr_positions_count(const pyr_positions *positions);

typedef struct pyr_position {
    const char *state; /* lasts until the next is taken */
    size_t max_depth;  /* as the file says, or PYR_ANY_DEPTH */
} pyr_position;

/* Also turns the handle to the re-paint and the metric that the file gives the position. It is
 * quickest to take them in order. */
pyr_status pyr_positions_take(pyr_position *position, pyr_positions *positions, size_t index,
                              pyr_error *error);

/* Accepts NULL. */
void pyr_positions_close(pyr_positions *positions);

/* ---- The group ----
 *
 * Nothing here is enumerated. Each function may return PYR_GAVE_UP, if the group is too large to
 * analyse. */

typedef struct pyr_counts {
    mpz_t order;     /* of the group that the moves generate */
    mpz_t reachable; /* colourings reached from the solved colouring, or from the start */
    mpz_t goals;     /* solved colourings among the reachable ones */
    mpz_t classes;   /* reachable / goals, unless the goals are rotations that merge no states */
    mpz_t solvable;  /* colourings that can be solved */
} pyr_counts;

void pyr_counts_init(pyr_counts *counts);
void pyr_counts_clear(pyr_counts *counts);
pyr_status pyr_handle_count(pyr_counts *counts, pyr_handle *handle, pyr_error *error);

/* Whether some sequence has the effect of a permutation, which is in cycles or a list. */
pyr_status pyr_handle_contains(bool *member, pyr_handle *handle, const char *permutation,
                               pyr_error *error);

/* Sets of stickers, all of one size, that every move keeps together. */
typedef struct pyr_blocks {
    size_t count;
    size_t size;
    const uint16_t *stickers; /* block by block */
    /* "symmetric" or "alternating", if the group can do that to one block and leave all other
     * stickers alone. Otherwise NULL. */
    const char *contains;
    const char *made_of; /* on the pyramid, the pieces of a block if all are alike; or NULL */
} pyr_blocks;

typedef struct pyr_group_orbit {
    pyr_blocks whole;  /* the orbit, as one block */
    const char *order; /* of the group's action on it, in decimal */
    const char *is;    /* that action: "symmetric", "alternating" or NULL */
    /* Its block systems, from the smallest blocks. The action is primitive if there is none. */
    const pyr_blocks *systems;
    size_t system_count;
    bool has_more_systems;
} pyr_group_orbit;

typedef struct pyr_group {
    const char *is;                /* "symmetric", "alternating" or NULL */
    const char *turns_index;       /* of the group without the re-paint; NULL if there is none */
    size_t solid_symmetries;       /* of the solid or board; 0 if they are not known */
    pyr_strings kept_symmetries;   /* those that carry each move to a move, as cycles */
    const pyr_group_orbit *orbits; /* of two stickers or more */
    size_t orbit_count;
    pyr_blocks fixed; /* the stickers that never move, as one block */
} pyr_group;

pyr_status pyr_handle_group(pyr_group **group, pyr_handle *handle, pyr_error *error);

/* The symmetries of the moves and the goal together, as cycles. */
typedef struct pyr_symmetry_info {
    pyr_strings members;
    bool complete;    /* otherwise they are a subgroup */
    pyr_strings idle; /* generators of those that change no state, which `members` leaves out */
    bool has_all_idle;
} pyr_symmetry_info;

pyr_status pyr_handle_symmetries(pyr_symmetry_info **symmetries, pyr_handle *handle,
                                 pyr_error *error);

/* ---- Enumerating ---- */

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
    /* A run's positions are chosen only once. With one of these, a stored run that was made with
     * another value of that member is PYR_BAD_INPUT, and does not count as the job done. */
    bool insists_on_hardest;
    bool insists_on_samples;
    bool insists_on_seed;
    /* A new dense table holds whole depths even if only one move is one-way. It is then larger, and
     * a better pruning table. */
    bool whole_depths;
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

/* In bytes, on each rank. */
typedef struct pyr_cost {
    double memory;
    double scratch;
    double table; /* the whole of it */
} pyr_cost;

typedef struct pyr_forecast {
    pyr_cost cost;
    double checkpoint; /* the bytes of the largest checkpoint file; 0 if there will be none */
    double seconds;
} pyr_forecast;

/* How a job would be done. */
typedef struct pyr_job_plan {
    const char *name;       /* that it would know its run by */
    const char *stored_as;  /* the run's first name, if the job is done already; or NULL */
    const char *taken_from; /* the related run that would spare all the work, or NULL */
    const char *engine;     /* NULL if there is no plan, and then the rest is zero */
    const char *kernel;
    size_t threads;
    bool fits;
    bool resumes;      /* from a stored table or a checkpoint file */
    size_t reduced_by; /* the symmetries that would save work; 0 for none */
    bool has_every_symmetry;
    pyr_cost most;         /* bounds, which are safe to refuse by but can be far too large */
    pyr_forecast expected; /* by pyr_handle_forecast alone */
} pyr_job_plan;

/* Takes a moment, and changes nothing. A job that is done already gets no engine. */
pyr_status pyr_handle_plan(pyr_job_plan *plan, pyr_handle *handle, const pyr_job *job,
                           pyr_error *error);

/* Plans even a job that is done, and rehearses its start to see how the layers grow and how fast
 * this machine is. That takes a small part of the time that it foretells.
 * PYR_LIMIT: as for pyr_handle_enumerate. The plan is filled in if it has an engine. */
pyr_status pyr_handle_forecast(pyr_job_plan *plan, pyr_handle *handle, const pyr_job *job,
                               pyr_error *error);

/* Counts the first layers in memory, with no plan, no group and no database, so that a small count
 * starts at once. It ends at `max_depth`, at the last layer, or when it has found more than
 * `enough` classes. `layers` has room for one more than `max_depth`, and *count is how many were
 * filled. PYR_LIMIT: they do not fit in memory. */
pyr_status pyr_handle_count_layers(uint64_t *layers, size_t *count, pyr_handle *handle,
                                   size_t max_depth, uint64_t enough, pyr_error *error);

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
    const char *taken_from;         /* the related run that gave it its last layers, or NULL */
} pyr_run_info;

/* Reads the run afresh, so that the handle sees what other processes have added to it. */
pyr_status pyr_handle_run(pyr_run_info *info, pyr_handle *handle, pyr_error *error);

/* Begins to list one state of each class, from one depth to another, or to the end of the stored
 * run if that is PYR_ANY_DEPTH. The layers come in order, and the classes of a layer in none. A
 * layer that the table does not give is computed, but not before it is needed. Any other question
 * to the handle may end the listing.
 * PYR_TOO_DEEP: the stored run is partial, and ends before a depth that is named. */
pyr_status pyr_handle_begin_listing(pyr_handle *handle, size_t first_depth, size_t last_depth,
                                    pyr_error *error);

/* PYR_LIMIT if the listing would come to a layer that it cannot give. */
pyr_status pyr_handle_check_listing(pyr_handle *handle, pyr_error *error);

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

/* ---- Surveys: a family of re-paints, one run for each kind ---- */

/* It lasts only while it is being visited. */
typedef struct pyr_survey_kind {
    size_t number; /* from 1 */
    size_t kinds;  /* in the family */
    size_t members;
    const char *repaint; /* of the first member, as cycles */
    const pyr_counts *counts;
    size_t max_depth; /* of its job, as far as that fits */
    pyr_run_info run; /* unless the survey is a dry run */

    /* In a dry run. */
    bool is_stored;
    size_t taken_from_kind; /* the earlier kind that would give it its layers, or 0 */
    pyr_forecast expected;
} pyr_survey_kind;

typedef struct pyr_survey {
    const char *family; /* "swaps", "3-cycles", "symmetries", "random:N" or "@FILE" */
    const char *name;   /* NULL for one after the family */
    pyr_job job;        /* for each kind. It stops early where memory runs out */
    uint64_t finish;    /* kinds of at most so many classes go to the end, and may use the disk */
    size_t shard;       /* from 0: only every `shards`th kind is done, from this one */
    size_t shards;      /* 0 for all kinds */
    bool dry_run;       /* forecast each kind, and store nothing */
    /* Optional. Hears of each kind when it is done, and must not use the handle. */
    pyr_status (*visit)(void *context, const pyr_survey_kind *kind, pyr_error *error);
    void *context;
} pyr_survey;

/* The handle's rules are the survey's, but for the re-paint; it is left with the last kind's. What
 * is stored already is not done again. The results are in the view survey_results. */
pyr_status pyr_handle_survey(pyr_handle *handle, const pyr_survey *survey, pyr_error *error);

/* ---- Solving ---- */

/* Gives a state's depth from the stored table, and never searches.
 * PYR_BAD_INPUT: the text is not a state of this puzzle.
 * PYR_UNSOLVABLE: the state has no depth.
 * PYR_TOO_DEEP: it lies beyond the table, or there is no table. */
pyr_status pyr_handle_look_up(size_t *depth, pyr_handle *handle, const char *state,
                              pyr_error *error);

typedef struct pyr_query {
    size_t max_depth;  /* or PYR_ANY_DEPTH */
    bool stored_only;  /* look the state up, and do not search */
    bool fast;         /* settle for any solution where a shortest one would take long */
    bool every;        /* the shortest solutions will be counted or listed */
    bool length_only;  /* any shortest solution will do, which is found sooner than the first */
    size_t enough;     /* so will any solution of at most this many moves */
    bool no_moves;     /* the solution need not be written out */
    bool no_quotients; /* no pruning table is used or made */
} pyr_query;

typedef enum pyr_method {
    PYR_ON_STATES, /* meeting the goal's table in the middle */
    PYR_ON_ORBITS, /* the same, on the orbits of the pyramid's turns */
    PYR_IN_STAGES, /* a few colours at a time, which is quick and not shortest */
    PYR_BY_BEAM    /* following the states that the pruning tables favour */
} pyr_method;

/* Where an answer came from. */
typedef struct pyr_search_info {
    pyr_method method;   /* of its last step */
    const char *run;     /* the stored run of these rules, or NULL */
    size_t run_depth;    /* of that run's last layer */
    bool from_store;     /* the table was that run's, and not one built for the purpose */
    size_t lookups;      /* in pruning tables, for each state */
    size_t table_depth;  /* of the table */
    size_t searched;     /* moves from the position out to the table */
    size_t orbit_radius; /* of the table of turn orbits */
    uint64_t matches;    /* of turn orbits */
    uint64_t probes;
    double probe_seconds;
} pyr_search_info;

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
    const uint16_t *steps; /* the same moves by their numbers (pyr_handle_move) */
    pyr_search_info search;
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

/* These two count and list the shortest solutions of the state that was solved last. Counting
 * leaves the strings of its solution as they are. PYR_BAD_INPUT: no state was solved with `every`.
 */
pyr_status pyr_handle_count_solutions(mpz_t count, pyr_handle *handle, pyr_error *error);
pyr_status pyr_handle_list_solutions(pyr_handle *handle, pyr_text_visitor *visit, void *context,
                                     pyr_error *error);

/* The depth to which any state is settled in a moment: as deep as the stored table, or as there are
 * at most `paths` sequences. PYR_ANY_DEPTH if the whole puzzle is small. */
pyr_status pyr_handle_quick_depth(size_t *depth, pyr_handle *handle, double paths,
                                  pyr_error *error);

/* Stores the state that was solved last, with its first shortest solution, as a position beyond the
 * run's layers. If there is no run, it adds one, and `command` says what made it. Positions wait in
 * memory for up to a second, until the next is kept, they are flushed or the handle is closed.
 * PYR_BAD_INPUT: the last query did not prove such a solution. */
pyr_status pyr_handle_keep_solved(pyr_handle *handle, const char *command, pyr_error *error);
pyr_status pyr_handle_flush(pyr_handle *handle, pyr_error *error);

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

/* Solves those of the stored run's hardest positions that have no solution. What is solved is
 * stored, even if the rest is stopped.
 * PYR_DAMAGED: a position is not at the depth that is stored for it. */
pyr_status pyr_handle_solve_hardest(pyr_solved_hardest *result, pyr_handle *handle,
                                    const pyr_hardest_wanted *wanted, pyr_error *error);

/* ---- Beyond a partial run: bounds and estimates ---- */

/* What is proven of the greatest depth. */
typedef struct pyr_bounds {
    size_t at_least;
    size_t at_most;       /* PYR_ANY_DEPTH if no upper bound is known */
    const char *deepest;  /* the stored position that is known to need most moves, or NULL */
    size_t deepest_needs; /* those moves; or else the depth of the run's last layer */
    bool is_exact;        /* that is its depth, and not only a bound on it */
} pyr_bounds;

/* From counting sequences, and from the stored run if there is one. If it is the database that
 * fails, `at_least` still has the first of those. */
pyr_status pyr_handle_bounds(pyr_bounds *bounds, pyr_handle *handle, pyr_error *error);

/* A coarser puzzle, whose depths are lower bounds on those of the handle's. */
typedef struct pyr_quotient_info {
    const char *run;
    pyr_rules rules; /* just its `goal`, `solved` and `omit` */
    uint64_t classes;
    size_t depth; /* the greatest */
    double mean_depth;
} pyr_quotient_info;

typedef struct pyr_quotients {
    const pyr_quotient_info *items;
    size_t count;
} pyr_quotients;

/* Stores, as ordinary runs, the pruning tables that the solver would choose for a random position
 * in this memory. There may be none. `command` is as in pyr_job. Free the result with pyr_free.
 * PYR_BAD_INPUT: there is no such run. */
pyr_status pyr_handle_store_quotients(pyr_quotients **quotients, pyr_handle *handle,
                                      const char *command, pyr_error *error);

typedef struct pyr_hunt {
    uint64_t candidates; /* the most to try */
    size_t max_depth;    /* the hunt ends once a position is proven to need more moves */
    uint64_t seed;
} pyr_hunt;

typedef struct pyr_hunted {
    uint64_t candidates;
    uint64_t candidates_in_all; /* with those of earlier hunts that had the seed */
} pyr_hunted;

/* Searches for deeper positions than the stored run has. What is proven is stored, even if the hunt
 * is stopped, and the next hunt carries on from there.
 * PYR_BAD_INPUT: there is no such run, or it is complete. So too for an estimate.
 * PYR_GAVE_UP: the group is too large to draw positions from. Likewise. */
pyr_status pyr_handle_hunt(pyr_hunted *result, pyr_handle *handle, const pyr_hunt *hunt,
                           pyr_error *error);

enum {
    PYR_OPEN_COUNTS = 16
};

/* What the work on an upper bound did. pyr_handle_bounds has the bound itself. */
typedef struct pyr_bounded {
    uint64_t replayed; /* solutions, each within the bound of its time */
    /* The rest is 0 unless the pyramid's turn orbits have all been found. */
    uint64_t orbits;
    uint64_t classes; /* that they have in all, which is the exact count */
    size_t covered_within;
    /* The orbits that are not yet covered within one move less, two moves less, and so on. */
    uint64_t open[PYR_OPEN_COUNTS];
    double seconds_left;  /* a forecast for one move less, or 0 if there is none yet */
    uint64_t handed_over; /* states that the solver had to settle */
} pyr_bounded;

/* Proves an upper bound on the stored run's greatest depth, and lowers it until it is at most
 * `enough`, or meets the lower bound, or the memory allows no more. What is proven is stored, even
 * if the work is stopped, and the next call carries on. A complete run needs nothing.
 * PYR_BAD_INPUT: there is no such run. PYR_GAVE_UP: the group is too large to count. */
pyr_status pyr_handle_bound(pyr_bounded *result, pyr_handle *handle, size_t enough,
                            pyr_error *error);

typedef struct pyr_sampling {
    size_t samples;
    size_t max_depth; /* no position is solved past this */
    uint64_t seed;
} pyr_sampling;

/* In classes, with a confidence interval of 95%. It is never a count. */
typedef struct pyr_estimate {
    size_t depth;
    bool or_deeper;
    /* "positions" or "paths", for what was sampled; or "trend", if no sample hit the layer. */
    const char *method;
    double classes;
    double low;
    double high;
} pyr_estimate;

typedef struct pyr_estimates {
    const pyr_estimate *layers; /* the last covers all greater depths */
    size_t count;
} pyr_estimates;

/* Estimates the layers beyond the stored run by solving samples, and stores the estimates. */
pyr_status pyr_handle_estimate(pyr_estimates **estimates, pyr_handle *handle,
                               const pyr_sampling *sampling, pyr_error *error);

/* ---- Macros, and Singmaster's method ----
 *
 * `max_depth` bounds each search for a shortest sequence. With PYR_ANY_DEPTH, it goes as far as it
 * can in a moment. */

typedef struct pyr_shortest {
    const char *moves; /* NULL if none was found */
    size_t length;     /* or else a lower bound on it */
} pyr_shortest;

/* A sequence, and what it does. */
typedef struct pyr_macro {
    const char *brackets; /* as it was given or found, such as [x: [u, v]] */
    const char *sequence; /* written out, with its cancellations made */
    size_t length;
    const char *cycles;
    const char *effect; /* such as "swap", "3-cycle" or "double-flip" */
    size_t pieces;      /* that it moves */
    const char *order;  /* in decimal */
    bool is_odd;
    const char *state;     /* that it makes of the solved one */
    pyr_shortest shortest; /* with the same effect, where a function says that it is sought */
} pyr_macro;

/* Describes any sequence, and seeks the shortest. */
pyr_status pyr_handle_macro(pyr_macro **macro, pyr_handle *handle, const char *sequence,
                            size_t max_depth, pyr_error *error);

/* The strings may be NULL. */
typedef struct pyr_macro_filter {
    const char *effect;
    const char *keep;   /* stickers or kinds of piece that must stay, such as "1,2,3" or "tips" */
    const char *target; /* the very permutation */
    size_t pieces;      /* the most that may move; 0 for 4 */
    size_t limit;       /* on the number of macros; 0 for none */
} pyr_macro_filter;

typedef struct pyr_macros {
    const pyr_macro *items; /* the shortest first, and one of each kind up to symmetry */
    size_t count;
} pyr_macros;

/* Searches among commutators, powers and their conjugates, with a fixed effort.
 * PYR_UNSOLVABLE: no sequence has the target's effect.
 * PYR_GAVE_UP: none was found. */
pyr_status pyr_handle_find_macros(pyr_macros **macros, pyr_handle *handle,
                                  const pyr_macro_filter *filter, pyr_error *error);

/* Stores them for the handle's rules. Each replaces one that is longer. */
pyr_status pyr_handle_store_macros(pyr_handle *handle, const pyr_macros *macros, pyr_error *error);

/* A set-up, the proof's swap or 3-cycle, and the set-up undone. */
typedef struct pyr_conjugate {
    pyr_macro macro; /* with its shortest */
    const char *setup;
    bool is_doubled; /* the 3-cycle is made twice */
    size_t kind;     /* from 1. A symmetry of the solid relates those of one kind */
} pyr_conjugate;

typedef struct pyr_proof {
    const char *group; /* "symmetric", "alternating" or NULL */
    const char *order; /* these two are in decimal */
    const char *index; /* in the symmetric group */
    /* The rest are for those two groups. A macro's `brackets` is NULL if there is none. */
    pyr_macro three_cycle;
    pyr_macro swap;
    const pyr_conjugate *conjugates; /* every swap, or else 3-cycles that generate the group */
    size_t conjugate_count;
} pyr_proof;

/* Shows by construction that every arrangement can be reached, or every even one, if that is so. */
pyr_status pyr_handle_prove(pyr_proof **proof, pyr_handle *handle, size_t max_depth,
                            pyr_error *error);

typedef struct pyr_lesson_step {
    const char *colour; /* that is brought home, from one place to another */
    size_t from;
    size_t to;
    const char *cycles;
    pyr_macro setup;
    pyr_macro macro;
    pyr_macro undo;
    const char *state; /* after those three */
} pyr_lesson_step;

typedef struct pyr_lesson {
    const char *state;
    const pyr_lesson_step *steps;
    size_t step_count;
    pyr_macro whole;
    pyr_shortest shortest; /* solution of the state */
} pyr_lesson;

/* Solves a state one sticker at a time, as a person would.
 * PYR_BAD_INPUT: the group is neither symmetric nor alternating.
 * PYR_UNSOLVABLE: that is proven. */
pyr_status pyr_handle_explain(pyr_lesson **lesson, pyr_handle *handle, const char *state,
                              size_t max_depth, pyr_error *error);

/* ---- Drawing ---- */

typedef enum pyr_drawing_format {
    PYR_TEXT,
    PYR_ANSI, /* text, in colour */
    PYR_SVG,  /* one <svg> element */
    PYR_PDF   /* a whole file of one page, in ASCII */
} pyr_drawing_format;

/* Each string may be NULL. */
typedef struct pyr_picture {
    const char *state; /* by default, the solved one */
    /* In place of a state: the whole solved puzzle after this permutation, where each sticker shows
     * the number of the place that it came from. */
    const char *permutation;
    const char *marked;  /* a permutation. The stickers that it moves stand out */
    const char *caption; /* a few words of ASCII */
    const char *arrow;   /* a turn of the pyramid to show; not in text */
    bool has_key;        /* to the colours; likewise */
} pyr_picture;

/* Draws pictures in rows. As text, a state of a puzzle that has no picture is written out.
 * PYR_BAD_INPUT: the puzzle has none, and the format is SVG or PDF. */
pyr_status pyr_handle_draw(const char **drawing, pyr_handle *handle, const pyr_picture *pictures,
                           size_t count, pyr_drawing_format format, pyr_error *error);

enum {
    PYR_MAX_SERIES = 7,
    PYR_MAX_MARKS = 64
};

typedef struct pyr_datum {
    size_t depth;
    double value;
    bool estimated; /* it is drawn hollow, with its interval */
    double low;
    double high;
} pyr_datum;

typedef struct pyr_series {
    const char *label;
    const pyr_datum *data; /* by depth */
    size_t count;
} pyr_series;

typedef struct pyr_plot {
    const char *title;
    bool logarithmic;
    const pyr_series *series; /* from 1 to PYR_MAX_SERIES */
    size_t count;
} pyr_plot;

/* Draws layers against depth, as SVG. Each series has its own colour and shape of marker. */
pyr_status pyr_handle_plot(const char **svg, pyr_handle *handle, const pyr_plot *plot,
                           pyr_error *error);

typedef struct pyr_mark {
    double classes;
    double at_least; /* the greatest depth */
    double at_most;  /* 0 if no upper bound is known */
    const char *label;
} pyr_mark;

/* Draws greatest depth against size, as SVG, for 1 to PYR_MAX_MARKS runs. A label that finds no
 * room is left out, so the marks that matter most should come first. */
pyr_status pyr_handle_scatter(const char **svg, pyr_handle *handle, const pyr_mark *marks,
                              size_t count, pyr_error *error);

/* ---- The database ----
 *
 * These work on the handle's database, whatever its rules. Unless they say otherwise, it is PYR_IO
 * if the file is not there. A `run` is a name, as pyr_db_find_run gives it. */

/* Opens the file now, so that a fault in it is found at once. */
pyr_status pyr_db_open(pyr_handle *handle, pyr_error *error);

/* The same, if it is there. */
pyr_status pyr_db_exists(bool *exists, pyr_handle *handle, pyr_error *error);

/* Both strings last as long as the handle. */
typedef struct pyr_run_name {
    const char *name;
    const char *label; /* what people are shown, such as (1,10) */
} pyr_run_name;

/* Takes a name, a label, or a re-paint in any spelling but a file.
 * PYR_BAD_INPUT: there is no such run, or there are several. */
pyr_status pyr_db_find_run(pyr_run_name *found, pyr_handle *handle, const char *given,
                           pyr_error *error);

typedef enum pyr_field_type {
    PYR_TEXT_FIELD,
    PYR_INTEGER_FIELD,
    PYR_REAL_FIELD
} pyr_field_type;

typedef struct pyr_field {
    const char *column;
    const char *text; /* NULL for an unknown value */
    pyr_field_type type;
    /* Of the field before it, as reachable_exact is of reachable. That field then has these digits
     * too, so nothing is rounded. */
    bool is_exact_twin;
} pyr_field;

typedef struct pyr_row {
    const pyr_field *cells;
    size_t count;
} pyr_row;

/* "" for an unknown value, or if there is no such column. */
const char *pyr_row_text(const pyr_row *row, const char *column);

/* A row lasts during the call, which may use the handle to read. Either function may be NULL. */
typedef struct pyr_row_visitor {
    pyr_status (*head)(void *context, const pyr_row *row, pyr_error *error); /* has no values */
    pyr_status (*visit)(void *context, const pyr_row *row, pyr_error *error);
    void *context;
} pyr_row_visitor;

/* Visits a view's rows of one run, or of all if `run` is NULL. With a NULL visitor, it only finds
 * out whether it could.
 * PYR_INCOMPATIBLE: the view calls a function that the connection lacks. */
pyr_status pyr_db_view(pyr_handle *handle, const char *view, const char *run,
                       const pyr_row_visitor *visitor, pyr_error *error);

/* Runs the first statement of `sql`, which may read the views and make temporary tables.
 * `parameter` is its ?1, if it has one. */
pyr_status pyr_db_query(pyr_handle *handle, const char *sql, const char *parameter,
                        const pyr_row_visitor *visitor, pyr_error *error);

/* Loads an SQLite extension for views to call. */
pyr_status pyr_db_load_extension(pyr_handle *handle, const char *path, pyr_error *error);

typedef pyr_status pyr_db_work(void *context, pyr_error *error);

/* Does some reading in one unchanging state of the file. Writers may have to wait for it. */
pyr_status pyr_db_snapshot(pyr_handle *handle, pyr_db_work *work, void *context, pyr_error *error);

/* Holds the rows of one run to their checksums, or with NULL all rows. The views do not. */
pyr_status pyr_db_check(pyr_handle *handle, const char *run, pyr_error *error);

/* What was checked of a run. */
typedef struct pyr_verdict {
    const char *run;
    const char *fault; /* NULL if none was found */
    size_t layers;
    size_t recounted; /* the first layers of a run with no table, which were counted again */
    uint64_t table_bytes;
    uint64_t states; /* of the table, which were held to their neighbours */
    size_t positions;
    size_t solutions;
} pyr_verdict;

typedef struct pyr_verification {
    pyr_strings runs; /* with none, it is of every run, and then of the file itself */
    bool all;         /* check every state of each table */
    size_t samples;   /* or else so many; with 0, only the rows and the checksums */
    uint64_t seed;
    /* Optional. Hears of each run, and must not use the handle. */
    pyr_status (*visit)(void *context, const pyr_verdict *verdict, pyr_error *error);
    void *context;
} pyr_verification;

/* Checks the counts against the rules, the layers against the counts, every chunk against its
 * checksum, and every position by replay and against the table.
 * PYR_DAMAGED: something is wrong. That comes after all the runs have been visited. */
pyr_status pyr_db_verify(pyr_handle *handle, const pyr_verification *verification,
                         pyr_error *error);

/* Adds other databases to the handle's, which is made if need be. It gets every name and finding,
 * and whichever layers and table go deeper. Nothing is changed if a run is damaged, if two runs
 * disagree, or if one name means two runs. A merge that is cut short can be repeated. */
pyr_status pyr_db_merge(pyr_handle *handle, pyr_strings paths, pyr_error *error);

/* Writes a new file with all but the distance tables. It appears whole or not at all. A notice
 * names any table or view of the user's, since those are left out.
 * PYR_BAD_INPUT: there is such a file already. */
pyr_status pyr_db_slim(pyr_handle *handle, const char *path, pyr_error *error);

/* Removes names or labels, and each run with its last name, even a damaged one. Nothing is removed
 * unless all of them are there. */
pyr_status pyr_db_remove(pyr_handle *handle, pyr_strings labels, pyr_error *error);

/* A row of the view worst_cases. */
typedef struct pyr_worst_case {
    size_t max_moves;
    const char *approach;
    const char *measure;
    uint64_t score;
    const char *state;
    const char *repaint;
    const char *solution;
    size_t random_instances;
    size_t random_beaten;
    uint64_t random_median;
    uint64_t random_worst;
    size_t steps;
    uint64_t seed;
} pyr_worst_case;

/* Each replaces one that scores no more. The file is made if need be. */
pyr_status pyr_db_add_worst_cases(pyr_handle *handle, const pyr_worst_case *cases, size_t count,
                                  pyr_error *error);

/* ---- Several machines ----
 *
 * Each process, or rank, opens a handle with a communicator. Rank 0 leads: it enumerates as usual,
 * and alone reads the rules and the database. The others follow. */

#define PYR_NOBODY SIZE_MAX

enum {
    PYR_LEADER = 0,
    PYR_MAX_RANKS = 512
};

/* This is all that the library knows of MPI. A failure to communicate ends the whole job, so no
 * function returns one. Each takes fewer than 2^31 bytes. */
typedef struct pyr_communicator {
    size_t rank;
    size_t size;
    size_t local_ranks; /* on this machine, this one included */
    /* The ranks are in the middle of a command. If one of them fails now, the others would wait for
     * it for ever, so the job has to be ended. */
    bool engaged;
    /* Sends to one rank while it receives from another; either may be PYR_NOBODY. */
    void (*exchange)(size_t to, const void *out, size_t out_bytes, size_t from, void *in,
                     size_t in_bytes);
    /* Every rank calls these. The first gives each the sums, and the second the leader's bytes. */
    void (*sum)(uint64_t *values, size_t count);
    void (*broadcast)(void *bytes, size_t size);
} pyr_communicator;

/* A follower waits for the leader's word. If that is true, there is a job, and it must follow. */
bool pyr_ranks_await(pyr_communicator *communicator);
pyr_status pyr_handle_follow(pyr_handle *handle, pyr_error *error);

/* The leader's last word, whether or not it gave a job. */
void pyr_ranks_dismiss(pyr_communicator *communicator);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif

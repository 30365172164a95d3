/* A table may be deeper than any stack, so nothing here is recursive. */
#include "search/table/descent.h"

enum {
    MOVES_PER_POLL = 1 << 10,
    LEAST_MEMORY = 1 << 19,      /* for counts, however little is allowed */
    MOST_CARRIED_OVER = 1 << 15, /* counts, from one colouring to the next */
    DEPTHS_OF_PROGRESS = 4
};

typedef struct tally {
    mpz_t sum; /* of the counts that its ways down have reached so far */
    size_t next_move;
} tally;

/* A slot in a map that is a third full while it grows, a number, and its digits. */
double pyr_bytes_per_count(const pyr_codec *codec) {
    return (double)(4 * (codec->words + 2) * sizeof(uint64_t) + 2 * sizeof(mpz_t) + 32);
}

pyr_status pyr_descent_init(pyr_descent *descent, const pyr_codec *codec, const pyr_table *table,
                            const pyr_hooks *hooks, pyr_error *error) {
    *descent = (pyr_descent){.most_moves = UINT64_MAX,
                             .hooks = hooks,
                             .states = pyr_list_of(pyr_node_bytes(codec)),
                             .keys = pyr_list_of((codec->words + 1) * sizeof(uint64_t)),
                             .tallies = pyr_list_of(sizeof(tally)),
                             .known = pyr_map_of(codec->words + 1),
                             .counts = pyr_list_of(sizeof(mpz_t))};
    return pyr_reader_init(&descent->reader, codec, table, error);
}

static void forget(pyr_descent *descent) {
    for (size_t i = 0; i < descent->counts.count; i++)
        mpz_clear(pyr_list_at(&descent->counts, i));
    pyr_list_clear(&descent->counts);
    pyr_map_clear(&descent->known);
}

void pyr_descent_clear(pyr_descent *descent) {
    forget(descent);
    for (size_t i = 0; i < descent->tallies.count; i++)
        mpz_clear(((tally *)pyr_list_at(&descent->tallies, i))->sum);
    pyr_list_clear(&descent->states);
    pyr_list_clear(&descent->keys);
    pyr_list_clear(&descent->tallies);
    pyr_reader_clear(&descent->reader);
}

static pyr_status begin(pyr_descent *descent, const pyr_colour *colouring, size_t depth,
                        pyr_error *error) {
    /* The last node is a whole one, as its type promises. */
    PYR_TRY(pyr_list_reserve(&descent->states, depth + 1 + sizeof(pyr_node) / descent->states.size,
                             error));
    return pyr_reader_enter(pyr_list_at(&descent->states, depth), &descent->reader, colouring,
                            error);
}

/* Looks for a move, from *move on, that leads down from the state at `depth`. If there is one, the
 * state that it leads to is in the place below. */
static pyr_status find_way_down(bool *found, size_t *move, pyr_descent *descent, size_t depth,
                                pyr_error *error) {
    pyr_reader *reader = &descent->reader;
    const pyr_problem *problem = reader->codec->problem;
    const bool is_first = *move == 0;
    *found = false;
    if (depth == 0)
        return PYR_OK;
    pyr_node *next = pyr_list_at(&descent->states, depth - 1);
    for (; *move < problem->move_count; ++*move) {
        if (descent->moves_tried >= descent->most_moves)
            return PYR_FAIL(error, PYR_GAVE_UP, "there are many ways down");
        if (++descent->moves_tried % MOVES_PER_POLL == 0)
            PYR_TRY(pyr_hooks_poll(descent->hooks, NULL, error));
        pyr_reader_move(next, reader, pyr_list_at(&descent->states, depth), *move);
        PYR_TRY(pyr_reader_is_at(found, reader, next, depth - 1, problem->moves[*move].reversible,
                                 error));
        if (*found)
            return PYR_OK;
    }
    return is_first ? pyr_no_way_down(error) : PYR_OK;
}

pyr_status pyr_descent_list(bool *more, pyr_descent *descent, const pyr_colour *colouring,
                            size_t depth, pyr_step *path, size_t prefix,
                            const pyr_path_visitor *visitor, pyr_error *error) {
    size_t taken = 0;
    size_t move = 0;
    *more = true;
    PYR_TRY(begin(descent, colouring, depth, error));
    for (;;) {
        bool found = false;
        if (taken == depth)
            PYR_TRY(visitor->visit(visitor->context, more, path, prefix + taken, error));
        PYR_TRY(find_way_down(&found, &move, descent, depth - taken, error));
        if (found) {
            path[prefix + taken++] = (pyr_step)move;
            move = 0;
        } else if (*more && taken > 0) {
            move = (size_t)path[prefix + --taken] + 1;
        } else {
            return PYR_OK;
        }
    }
}

static pyr_status stop(void *context, bool *more, const pyr_step *path, size_t length,
                       pyr_error *error) {
    (void)context;
    (void)path;
    (void)length;
    (void)error;
    *more = false;
    return PYR_OK;
}

pyr_status pyr_descent_first(pyr_step *path, pyr_descent *descent, const pyr_colour *colouring,
                             size_t depth, pyr_error *error) {
    bool more = true;
    return pyr_descent_list(&more, descent, colouring, depth, path, 0,
                            &(pyr_path_visitor){.visit = stop, .context = NULL}, error);
}

static tally *tally_at(const pyr_descent *descent, size_t depth) {
    return pyr_list_at(&descent->tallies, depth);
}

/* Begins the tally of the state at `depth`, or finishes it at once if its count is known. */
static void open_tally(bool *is_known, pyr_descent *descent, size_t depth) {
    const pyr_node *node = pyr_list_at(&descent->states, depth);
    uint64_t *key = pyr_list_at(&descent->keys, depth);
    tally *own = tally_at(descent, depth);
    pyr_reader_name(key, &descent->reader, node);
    const uint64_t place = pyr_map_get(&descent->known, key);
    *is_known = place != 0;
    own->next_move = 0;
    if (*is_known) {
        mpz_set(own->sum, pyr_list_at(&descent->counts, place - 1));
    } else {
        mpz_set_ui(own->sum, depth == 0);
        pyr_reader_look_ahead(&descent->reader, node);
    }
}

static pyr_status remember(pyr_descent *descent, size_t depth, size_t most, pyr_error *error) {
    pyr_list *counts = &descent->counts;
    if (counts->count >= most)
        forget(descent);
    PYR_TRY(pyr_list_reserve(counts, 1, error));
    mpz_init_set(pyr_list_at(counts, counts->count++), tally_at(descent, depth)->sum);
    return pyr_map_put(&descent->known, pyr_list_at(&descent->keys, depth), counts->count, error);
}

/* The first few moves of the path in hand tell how many others have been dealt with. */
static pyr_status report_progress(const pyr_descent *descent, size_t top, size_t depth,
                                  pyr_error *error) {
    const double moves = (double)descent->reader.codec->problem->move_count;
    pyr_progress progress = {.activity = "counting solutions"};
    double share = 1;
    for (size_t at = top; at > depth && top - at < DEPTHS_OF_PROGRESS; at--) {
        share /= moves;
        progress.fraction += share * (double)(tally_at(descent, at)->next_move - 1);
    }
    progress.fraction += share / 2;
    return pyr_hooks_poll(descent->hooks, &progress, error);
}

/* Finishes the tally of the state at `top`, which is the sum of those that its ways down reach. */
static pyr_status count_from(pyr_descent *descent, size_t top, size_t most, pyr_error *error) {
    size_t depth = top;
    bool is_known = false;
    open_tally(&is_known, descent, depth);
    for (uint64_t steps = 1; !is_known || depth < top; steps++) {
        if (is_known) {
            depth++;
            mpz_add(tally_at(descent, depth)->sum, tally_at(descent, depth)->sum,
                    tally_at(descent, depth - 1)->sum);
        }
        if (steps % MOVES_PER_POLL == 0)
            PYR_TRY(report_progress(descent, top, depth, error));
        tally *own = tally_at(descent, depth);
        bool found = false;
        PYR_TRY(find_way_down(&found, &own->next_move, descent, depth, error));
        if (found) {
            own->next_move++;
            open_tally(&is_known, descent, --depth);
        } else {
            is_known = true;
            PYR_TRY(remember(descent, depth, most, error));
        }
    }
    return PYR_OK;
}

pyr_status pyr_descent_count(mpz_t total, pyr_descent *descent, const pyr_colour *colouring,
                             size_t depth, double memory, pyr_error *error) {
    const double most =
        PYR_MAX(memory, (double)LEAST_MEMORY) / pyr_bytes_per_count(descent->reader.codec);
    if (descent->counts.count > MOST_CARRIED_OVER)
        forget(descent);
    PYR_TRY(begin(descent, colouring, depth, error));
    PYR_TRY(pyr_list_reserve(&descent->keys, depth + 1, error));
    while (descent->tallies.count <= depth) {
        PYR_TRY(pyr_list_reserve(&descent->tallies, 1, error));
        mpz_init(tally_at(descent, descent->tallies.count++)->sum);
    }
    PYR_TRY(count_from(descent, depth, (size_t)most, error));
    mpz_add(total, total, tally_at(descent, depth)->sum);
    return PYR_OK;
}

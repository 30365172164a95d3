/* A table may be deeper than any stack, so nothing here is recursive. */
#include "table/descent.h"

enum {
    MOVES_PER_POLL = 1 << 10,
    MAX_REMEMBERED = 1 << 15 /* counts kept from one colouring for the next */
};

typedef struct tally {
    size_t place; /* of the sum so far, in `counts` */
    size_t next_move;
} tally;

pyr_status pyr_descent_init(pyr_descent *descent, const pyr_codec *codec, const pyr_table *table,
                            const pyr_hooks *hooks, pyr_error *error) {
    *descent = (pyr_descent){.hooks = hooks,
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

static mpz_ptr sum_at(const pyr_descent *descent, size_t depth) {
    return pyr_list_at(&descent->counts, ((tally *)pyr_list_at(&descent->tallies, depth))->place);
}

/* Begins the tally of the state at `depth`, unless its count is known. */
static pyr_status open_tally(bool *is_known, pyr_descent *descent, size_t depth, pyr_error *error) {
    const pyr_node *node = pyr_list_at(&descent->states, depth);
    uint64_t *key = pyr_list_at(&descent->keys, depth);
    tally *own = pyr_list_at(&descent->tallies, depth);
    pyr_reader_name(key, &descent->reader, node);
    const uint64_t known = pyr_map_get(&descent->known, key);
    *is_known = known != 0;
    *own = (tally){.place = *is_known ? known - 1 : descent->counts.count};
    if (*is_known)
        return PYR_OK;
    pyr_reader_look_ahead(&descent->reader, node);
    PYR_TRY(pyr_list_reserve(&descent->counts, 1, error));
    mpz_init_set_ui(pyr_list_at(&descent->counts, descent->counts.count++), depth == 0);
    return PYR_OK;
}

/* Finishes the tally of the state at `top`, which is the sum of those that its ways down reach. */
static pyr_status count_from(pyr_descent *descent, size_t top, pyr_error *error) {
    size_t depth = top;
    bool is_known = false;
    PYR_TRY(open_tally(&is_known, descent, depth, error));
    while (!is_known || depth < top) {
        if (is_known) {
            depth++;
            mpz_add(sum_at(descent, depth), sum_at(descent, depth), sum_at(descent, depth - 1));
        }
        tally *own = pyr_list_at(&descent->tallies, depth);
        bool found = false;
        PYR_TRY(find_way_down(&found, &own->next_move, descent, depth, error));
        if (found) {
            own->next_move++;
            PYR_TRY(open_tally(&is_known, descent, --depth, error));
        } else {
            is_known = true;
            PYR_TRY(pyr_map_put(&descent->known, pyr_list_at(&descent->keys, depth), own->place + 1,
                                error));
        }
    }
    return PYR_OK;
}

pyr_status pyr_descent_count(mpz_t total, pyr_descent *descent, const pyr_colour *colouring,
                             size_t depth, pyr_error *error) {
    if (descent->counts.count > MAX_REMEMBERED)
        forget(descent);
    PYR_TRY(begin(descent, colouring, depth, error));
    PYR_TRY(pyr_list_reserve(&descent->keys, depth + 1, error));
    PYR_TRY(pyr_list_reserve(&descent->tallies, depth + 1, error));
    PYR_TRY(count_from(descent, depth, error));
    mpz_add(total, total, sum_at(descent, depth));
    return PYR_OK;
}

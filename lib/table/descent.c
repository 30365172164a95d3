#include "table/descent.h"

enum {
    MOVES_PER_POLL = 1 << 10,
    MAX_REMEMBERED = 1 << 15 /* counts kept from one colouring for the next */
};

pyr_status pyr_descent_init(pyr_descent *descent, const pyr_codec *codec, const pyr_table *table,
                            const pyr_hooks *hooks, pyr_error *error) {
    *descent = (pyr_descent){.hooks = hooks,
                             .states = pyr_list_of(pyr_node_bytes(codec)),
                             .keys = pyr_list_of((codec->words + 1) * sizeof(uint64_t)),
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
    pyr_reader_clear(&descent->reader);
}

static pyr_status begin(pyr_descent *descent, const pyr_colour *colouring, size_t depth,
                        pyr_error *error) {
    /* The last node is a whole one, as its type promises. */
    PYR_TRY(pyr_list_reserve(&descent->states, depth + 1 + sizeof(pyr_node) / descent->states.size,
                             error));
    PYR_TRY(pyr_list_reserve(&descent->keys, depth + 1, error));
    return pyr_reader_enter(pyr_list_at(&descent->states, depth), &descent->reader, colouring,
                            error);
}

/* Moves the state at `depth` into the place below, and tells whether it belongs there. */
static pyr_status try_move(bool *down, pyr_descent *descent, size_t depth, size_t index,
                           pyr_error *error) {
    pyr_reader *reader = &descent->reader;
    pyr_node *next = pyr_list_at(&descent->states, depth - 1);
    if (++descent->moves_tried % MOVES_PER_POLL == 0)
        PYR_TRY(pyr_hooks_poll(descent->hooks, NULL, error));
    pyr_reader_move(next, reader, pyr_list_at(&descent->states, depth), index);
    return pyr_reader_is_at(down, reader, next, depth - 1,
                            reader->codec->problem->moves[index].reversible, error);
}

static pyr_status list_from(bool *more, pyr_descent *descent, size_t depth, pyr_step *path,
                            size_t length, const pyr_path_visitor *visitor, pyr_error *error) {
    if (depth == 0)
        return visitor->visit(visitor->context, more, path, length, error);
    bool any = false;
    for (size_t move = 0; *more && move < descent->reader.codec->problem->move_count; move++) {
        bool down = false;
        PYR_TRY(try_move(&down, descent, depth, move, error));
        if (!down)
            continue;
        any = true;
        path[length] = (pyr_step)move;
        PYR_TRY(list_from(more, descent, depth - 1, path, length + 1, visitor, error));
    }
    return any ? PYR_OK : pyr_no_way_down(error);
}

pyr_status pyr_descent_list(bool *more, pyr_descent *descent, const pyr_colour *colouring,
                            size_t depth, pyr_step *path, size_t prefix,
                            const pyr_path_visitor *visitor, pyr_error *error) {
    *more = true;
    PYR_TRY(begin(descent, colouring, depth, error));
    return list_from(more, descent, depth, path, prefix, visitor, error);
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

/* Gives the place in `counts` of the count for the state at `depth`. */
static pyr_status count_from(size_t *place, pyr_descent *descent, size_t depth, pyr_error *error) {
    const pyr_codec *codec = descent->reader.codec;
    uint64_t *key = pyr_list_at(&descent->keys, depth);
    pyr_reader_name(key, &descent->reader, pyr_list_at(&descent->states, depth));
    const uint64_t known = pyr_map_get(&descent->known, key);
    *place = known != 0 ? known - 1 : descent->counts.count;
    if (known != 0)
        return PYR_OK;
    pyr_reader_look_ahead(&descent->reader, pyr_list_at(&descent->states, depth));
    PYR_TRY(pyr_list_reserve(&descent->counts, 1, error));
    mpz_init_set_ui(pyr_list_at(&descent->counts, descent->counts.count++), depth == 0);
    for (size_t move = 0; depth > 0 && move < codec->problem->move_count; move++) {
        bool down = false;
        size_t below = 0;
        PYR_TRY(try_move(&down, descent, depth, move, error));
        if (!down)
            continue;
        PYR_TRY(count_from(&below, descent, depth - 1, error));
        mpz_ptr sum = pyr_list_at(&descent->counts, *place);
        mpz_add(sum, sum, pyr_list_at(&descent->counts, below));
    }
    if (mpz_sgn((mpz_srcptr)pyr_list_at(&descent->counts, *place)) == 0)
        return pyr_no_way_down(error);
    return pyr_map_put(&descent->known, key, *place + 1, error);
}

pyr_status pyr_descent_count(mpz_t total, pyr_descent *descent, const pyr_colour *colouring,
                             size_t depth, pyr_error *error) {
    size_t place = 0;
    if (descent->counts.count > MAX_REMEMBERED)
        forget(descent);
    PYR_TRY(begin(descent, colouring, depth, error));
    PYR_TRY(count_from(&place, descent, depth, error));
    mpz_add(total, total, pyr_list_at(&descent->counts, place));
    return PYR_OK;
}

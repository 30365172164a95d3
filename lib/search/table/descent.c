/* A table may be deeper than any stack, so nothing here is recursive. */
#include "search/table/descent.h"

enum {
    MOVES_PER_POLL = 1 << 10,
    STEPS_PER_REPORT = 1 << 10,
    LEAST_MEMORY = 1 << 19, /* for counts, however little is allowed */
    /* The counts of one colouring help with the next, but a large map is slow. So no more are kept
     * than so many colourings have. */
    MOST_CARRIED_OVER = 32,
    DEPTHS_OF_PROGRESS = 4
};

/* A value of the map is a count or, with this bit, a place in the list of large ones. */
static const uint64_t LARGE = (uint64_t)1 << 63;

typedef struct tally {
    mpz_t sum;      /* of the counts that its ways down have reached so far */
    size_t ways;    /* whose counts were not known */
    size_t waiting; /* of those, the ones that have not been begun */
} tally;

/* A slot in a map that is a third full while it grows. A large count takes several times that. */
static size_t bytes_per_slot(size_t name_words) {
    return 4 * (name_words + 2) * sizeof(uint64_t);
}

double pyr_bytes_per_count(const pyr_codec *codec) {
    return (double)bytes_per_slot(1 + codec->words);
}

pyr_status pyr_descent_init(pyr_descent *descent, const pyr_codec *codec, const pyr_table *table,
                            const pyr_hooks *hooks, pyr_error *error) {
    *descent = (pyr_descent){.most_moves = UINT64_MAX,
                             .hooks = hooks,
                             .states = pyr_list_of(pyr_node_bytes(codec, table)),
                             .tallies = pyr_list_of(sizeof(tally)),
                             .waiting = pyr_list_of(pyr_node_bytes(codec, table)),
                             .known = pyr_map_of(pyr_name_words(codec, table) + 1),
                             .large = pyr_list_of(sizeof(mpz_t))};
    return pyr_reader_init(&descent->reader, codec, table, error);
}

static void forget(pyr_descent *descent) {
    for (size_t i = 0; i < descent->large.count; i++)
        mpz_clear(pyr_list_at(&descent->large, i));
    pyr_list_clear(&descent->large);
    pyr_map_clear(&descent->known);
    descent->bytes = 0;
}

void pyr_descent_clear(pyr_descent *descent) {
    forget(descent);
    for (size_t i = 0; i < descent->tallies.count; i++)
        mpz_clear(((tally *)pyr_list_at(&descent->tallies, i))->sum);
    pyr_list_clear(&descent->states);
    pyr_list_clear(&descent->tallies);
    pyr_list_clear(&descent->neighbours);
    pyr_list_clear(&descent->waiting);
    pyr_reader_clear(&descent->reader);
}

static pyr_status spend_move(pyr_descent *descent, pyr_error *error) {
    if (descent->moves_tried >= descent->most_moves)
        return PYR_FAIL(error, PYR_GAVE_UP, "there are many ways down");
    return ++descent->moves_tried % MOVES_PER_POLL == 0
               ? pyr_hooks_poll(descent->hooks, NULL, error)
               : PYR_OK;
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
        PYR_TRY(spend_move(descent, error));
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

/* ---- Counting ---- */

static tally *tally_at(const pyr_descent *descent, size_t depth) {
    return pyr_list_at(&descent->tallies, depth);
}

static void make_key(uint64_t *key, const pyr_descent *descent, const pyr_node *node,
                     size_t depth) {
    pyr_reader_name(key, &descent->reader, node);
    key[descent->known.words - 1] = depth;
}

/* False if the node's count at that depth is not known. */
static bool add_known_count(mpz_t sum, const pyr_descent *descent, const pyr_node *node,
                            size_t depth) {
    uint64_t key[PYR_MAX_KEY_WORDS + 1];
    make_key(key, descent, node, depth);
    const uint64_t value = pyr_map_get(&descent->known, key);
    if (value >= LARGE)
        mpz_add(sum, sum, pyr_list_at(&descent->large, value - LARGE));
    else if (value > 0)
        mpz_add_ui(sum, sum, value);
    return value > 0;
}

static pyr_status remember(pyr_descent *descent, size_t depth, double memory, pyr_error *error) {
    mpz_srcptr sum = tally_at(descent, depth)->sum;
    uint64_t key[PYR_MAX_KEY_WORDS + 1];
    uint64_t value = mpz_get_ui(sum);
    if ((double)descent->bytes >= memory)
        forget(descent);
    descent->bytes += bytes_per_slot(descent->known.words - 1);
    if (mpz_cmp_ui(sum, LARGE) >= 0) {
        value = LARGE + descent->large.count;
        PYR_TRY(pyr_list_reserve(&descent->large, 1, error));
        mpz_init_set(pyr_list_at(&descent->large, descent->large.count++), sum);
        descent->bytes += 4 * sizeof(mpz_t) + mpz_size(sum) * sizeof(mp_limb_t);
    }
    make_key(key, descent, pyr_list_at(&descent->states, depth), depth);
    return pyr_map_put(&descent->known, key, value, error);
}

/* Leaves on the list of moves those that lead down from a node, and those that cannot be undone.
 * Their counts are fetched meanwhile. */
static pyr_status list_likely_moves(pyr_step *moves, size_t *count, pyr_descent *descent,
                                    size_t depth, pyr_error *error) {
    pyr_reader *reader = &descent->reader;
    pyr_reader_expand(&descent->neighbours, reader, pyr_list_at(&descent->states, depth));
    for (size_t move = 0; move < descent->neighbours.count; move++) {
        const pyr_node *next = pyr_list_at(&descent->neighbours, move);
        uint64_t key[PYR_MAX_KEY_WORDS + 1];
        bool is_likely = true;
        PYR_TRY(spend_move(descent, error));
        if (reader->codec->problem->moves[move].reversible)
            PYR_TRY(pyr_reader_is_at(&is_likely, reader, next, depth - 1, true, error));
        if (!is_likely)
            continue;
        moves[(*count)++] = (pyr_step)move;
        if (reader->table->matrix != NULL && descent->known.count > 0) {
            make_key(key, descent, next, depth - 1);
            pyr_map_prefetch(&descent->known, key);
        }
    }
    return PYR_OK;
}

/* Begins the tally of the state at `depth` with the counts that are known, and has the others wait.
 * If just one move may lead down, it need not be tested as closely. */
static pyr_status open_tally(pyr_descent *descent, size_t depth, pyr_error *error) {
    pyr_reader *reader = &descent->reader;
    tally *own = tally_at(descent, depth);
    pyr_step moves[PYR_MAX_MOVES];
    size_t count = 0;
    own->ways = 0;
    mpz_set_ui(own->sum, depth == 0);
    if (depth > 0)
        PYR_TRY(list_likely_moves(moves, &count, descent, depth, error));
    for (size_t i = 0; i < count; i++) {
        const pyr_node *next = pyr_list_at(&descent->neighbours, moves[i]);
        bool is_down = reader->codec->problem->moves[moves[i]].reversible;
        if (add_known_count(own->sum, descent, next, depth - 1))
            continue;
        if (!is_down)
            PYR_TRY(pyr_reader_is_at(&is_down, reader, next, depth - 1, count == 1, error));
        if (is_down)
            PYR_TRY(pyr_list_append(&descent->waiting, next, 1, error));
        own->ways += is_down;
    }
    own->waiting = own->ways;
    return own->ways > 0 || mpz_sgn(own->sum) > 0 ? PYR_OK : pyr_no_way_down(error);
}

/* The first few moves of the path in hand tell how many others have been dealt with. */
static pyr_status report_progress(const pyr_descent *descent, size_t top, size_t depth,
                                  pyr_error *error) {
    pyr_progress progress = {.activity = "counting solutions"};
    double share = 1;
    for (size_t at = top; at > depth && top - at < DEPTHS_OF_PROGRESS; at--) {
        const tally *own = tally_at(descent, at);
        share /= (double)own->ways;
        progress.fraction += share * (double)(own->ways - own->waiting - 1);
    }
    progress.fraction += share / 2;
    return pyr_hooks_poll(descent->hooks, &progress, error);
}

/* Finishes the tally of the state at `top`, which is the sum of those that its ways down reach. */
static pyr_status count_from(pyr_descent *descent, size_t top, double memory, pyr_error *error) {
    pyr_list *waiting = &descent->waiting;
    size_t depth = top;
    waiting->count = 0;
    PYR_TRY(open_tally(descent, depth, error));
    for (uint64_t steps = 1;; steps++) {
        tally *own = tally_at(descent, depth);
        if (steps % STEPS_PER_REPORT == 0)
            PYR_TRY(report_progress(descent, top, depth, error));
        if (own->waiting > 0) {
            own->waiting--;
            memcpy(pyr_list_at(&descent->states, --depth), pyr_list_at(waiting, --waiting->count),
                   waiting->size);
            PYR_TRY(open_tally(descent, depth, error));
            continue;
        }
        PYR_TRY(remember(descent, depth, memory, error));
        if (depth++ == top)
            return PYR_OK;
        mpz_add(tally_at(descent, depth)->sum, tally_at(descent, depth)->sum, own->sum);
    }
}

pyr_status pyr_descent_count(mpz_t total, pyr_descent *descent, const pyr_colour *colouring,
                             size_t depth, double memory, pyr_error *error) {
    PYR_TRY(begin(descent, colouring, depth, error));
    if (add_known_count(total, descent, pyr_list_at(&descent->states, depth), depth))
        return PYR_OK;
    if (descent->neighbours.items == NULL)
        PYR_TRY(pyr_neighbour_list(&descent->neighbours, &descent->reader, error));
    while (descent->tallies.count <= depth) {
        PYR_TRY(pyr_list_reserve(&descent->tallies, 1, error));
        mpz_init(tally_at(descent, descent->tallies.count++)->sum);
    }
    if (descent->bytes > PYR_MAX(LEAST_MEMORY, MOST_CARRIED_OVER * descent->most_added))
        forget(descent);
    const size_t before = descent->bytes;
    PYR_TRY(count_from(descent, depth, PYR_MAX(memory, (double)LEAST_MEMORY), error));
    descent->most_added =
        PYR_MAX(descent->most_added, descent->bytes - PYR_MIN(before, descent->bytes));
    mpz_add(total, total, tally_at(descent, depth)->sum);
    return PYR_OK;
}

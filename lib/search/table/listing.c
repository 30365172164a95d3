#include "search/table/listing.h"

#include "puzzle/symmetry/images.h"

typedef struct decoding {
    const pyr_codec *codec;
    const pyr_symmetries *symmetries;
    pyr_list *colourings;
} decoding;

/* Adds the other images of the last colouring. */
static pyr_status add_images(pyr_list *colourings, const pyr_symmetries *symmetries,
                             pyr_error *error) {
    uint16_t members[PYR_MAX_SYMMETRIES];
    PYR_TRY(pyr_list_reserve(colourings, symmetries->count, error));
    const pyr_colour *representative = pyr_list_at(colourings, colourings->count - 1);
    const size_t count = pyr_distinct_images(members, symmetries, representative);
    for (size_t i = 1; i < count; i++)
        pyr_relabel(pyr_list_at(colourings, colourings->count++), &symmetries->members[members[i]],
                    representative);
    return PYR_OK;
}

static pyr_status decode_keys(void *context, uint64_t top, const uint64_t *records, size_t count,
                              pyr_error *error) {
    const decoding *self = context;
    pyr_list *colourings = self->colourings;
    const size_t words = self->codec->words;
    uint64_t key[PYR_MAX_KEY_WORDS];
    key[0] = top;
    for (size_t i = 0; i < count; i++) {
        PYR_TRY(pyr_list_reserve(colourings, 1, error));
        memcpy(key + 1, records + i * words, words * sizeof *key);
        pyr_key_decode(pyr_list_at(colourings, colourings->count++), self->codec, key);
        if (self->symmetries != NULL)
            PYR_TRY(add_images(colourings, self->symmetries, error));
    }
    return PYR_OK;
}

/* The bookmark is the number of a segment. */
pyr_status pyr_keyset_list(pyr_list *colourings, uint64_t *bookmark, const pyr_keyset *keys,
                           const pyr_codec *codec, const pyr_symmetries *symmetries,
                           pyr_keyset_buffers *buffers, pyr_error *error) {
    decoding self = {.codec = codec, .symmetries = symmetries, .colourings = colourings};
    const pyr_key_visitor decoder = {.visit = decode_keys, .context = &self};
    const unsigned bits = keys->packing.segment_bits;
    colourings->count = 0;
    for (; colourings->count == 0 && *bookmark < (uint64_t)1 << bits; ++*bookmark)
        PYR_TRY(pyr_keyset_scan(keys, (pyr_prefix){.bits = bits, .number = *bookmark}, &decoder,
                                buffers, error));
    return PYR_OK;
}

pyr_status pyr_walk_init(pyr_walk *walk, pyr_reader *reader, size_t depth, const pyr_hooks *hooks,
                         pyr_error *error) {
    const pyr_problem *problem = reader->codec->problem;
    *walk = (pyr_walk){.reader = reader, .hooks = hooks, .wanted = depth, .height = 1};
    PYR_TAKE(walk->path, &walk->pool, (depth + 1) * problem->stickers, error);
    PYR_TAKE(walk->tried, &walk->pool, depth + 1, error);
    pyr_copy(walk->path, problem->action.colouring, problem->stickers);
    return PYR_OK;
}

/* Goes on to the next child of the last class on the path, or back if it has no more. */
static pyr_status advance(pyr_walk *walk, pyr_error *error) {
    const pyr_problem *problem = walk->reader->codec->problem;
    const size_t depth = walk->height - 1;
    const pyr_colour *parent = walk->path + depth * problem->stickers;
    pyr_colour *child = walk->path + (depth + 1) * problem->stickers;
    PYR_TRY(pyr_hooks_poll(walk->hooks, NULL, error));
    while (walk->tried[depth] < problem->move_count) {
        const size_t move = walk->tried[depth]++;
        bool is_child = false;
        pyr_pull(child, parent, problem->moves[move].away, problem->stickers);
        PYR_TRY(pyr_reader_leaves_by(&is_child, walk->reader, child, move, depth + 1, error));
        if (is_child) {
            walk->tried[walk->height++] = 0;
            return PYR_OK;
        }
    }
    walk->height--;
    return PYR_OK;
}

pyr_status pyr_walk_list(pyr_list *colourings, pyr_walk *walk, pyr_error *error) {
    const size_t stickers = walk->reader->codec->problem->stickers;
    colourings->count = 0;
    while (walk->height > 0 && walk->height <= walk->wanted)
        PYR_TRY(advance(walk, error));
    if (walk->height == 0)
        return PYR_OK;
    walk->height--;
    return pyr_list_append(colourings, walk->path + walk->wanted * stickers, 1, error);
}

void pyr_walk_clear(pyr_walk *walk) {
    pyr_pool_clear(&walk->pool);
}

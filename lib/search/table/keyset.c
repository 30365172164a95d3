#include "search/table/keyset.h"

#include <xxhash.h>

#include "base/number.h"

enum {
    HEADER_BYTES = 8,
    MAX_PREFIX_BYTES = 5,
    SEGMENTS_PER_TASK_BITS = 6
};

static const double KEYS_PER_SEGMENT = 512;

/* How one segment is laid out. It follows from the packing and the count. */
typedef struct layout {
    unsigned low_bits;  /* of a record's first word, below the bytes given in unary */
    unsigned high_bits; /* given in unary */
    unsigned padding;   /* bits that are always zero, at the low end of the first word */
    size_t low_bytes;
    size_t record_bytes;
    size_t unary_words;
} layout;

static layout layout_of(const pyr_packing *packing, size_t count) {
    unsigned prefix = (packing->segment_bits + 7) / 8;
    /* One more byte in unary saves a byte a key, and makes the unary part's range 256-fold. */
    while (prefix < MAX_PREFIX_BYTES && (size_t)32 << (8 * prefix - packing->segment_bits) < count)
        prefix++;
    const unsigned high_bits = 8 * prefix - packing->segment_bits;
    return (layout){.low_bits = 72 - 8 * prefix,
                    .high_bits = high_bits,
                    .padding = 72 - 8 * packing->bytes,
                    .low_bytes = packing->bytes - prefix,
                    .record_bytes = packing->bytes - prefix + 8 * (packing->words - 1),
                    .unary_words = pyr_divide_up(count + ((size_t)1 << high_bits), 64)};
}

static size_t segment_bytes(const layout *form, size_t count) {
    return HEADER_BYTES + count * form->record_bytes + 8 * form->unary_words;
}

pyr_packing pyr_packing_for(const pyr_codec *codec, double count) {
    const size_t bytes = pyr_divide_up(codec->shape.end - codec->shape.first, 8);
    const unsigned bits = pyr_bits_for((uint64_t)PYR_MIN(count / KEYS_PER_SEGMENT, 0x1p60));
    return (pyr_packing){.words = codec->words,
                         .bytes = (unsigned)PYR_MAX(MAX_PREFIX_BYTES, PYR_MIN(bytes, 9)),
                         .segment_bits =
                             PYR_MAX(PYR_MIN_SEGMENT_BITS, PYR_MIN(bits, PYR_MAX_SEGMENT_BITS))};
}

uint64_t pyr_packing_index_bytes(const pyr_packing *packing) {
    return (((uint64_t)1 << packing->segment_bits) + 1) * sizeof(uint64_t);
}

double pyr_packing_bytes(const pyr_packing *packing, double count) {
    const layout form = layout_of(packing, 0);
    const double segments = PYR_MIN(count, (double)((uint64_t)1 << packing->segment_bits));
    return count * ((double)form.record_bytes + 0.125) +
           segments * (double)(segment_bytes(&form, 0) + 16);
}

static uint64_t load_word(const uint8_t *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static void store_word(uint8_t *bytes, uint64_t word) {
    memcpy(bytes, &word, sizeof word);
}

static uint64_t header_of(const uint8_t *segment, size_t size, size_t count) {
    return XXH3_64bits_withSeed(segment + HEADER_BYTES, size - HEADER_BYTES, count) << 32 | count;
}

pyr_status pyr_segment_pack(pyr_list *bytes, const pyr_packing *packing, const uint64_t *records,
                            size_t count, pyr_error *error) {
    if (count == 0)
        return PYR_OK;
    if (count > UINT32_MAX)
        return PYR_FAIL(error, PYR_LIMIT, "a layer has more keys than its format can hold");
    const layout form = layout_of(packing, count);
    const size_t size = segment_bytes(&form, count);
    const size_t words = packing->words;
    PYR_TRY(pyr_list_reserve(bytes, size, error));
    uint8_t *segment = pyr_list_at(bytes, bytes->count);
    uint8_t *out = segment + HEADER_BYTES;
    /* Each word written runs over into what is written next. */
    for (size_t i = 0; i < count; i++, out += form.record_bytes) {
        store_word(out, records[i * words] >> form.padding);
        if (words > 1)
            memcpy(out + form.low_bytes, records + i * words + 1, 8 * (words - 1));
    }
    memset(out, 0, 8 * form.unary_words);
    const uint64_t high_mask = ((uint64_t)1 << form.high_bits) - 1;
    uint64_t unary = 0;
    for (size_t i = 0, current = 0; i < count; i++) {
        const size_t bit = i + (records[i * words] >> form.low_bits & high_mask);
        unary = (unary & -(uint64_t)(bit / 64 == current)) | (uint64_t)1 << bit % 64;
        current = bit / 64;
        store_word(out + 8 * current, unary);
    }
    store_word(segment, header_of(segment, size, count));
    bytes->count += size;
    return PYR_OK;
}

static pyr_status damaged(pyr_error *error) {
    return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: a segment of keys fails its check");
}

pyr_status pyr_keyset_open(pyr_keyset *set, const pyr_codec *codec, const pyr_source *index,
                           const pyr_source *segments, pyr_error *error) {
    *set = (pyr_keyset){.packing = pyr_packing_for(codec, 0), .index = index, .segments = segments};
    const unsigned bits = pyr_bits_for(index->size / sizeof(uint64_t) - 1);
    set->packing.segment_bits = bits;
    if (bits < PYR_MIN_SEGMENT_BITS || bits > PYR_MAX_SEGMENT_BITS ||
        pyr_packing_index_bytes(&set->packing) != index->size)
        return damaged(error);
    return PYR_OK;
}

void pyr_index_from_sizes(uint64_t *index, uint64_t bytes) {
    for (size_t i = 1; i < bytes / sizeof *index; i++)
        index[i] += index[i - 1];
}

pyr_keyset_buffers pyr_keyset_buffers_empty(void) {
    return (pyr_keyset_buffers){.index = pyr_list_of(1),
                                .segments = pyr_list_of(1),
                                .records = pyr_list_of(sizeof(uint64_t))};
}

void pyr_keyset_buffers_clear(pyr_keyset_buffers *buffers) {
    pyr_list_clear(&buffers->index);
    pyr_list_clear(&buffers->segments);
    pyr_list_clear(&buffers->records);
}

static inline __attribute__((always_inline)) size_t unpack_records(uint64_t *records,
                                                                   const uint8_t *in, layout form,
                                                                   size_t count, uint64_t leading,
                                                                   size_t words) {
    const uint8_t *unary = in + count * form.record_bytes;
    const uint64_t low_mask = ((uint64_t)1 << form.low_bits) - 1;
    size_t i = 0;
    for (size_t word = 0; word < form.unary_words; word++) {
        for (uint64_t bits = load_word(unary + 8 * word); bits != 0 && i < count;
             bits &= bits - 1) {
            const uint64_t high = 64 * word + (size_t)__builtin_ctzll(bits) - i;
            records[i * words] =
                leading | high << form.low_bits | (load_word(in) << form.padding & low_mask);
            memcpy(records + i * words + 1, in + form.low_bytes, 8 * (words - 1));
            in += form.record_bytes;
            i++;
        }
    }
    return i;
}

/* Gives a segment's count and layout. Bytes that may have changed on their way, as from a scratch
 * file, are held to the segment's own checksum. */
static pyr_status open_segment(size_t *count, layout *form, const pyr_keyset *set,
                               const uint8_t *segment, size_t size, pyr_error *error) {
    if (size < HEADER_BYTES)
        return damaged(error);
    *count = load_word(segment) & UINT32_MAX;
    *form = layout_of(&set->packing, *count);
    if (size != segment_bytes(form, *count))
        return damaged(error);
    const bool trusted = set->segments->data != NULL || set->segments->checked;
    if (!trusted && load_word(segment) != header_of(segment, size, *count))
        return damaged(error);
    return PYR_OK;
}

static pyr_status unpack(size_t *count, pyr_list *records, const pyr_keyset *set, uint64_t number,
                         const uint8_t *segment, size_t size, pyr_error *error) {
    const size_t words = set->packing.words;
    layout form;
    PYR_TRY(open_segment(count, &form, set, segment, size, error));
    PYR_TRY(pyr_list_reserve(records, *count * words, error));
    const uint64_t leading = number << (72 - set->packing.segment_bits);
    const uint8_t *in = segment + HEADER_BYTES;
    const size_t found = words == 1
                             ? unpack_records(records->items, in, form, *count, leading, 1)
                             : unpack_records(records->items, in, form, *count, leading, words);
    return found == *count ? PYR_OK : damaged(error);
}

/* How many of the sorted records come before the prefix `number`. */
static size_t count_before(const uint64_t *records, size_t count, size_t words, uint64_t top,
                           unsigned bits, uint64_t number) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (pyr_key_head(top, records[middle * words]) >> (64 - bits) < number)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

pyr_status pyr_keyset_scan(const pyr_keyset *set, pyr_prefix prefix, const pyr_key_visitor *visitor,
                           pyr_keyset_buffers *buffers, pyr_error *error) {
    const unsigned bits = set->packing.segment_bits;
    const size_t words = set->packing.words;
    const bool partial = prefix.bits > bits;
    const size_t span = partial ? 1 : (size_t)1 << (bits - prefix.bits);
    const uint64_t first = partial ? prefix.number >> (prefix.bits - bits) : prefix.number * span;
    const uint8_t *index = NULL;
    const uint8_t *bytes = NULL;
    PYR_TRY(pyr_source_view(&index, &buffers->index, set->index, 8 * first, 8 * (span + 1), error));
    const uint64_t start = load_word(index);
    const uint64_t end = load_word(index + 8 * span);
    PYR_TRY(pyr_source_view(&bytes, &buffers->segments, set->segments, start, end - start, error));
    for (size_t i = 0; i < span; i++) {
        const uint64_t from = load_word(index + 8 * i);
        const uint64_t to = load_word(index + 8 * i + 8);
        if (from > to || to > end)
            return damaged(error);
        if (from == to)
            continue;
        size_t count = 0;
        size_t skipped = 0;
        PYR_TRY(unpack(&count, &buffers->records, set, first + i, bytes + (from - start), to - from,
                       error));
        const uint64_t top = (first + i) >> (bits - 8);
        const uint64_t *records = buffers->records.items;
        if (partial) {
            skipped = count_before(records, count, words, top, prefix.bits, prefix.number);
            count = count_before(records, count, words, top, prefix.bits, prefix.number + 1);
        }
        PYR_TRY(visitor->visit(visitor->context, top, records + skipped * words, count - skipped,
                               error));
    }
    return PYR_OK;
}

unsigned pyr_keyset_task_bits(const pyr_keyset *set) {
    return set->packing.segment_bits - SEGMENTS_PER_TASK_BITS;
}

/* The place in the unary part that follows so many zeros. The keys with that many start there. */
static size_t place_after_zeros(const uint8_t *unary, size_t words, size_t zeros) {
    for (size_t word = 0; word < words && zeros > 0; word++) {
        uint64_t clear = ~load_word(unary + 8 * word);
        const size_t here = (size_t)__builtin_popcountll(clear);
        if (here < zeros) {
            zeros -= here;
            continue;
        }
        for (; zeros > 1; zeros--)
            clear &= clear - 1;
        return 64 * word + (size_t)__builtin_ctzll(clear) + 1;
    }
    return zeros == 0 ? 0 : 64 * words;
}

/* Compares only the few keys that share the record's first bytes. */
static bool segment_holds(const uint8_t *segment, size_t count, const layout *form,
                          const uint64_t *record, size_t words) {
    const uint8_t *unary = segment + HEADER_BYTES + count * form->record_bytes;
    const uint64_t low_mask = ((uint64_t)1 << form->low_bits) - 1;
    const size_t high = record[0] >> form->low_bits & (((uint64_t)1 << form->high_bits) - 1);
    for (size_t place = place_after_zeros(unary, form->unary_words, high);
         place - high < count && (unary[place / 8] >> place % 8 & 1) != 0; place++) {
        const uint8_t *stored = segment + HEADER_BYTES + (place - high) * form->record_bytes;
        if ((load_word(stored) << form->padding & low_mask) == (record[0] & low_mask) &&
            memcmp(stored + form->low_bytes, record + 1, 8 * (words - 1)) == 0)
            return true;
    }
    return false;
}

pyr_status pyr_keyset_contains(bool *found, const pyr_keyset *set, const uint64_t *key,
                               pyr_keyset_buffers *buffers, pyr_error *error) {
    const uint64_t number = pyr_key_head(key[0], key[1]) >> (64 - set->packing.segment_bits);
    const uint8_t *index = NULL;
    const uint8_t *segment = NULL;
    size_t count = 0;
    layout form;
    *found = false;
    PYR_TRY(pyr_source_view(&index, &buffers->index, set->index, 8 * number, 16, error));
    const uint64_t start = load_word(index);
    const uint64_t size = load_word(index + 8) - start;
    if (size == 0)
        return PYR_OK;
    PYR_TRY(pyr_source_view(&segment, &buffers->segments, set->segments, start, size, error));
    PYR_TRY(open_segment(&count, &form, set, segment, size, error));
    *found = segment_holds(segment, count, &form, key + 1, set->packing.words);
    return PYR_OK;
}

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

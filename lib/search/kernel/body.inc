/* The kernel, written once for any vector of 128 or 256 bits. The including file supplies:
 *
 *   vector               the type
 *   zip_low, zip_high    interleave the bytes of two vectors, within each 128 bits
 *   load_apart           load the low 128 bits from one place, and any high ones from another
 *   store_apart          and store them so
 *   top_bits             the top bit of each byte, in order, if its other bits are the same
 *   nonzero_words        a bit for each word, in order
 *   words_of_mask        all ones in the words that such a mask has
 *   pack_words           those words of a vector, brought to its front
 *   spread_words         the inverse, from memory, with zeros between
 *   count_in_bytes       the bits that are set in each byte
 *   TARGET, KERNEL, KERNEL_NAME
 *   SHUFFLE              if it can: the bytes of a slice, in the order that 32 picks give
 *
 * Nothing here crosses from one 128 bits to the other, so a narrow vector just does each part of a
 * slice in turn. */

#include <string.h>

#include "base/memory.h"

#define INLINE TARGET static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")
#define PARTS (sizeof(pyr_slice) / sizeof(vector))
#define VECTOR_WORDS (PYR_SLICE_WORDS / PARTS)
#define EACH_PART for (size_t part = 0; part < PARTS; part++)
#define AT(slices, index) ((vector *)((slices) + (index)))[part]
#define OF(slices, index) ((const vector *)((slices) + (index)))[part]
/* The same for a row that is aligned only as words. */
#define AT_WORDS(row, tile) ((loose_vector *)((row) + PYR_SLICE_WORDS * (size_t)(tile)))[part]
#define OF_WORDS(row, tile) ((const loose_vector *)((row) + PYR_SLICE_WORDS * (size_t)(tile)))[part]

typedef uint64_t loose_vector __attribute__((vector_size(sizeof(vector)), aligned(8), may_alias));

/* Bit b of a byte of v[r] changes places with bit r of that byte of v[b]. */
INLINE void transpose_bits(vector *v) {
    const uint64_t masks[] = {0x5555555555555555U, 0x3333333333333333U, 0x0f0f0f0f0f0f0f0fU};
    UNROLLED for (unsigned stage = 0; stage < 3; stage++) {
        const unsigned step = 1U << stage;
        UNROLLED for (unsigned r = 0; r < 8; r++) {
            if ((r & step) == 0) {
                const vector differing = (v[r] >> step ^ v[r + step]) & masks[stage];
                v[r + step] ^= differing;
                v[r] ^= differing << step;
            }
        }
    }
}

/* Number a byte by its vector and then by its place among 16. A perfect shuffle rotates the bits
 * of that number left by one, and every transposition of bytes here is some such rotation. */
INLINE void shuffle_bytes(vector *v, size_t count, unsigned rounds) {
    UNROLLED for (unsigned round = 0; round < rounds; round++) {
        vector zipped[16];
        UNROLLED for (size_t i = 0; i < count / 2; i++) {
            zipped[2 * i] = zip_low(v[i], v[i + count / 2]);
            zipped[2 * i + 1] = zip_high(v[i], v[i + count / 2]);
        }
        UNROLLED for (size_t i = 0; i < count; i++) v[i] = zipped[i];
    }
}

/* Transposes eight slices that lie `in_step` apart: their bits if `rounds` is 0, else their bytes.
 */
INLINE void transpose_eight(pyr_slice *out, size_t out_step, const pyr_slice *in, size_t in_step,
                            unsigned rounds) {
    EACH_PART {
        vector v[8];
        UNROLLED for (size_t i = 0; i < 8; i++) v[i] = OF(in, i * in_step);
        if (rounds == 0)
            transpose_bits(v);
        shuffle_bytes(v, 8, rounds);
        UNROLLED for (size_t i = 0; i < 8; i++) AT(out, i * out_step) = v[i];
    }
}

TARGET static void to_words(uint64_t *words, const pyr_slice *slices) {
    pyr_slice *out = (pyr_slice *)words;
    for (size_t byte = 0; byte < 8; byte++)
        transpose_eight(out + byte, 8, slices + 8 * byte, 1, 0);
    for (size_t bit = 0; bit < 8; bit++)
        transpose_eight(out + 8 * bit, 1, out + 8 * bit, 1, 3);
}

TARGET static void from_words(pyr_slice *slices, const uint64_t *words) {
    for (size_t bit = 0; bit < 8; bit++)
        transpose_eight(slices + bit, 8, (const pyr_slice *)words + 8 * bit, 1, 4);
    for (size_t byte = 0; byte < 8; byte++)
        transpose_eight(slices + 8 * byte, 1, slices + 8 * byte, 1, 0);
}

TARGET static void flip_bytes(void *result, const void *given) {
    transpose_eight(result, 1, given, 1, 0);
}

TARGET static void move(pyr_slice *result, const pyr_slice *states, const pyr_bit *from,
                        const pyr_shape *shape) {
    for (size_t i = shape->first, end = shape->end; i < end; i++)
        EACH_PART AT(result, i) = OF(states, from[i]);
}

/* Every renaming of four colours is an affine map of their two bits. Subtract the first sticker's
 * colour, and let u and v be the next two colours to appear. A colour c then has the name whose
 * high bit is det(u, c) and whose low bit is det(v, c). Until v appears, the only colour
 * with a low bit is u, so a single pass does. */
TARGET static void move_and_rename_four(pyr_slice *result, const pyr_slice *states,
                                        const pyr_bit *from, const pyr_shape *shape) {
    EACH_PART {
        const vector origin0 = OF(states, from[shape->first]);
        const vector origin1 = OF(states, from[shape->first + 1]);
        vector u0 = {0};
        vector u1 = {0};
        vector v0 = {0};
        vector v1 = {0};
        vector has_u = {0};
        vector has_v = {0};
        for (size_t i = shape->first, end = shape->end; i < end; i += 2) {
            const vector c0 = OF(states, from[i]) ^ origin0;
            const vector c1 = OF(states, from[i] + 1) ^ origin1;
            const vector nonzero = c0 | c1;
            const vector high = (u0 & c1) ^ (u1 & c0);
            const vector fresh = high & ~has_v;
            u0 |= c0 & ~has_u;
            u1 |= c1 & ~has_u;
            v0 |= c0 & fresh;
            v1 |= c1 & fresh;
            has_u |= nonzero;
            has_v |= high;
            AT(result, i) = ((v0 & c1) ^ (v1 & c0)) | (nonzero & ~high);
            AT(result, i + 1) = high;
        }
    }
}

/* Any number of colours up to 16: a colour's name is the count of colours seen before it. */
TARGET static void move_and_rename(pyr_slice *result, const pyr_slice *states, const pyr_bit *from,
                                   const pyr_shape *shape) {
    const size_t width = 32 - (size_t)__builtin_clz((unsigned)shape->colours - 1);
    EACH_PART {
        vector seen[16] = {{0}};
        vector name[16][4] = {{{0}}};
        vector count[4] = {{0}};
        for (size_t i = shape->first; i < shape->end; i += width) {
            vector renamed[4] = {{0}};
            vector carry = {0};
            for (size_t colour = 0; colour < shape->colours; colour++) {
                vector here = ~(vector){0};
                for (size_t bit = 0; bit < width; bit++)
                    here &= OF(states, from[i] + bit) ^ ((colour >> bit & 1) - 1);
                const vector fresh = here & ~seen[colour];
                seen[colour] |= here;
                carry |= fresh;
                for (size_t bit = 0; bit < width; bit++) {
                    name[colour][bit] |= fresh & count[bit];
                    renamed[bit] |= here & name[colour][bit];
                }
            }
            for (size_t bit = 0; bit < width; bit++) {
                AT(result, i + bit) = renamed[bit];
                count[bit] ^= carry;
                carry &= ~count[bit];
            }
        }
    }
}

INLINE vector distant_taps(const pyr_slice *key_bit, size_t part) {
    return OF(key_bit, -PYR_MIX_NEAR) ^ OF(key_bit, -PYR_MIX_FAR) ^ OF(key_bit, -PYR_MIX_REACH);
}

/* Mixes the states, moved if `from` is given. Without it, `keys` may be `states`. */
INLINE void mix(pyr_slice *keys, const pyr_slice *states, const pyr_bit *from,
                const pyr_shape *shape) {
    vector previous[PARTS] = {{0}};
    _Pragma("GCC unroll 4") for (size_t i = shape->first, end = shape->end; i < end; i++) {
        UNROLLED EACH_PART {
            previous[part] ^= OF(states, from ? from[i] : i) ^ distant_taps(keys + i, part);
            AT(keys, i) = previous[part];
        }
    }
}

TARGET static void move_to_classes(pyr_slice *result, const pyr_slice *states, const pyr_bit *from,
                                   const pyr_shape *shape) {
    if (shape->colours == 0)
        move(result, states, from, shape);
    else if (shape->colours == 4)
        move_and_rename_four(result, states, from, shape);
    else
        move_and_rename(result, states, from, shape);
}

TARGET __attribute__((nonnull)) static void move_to_keys(pyr_slice *keys, const pyr_slice *states,
                                                         const pyr_bit *from,
                                                         const pyr_shape *shape) {
    if (shape->colours == 0) {
        mix(keys, states, from, shape);
        return;
    }
    move_to_classes(keys, states, from, shape);
    mix(keys, keys, NULL, shape);
}

TARGET static void keys_to_states(pyr_slice *states, const pyr_slice *keys,
                                  const pyr_shape *shape) {
    for (size_t i = shape->first, end = shape->end; i < end; i++)
        EACH_PART AT(states, i) = OF(keys, i) ^ OF(keys + i, -1) ^ distant_taps(keys + i, part);
}

TARGET static void select_range(pyr_slice *mask, const pyr_slice *number, size_t bits, size_t first,
                                size_t last) {
    EACH_PART {
        vector at_least = ~(vector){0};
        vector at_most = ~(vector){0};
        for (size_t bit = 0; bit < bits; bit++) {
            const vector set = OF(number, bit);
            at_least = first >> bit & 1 ? at_least & set : at_least | set;
            at_most = last >> bit & 1 ? at_most | ~set : at_most & ~set;
        }
        AT(mask, 0) = at_least & at_most;
    }
}

TARGET static void work_gates(pyr_slice *result, const pyr_slice *wires, const pyr_gates *gates,
                              uint64_t flip) {
    const pyr_gates own = *gates;
    for (size_t gate = 0; gate < own.count; gate++) {
        vector any[PARTS] = {{0}};
        const uint32_t *end = own.inputs + own.starts[gate + 1];
        for (const uint32_t *input = own.inputs + own.starts[gate]; input < end; input++)
            UNROLLED EACH_PART any[part] |= OF(wires, *input);
        UNROLLED EACH_PART AT(result, gate) = any[part] ^ flip;
    }
}

/* The first bit that differs decides each lane, and up to there it is all one which is kept. */
TARGET static void keep_least(pyr_slice *least, pyr_slice *tied, const pyr_slice *states,
                              const pyr_bit *from, const pyr_bit *order, const pyr_shape *shape) {
    vector decided[PARTS] = {{0}};
    vector is_less[PARTS] = {{0}};
    _Pragma("GCC unroll 4") for (size_t i = shape->first, end = shape->end; i < end; i++) {
        const size_t bit = order[i];
        const size_t source = from[bit];
        UNROLLED EACH_PART {
            const vector held = OF(least, bit);
            const vector differs = held ^ OF(states, source);
            is_less[part] |= differs & held & ~decided[part];
            decided[part] |= differs;
            AT(least, bit) = held ^ (differs & is_less[part]);
        }
    }
    EACH_PART AT(tied, 0) = (OF(tied, 0) & ~is_less[part]) | ~decided[part];
}

TARGET static void keep_equal(pyr_slice *mask, const pyr_slice *a, const pyr_slice *b,
                              size_t count) {
    EACH_PART {
        vector differs = {0};
        for (size_t i = 0; i < count; i++)
            differs |= OF(a, i) ^ OF(b, i);
        AT(mask, 0) &= ~differs;
    }
}

TARGET static void rows_to_bytes(pyr_slice *bytes, const pyr_tiled_row *rows,
                                 const uint64_t *const *ahead, size_t tiles) {
    for (size_t tile = 0; tile < tiles; tile++) {
        UNROLLED for (size_t i = 0; i < PYR_GROUP / 2; i++) /* a line holds two tiles */
            pyr_prefetch_far(ahead[2 * i + tile % 2] + PYR_SLICE_WORDS * tile);
        EACH_PART {
            vector v[PYR_GROUP];
            UNROLLED for (size_t i = 0; i < PYR_GROUP; i++) v[i] =
                OF_WORDS(rows[i].words, rows[i].order[tile]);
            transpose_bits(v);
            UNROLLED for (size_t i = 0; i < PYR_GROUP; i++) AT(bytes, PYR_GROUP * tile + i) = v[i];
        }
    }
}

TARGET static void bytes_to_rows(pyr_slice *rows, const uint32_t *const *orders,
                                 const pyr_slice *bytes, size_t tiles) {
    for (size_t tile = 0; tile < tiles; tile++) {
        EACH_PART {
            vector v[PYR_GROUP];
            UNROLLED for (size_t i = 0; i < PYR_GROUP; i++) v[i] = OF(bytes, PYR_GROUP * tile + i);
            transpose_bits(v);
            UNROLLED for (size_t i = 0; i < PYR_GROUP; i++) AT(rows + i * tiles, orders[i][tile]) =
                v[i];
        }
    }
}

#ifdef SHUFFLE
/* Two groups are read in each pass, which is as many as stay in the first level of the cache. */
TARGET static void shuffle_groups(pyr_slice *bytes, bool is_fresh, const pyr_shuffled_group *groups,
                                  size_t count, const uint64_t *const *ahead, size_t tiles) {
    vector *result = (vector *)bytes;
    for (size_t first = 0; first < count; first += 2) {
        const pyr_shuffled_group a = groups[first];
        const pyr_shuffled_group b = groups[PYR_MIN(first + 1, count - 1)];
        const uint64_t kept = is_fresh && first == 0 ? 0 : UINT64_MAX;
        for (size_t tile = 0; tile < tiles; tile++) {
            pyr_prefetch_far(ahead[first % PYR_GROUP + tile % 2] + PYR_SLICE_WORDS * tile);
            UNROLLED for (size_t j = 0; j < PYR_GROUP; j++) {
                const size_t i = PYR_GROUP * tile + j;
                result[i] =
                    (result[i] & kept) |
                    SHUFFLE(a.bytes + a.shuffle.sources[i], a.shuffle.picks + PYR_PLACES * i) |
                    SHUFFLE(b.bytes + b.shuffle.sources[i], b.shuffle.picks + PYR_PLACES * i);
            }
        }
    }
}

TARGET static void spread(pyr_slice *restrict row, const pyr_slice *given,
                          const pyr_turned_row *turned, size_t slices) {
    for (size_t i = 0; i < slices; i++) {
        vector sum = *(const vector *)&given[i];
        UNROLLED for (size_t j = 0; j < PYR_GROUP; j++) {
            if (i % 2 == 0)
                __builtin_prefetch(turned[j].ahead + i, 0, 2);
            sum |= SHUFFLE(turned[j].bytes + turned[j].sources[i], turned[j].picks);
        }
        *(vector *)&row[i] = sum;
    }
}
#else
static void spread(pyr_slice *row, const pyr_slice *given, const pyr_turned_row *turned,
                   size_t slices) {
    memcpy(row, given, slices * sizeof *row);
    for (const pyr_turned_row *one = turned; one < turned + PYR_GROUP; one++) {
        for (size_t place = 0; place < PYR_PLACES; place++) {
            const size_t from = one->picks[place] % 16 | (place / 16 ^ one->picks[place] >> 7) * 16;
            for (size_t i = 0; i < slices; i++)
                ((uint8_t *)&row[i])[place] |=
                    ((const uint8_t *)&one->bytes[one->sources[i]])[from];
        }
    }
}
#endif

/* The bytes of the groups are taken half a slice at a time. That holds this column, and the 15 that
 * follow it eight apart. */
static inline size_t first_column_in(size_t half) {
    return half / 16 * PYR_LANES + half % 2 * 128 + half / 2 % 8;
}

/* More groups are read side by side than the processor would follow by itself. */
INLINE void fetch_groups(const pyr_slice *const *groups, size_t half) {
    UNROLLED for (size_t i = 0; i < 8; i++)
        pyr_prefetch((const char *)groups[half % 4 * 8 + i] + 16 * half + 192);
}

TARGET static void bytes_to_columns(pyr_slice *columns, const uint32_t *targets,
                                    const pyr_slice *const *groups, size_t tiles) {
    for (size_t half = 0; half < 16 * tiles; half++) {
        const uint32_t *target = targets + first_column_in(half);
        fetch_groups(groups, half);
        EACH_PART {
            vector v[16];
            UNROLLED for (size_t i = 0; i < 16; i++) v[i] =
                load_apart((const char *)groups[16 * part + i] + 16 * half,
                           (const char *)groups[16 + i] + 16 * half);
            shuffle_bytes(v, 16, 4);
            UNROLLED for (size_t i = 0; i < 16; i++) AT(columns, target[8 * i]) |= v[i];
        }
    }
}

TARGET static void columns_to_bytes(pyr_slice *const *groups, pyr_slice *columns, size_t tiles) {
    for (size_t half = 0; half < 16 * tiles; half++) {
        pyr_slice *column = columns + first_column_in(half);
        fetch_groups((const pyr_slice *const *)groups, half);
        EACH_PART {
            vector v[16];
            UNROLLED for (size_t i = 0; i < 16; i++) {
                v[i] = OF(column, 8 * i);
                AT(column, 8 * i) = (vector){0};
            }
            shuffle_bytes(v, 16, 4);
            UNROLLED for (size_t i = 0; i < 16; i++)
                store_apart((char *)groups[16 * part + i] + 16 * half,
                            (char *)groups[16 + i] + 16 * half, v[i]);
        }
    }
}

TARGET static void take_marks(pyr_slice *row, pyr_slice *marks, size_t tiles) {
    vector *given = (vector *)marks;
    for (size_t i = 0; i < 8 * PARTS * tiles; i++) {
        char *place = (char *)row + i * sizeof(vector) / 8;
        uint32_t bits = 0;
        memcpy(&bits, place, sizeof(vector) / 8);
        bits |= top_bits(given[i]);
        memcpy(place, &bits, sizeof(vector) / 8);
        given[i] = (vector){0};
    }
}

TARGET static void include(uint64_t *into, const uint64_t *cells, size_t tiles) {
    for (size_t tile = 0; tile < tiles; tile++)
        EACH_PART AT_WORDS(into, tile) |= OF_WORDS(cells, tile);
}

TARGET static void include_tiled(pyr_slice *into, pyr_tiled_row row, size_t tiles) {
    for (size_t tile = 0; tile < tiles; tile++)
        EACH_PART AT(into, tile) |= OF_WORDS(row.words, row.order[tile]);
}

INLINE uint64_t sum_of_bytes(vector v) {
    const vector pairs = (v & 0x00ff00ff00ff00ffU) + (v >> 8 & 0x00ff00ff00ff00ffU);
    uint64_t quarters = 0;
    for (size_t i = 0; i < sizeof pairs / sizeof quarters; i++)
        quarters += pairs[i];
    return quarters * 0x0001000100010001U >> 48;
}

/* A byte can hold the counts of 31 vectors. */
TARGET static uint64_t merge(uint64_t *next, const uint64_t *seen, pyr_slice *reached,
                             size_t tiles) {
    uint64_t total = 0;
    for (size_t first = 0; first < tiles; first += 31 / PARTS) {
        vector counts = {0};
        for (size_t tile = first; tile < PYR_MIN(tiles, first + 31 / PARTS); tile++) {
            EACH_PART {
                const vector before = OF_WORDS(seen, tile);
                const vector fresh = OF(reached, tile) & ~before;
                AT_WORDS(next, tile) = before | fresh;
                AT(reached, tile) = fresh;
                counts += count_in_bytes(fresh);
            }
        }
        total += sum_of_bytes(counts);
    }
    return total;
}

/* A word's bits are listed a few at a time, whether or not it has so many. That spares most
 * branches. */
TARGET static size_t list_differences(pyr_listed_column *columns, const uint64_t *a,
                                      const uint64_t *b, size_t tiles) {
    pyr_listed_column *next = columns;
    for (size_t first = 0; first < tiles; first += 64 / PYR_SLICE_WORDS) {
        uint64_t differing = 0;
        for (size_t tile = PYR_MIN(tiles, first + 64 / PYR_SLICE_WORDS); tile-- > first;)
            for (size_t part = PARTS; part-- > 0;)
                differing = differing << VECTOR_WORDS |
                            nonzero_words(OF_WORDS(a, tile) ^ OF_WORDS(b, tile));
        for (; differing != 0; differing &= differing - 1) {
            const size_t word = PYR_SLICE_WORDS * first + (size_t)__builtin_ctzll(differing);
            uint64_t cells = a[word] ^ b[word];
            pyr_listed_column *end = next + __builtin_popcountll(cells);
            do {
                UNROLLED for (size_t i = 0; i < PYR_LISTING_SLACK;
                              i++, cells &= cells - 1) *next++ =
                    (uint32_t)(64 * word + (size_t)__builtin_ctzll(cells | (uint64_t)1 << 63));
            } while (next < end);
            next = end;
        }
    }
    return (size_t)(next - columns);
}

TARGET static size_t squeeze(uint64_t *room, const uint64_t *row, const uint64_t *full,
                             size_t words) {
    uint64_t *end = room;
    for (size_t first = 0; first < words; first += 64) {
        uint64_t *masks = end;
        uint64_t used = 0;
        uint64_t mixed = 0;
        end += 2;
        for (size_t i = 0; i < PYR_MIN(64, words - first); i += VECTOR_WORDS) {
            const vector v = *(const loose_vector *)(row + first + i);
            const uint64_t own_used = nonzero_words(v);
            const uint64_t own_mixed =
                own_used & nonzero_words(v ^ *(const loose_vector *)(full + first + i));
            *(loose_vector *)end = pack_words(v, own_mixed);
            end += __builtin_popcountll(own_mixed);
            used |= own_used << i;
            mixed |= own_mixed << i;
        }
        masks[0] = used & ~mixed;
        masks[1] = mixed;
    }
    return (size_t)(end - room);
}

TARGET static void unsqueeze(uint64_t *row, const uint64_t *squeezed, const uint64_t *full,
                             size_t words) {
    for (size_t first = 0; first < words; first += 64) {
        uint64_t filled = *squeezed++;
        uint64_t mixed = *squeezed++;
        for (size_t i = first; i < PYR_MIN(words, first + 64); i += VECTOR_WORDS) {
            const uint64_t own_mixed = mixed % (1 << VECTOR_WORDS);
            *(loose_vector *)(row + i) =
                spread_words(squeezed, own_mixed) |
                (*(const loose_vector *)(full + i) & words_of_mask(filled));
            squeezed += __builtin_popcountll(own_mixed);
            filled >>= VECTOR_WORDS;
            mixed >>= VECTOR_WORDS;
        }
    }
}

/* The colours of a few triangles, packed into a byte for each lane of one vector. */
INLINE vector pack_colours(const pyr_colour_lanes *triangles, const uint16_t *from, unsigned count,
                           size_t lane) {
    vector packed = *(const vector *)(triangles[from[0]].colour + lane);
    UNROLLED for (unsigned i = 1; i < count; i++) packed |=
        *(const vector *)(triangles[from[i]].colour + lane) << 2 * i;
    return packed;
}

/* The codes of the pieces are made on vectors, and looked up a lane at a time. The four sums are
 * the roots of a polynomial, whose value at one point does not depend on their order. */
TARGET static void hash_orbits(uint64_t *hashes, const pyr_colour_lanes *triangles, size_t count,
                               const uint16_t *from, const pyr_piece_hashes *pieces,
                               const void *const *ahead) {
    enum {
        CORNERS = 4,
        EDGE_PAIRS = 3
    };
    const uint64_t point = 0xd6e8feb86659fd93U;
    const uint64_t mask = (1 << PYR_VIEW_BITS) - 1;
    _Alignas(32) uint16_t corners[CORNERS][PYR_LANES];
    _Alignas(32) uint8_t edges[EDGE_PAIRS][PYR_LANES];
    for (size_t corner = 0; corner < CORNERS; corner++, from += 6) {
        for (size_t lane = 0; lane < count; lane += sizeof(vector)) {
            const vector low = pack_colours(triangles, from, 4, lane);
            const vector high = pack_colours(triangles, from + 4, 2, lane);
            uint16_t *codes = corners[corner] + lane;
            store_apart(codes, codes + 16, zip_low(low, high));
            store_apart(codes + 8, codes + 24, zip_high(low, high));
        }
    }
    for (size_t pair = 0; pair < EDGE_PAIRS; pair++, from += 4)
        for (size_t lane = 0; lane < count; lane += sizeof(vector))
            *(vector *)(edges[pair] + lane) = pack_colours(triangles, from, 4, lane);
    for (size_t lane = 0; lane < count; lane++) {
        if (ahead != NULL)
            pyr_prefetch_far(ahead[lane]);
        uint64_t sums = 0;
        UNROLLED for (size_t i = 0; i < CORNERS; i++) sums += pieces->of_corner[corners[i][lane]];
        UNROLLED for (size_t i = 0; i < EDGE_PAIRS; i++) sums +=
            pieces->of_two_edges[edges[i][lane]];
        uint64_t product = point + (sums & mask);
        UNROLLED for (size_t colour = 1; colour < 4; colour++) product *=
            point + (sums >> PYR_VIEW_BITS * colour & mask);
        hashes[lane] = product + pieces->of_last_byte[sums >> 4 * PYR_VIEW_BITS];
    }
}

const pyr_kernel KERNEL = {.name = KERNEL_NAME,
                           .to_words = to_words,
                           .from_words = from_words,
                           .flip_bytes = flip_bytes,
                           .move = move,
                           .move_to_classes = move_to_classes,
                           .move_to_keys = move_to_keys,
                           .keys_to_states = keys_to_states,
                           .select = select_range,
                           .gates = work_gates,
                           .keep_least = keep_least,
                           .keep_equal = keep_equal,
                           .rows_to_bytes = rows_to_bytes,
                           .bytes_to_columns = bytes_to_columns,
                           .columns_to_bytes = columns_to_bytes,
                           .bytes_to_rows = bytes_to_rows,
#ifdef SHUFFLE
                           .shuffle = shuffle_groups,
#endif
                           .spread = spread,
                           .take_marks = take_marks,
                           .include = include,
                           .include_tiled = include_tiled,
                           .merge = merge,
                           .squeeze = squeeze,
                           .unsqueeze = unsqueeze,
                           .list_differences = list_differences,
                           .hash_orbits = hash_orbits};

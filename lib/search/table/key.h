/* Keys: a colouring's class as a short string of well-spread bits.
 *
 * Each sticker takes as many bits as it needs to tell apart the colours of its orbit, so a move
 * just permutes bits. The bits are then mixed by a linear recurrence. That is invertible, so a key
 * is the state itself and never a mere hash of it, yet its leading bits are fit to pick a bucket.
 *
 * In a puzzle of pieces the label is held once for the piece, and a sticker has just one bit, which
 * marks the piece's side 0. What no move changes takes no bits at all.
 *
 * A key is 1 + `words` words, most significant first: key[0] is a single byte. A bucket's number
 * carries that byte, which leaves the pyramid's 72 bits one word to store. Short keys are padded
 * at the low end. Stored tables depend on all of this. */
#ifndef PYR_SEARCH_TABLE_KEY_H
#define PYR_SEARCH_TABLE_KEY_H

#include "puzzle/symmetry/symmetries.h"
#include "search/kernel/kernel.h"

/* ---- Fields ---- */

enum {
    PYR_TOP_BITS = 8, /* in key[0] */
    PYR_MAX_KEY_WORDS = 1 + PYR_MAX_POINTS * PYR_POINT_BITS / 64
};

/* The fields are the stickers' and then, in a puzzle of pieces, one for each piece. */
typedef struct pyr_bit_field {
    pyr_point sticker; /* whose colour gives the field its value */
    size_t first_bit;
    unsigned width;
    size_t codes;       /* that are in use */
    uint16_t *value_of; /* by code, and in rising order for those. Shared by an orbit */
} pyr_bit_field;

typedef struct pyr_codec {
    const pyr_problem *problem;
    size_t words;
    pyr_shape shape;
    const pyr_facet *facets; /* NULL unless the key is made of pieces */
    pyr_bit_field *fields;
    size_t field_count;
    uint16_t *usual_code;   /* by value: its code in some orbit, and so most likely in any */
    pyr_point *piece_field; /* by sticker, if it is: the field of its piece */
    /* For each move, the bit that each bit is pulled from. */
    pyr_bit *toward;
    pyr_bit *away;
    /* NULL unless the goals are rotations that rename colours. The kernels cannot do just those
     * renamings, so this circuit makes them all, and the least image stands for the class. */
    struct pyr_circuit *renamer;
    pyr_pool pool;
} pyr_codec;

/* Clear the codec even if this fails. */
pyr_status pyr_codec_init(pyr_codec *codec, const pyr_problem *problem, pyr_error *error);
void pyr_codec_clear(pyr_codec *codec);

/* False if a sticker has a colour that its orbit never holds. */
bool pyr_key_encode(uint64_t *key, const pyr_codec *codec, const pyr_colour *colouring);

/* The key of the colouring's canonical form, which is its least image under `symmetries`, or itself
 * if that is NULL. False only for a colouring that no moves solve. */
bool pyr_key_of_representative(uint64_t *key, const pyr_codec *codec,
                               const pyr_symmetries *symmetries, const pyr_colour *colouring);

/* Gives the colouring that stands for the key's class. */
void pyr_key_decode(pyr_colour *colouring, const pyr_codec *codec, const uint64_t *key);

/* The leading 64 bits of the key whose first two words are given. */
static inline uint64_t pyr_key_head(uint64_t top, uint64_t word) {
    return top << (64 - PYR_TOP_BITS) | word >> PYR_TOP_BITS;
}

/* Compares words from the first. */
static inline int pyr_record_compare(const uint64_t *a, const uint64_t *b, size_t words) {
    for (size_t i = 0; i < words; i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return 0;
}

/* ---- Symmetries as a circuit ----
 *
 * A group of symmetries as a circuit, which makes the images of 256 states at once.
 *
 * A move only permutes the bits of a state, but a symmetry renames the colours too. That takes
 * three rows of gates, each of which adds wires to those that the next can read:
 *
 *     the bits of the state
 *     their complements
 *     facts: one for each sticker and each colour of its orbit, which says that it has that colour
 *     for each symmetry, the bits of the image: each is the OR of the facts that would set it
 *
 * Nothing is assumed of how a symmetry treats pieces. */

/* A zeroed circuit is absent. */
typedef struct pyr_circuit {
    const pyr_codec *codec;
    const pyr_symmetries *symmetries;
    size_t facts;
    pyr_list starts; /* of uint32_t, as in pyr_gates; so is the next */
    pyr_list inputs;
    pyr_bit *order;   /* of the bits, in which states compare as their colourings do */
    pyr_bit *unmoved; /* each bit itself, as a move */
    pyr_pool pool;
} pyr_circuit;

/* The most memory that a circuit takes, with the wires of so many threads (batch.h).
 * If `symmetries` is NULL, it is that of the codec's renamer, or else 0. */
double pyr_circuit_bytes(const pyr_codec *codec, const pyr_symmetries *symmetries, size_t threads);

/* Clear the circuit even if this fails. */
pyr_status pyr_circuit_init(pyr_circuit *circuit, const pyr_codec *codec,
                            const pyr_symmetries *symmetries, pyr_error *error);
void pyr_circuit_clear(pyr_circuit *circuit);

/* The wires up to the last fact. */
static inline size_t pyr_circuit_wires(const pyr_circuit *circuit) {
    return 2 * circuit->codec->shape.end + circuit->facts;
}

/* Given a state on the first wires, works out the others. */
void pyr_circuit_find_facts(pyr_slice *wires, const pyr_circuit *circuit, const pyr_kernel *kernel);

/* Works out the bits of an image from `first` to `end`, under any member but the identity. Its
 * colours are not put in order of appearance. */
void pyr_circuit_make_image(pyr_slice *image, const pyr_circuit *circuit, const pyr_kernel *kernel,
                            const pyr_slice *wires, size_t member, size_t first, size_t end);

#endif

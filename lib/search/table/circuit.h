/* A group of symmetries as a circuit, which makes the images of 256 states at once.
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
#ifndef PYR_SEARCH_TABLE_CIRCUIT_H
#define PYR_SEARCH_TABLE_CIRCUIT_H

#include "search/table/key.h"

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

/* The most memory that a circuit takes, with the wires of so many threads (expander.h).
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

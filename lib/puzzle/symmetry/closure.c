#include "puzzle/symmetry/closure.h"

#include <xxhash.h>

#include "puzzle/symmetry/alike.h"

enum {
    NAME_WORDS = 2
};

pyr_status pyr_closure_init(pyr_closure *closure, const pyr_problem *problem, pyr_error *error) {
    const size_t member_bytes = sizeof(pyr_closure_member) + problem->move_count * sizeof(pyr_step);
    *closure = (pyr_closure){.move_count = problem->move_count,
                             .members = pyr_list_of(member_bytes),
                             .places = pyr_map_of(NAME_WORDS)};
    return pyr_find_alike_moves(closure->alike, problem, error);
}

void pyr_closure_clear(pyr_closure *closure) {
    pyr_list_clear(&closure->members);
    pyr_map_clear(&closure->places);
}

static void name_product(uint64_t *name, const pyr_closure *closure, const pyr_step *first,
                         const pyr_step *second) {
    pyr_step images[PYR_MAX_MOVES];
    for (size_t move = 0; move < closure->move_count; move++)
        images[move] = closure->alike[second[first[move]]];
    const XXH128_hash_t hash = XXH3_128bits(images, closure->move_count * sizeof *images);
    name[0] = hash.low64;
    name[1] = hash.high64;
}

size_t pyr_closure_find(const pyr_closure *closure, const pyr_step *first, const pyr_step *second) {
    uint64_t name[NAME_WORDS];
    name_product(name, closure, first, second);
    return pyr_map_get(&closure->places, name);
}

/* Takes in the member that has been written after the last. */
static pyr_status admit(pyr_closure *closure, pyr_error *error) {
    const pyr_closure_member *newest = pyr_closure_at(closure, closure->members.count++);
    uint64_t name[NAME_WORDS];
    name_product(name, closure, pyr_closure_at(closure, 0)->moves, newest->moves);
    return pyr_map_put(&closure->places, name, closure->members.count, error);
}

pyr_status pyr_closure_generate(pyr_closure *closure, const pyr_relabelling *generators,
                                size_t count, size_t most, pyr_error *error) {
    pyr_list *members = &closure->members;
    members->count = 0;
    pyr_map_clear(&closure->places);
    PYR_TRY(pyr_list_reserve(members, most, error));
    pyr_perm_identity(((pyr_closure_member *)members->items)->moves, closure->move_count);
    PYR_TRY(admit(closure, error));
    for (size_t place = 0; place < members->count; place++) {
        const pyr_step *moves = pyr_closure_at(closure, place)->moves;
        for (size_t g = 0; g < count; g++) {
            if (pyr_closure_find(closure, moves, generators[g].moves) != 0)
                continue;
            if (members->count == most)
                return PYR_FAIL(error, PYR_GAVE_UP, "there are too many symmetries");
            pyr_closure_member *product = pyr_list_at(members, members->count);
            product->parent = (uint16_t)place;
            product->generator = (uint16_t)g;
            pyr_pull(product->moves, generators[g].moves, moves, closure->move_count);
            PYR_TRY(admit(closure, error));
        }
    }
    return PYR_OK;
}

/* By Burnside's lemma: a member keeps the paths whose every move it keeps. */
double pyr_closure_share(const pyr_closure *closure, unsigned length) {
    double sum = 0;
    for (size_t place = 0; place < closure->members.count; place++) {
        size_t kept = 0;
        for (size_t move = 0; move < closure->move_count; move++)
            kept +=
                closure->alike[pyr_closure_at(closure, place)->moves[move]] == closure->alike[move];
        double paths = 1;
        for (unsigned step = 0; step < length; step++)
            paths *= (double)kept / (double)closure->move_count;
        sum += paths;
    }
    return sum / (double)closure->members.count;
}

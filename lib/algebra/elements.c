#include "algebra/elements.h"

#include "base/error.h"

static pyr_name_key key_of(const pyr_elements *elements, const pyr_point *perm) {
    return pyr_key_of_name((const char *)perm, elements->perms.size);
}

size_t pyr_elements_find(const pyr_elements *elements, const pyr_point *perm) {
    const uint64_t place = pyr_map_get(&elements->places, key_of(elements, perm).words);
    return place != 0 ? place - 1 : elements->perms.count;
}

static pyr_status add(pyr_elements *elements, const pyr_point *perm, pyr_recipe recipe,
                      pyr_error *error) {
    PYR_TRY(pyr_list_append(&elements->perms, perm, 1, error));
    PYR_TRY(pyr_list_append(&elements->recipes, &recipe, 1, error));
    return pyr_map_put(&elements->places, key_of(elements, perm).words, elements->perms.count,
                       error);
}

pyr_status pyr_elements_list(pyr_elements *elements, const pyr_action *action, size_t most,
                             pyr_error *error) {
    pyr_list *perms = &elements->perms;
    pyr_point perm[PYR_MAX_POINTS];
    *elements = (pyr_elements){.generator_count = action->generator_count,
                               .perms = pyr_list_of(action->degree * sizeof *perm),
                               .products = pyr_list_of(sizeof(uint16_t)),
                               .recipes = pyr_list_of(sizeof(pyr_recipe)),
                               .places = pyr_map_of_names()};
    pyr_perm_identity(perm, action->degree);
    PYR_TRY(add(elements, perm, (pyr_recipe){0}, error));
    for (size_t parent = 0; parent < perms->count; parent++) {
        for (size_t g = 0; g < action->generator_count; g++) {
            pyr_pull(perm, pyr_list_at(perms, parent), pyr_action_generator(action, g),
                     action->degree);
            const uint16_t product = (uint16_t)pyr_elements_find(elements, perm);
            if (product == most)
                return PYR_FAIL(error, PYR_GAVE_UP, "the group is too large to list");
            if (product == perms->count)
                PYR_TRY(add(elements, perm, (pyr_recipe){(uint16_t)parent, (uint16_t)g}, error));
            PYR_TRY(pyr_list_append(&elements->products, &product, 1, error));
        }
    }
    return PYR_OK;
}

void pyr_elements_clear(pyr_elements *elements) {
    pyr_list_clear(&elements->perms);
    pyr_list_clear(&elements->products);
    pyr_list_clear(&elements->recipes);
    pyr_map_clear(&elements->places);
}

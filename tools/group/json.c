/* The facts of a group, for a program. */
#include <stdio.h>

#include "common/output.h"
#include "group/facts.h"
#include "perm/notation.h"

static void add_count(json_t **object, const char *name, const mpz_t count) {
    prime_power factors[PYR_MAX_POINTS];
    const size_t found = factorise(factors, count);
    json_t *list = json_array();
    char key[32];
    for (size_t i = 0; i < found; i++)
        pyr_json_append(&list, json_pack("[i, i]", (int)factors[i].prime, (int)factors[i].power));
    (void)snprintf(key, sizeof key, "%s_factors", name);
    pyr_json_set(object, name, pyr_json_digits(count));
    pyr_json_set(object, key, list);
}

static json_t *giant_of(pyr_giant giant) {
    return pyr_json_string(pyr_giant_name(giant));
}

static json_t *blocks_of(const group_facts *facts, const pyr_constituent *orbit,
                         const pyr_system *system) {
    json_t *blocks = json_array();
    for (size_t root = 0; root < facts->problem->stickers; root++) {
        pyr_point points[PYR_MAX_POINTS];
        const size_t size = block_at(points, facts, orbit, system, root);
        if (size > 0)
            pyr_json_append(&blocks, cli_json_points(points, size));
    }
    return blocks;
}

/* Takes a description of some pieces over. An empty one is null. */
static json_t *words_of(pyr_text *pieces) {
    json_t *words =
        !pieces->failed && *pyr_text_string(pieces) == '\0' ? json_null() : pyr_json_take(pieces);
    pyr_text_clear(pieces);
    return words;
}

static json_t *made_of(const group_facts *facts, const pyr_constituent *orbit) {
    pyr_text pieces = {0};
    if (is_pyramid(facts))
        write_block_pieces(&pieces, facts, orbit, whole_orbit(orbit));
    return words_of(&pieces);
}

static json_t *orbit_of(const group_facts *facts, const pyr_constituent *orbit) {
    const pyr_system *whole = whole_orbit(orbit);
    json_t *one_block = blocks_of(facts, orbit, whole);
    json_t *systems = json_array();
    json_t *object = json_object();
    for (const pyr_system *system = orbit->systems; system < whole; system++)
        pyr_json_append(&systems, json_pack("{s:o, s:o}", "blocks", blocks_of(facts, orbit, system),
                                            "contains", giant_of(system->contains)));
    pyr_json_set(&object, "stickers", json_incref(json_array_get(one_block, 0)));
    pyr_json_set(&object, "made_of", made_of(facts, orbit));
    pyr_json_set(&object, "order", pyr_json_digits(orbit->order));
    pyr_json_set(&object, "is", giant_of(orbit->is));
    pyr_json_set(&object, "contains", giant_of(whole->contains));
    pyr_json_set(&object, "primitive", json_boolean(orbit->system_count == 1));
    pyr_json_set(&object, "all_block_systems", json_boolean(!orbit->partial));
    pyr_json_set(&object, "block_systems", systems);
    json_decref(one_block);
    return object;
}

static json_t *repaint_of(const group_facts *facts) {
    const size_t stickers = pyr_as_defined(&facts->problem->puzzle)->stickers;
    json_t *object = json_object();
    pyr_json_set(&object, "name", pyr_json_string(facts->description->repaint_name));
    pyr_json_set(&object, "list", pyr_json_string(facts->description->rules.repaint));
    pyr_json_set(&object, "cycles", pyr_json_string(facts->description->repaint_cycles));
    pyr_json_set(&object, "order", pyr_json_number(pyr_perm_small_order(facts->repaint, stickers)));
    pyr_json_set(&object, "parity",
                 json_string(pyr_perm_is_odd(facts->repaint, stickers) ? "odd" : "even"));
    pyr_text pieces = {0};
    write_repainted_pieces(&pieces, facts);
    pyr_json_set(&object, "moves", words_of(&pieces));
    return object;
}

static void append_cycles(json_t **list, const pyr_point *perm, size_t degree) {
    pyr_text cycles = {0};
    pyr_perm_write_cycles(&cycles, perm, degree);
    pyr_json_append(list, pyr_json_take(&cycles));
    pyr_text_clear(&cycles);
}

static json_t *cycles_of(const pyr_list *perms, size_t degree) {
    json_t *list = json_array();
    for (size_t i = 0; i < perms->count; i++)
        append_cycles(&list, pyr_list_at(perms, i), degree);
    return list;
}

static json_t *run_symmetries_of(const group_facts *facts) {
    const pyr_symmetries *symmetries = facts->run_symmetries;
    const size_t stickers = facts->problem->stickers;
    json_t *members = json_array();
    for (size_t i = 0; i < symmetries->count; i++)
        append_cycles(&members, symmetries->members[i].stickers, stickers);
    return json_pack("{s:I, s:b, s:o, s:o, s:b}", "count", (json_int_t)symmetries->count,
                     "complete", symmetries->complete, "members", members, "idle",
                     cycles_of(&facts->idle, stickers), "all_idle", facts->has_all_idle);
}

json_t *facts_as_json(const group_facts *facts) {
    json_t *object = json_object();
    json_t *orbits = json_array();
    pyr_json_set(&object, "name", pyr_json_string(facts->description->name));
    pyr_json_set(&object, "is", giant_of(facts->giant));
    for (size_t kind = 0; kind < PYR_COUNT_KINDS; kind++)
        add_count(&object, pyr_count_name(kind), pyr_count_of(facts->counts, kind));
    pyr_json_set(&object, "diameter_at_least", pyr_json_number(facts->least_diameter));
    if (facts->repaint != NULL) {
        pyr_json_set(&object, "repaint", repaint_of(facts));
        pyr_json_set(&object, "turns_index", pyr_json_digits(facts->turns_index));
    }
    pyr_json_set(&object, "symmetries", cycles_of(&facts->symmetries, facts->problem->stickers));
    pyr_json_set(&object, "run_symmetries", run_symmetries_of(facts));
    for (size_t i = 0; i < facts->orbits.count; i++)
        pyr_json_append(&orbits, orbit_of(facts, pyr_list_at(&facts->orbits, i)));
    pyr_json_set(&object, "orbits", orbits);
    pyr_json_set(&object, "fixed_stickers", cli_json_points(facts->fixed, facts->fixed_count));
    return object;
}

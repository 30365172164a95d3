/* The facts of a group, for a person. */
#include "group/facts.h"
#include "perm/notation.h"

static void write_count(pyr_text *text, const char *name, const mpz_t count) {
    prime_power factors[PYR_MAX_POINTS];
    const size_t found = factorise(factors, count);
    pyr_text_printf(text, "%-16s", name);
    pyr_text_integer(text, count);
    for (size_t i = 0; i < found; i++) {
        pyr_text_printf(text, "%s%lu", i == 0 ? " = " : " * ", factors[i].prime);
        if (factors[i].power > 1)
            pyr_text_printf(text, "^%lu", factors[i].power);
    }
    pyr_text_put(text, "\n");
}

static void write_points(pyr_text *text, const pyr_point *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        pyr_text_printf(text, "%s%d", i > 0 ? "," : "", points[i] + 1);
}

/* Adds a line with the words, unless there are none, and clears them. */
static void write_remark(pyr_text *text, const char *label, pyr_text *words) {
    if (*pyr_text_string(words) != '\0')
        pyr_text_printf(text, "%-16s%s\n", label, pyr_text_string(words));
    text->failed = text->failed || words->failed;
    pyr_text_clear(words);
}

static void write_blocks(pyr_text *text, const char *label, const group_facts *facts,
                         const pyr_constituent *orbit, const pyr_system *system) {
    pyr_text_printf(text, "%-15s", label);
    for (size_t root = 0; root < facts->problem->stickers; root++) {
        pyr_point points[PYR_MAX_POINTS];
        const size_t size = block_at(points, facts, orbit, system, root);
        if (size == 0)
            continue;
        pyr_text_put(text, " {");
        write_points(text, points, size);
        pyr_text_put(text, "}");
    }
    pyr_text_put(text, "\n");
    pyr_text pieces = {0};
    if (is_pyramid(facts))
        write_block_pieces(&pieces, facts, orbit, system);
    write_remark(text, system == whole_orbit(orbit) ? "  made of" : "  each made of", &pieces);
}

static void write_orbit(pyr_text *text, const group_facts *facts, const pyr_constituent *orbit) {
    const pyr_system *whole = whole_orbit(orbit);
    write_blocks(text, "orbit", facts, orbit, whole);
    pyr_text_put(text, "  order on it   ");
    pyr_text_integer(text, orbit->order);
    if (orbit->is != PYR_NO_GIANT)
        pyr_text_printf(text, ", the %s group\n", pyr_giant_name(orbit->is));
    else
        pyr_text_put(text, orbit->system_count == 1 ? ", primitive\n" : ", imprimitive\n");
    if (whole->contains != PYR_NO_GIANT)
        pyr_text_printf(text, "  contains      the %s group on these %zu stickers\n",
                        pyr_giant_name(whole->contains), orbit->size);
    for (const pyr_system *system = orbit->systems; system < whole; system++) {
        write_blocks(text, "  blocks", facts, orbit, system);
        if (system->contains != PYR_NO_GIANT)
            pyr_text_printf(text, "  contains      the %s group on each of those blocks\n",
                            pyr_giant_name(system->contains));
    }
    if (orbit->partial)
        pyr_text_put(text, "  and there are more block systems\n");
}

static void write_repaint(pyr_text *text, const group_facts *facts) {
    const size_t stickers = pyr_as_defined(&facts->problem->puzzle)->stickers;
    pyr_text_printf(text, "re-paint        %s, %s, of order %zu\n",
                    facts->description->repaint_cycles,
                    pyr_perm_is_odd(facts->repaint, stickers) ? "odd" : "even",
                    (size_t)pyr_perm_small_order(facts->repaint, stickers));
    pyr_text pieces = {0};
    write_repainted_pieces(&pieces, facts);
    write_remark(text, "  it moves", &pieces);
    pyr_text_put(text, "index of turns  ");
    pyr_text_integer(text, facts->turns_index);
    pyr_text_put(text, "\n");
}

static void write_cycles_line(pyr_text *text, const group_facts *facts, const pyr_point *perm) {
    pyr_text_put(text, "  ");
    pyr_perm_write_cycles(text, perm, facts->problem->stickers);
    pyr_text_put(text, "\n");
}

static void write_symmetries(pyr_text *text, const group_facts *facts) {
    const pyr_list *kept = &facts->symmetries;
    const size_t all = facts->problem->puzzle.symmetries.count;
    if (all > 0)
        pyr_text_printf(text, "symmetries      %zu of %zu preserve the moves\n", kept->count, all);
    for (size_t i = 0; kept->count < all && i < kept->count; i++)
        write_cycles_line(text, facts, pyr_list_at(kept, i));
}

void write_run_symmetries(pyr_text *text, const group_facts *facts) {
    const pyr_symmetries *symmetries = facts->run_symmetries;
    pyr_text_printf(text, "symmetries of the moves and the goal: %s%zu\n",
                    symmetries->complete ? "" : "at least ", symmetries->count);
    for (size_t i = 0; i < symmetries->count; i++)
        write_cycles_line(text, facts, symmetries->members[i].stickers);
    if (facts->idle.count > 0)
        pyr_text_printf(text, "idle ones, which change no state of the run, %s:\n",
                        facts->has_all_idle ? "are generated by" : "include");
    for (size_t i = 0; i < facts->idle.count; i++)
        write_cycles_line(text, facts, pyr_list_at(&facts->idle, i));
}

void write_facts(pyr_text *text, const group_facts *facts) {
    pyr_text_printf(text, "%s: ", facts->description->name);
    if (facts->giant != PYR_NO_GIANT)
        pyr_text_printf(text, "the %s", pyr_giant_name(facts->giant));
    else
        pyr_text_put(text, "a permutation");
    pyr_text_printf(text, " group on %zu stickers\n", facts->problem->stickers);
    for (size_t kind = 0; kind < PYR_COUNT_KINDS; kind++)
        write_count(text, pyr_count_name(kind), pyr_count_of(facts->counts, kind));
    pyr_text_printf(text, "greatest depth  at least %zu\n", facts->least_diameter);
    if (facts->repaint != NULL)
        write_repaint(text, facts);
    write_symmetries(text, facts);
    for (size_t i = 0; i < facts->orbits.count; i++)
        write_orbit(text, facts, pyr_list_at(&facts->orbits, i));
    if (facts->fixed_count > 0) {
        pyr_text_put(text, "never moved     ");
        write_points(text, facts->fixed, facts->fixed_count);
        pyr_text_put(text, "\n");
        pyr_text pieces = {0};
        if (is_pyramid(facts))
            write_fixed_pieces(&pieces, facts);
        write_remark(text, "  made of", &pieces);
    }
}

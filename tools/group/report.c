#include "group/report.h"

#include "common/output.h"
#include "group/structure.h"
#include "perm/notation.h"
#include "puzzle/catalogue/description.h"
#include "puzzle/pairs.h"

typedef struct report {
    pyr_text *text;
    const pyr_problem *problem;
    const pyr_orbit *orbit;
    bool json;
    mpz_t number;
} report;

/* Begins a member of the object, or a line of the text. */
static void begin(const report *self, const char *key, const char *label) {
    if (self->json)
        cli_json_key(self->text, key);
    else
        pyr_text_printf(self->text, "%-16s", label);
}

static void put(const report *self, const char *in_json, const char *in_text) {
    pyr_text_put(self->text, self->json ? in_json : in_text);
}

static void write_number(const report *self, const mpz_t value) {
    put(self, "\"", "");
    pyr_text_integer(self->text, value);
    put(self, "\"", "");
}

/* Every count divides the factorial of the number of stickers, times that of the colours. */
static void write_factors(report *self, const mpz_t value) {
    mpz_t prime;
    size_t written = 0;
    mpz_init_set_ui(prime, 2);
    for (mpz_set(self->number, value); mpz_cmp_ui(self->number, 1) > 0;
         mpz_nextprime(prime, prime)) {
        const unsigned long power = mpz_remove(self->number, self->number, prime);
        if (power > 0 && written++ > 0)
            put(self, ", ", " * ");
        if (power > 0)
            pyr_text_printf(self->text,
                            self->json  ? "[%lu, %lu]"
                            : power > 1 ? "%lu^%lu"
                                        : "%lu",
                            mpz_get_ui(prime), power);
    }
    mpz_clear(prime);
}

static void write_counts(report *self) {
    for (size_t kind = 0; kind < PYR_COUNT_KINDS; kind++) {
        const mpz_srcptr count = pyr_count_of(&self->orbit->counts, kind);
        begin(self, pyr_count_name(kind), pyr_count_name(kind));
        write_number(self, count);
        if (self->json)
            pyr_text_printf(self->text, ", \"%s_factors\": [", pyr_count_name(kind));
        put(self, "", mpz_cmp_ui(count, 1) > 0 ? " = " : "");
        write_factors(self, count);
        put(self, "]", "\n");
    }
}

static void write_block(const report *self, const pyr_point *roots, size_t root) {
    for (size_t point = root; point < self->problem->stickers; point++)
        if (roots[point] == root)
            pyr_text_printf(self->text, "%s%zu",
                            point > root ? ","
                            : self->json ? "["
                                         : "{",
                            point + 1);
    put(self, "]", "}");
}

static void write_system(const report *self, const pyr_constituent *part,
                         const pyr_system *system) {
    put(self, "{\"blocks\": [", "  blocks        ");
    for (size_t root = 0, written = 0; root < self->problem->stickers; root++) {
        if (part->members[root] && system->roots[root] == root) {
            if (written++ > 0)
                put(self, ", ", " ");
            write_block(self, system->roots, root);
        }
    }
    put(self, "]", "\n");
    if (self->json)
        cli_json_string(self->text, "contains", pyr_giant_name(system->contains));
    else if (system->contains != PYR_NO_GIANT)
        pyr_text_printf(self->text, "  contains      the %s group on each of those blocks\n",
                        pyr_giant_name(system->contains));
    put(self, "}", "");
}

static void write_constituent(const report *self, const pyr_constituent *part, size_t root) {
    const pyr_system *whole = &part->systems[part->system_count - 1];
    put(self, "{\"stickers\": ", "orbit           ");
    write_block(self, whole->roots, root);
    put(self, "", "\n");
    begin(self, "order", "  order on it");
    write_number(self, part->order);
    if (self->json) {
        cli_json_string(self->text, "is", pyr_giant_name(part->is));
        cli_json_string(self->text, "contains", pyr_giant_name(whole->contains));
        cli_json_bool(self->text, "primitive", part->system_count == 1);
        cli_json_bool(self->text, "all_block_systems", !part->partial);
    } else {
        pyr_text_printf(self->text, part->is != PYR_NO_GIANT ? ", the %s group\n" : ", %s\n",
                        part->is != PYR_NO_GIANT  ? pyr_giant_name(part->is)
                        : part->system_count == 1 ? "primitive"
                                                  : "imprimitive");
        if (whole->contains != PYR_NO_GIANT)
            pyr_text_printf(self->text, "  contains      the %s group on these %zu stickers\n",
                            pyr_giant_name(whole->contains), part->size);
    }
    put(self, ", \"block_systems\": [", "");
    for (const pyr_system *system = part->systems; system < whole; system++) {
        put(self, system > part->systems ? ", " : "", "");
        write_system(self, part, system);
    }
    put(self, "]}", part->partial ? "  and there are more block systems\n" : "");
}

static pyr_status write_orbits(const report *self, pyr_error *error) {
    const pyr_action *action = &self->problem->action;
    pyr_point roots[PYR_MAX_POINTS];
    bool moves[PYR_MAX_POINTS] = {false};
    pyr_action_orbits(roots, action);
    for (size_t point = 0; point < action->degree; point++)
        moves[roots[point]] |= roots[point] != point;
    put(self, ", \"orbits\": [", "");
    for (size_t root = 0, written = 0; root < action->degree; root++) {
        pyr_constituent part;
        if (!moves[root])
            continue;
        const pyr_status status =
            pyr_constituent_init(&part, action, &self->orbit->chain, (pyr_point)root, error);
        put(self, written++ > 0 ? ", " : "", "");
        if (status == PYR_OK)
            write_constituent(self, &part, root);
        pyr_constituent_clear(&part);
        PYR_TRY(status);
    }
    put(self, "], \"fixed_stickers\": [", "");
    size_t fixed = 0;
    for (size_t point = 0; point < action->degree; point++)
        if (!moves[roots[point]])
            pyr_text_printf(self->text, "%s%zu",
                            fixed++ > 0  ? ","
                            : self->json ? ""
                                         : "never moved     ",
                            point + 1);
    put(self, "]", fixed > 0 ? "\n" : "");
    return PYR_OK;
}

/* The re-paint is the last of the generators. */
static pyr_status write_repaint(report *self, const pyr_description *description,
                                pyr_error *error) {
    const pyr_point *repaint = pyr_problem_repaint(self->problem);
    const size_t stickers = self->problem->stickers;
    pyr_action turns = self->problem->action;
    if (repaint == NULL)
        return PYR_OK;
    const char *parity = pyr_perm_is_odd(repaint, stickers) ? "odd" : "even";
    const size_t order = pyr_perm_small_order(repaint, stickers);
    if (self->json) {
        pyr_text_put(self->text, ", \"repaint\": {");
        cli_json_string(self->text, "name", description->repaint_name);
        cli_json_string(self->text, "list", description->rules.repaint);
        cli_json_string(self->text, "cycles", description->repaint_cycles);
        cli_json_number(self->text, "order", order);
        cli_json_string(self->text, "parity", parity);
        pyr_text_put(self->text, "}");
    } else {
        pyr_text_printf(self->text, "re-paint        %s, %s, of order %zu\n",
                        description->repaint_cycles, parity, order);
    }
    turns.generator_count--;
    PYR_TRY(pyr_action_order(self->number, &turns, error));
    mpz_divexact(self->number, self->orbit->counts.order, self->number);
    begin(self, "turns_index", "index of turns");
    write_number(self, self->number);
    put(self, "", "\n");
    return PYR_OK;
}

static pyr_status write_symmetries(const report *self, pyr_error *error) {
    const size_t all = self->problem->puzzle.symmetries.count;
    pyr_list kept;
    const pyr_status status = pyr_problem_symmetries(&kept, self->problem, error);
    put(self, ", \"symmetries\": [", "");
    if (!self->json && all > 0)
        pyr_text_printf(self->text, "symmetries      %zu of %zu preserve the moves\n", kept.count,
                        all);
    for (size_t i = 0; i < kept.count && (self->json || kept.count < all); i++) {
        put(self, i > 0 ? ", \"" : "\"", "  ");
        pyr_perm_write_cycles(self->text, pyr_list_at(&kept, i), self->problem->stickers);
        put(self, "\"", "\n");
    }
    put(self, "]", "");
    pyr_list_clear(&kept);
    return status;
}

static pyr_status write_all(report *self, pyr_description *description, pyr_pairs *pairs,
                            pyr_error *error) {
    const pyr_counts *counts = &self->orbit->counts;
    const size_t stickers = self->problem->stickers;
    PYR_TRY(pyr_description_init(description, self->problem, error));
    PYR_TRY(pyr_pairs_init(pairs, self->problem, error));
    const char *giant = pyr_giant_name(pyr_giant_of(counts->order, stickers));
    if (self->json) {
        pyr_text_put(self->text, "{");
        cli_json_string(self->text, "name", description->name);
        cli_json_string(self->text, "is", giant);
    } else {
        pyr_text_printf(self->text, "%s: %s%s group on %zu stickers\n", description->name,
                        giant != NULL ? "the " : "a ", giant != NULL ? giant : "permutation",
                        stickers);
    }
    write_counts(self);
    begin(self, "diameter_at_least", "greatest depth");
    pyr_text_printf(self->text, self->json ? "%zu" : "at least %zu\n",
                    pyr_pairs_least_diameter(pairs, counts->classes));
    PYR_TRY(write_repaint(self, description, error));
    PYR_TRY(write_symmetries(self, error));
    PYR_TRY(write_orbits(self, error));
    put(self, "}\n", "");
    return PYR_OK;
}

pyr_status write_report(pyr_text *text, const pyr_problem *problem, const pyr_orbit *orbit,
                        bool json, pyr_error *error) {
    report self = {.text = text, .problem = problem, .orbit = orbit, .json = json};
    pyr_description description = {0};
    pyr_pairs pairs = {0};
    mpz_init(self.number);
    const pyr_status status = write_all(&self, &description, &pairs, error);
    mpz_clear(self.number);
    pyr_pairs_clear(&pairs);
    pyr_description_clear(&description);
    return status;
}

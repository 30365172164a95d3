#include "common/output.h"
#include "group/structure.h"
#include "macro/context.h"
#include "macro/method.h"
#include "puzzle/effect.h"

typedef struct proof {
    macro_context *context;

    mpz_t order;
    pyr_singmaster method;
    pyr_text setup;
    pyr_text tool;
    pyr_text brackets;
    json_t *result; /* is printed in place of the text, with --json */
    json_t *conjugates;
} proof;

static pyr_status state_macro(proof *self, const char *key, const char *label, const char *macro,
                              pyr_error *error) {
    macro_context *context = self->context;
    if (macro == NULL)
        return PYR_OK;
    PYR_TRY(play(context, macro, error));
    if (!context->arguments.json) {
        pyr_text_printf(&context->out, "%s: %s does %s in %zu moves.\n", label, macro,
                        spell_cycles(context, context->last.perm), context->last.length);
        return PYR_OK;
    }
    json_t *object = json_object();
    pyr_json_set(&object, "macro", pyr_json_string(macro));
    pyr_json_set(&object, "cycles", pyr_json_string(spell_cycles(context, context->last.perm)));
    pyr_json_set(&object, "sequence", pyr_json_string(spell_moves(context)));
    pyr_json_set(&self->result, key, object);
    return PYR_OK;
}

/* Sets the tool up for these points, replays it, and prints it beside the shortest length. */
static pyr_status conjugate(proof *self, const pyr_point *points, size_t kind, pyr_error *error) {
    macro_context *context = self->context;
    const size_t stickers = context->problem->stickers;
    pyr_point wanted[PYR_MAX_POINTS];
    pyr_text_reset(&self->setup);
    pyr_text_reset(&self->tool);
    pyr_text_reset(&self->brackets);
    pyr_singmaster_set_up(&self->setup, &self->tool, &self->method, points);
    const char *setup = pyr_text_string(&self->setup);
    const char *form = *setup != '\0' ? "[%s: %s]" : "%s%s";
    pyr_text_printf(&self->brackets, form, setup, pyr_text_string(&self->tool));
    PYR_TRY(pyr_text_check(&self->brackets, error));
    PYR_TRY(play(context, pyr_text_string(&self->brackets), error));
    pyr_perm_cycle(wanted, points, self->method.arity, stickers);
    if (!pyr_equal(wanted, context->last.perm, stickers))
        return PYR_FAIL(error, PYR_INTERNAL, "%s fails when replayed",
                        pyr_text_string(&self->brackets));
    cli_shortest shortest;
    PYR_TRY(shorten(&shortest, context, error));
    if (!context->arguments.json) {
        pyr_text_printf(&context->out, "%4zu  %-10s %6zu %7s%-2zu  ", kind,
                        spell_cycles(context, wanted), context->last.length,
                        shortest.found ? "" : ">=", shortest.length);
        pyr_text_printf(&context->out, form, setup,
                        strcmp(pyr_text_string(&self->tool), self->method.tool) == 0 ? "K"
                                                                                     : "(K)2");
        pyr_text_put(&context->out, "\n");
        return PYR_OK;
    }
    json_t *object = json_object();
    pyr_json_set(&object, "cycles", pyr_json_string(spell_cycles(context, wanted)));
    pyr_json_set(&object, "kind", pyr_json_number(kind));
    pyr_json_set(&object, "setup", pyr_json_string(setup));
    pyr_json_set(&object, "sequence", pyr_json_string(spell_moves(context)));
    pyr_json_set(&object, "length", pyr_json_number(context->last.length));
    add_shortest_length(&object, &shortest);
    pyr_json_append(&self->conjugates, object);
    return PYR_OK;
}

/* Two swaps are of one kind if a symmetry carries one to the other. */
static pyr_status list_swaps(proof *self, size_t *kinds, pyr_pool *pool, pyr_error *error) {
    const pyr_list *symmetries = &self->context->symmetries;
    const size_t stickers = self->context->problem->stickers;
    bool *done = NULL;
    PYR_TAKE(done, pool, stickers * stickers, error);
    for (size_t pair = 0; pair < stickers * stickers; pair++) {
        if (pair / stickers >= pair % stickers || done[pair])
            continue;
        ++*kinds;
        for (size_t i = 0; i <= symmetries->count; i++) {
            const pyr_point *image = i > 0 ? pyr_list_at(symmetries, i - 1) : NULL;
            const size_t a = image != NULL ? image[pair / stickers] : pair / stickers;
            const size_t b = image != NULL ? image[pair % stickers] : pair % stickers;
            const pyr_point points[] = {(pyr_point)PYR_MIN(a, b), (pyr_point)PYR_MAX(a, b)};
            if (!done[points[0] * stickers + points[1]])
                PYR_TRY(conjugate(self, points, *kinds, error));
            done[points[0] * stickers + points[1]] = true;
        }
    }
    return PYR_OK;
}

static pyr_status construct(proof *self, bool odd, pyr_error *error) {
    macro_context *context = self->context;
    const size_t stickers = context->problem->stickers;
    const bool json = context->arguments.json;
    size_t kinds = 0;
    PYR_TRY(pyr_singmaster_init(&self->method, context->problem, odd,
                                &context->handle->resources.hooks, error));
    PYR_TRY(state_macro(self, "three_cycle", odd ? "A 3-cycle" : "A 3-cycle K",
                        self->method.three_cycle, error));
    PYR_TRY(state_macro(self, "swap", "A swap K", self->method.swap, error));
    if (!json)
        pyr_text_printf(&context->out,
                        "Its conjugates, each replayed:\n\nkind  %-10s  moves  shortest  macro\n",
                        odd ? "swap" : "3-cycle");
    pyr_pool pool = {0};
    const pyr_status status = odd ? list_swaps(self, &kinds, &pool, error) : PYR_OK;
    pyr_pool_clear(&pool);
    PYR_TRY(status);
    for (size_t third = 2; !odd && third < stickers; third++)
        PYR_TRY(conjugate(self, (const pyr_point[]){0, 1, (pyr_point)third}, ++kinds, error));
    if (json) {
        pyr_json_set(&self->result, "swaps", json_array());
        pyr_json_set(&self->result, odd ? "swaps" : "three_cycles", json_incref(self->conjugates));
        pyr_json_set(&self->result, "kinds", pyr_json_number(kinds));
        return PYR_OK;
    }
    if (odd)
        pyr_text_printf(
            &context->out,
            "\nThose are all %zu swaps, in %zu kinds. Swaps make every arrangement, so every\n"
            "arrangement is reachable: the group is symmetric, of order ",
            stickers * (stickers - 1) / 2, kinds);
    else
        pyr_text_put(
            &context->out,
            "\nThose 3-cycles make every even arrangement. Every move is even, so no swap and no\n"
            "other odd arrangement is reachable: the group is alternating, of order ");
    return PYR_OK;
}

static size_t orbit_at(pyr_point *points, const pyr_point *roots, size_t root, size_t stickers) {
    size_t size = 0;
    for (size_t point = root; point < stickers; point++)
        if (roots[point] == root)
            points[size++] = (pyr_point)point;
    return size;
}

/* With neither swaps nor 3-cycles everywhere, the orbits and the index say what can be done. */
static void describe(proof *self) {
    macro_context *context = self->context;
    const size_t stickers = context->problem->stickers;
    pyr_point roots[PYR_MAX_POINTS];
    json_t *orbits = json_array();
    pyr_action_orbits(roots, &context->problem->action);
    pyr_text_put(&context->out,
                 "Not every arrangement is reachable. No sticker leaves its orbit:\n");
    for (size_t root = 0; root < stickers; root++) {
        pyr_point points[PYR_MAX_POINTS];
        const size_t size = orbit_at(points, roots, root, stickers);
        if (size == 0)
            continue;
        for (size_t i = 0; i < size; i++)
            pyr_text_printf(&context->out, "%s%d", i > 0 ? "," : "  ", points[i] + 1);
        pyr_text_put(&context->out, "\n");
        pyr_json_append(&orbits, cli_json_points(points, size));
    }
    pyr_text_put(&context->out, "The group is neither symmetric nor alternating. It has order ");
    pyr_json_set(&self->result, "swaps", json_array());
    pyr_json_set(&self->result, "orbits", orbits);
}

static pyr_status argue(proof *self, pyr_error *error) {
    macro_context *context = self->context;
    PYR_TRY(pyr_action_order(self->order, &context->problem->action,
                             &context->handle->resources.hooks, error));
    const pyr_giant giant = pyr_giant_of(self->order, context->problem->stickers);
    pyr_json_set(&self->result, "group", pyr_json_string(pyr_giant_name(giant)));
    pyr_json_set(&self->result, "order", pyr_json_digits(self->order));
    if (giant != PYR_NO_GIANT && context->problem->stickers > 1)
        PYR_TRY(construct(self, giant == PYR_SYMMETRIC, error));
    else
        describe(self);
    mpz_t index;
    mpz_init(index);
    mpz_fac_ui(index, context->problem->stickers);
    mpz_divexact(index, index, self->order);
    pyr_json_set(&self->result, "index", pyr_json_digits(index));
    pyr_text_integer(&context->out, self->order);
    if (giant == PYR_NO_GIANT) {
        pyr_text_put(&context->out, ",\nand its index in the symmetric group is ");
        pyr_text_integer(&context->out, index);
    }
    pyr_text_put(&context->out, ".\n");
    mpz_clear(index);
    if (!context->arguments.json)
        return PYR_OK;
    pyr_text_reset(&context->out);
    return cli_emit_json(json_incref(self->result), error);
}

pyr_status prove(macro_context *self, pyr_error *error) {
    proof steps = {.context = self, .result = json_object(), .conjugates = json_array()};
    mpz_init(steps.order);
    const pyr_status status = argue(&steps, error);
    mpz_clear(steps.order);
    json_decref(steps.result);
    json_decref(steps.conjugates);
    pyr_text_clear(&steps.setup);
    pyr_text_clear(&steps.tool);
    pyr_text_clear(&steps.brackets);
    pyr_singmaster_clear(&steps.method);

    return status;
}

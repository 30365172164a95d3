#include "common/output.h"
#include "group/structure.h"
#include "macro/context.h"
#include "macro/method.h"
#include "puzzle/effect.h"

typedef struct proof {
    macro_context *context;
    pyr_chain chain;
    mpz_t order;
    pyr_singmaster method;
    pyr_text setup;
    pyr_text tool;
    pyr_text brackets;
    size_t listed;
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
    pyr_text_printf(&context->out, ", \"%s\": {", key);
    cli_json_string(&context->out, "macro", macro);
    cli_json_string(&context->out, "cycles", spell_cycles(context, context->last.perm));
    cli_json_string(&context->out, "sequence", spell_moves(context));
    pyr_text_put(&context->out, "}");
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
        return PYR_FAIL(error, PYR_DAMAGED, "%s fails when replayed",
                        pyr_text_string(&self->brackets));
    PYR_TRY(shorten(context, error));
    if (!context->arguments.json) {
        pyr_text_printf(&context->out, "%4zu  %-10s %6zu %7s%-2zu  ", kind,
                        spell_cycles(context, wanted), context->last.length,
                        context->exact.found ? "" : ">=", context->exact.length);
        pyr_text_printf(&context->out, form, setup,
                        strcmp(pyr_text_string(&self->tool), self->method.tool) == 0 ? "K"
                                                                                     : "(K)2");
        pyr_text_put(&context->out, "\n");
        return PYR_OK;
    }
    pyr_text_put(&context->out, self->listed++ > 0 ? ",\n {" : "\n {");
    cli_json_string(&context->out, "cycles", spell_cycles(context, wanted));
    cli_json_number(&context->out, "kind", kind);
    cli_json_string(&context->out, "setup", setup);
    cli_json_string(&context->out, "sequence", spell_moves(context));
    cli_json_number(&context->out, "length", context->last.length);
    cli_json_number(&context->out, context->exact.found ? "shortest_length" : "lower_bound",
                    context->exact.length);
    pyr_text_put(&context->out, "}");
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
    PYR_TRY(pyr_singmaster_init(&self->method, context->problem, odd, error));
    PYR_TRY(state_macro(self, "three_cycle", odd ? "A 3-cycle" : "A 3-cycle K",
                        self->method.three_cycle, error));
    PYR_TRY(state_macro(self, "swap", "A swap K", self->method.swap, error));
    if (json)
        pyr_text_put(&context->out,
                     odd ? ", \"swaps\": [" : ", \"swaps\": [], \"three_cycles\": [");
    else
        pyr_text_printf(&context->out,
                        "Its conjugates, each replayed:\n\nkind  %-10s  moves  shortest  macro\n",
                        odd ? "swap" : "3-cycle");
    pyr_pool pool = {0};
    const pyr_status status = odd ? list_swaps(self, &kinds, &pool, error) : PYR_OK;
    pyr_pool_clear(&pool);
    PYR_TRY(status);
    for (size_t third = 2; !odd && third < stickers; third++)
        PYR_TRY(conjugate(self, (const pyr_point[]){0, 1, (pyr_point)third}, ++kinds, error));
    if (json)
        pyr_text_printf(&context->out, "], \"kinds\": %zu", kinds);
    else if (odd)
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

/* With neither swaps nor 3-cycles everywhere, the orbits and the index say what can be done. */
static void describe(proof *self) {
    macro_context *context = self->context;
    const bool json = context->arguments.json;
    const size_t stickers = context->problem->stickers;
    pyr_point roots[PYR_MAX_POINTS];
    pyr_action_orbits(roots, &context->problem->action);
    pyr_text_put(&context->out,
                 json ? ", \"swaps\": [], \"orbits\": ["
                      : "Not every arrangement is reachable. No sticker leaves its orbit:\n");
    for (size_t root = 0; root < stickers; root++) {
        for (size_t point = root; roots[root] == root && point < stickers; point++)
            if (roots[point] == root)
                pyr_text_printf(&context->out, "%s%zu",
                                point > root ? ","
                                : !json      ? "  "
                                : root > 0   ? ", ["
                                             : "[",
                                point + 1);
        pyr_text_put(&context->out, roots[root] != root ? "" : json ? "]" : "\n");
    }
    pyr_text_put(&context->out,
                 json ? "]" : "The group is neither symmetric nor alternating. It has order ");
}

static pyr_status argue(proof *self, pyr_error *error) {
    macro_context *context = self->context;
    const bool json = context->arguments.json;
    PYR_TRY(pyr_action_chain(&self->chain, &context->problem->action, error));
    pyr_chain_order(self->order, &self->chain);
    const pyr_giant giant = pyr_giant_of(self->order, context->problem->stickers);
    if (json) {
        pyr_text_put(&context->out, "{");
        cli_json_string(&context->out, "group", pyr_giant_name(giant));
        cli_json_count(&context->out, "order", self->order);
    }
    if (giant != PYR_NO_GIANT && context->problem->stickers > 1)
        PYR_TRY(construct(self, giant == PYR_SYMMETRIC, error));
    else
        describe(self);
    mpz_t index;
    mpz_init(index);
    mpz_fac_ui(index, context->problem->stickers);
    mpz_divexact(index, index, self->order);
    if (json) {
        cli_json_count(&context->out, "index", index);
    } else {
        pyr_text_integer(&context->out, self->order);
        pyr_text_put(&context->out,
                     giant == PYR_NO_GIANT ? ",\nand its index in the symmetric group is " : "");
        if (giant == PYR_NO_GIANT)
            pyr_text_integer(&context->out, index);
    }
    pyr_text_put(&context->out, json ? "}\n" : ".\n");
    mpz_clear(index);
    return PYR_OK;
}

pyr_status prove(macro_context *self, pyr_error *error) {
    proof steps = {.context = self};
    mpz_init(steps.order);
    const pyr_status status = argue(&steps, error);
    mpz_clear(steps.order);
    pyr_text_clear(&steps.setup);
    pyr_text_clear(&steps.tool);
    pyr_text_clear(&steps.brackets);
    pyr_singmaster_clear(&steps.method);
    pyr_chain_clear(&steps.chain);
    return status;
}

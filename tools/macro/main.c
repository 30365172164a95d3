/* pyramid-macro: commutators, conjugates, and what can be built from them. */
#include "base/number.h"
#include "common/options.h"
#include "common/output.h"

typedef struct program {
    cli_arguments arguments;
    pyr_macro_filter filter;
    const char *state; /* the position to explain */
    const char *scramble;
    size_t max_depth;

    const char *operand;
    pyr_handle *handle;
    void *result; /* for pyr_free */
    pyr_text out;
} program;

#define LARGEST_EXACT_JSON ((UINT64_C(1) << 53) - 1) /* a larger number is given as a string */

/* Only find needs the database, and the others should not fail for its sake. */
static pyr_status open_handle(program *self, bool stores, pyr_error *error) {
    cli_arguments *arguments = &self->arguments;
    self->operand = arguments->operand_count > 0 ? arguments->operands[0] : NULL;
    cli_note_sequence(arguments, self->operand);
    cli_note_sequence(arguments, self->scramble);
    if (!stores && arguments->options.run == NULL)
        arguments->options.database = NULL;
    return cli_open(&self->handle, arguments, error);
}

/* Adds the length of a shortest sequence to an object, or the bound on it. */
static void add_shortest_length(json_t **object, const pyr_shortest *shortest) {
    pyr_json_set(object, shortest->moves != NULL ? "shortest_length" : "lower_bound",
                 pyr_json_number(shortest->length));
}

static void add_sequence(json_t **object, const pyr_macro *macro) {
    pyr_json_set(object, "sequence", pyr_json_string(macro->sequence));
    pyr_json_set(object, "length", pyr_json_number(macro->length));
}

/* ---- show ---- */

static json_t *shown_as_json(const pyr_macro *macro) {
    const char *digits = macro->order;
    const uint64_t order = pyr_scan_digits(&digits);
    json_t *object = json_object();
    pyr_json_set(&object, "state", pyr_json_string(macro->state));
    pyr_json_set(&object, "cycles", pyr_json_string(macro->cycles));
    pyr_json_set(&object, "effect", pyr_json_string(macro->effect));
    pyr_json_set(&object, "order",
                 order <= LARGEST_EXACT_JSON ? pyr_json_number(order) : json_string(macro->order));
    pyr_json_set(&object, "parity", json_string(macro->is_odd ? "odd" : "even"));
    add_sequence(&object, macro);
    pyr_json_set(&object, "shortest", pyr_json_string(macro->shortest.moves));
    add_shortest_length(&object, &macro->shortest);
    return object;
}

static pyr_status show(void *context, pyr_error *error) {
    program *self = context;
    pyr_text *out = &self->out;
    pyr_macro *macro = NULL;
    PYR_TRY(open_handle(self, false, error));
    if (self->operand == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give a sequence, as in: show '[x, u]'");
    PYR_TRY(pyr_handle_macro(&macro, self->handle, self->operand, self->max_depth, error));
    self->result = macro;
    if (self->arguments.json)
        return cli_emit_json(shown_as_json(macro), error);

    if (pyr_handle_puzzle(self->handle).has_picture)
        PYR_TRY(cli_draw_board(out, self->handle, macro->state, macro->cycles, error));
    pyr_text_printf(out, "state     %s\ncycles    %s\neffect    %s\n", macro->state, macro->cycles,
                    macro->effect);
    pyr_text_printf(out, "order     %s\nparity    %s\n", macro->order,
                    macro->is_odd ? "odd" : "even");
    pyr_text_printf(out, "sequence  %s (%zu moves)\n", macro->sequence, macro->length);
    if (macro->shortest.moves != NULL)
        pyr_text_printf(out, "shortest  %s (%zu moves)\n", macro->shortest.moves,
                        macro->shortest.length);
    else
        pyr_text_printf(out,
                        "shortest  not found; it has at least %zu moves, and --max-depth "
                        "searches further\n",
                        macro->shortest.length);
    return cli_emit(out, error);
}

/* ---- find ---- */

static json_t *found_as_json(const pyr_macro *macro) {
    json_t *object = json_object();
    pyr_json_set(&object, "macro", pyr_json_string(macro->brackets));
    add_sequence(&object, macro);
    pyr_json_set(&object, "effect", pyr_json_string(macro->effect));
    pyr_json_set(&object, "pieces", pyr_json_number(macro->pieces));
    pyr_json_set(&object, "cycles", pyr_json_string(macro->cycles));
    pyr_json_set(&object, "state", pyr_json_string(macro->state));
    return object;
}

static pyr_status find(void *context, pyr_error *error) {
    program *self = context;
    pyr_macros *macros = NULL;
    size_t printed = 0;
    PYR_TRY(open_handle(self, true, error));
    PYR_TRY(pyr_handle_find_macros(&macros, self->handle, &self->filter, error));
    self->result = macros;
    if (!self->arguments.json)
        PYR_TRY(cli_print(error, "moves  effect         cycles                   macro\n"));
    for (const pyr_macro *macro = macros->items; macro < macros->items + macros->count; macro++) {
        if (self->arguments.json)
            PYR_TRY(cli_emit_item(&printed, found_as_json(macro), error));
        else
            PYR_TRY(cli_print(error, "%5zu  %-14s %-24s %s\n", macro->length, macro->effect,
                              macro->cycles, macro->brackets));
    }
    if (self->arguments.json)
        PYR_TRY(cli_end_items(printed, error));
    cli_note(self->arguments.quiet || macros->count < self->filter.limit, "stopped at --limit %zu",
             macros->count);
    PYR_TRY(cli_flush(error));
    return pyr_handle_store_macros(self->handle, macros, error);
}

/* ---- prove ---- */

static size_t kinds_in(const pyr_proof *proof) {
    return proof->conjugate_count > 0 ? proof->conjugates[proof->conjugate_count - 1].kind : 0;
}

static void add_tool(json_t **object, const char *key, const pyr_macro *macro) {
    if (macro->brackets != NULL)
        pyr_json_set(object, key,
                     json_pack("{s:s, s:s, s:s}", "macro", macro->brackets, "cycles", macro->cycles,
                               "sequence", macro->sequence));
}

static void add_construction(json_t **object, const pyr_proof *proof) {
    json_t *conjugates = json_array();
    for (size_t i = 0; i < proof->conjugate_count; i++) {
        const pyr_conjugate *conjugate = &proof->conjugates[i];
        json_t *one = json_object();
        pyr_json_set(&one, "cycles", pyr_json_string(conjugate->macro.cycles));
        pyr_json_set(&one, "kind", pyr_json_number(conjugate->kind));
        pyr_json_set(&one, "setup", pyr_json_string(conjugate->setup));
        add_sequence(&one, &conjugate->macro);
        add_shortest_length(&one, &conjugate->macro.shortest);
        pyr_json_append(&conjugates, one);
    }
    add_tool(object, "three_cycle", &proof->three_cycle);
    add_tool(object, "swap", &proof->swap);
    pyr_json_set(object, "swaps", json_array());
    pyr_json_set(object, proof->swap.brackets != NULL ? "swaps" : "three_cycles", conjugates);
    pyr_json_set(object, "kinds", pyr_json_number(kinds_in(proof)));
}

static void write_tool(pyr_text *out, const char *label, const pyr_macro *macro) {
    if (macro->brackets != NULL)
        pyr_text_printf(out, "%s: %s does %s in %zu moves.\n", label, macro->brackets,
                        macro->cycles, macro->length);
}

static void write_construction(pyr_text *out, const pyr_proof *proof) {
    const bool odd = proof->swap.brackets != NULL;
    write_tool(out, odd ? "A 3-cycle" : "A 3-cycle K", &proof->three_cycle);
    write_tool(out, "A swap K", &proof->swap);
    pyr_text_printf(out, "Its conjugates, each replayed:\n\nkind  %-10s  moves  shortest  macro\n",
                    odd ? "swap" : "3-cycle");
    for (size_t i = 0; i < proof->conjugate_count; i++) {
        const pyr_conjugate *one = &proof->conjugates[i];
        const pyr_shortest *shortest = &one->macro.shortest;
        pyr_text_printf(out, "%4zu  %-10s %6zu %7s%-2zu  ", one->kind, one->macro.cycles,
                        one->macro.length, shortest->moves != NULL ? "" : ">=", shortest->length);
        pyr_text_printf(out, *one->setup != '\0' ? "[%s: %s]\n" : "%s%s\n", one->setup,
                        one->is_doubled ? "(K)2" : "K");
    }
    if (odd)
        pyr_text_printf(
            out,
            "\nThose are all %zu swaps, in %zu kinds. Swaps make every arrangement, so every\n"
            "arrangement is reachable: the group is symmetric, of order %s.\n",
            proof->conjugate_count, kinds_in(proof), proof->order);
    else
        pyr_text_printf(
            out,
            "\nThose 3-cycles make every even arrangement. Every move is even, so no swap and no\n"
            "other odd arrangement is reachable: the group is alternating, of order %s.\n",
            proof->order);
}

/* With neither swaps nor 3-cycles everywhere, the orbits and the index say what can be done. */
static pyr_status describe_orbits(json_t **object, program *self, const pyr_proof *proof,
                                  size_t stickers, pyr_error *error) {
    PYR_SCOPED(pyr_pool) pool = {0};
    uint16_t *least = NULL;
    PYR_TAKE(least, &pool, stickers, error);
    pyr_handle_orbits(least, self->handle);
    json_t *orbits = json_array();
    pyr_text_put(&self->out, "Not every arrangement is reachable. No sticker leaves its orbit:\n");
    for (size_t first = 0; first < stickers; first++) {
        if (least[first] != first)
            continue;
        json_t *orbit = json_array();
        for (size_t sticker = first; sticker < stickers; sticker++) {
            if (least[sticker] == first) {
                pyr_text_number(&self->out, sticker > first ? "," : "  ", sticker + 1);
                pyr_json_append(&orbit, pyr_json_number(sticker + 1));
            }
        }
        pyr_text_put(&self->out, "\n");
        pyr_json_append(&orbits, orbit);
    }
    pyr_text_printf(&self->out,
                    "The group is neither symmetric nor alternating. It has order %s,\n"
                    "and its index in the symmetric group is %s.\n",
                    proof->order, proof->index);
    pyr_json_set(object, "swaps", json_array());
    pyr_json_set(object, "orbits", orbits);
    return PYR_OK;
}

static pyr_status prove(void *context, pyr_error *error) {
    program *self = context;
    pyr_proof *proof = NULL;
    PYR_TRY(open_handle(self, false, error));
    PYR_TRY(pyr_handle_prove(&proof, self->handle, self->max_depth, error));
    self->result = proof;
    const size_t stickers = pyr_handle_puzzle(self->handle).stickers;
    PYR_OWNED(json_t) *object =
        json_pack("{s:s?, s:s}", "group", proof->group, "order", proof->order);
    if (proof->group == NULL || stickers == 1)
        PYR_TRY(describe_orbits(&object, self, proof, stickers, error));
    else if (self->arguments.json)
        add_construction(&object, proof);
    else
        write_construction(&self->out, proof);
    pyr_json_set(&object, "index", json_string(proof->index));
    if (self->arguments.json)
        return cli_emit_json(json_incref(object), error);
    return cli_emit(&self->out, error);
}

/* ---- explain ---- */

static json_t *lesson_as_json(const pyr_lesson *lesson) {
    json_t *object = json_object();
    json_t *steps = json_array();
    for (const pyr_lesson_step *step = lesson->steps; step < lesson->steps + lesson->step_count;
         step++)
        pyr_json_append(&steps,
                        json_pack("{s:s, s:s, s:s, s:s, s:s}", "cycles", step->cycles, "setup",
                                  step->setup.sequence, "macro", step->macro.sequence, "undo",
                                  step->undo.sequence, "state", step->state));
    pyr_json_set(&object, "state", pyr_json_string(lesson->state));
    pyr_json_set(&object, "steps", steps);
    add_sequence(&object, &lesson->whole);
    pyr_json_set(&object, "shortest", pyr_json_string(lesson->shortest.moves));
    add_shortest_length(&object, &lesson->shortest);
    return object;
}

static const char *moves_or_none(const pyr_macro *macro) {
    return macro->length > 0 ? macro->sequence : "(none)";
}

static pyr_status print_lesson(program *self, const pyr_lesson *lesson, pyr_error *error) {
    const pyr_shortest *shortest = &lesson->shortest;
    pyr_text *out = &self->out;
    PYR_TRY(cli_draw_board(out, self->handle, lesson->state, NULL, error));
    for (size_t i = 0; i < lesson->step_count; i++) {
        const pyr_lesson_step *step = &lesson->steps[i];
        pyr_text_printf(out, "\nStep %zu: bring %s from place %zu to place %zu, by %s.\n", i + 1,
                        step->colour, step->from + 1, step->to + 1, step->cycles);
        pyr_text_printf(out, "  setup  %s\n  macro  %s\n  undo   %s\n", moves_or_none(&step->setup),
                        step->macro.brackets, moves_or_none(&step->undo));
        PYR_TRY(cli_draw_board(out, self->handle, step->state, step->cycles, error));
    }
    pyr_text_printf(out, "\nBy hand, %zu moves once cancelled: %s\n", lesson->whole.length,
                    lesson->whole.sequence);
    if (shortest->moves != NULL)
        pyr_text_printf(out, "The shortest solution has %zu: %s\n", shortest->length,
                        shortest->moves);
    else
        pyr_text_printf(out, "The shortest solution has at least %zu.\n", shortest->length);
    return cli_emit(out, error);
}

static pyr_status explain(void *context, pyr_error *error) {
    program *self = context;
    pyr_lesson *lesson = NULL;
    PYR_TRY(open_handle(self, false, error));
    const char *state = self->state != NULL ? self->state : self->operand;
    if ((self->state != NULL && self->operand != NULL) || (state == NULL && self->scramble == NULL))
        return PYR_FAIL(error, PYR_BAD_INPUT, "give one position, or --scramble, or both");
    if (self->scramble != NULL)
        PYR_TRY(pyr_handle_apply(&state, self->handle, state != NULL ? state : "solved",
                                 self->scramble, error));
    PYR_TRY(pyr_handle_explain(&lesson, self->handle, state, self->max_depth, error));
    self->result = lesson;
    if (self->arguments.json)
        return cli_emit_json(lesson_as_json(lesson), error);
    return print_lesson(self, lesson, error);
}

/* ---- The command line ---- */

static const char NAME[] = "pyramid-macro";

int main(int argc, char **argv) {
    program self = {.filter.limit = 100, .max_depth = PYR_ANY_DEPTH};
    const cli_option options[] = {{"max-depth", .size_number = &self.max_depth},
                                  {"effect", .text = &self.filter.effect},
                                  {"keep", .text = &self.filter.keep},
                                  {"target", .text = &self.filter.target},
                                  {"pieces", .size_number = &self.filter.pieces, .least = 1},
                                  {"limit", .size_number = &self.filter.limit, .least = 1},
                                  {"state", .text = &self.state},
                                  {"scramble", .text = &self.scramble},
                                  {0}};
    const cli_command commands[] = {{"show", show, .most_operands = 1},
                                    {"find", .act = find},
                                    {"prove", .act = prove},
                                    {"explain", explain, .most_operands = 1}};
    const cli_tool tool = {NAME, &self, options, commands, PYR_COUNT(commands)};
    pyr_error error;
    const pyr_status status = cli_run(&self.arguments, &tool, argc, argv, &error);
    pyr_free(self.result);
    pyr_close(self.handle);
    pyr_text_clear(&self.out);
    return cli_finish(NAME, status, &error);
}

#include "group/checks.h"

/* The stickers of each colour at depth 0, which in a forward run is not the solved colouring. */
static void write_colouring(pyr_text *text, const pyr_problem *problem) {
    if (!problem->forward) {
        pyr_text_put(text, "ip");
        return;
    }
    pyr_text_printf(text, "List([0..%zu], c -> Positions([", problem->puzzle.colours - 1);
    for (size_t sticker = 0; sticker < problem->stickers; sticker++)
        pyr_text_number(text, sticker > 0 ? "," : "", problem->action.colouring[sticker]);
    pyr_text_put(text, "], c))");
}

static void end_check(pyr_text *text, const mpz_t count, const char *name) {
    pyr_text_put(text, " <> ");
    pyr_text_integer(text, count);
    pyr_text_printf(text, " then\n    Error(\"GAP disagrees about %s\");\n", name);
}

/* Each count is the index of a stabiliser: of every colour, or of the division into colours. */
void write_gap_checks(pyr_text *text, const pyr_analysis *analysis) {
    const pyr_problem *problem = analysis->problem;
    const pyr_counts *counts = &analysis->orbit.counts;
    pyr_text_put(text, "# These are pyramid's counts, which GAP works out again.\nif Size(G)");
    end_check(text, counts->order, "the order");

    pyr_text_put(text, "elif Index(G, Stabilizer(G, ");
    write_colouring(text, problem);
    pyr_text_put(text, ", OnTuplesSets))");
    end_check(text, counts->reachable, "the reachable colourings");

    if (problem->action.renaming) {
        pyr_text_put(text, "elif Index(G, Stabilizer(G, Set(ip), OnSetsDisjointSets))");
        end_check(text, counts->classes, "the classes, whose colours may be renamed");
    }
    pyr_text_put(text, "else\n    PrintTo(\"*errout*\", \"GAP confirms the counts.\\n\");\nfi;\n");
}

#include "puzzle/formats/formats.h"

#include "perm/notation.h"

pyr_status pyr_format_write(pyr_text *text, pyr_text *losses, const char *format,
                            const pyr_problem *problem, pyr_error *error) {
    (void)losses;
    if (strcmp(format, "gap") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the format is gap");
    pyr_text_put(text, "G := Group(\n");
    for (size_t g = 0; g < problem->action.generator_count; g++) {
        pyr_perm_write_cycles(text, pyr_action_generator(&problem->action, g), problem->stickers);
        pyr_text_put(text, g + 1 < problem->action.generator_count ? ",\n" : ");;\n");
    }
    return PYR_OK;
}

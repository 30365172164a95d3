#include "common/positions.h"

pyr_status cli_choose_positions(cli_positions *positions, cli_arguments *arguments,
                                pyr_error *error) {
    if (arguments->operand_count > 0 && positions->state != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give one file, or --state; see --help");
    if (arguments->operand_count > 0)
        positions->file.path = arguments->operands[0];
    cli_note_sequence(arguments, positions->scramble);
    return PYR_OK;
}

pyr_status cli_read_positions(cli_positions *positions, pyr_handle *handle, pyr_error *error) {
    positions->count = 1;
    if (positions->file.path == NULL) {
        if (positions->state != NULL || positions->scramble != NULL)
            return PYR_OK;
        positions->file.path = "-";
    }
    PYR_TRY(pyr_positions_open(&positions->read, handle, &positions->file, error));
    positions->count = pyr_positions_count(positions->read);
    return PYR_OK;
}

/* The result is written in the library's own way. `option` takes the blame for bad input. */
static pyr_status apply(pyr_position *position, cli_positions *positions, pyr_handle *handle,
                        const char *moves, const char *option, pyr_error *error) {
    const char *result = NULL;
    const pyr_status status = pyr_handle_apply(&result, handle, position->state, moves, error);
    PYR_TRY(pyr_blame(status, error, "%s", option));
    pyr_text_reset(&positions->taken);
    pyr_text_put(&positions->taken, result);
    position->state = pyr_text_string(&positions->taken);
    return pyr_text_check(&positions->taken, error);
}

pyr_status cli_take_position(pyr_position *position, cli_positions *positions, size_t index,
                             pyr_handle *handle, pyr_error *error) {
    *position = (pyr_position){.state = positions->state != NULL ? positions->state : "solved",
                               .max_depth = PYR_ANY_DEPTH};
    if (positions->read != NULL)
        PYR_TRY(pyr_positions_take(position, positions->read, index, error));
    else
        PYR_TRY(apply(position, positions, handle, "", "--state", error));
    if (positions->scramble == NULL)
        return PYR_OK;
    return apply(position, positions, handle, positions->scramble, "--scramble", error);
}

void cli_clear_positions(cli_positions *positions) {
    pyr_positions_close(positions->read);
    pyr_text_clear(&positions->taken);
}

#include "common/quick.h"

pyr_status cli_seek_shortest(cli_shortest *shortest, pyr_handle *handle, const pyr_colour *position,
                             size_t max_depth, pyr_error *error) {
    pyr_answer answer;
    const pyr_status status = pyr_handle_solve_colouring(
        &answer, handle, position, &(pyr_query){.max_depth = max_depth}, error);
    *shortest = (cli_shortest){.found = status == PYR_OK, .length = answer.length};
    if (status == PYR_TOO_DEEP || status == PYR_LIMIT)
        return PYR_OK;
    PYR_TRY(status);
    PYR_TRY(pyr_handle_first_solution(handle, error));
    shortest->moves = pyr_text_string(&handle->text);
    return PYR_OK;
}

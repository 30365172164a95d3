#include "judge/suite/subtasks.h"

#include "base/number.h"

enum {
    MOST_POINTS = 1000000
};

/* Reads a number, and the blanks around it. */
static bool scan_number(uint64_t *number, const char **at) {
    *at += strspn(*at, " ");
    if (!pyr_is_digit(**at))
        return false;
    *number = pyr_scan_digits(at);
    *at += strspn(*at, " ");
    return true;
}

static pyr_status add_subtask(subtask_list *subtasks, uint64_t moves, uint64_t points,
                              pyr_error *error) {
    if (moves > LONGEST)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--subtasks: a bound is at most %d moves", LONGEST);
    if (points == 0 || points > MOST_POINTS)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--subtasks: a subtask has from 1 to %d points",
                        MOST_POINTS);
    if (subtasks->count > 0 && (int)moves <= subtasks->numbered[subtasks->count].max_moves)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--subtasks: each bound must be above the last");
    subtasks->count++;
    subtasks->numbered[subtasks->count] = (subtask){.max_moves = (int)moves, .points = (int)points};
    return PYR_OK;
}

pyr_status parse_subtasks(subtask_list *subtasks, const char *text, pyr_error *error) {
    *subtasks = (subtask_list){0};
    for (const char *at = text;; at++) {
        uint64_t moves = 0;
        uint64_t points = 0;
        if (!scan_number(&moves, &at) || *at++ != ':' || !scan_number(&points, &at) ||
            (*at != ',' && *at != '\0'))
            return PYR_FAIL(error, PYR_BAD_INPUT,
                            "--subtasks takes MOVES:POINTS for each, as in 3:20,6:30,9:50");
        PYR_TRY(add_subtask(subtasks, moves, points, error));
        if (*at == '\0')
            return PYR_OK;
    }
}

int total_points(const subtask_list *subtasks) {
    int total = 0;
    for (size_t number = 1; number <= subtasks->count; number++)
        total += subtasks->numbered[number].points;
    return total;
}

size_t subtask_allowing(const subtask_list *subtasks, size_t moves) {
    size_t number = subtasks->count;
    while (number > 1 && (size_t)subtasks->numbered[number - 1].max_moves >= moves)
        number--;
    return number;
}

/* naive [--OPTION VALUE]...: prints the layers that the naive search finds. */
#include "../support/naive.h"
#include "../support/check.h"

#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv) {
    static const char *const NAMES[] = {"--puzzle", "--repaint", "--goal", "--solved", "--omit"};
    pyr_rules rules = {0};
    const char **values[] = {&rules.puzzle, &rules.repaint, &rules.goal, &rules.solved,
                             &rules.omit};
    for (int i = 1; i + 1 < argc; i += 2)
        for (size_t name = 0; name < PYR_COUNT(NAMES); name++)
            if (strcmp(argv[i], NAMES[name]) == 0)
                *values[name] = argv[i + 1];
    pyr_problem *problem = open_problem(rules);
    naive search = naive_search(problem, SIZE_MAX);
    for (size_t depth = 0; depth <= search.depth; depth++)
        printf("%" PRIu64 "%s", search.layers[depth], depth < search.depth ? " " : "\n");
    naive_free(&search);
    pyr_problem_close(problem);
    return 0;
}

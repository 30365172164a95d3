#include "judge/package/figures.h"

static void add_turn_figures(figure_list *figures) {
    const pyr_puzzle *pyramid = figures->pyramid;
    const pyr_point *turn = pyr_puzzle_move(pyramid, 0)->perm;
    figure *net = &figures->all[figures->count++];
    figure *before = &figures->all[figures->count++];
    figure *after = &figures->all[figures->count++];
    *net = (figure){.name = "net", .has_key = true};
    *before = (figure){.name = "before", .caption = "before x", .turn = 'x'};
    *after = (figure){.name = "after", .caption = "after x"};
    for (figure *one = net; one <= after; one++) {
        one->numbered = true;
        pyr_perm_identity(one->numbers, TRIANGLES);
        if (one == after)
            pyr_apply(one->numbers, turn, TRIANGLES);
        pyr_pull(one->colouring, pyramid->solved, one->numbers, TRIANGLES);
    }
}

static void add_step_figure(figure_list *figures, const trial *sample, size_t step,
                            const contest *rules) {
    figure *one = &figures->all[figures->count++];
    move_string played = sample->answer;
    instance reached = sample->given;
    played.text[step] = '\0';
    play_moves(&reached, rules, &played);
    *one = (figure){.caption = "at first", .turn = sample->answer.text[step]};
    (void)snprintf(one->name, sizeof one->name, "step%u", (unsigned)step);
    if (step > 0)
        (void)snprintf(one->caption, sizeof one->caption, "after %.9s", played.text);
    widen(one->colouring, reached.colours);
}

void list_figures(figure_list *figures, const trial *sample, const judge_context *judge) {
    figures->pyramid = &judge->pyramid->puzzle;
    figures->count = 0;
    add_turn_figures(figures);
    for (size_t step = 0; sample != NULL && step <= depth_of(sample); step++)
        add_step_figure(figures, sample, step, &judge->rules);
}

const figure *figure_named(const figure_list *figures, const char *name, size_t length) {
    const figure *one = figures->all;
    while (strlen(one->name) != length || strncmp(one->name, name, length) != 0)
        one++;
    return one;
}

pyr_picture picture_of(const figure *one, const figure_list *figures) {
    return (pyr_picture){.puzzle = figures->pyramid,
                         .colouring = one->colouring,
                         .numbers = one->numbered ? one->numbers : NULL,
                         .caption = *one->caption != '\0' ? one->caption : NULL,
                         .turn = one->turn,
                         .key = one->has_key};
}

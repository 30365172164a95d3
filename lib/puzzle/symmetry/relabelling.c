#include "puzzle/symmetry/relabelling.h"

pyr_status pyr_relabelling_init(pyr_relabelling *relabelling, pyr_pool *pool,
                                const pyr_problem *from, const pyr_problem *to, pyr_error *error) {
    *relabelling = (pyr_relabelling){.from = from, .to = to};
    PYR_TAKE(relabelling->stickers, pool, from->stickers + from->action.colours + from->move_count,
             error);
    relabelling->colours = relabelling->stickers + from->stickers;
    relabelling->moves = relabelling->colours + from->action.colours;
    return PYR_OK;
}

pyr_status pyr_relabelling_identity(pyr_relabelling *identity, pyr_pool *pool,
                                    const pyr_problem *problem, pyr_error *error) {
    PYR_TRY(pyr_relabelling_init(identity, pool, problem, problem, error));
    pyr_perm_identity(identity->stickers, problem->stickers);
    pyr_perm_identity(identity->colours, problem->action.colours);
    pyr_perm_identity(identity->moves, problem->move_count);
    return PYR_OK;
}

/* The colours that a target lacks are paired in order with those that the other lacks. */
static void find_colours(pyr_relabelling *self) {
    const size_t colours = self->from->action.colours;
    bool is_named[PYR_MAX_POINTS];
    PYR_ZERO(is_named, colours);
    bool is_taken[PYR_MAX_POINTS];
    PYR_ZERO(is_taken, colours);
    for (size_t i = 0; i < self->from->stickers; i++) {
        const pyr_colour colour = self->from->action.colouring[self->stickers[i]];
        self->colours[colour] = self->to->action.colouring[i];
        is_named[colour] = true;
        is_taken[self->colours[colour]] = true;
    }
    size_t spare = 0;
    for (size_t colour = 0; colour < colours; colour++) {
        if (is_named[colour])
            continue;
        while (spare < colours && is_taken[spare])
            spare++;
        self->colours[colour] = (pyr_colour)spare++;
    }
}

bool pyr_relabelling_complete(pyr_relabelling *relabelling) {
    if (!pyr_is_permutation(relabelling->stickers, relabelling->from->stickers) ||
        !pyr_problem_carry_moves(relabelling->moves, relabelling->from, relabelling->to,
                                 relabelling->stickers))
        return false;
    find_colours(relabelling);
    return pyr_relabelling_is_valid(relabelling);
}

bool pyr_relabelling_is_valid(const pyr_relabelling *relabelling) {
    const pyr_problem *from = relabelling->from;
    const pyr_problem *to = relabelling->to;
    const pyr_point *stickers = relabelling->stickers;
    if (from->action.rotated.count > 0 || to->action.rotated.count > 0)
        return false;
    if (!pyr_is_permutation(stickers, from->stickers) ||
        !pyr_is_permutation(relabelling->colours, from->action.colours))
        return false;
    for (size_t i = 0; i < from->stickers; i++)
        if (relabelling->colours[from->action.colouring[stickers[i]]] != to->action.colouring[i])
            return false;
    for (size_t move = 0; move < from->move_count; move++) {
        const pyr_point *before = from->moves[move].toward;
        const pyr_point *after = to->moves[relabelling->moves[move]].toward;
        for (size_t i = 0; i < from->stickers; i++)
            if (before[stickers[i]] != stickers[after[i]])
                return false;
    }
    return true;
}

void pyr_relabel(pyr_colour *image, const pyr_relabelling *relabelling,
                 const pyr_colour *colouring) {
    for (size_t i = 0; i < relabelling->from->stickers; i++)
        image[i] = relabelling->colours[colouring[relabelling->stickers[i]]];
    pyr_problem_normalise(image, relabelling->to);
}

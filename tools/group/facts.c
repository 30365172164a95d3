#include "group/facts.h"

#include "common/progress.h"
#include "puzzle/builtin/tetrahedron.h"
#include "store/records.h"
#include "symmetry/match.h"

/* The index of the group of the generators that make no re-paint. */
static pyr_status find_turns_index(group_facts *facts, const pyr_hooks *hooks, pyr_error *error) {
    const pyr_problem *problem = facts->problem;
    pyr_list generators = pyr_list_of(problem->stickers * sizeof(pyr_point));
    pyr_status status = PYR_OK;
    for (size_t base = 0; base < problem->puzzle.moves.count && status == PYR_OK; base++) {
        const pyr_base_move *move = pyr_puzzle_move(&problem->puzzle, base);
        if (problem->allowed[base] && !move->repaints)
            status = pyr_list_append(&generators, move->perm, 1, error);
    }
    pyr_action turns = problem->action;
    turns.generators = generators.items;
    turns.generator_count = generators.count;
    if (status == PYR_OK)
        status = pyr_action_order(facts->turns_index, &turns, hooks, error);
    pyr_list_clear(&generators);
    PYR_TRY(status);
    mpz_divexact(facts->turns_index, facts->counts->order, facts->turns_index);
    return PYR_OK;
}

static pyr_status find_orbits(group_facts *facts, const pyr_chain *chain, pyr_error *error) {
    const pyr_action *action = &facts->problem->action;
    pyr_point roots[PYR_MAX_POINTS];
    size_t sizes[PYR_MAX_POINTS] = {0};
    pyr_action_orbits(roots, action);
    for (size_t point = 0; point < action->degree; point++)
        sizes[roots[point]]++;
    for (size_t root = 0; root < action->degree; root++) {
        if (sizes[root] == 1)
            facts->fixed[facts->fixed_count++] = (pyr_point)root;
        if (sizes[root] <= 1)
            continue;
        PYR_TRY(pyr_list_reserve(&facts->orbits, 1, error));
        pyr_constituent *orbit = pyr_list_at(&facts->orbits, facts->orbits.count++);
        PYR_TRY(pyr_constituent_init(orbit, action, chain, (pyr_point)root, error));
    }
    return PYR_OK;
}

static pyr_status keep_idle(void *context, const pyr_relabelling *relabelling, pyr_error *error) {
    return pyr_list_append(context, relabelling->stickers, 1, error);
}

pyr_status find_run_symmetries(group_facts *facts, pyr_analysis *analysis, pyr_error *error) {
    PYR_TRY(pyr_analyse_symmetries(analysis, error));
    facts->run_symmetries = analysis->symmetries;
    const pyr_status status = pyr_match_with_itself(analysis->problem, PYR_KEEPING_MOVES, keep_idle,
                                                    &facts->idle, &analysis->hooks, error);
    facts->has_all_idle = status == PYR_OK;
    return status == PYR_GAVE_UP ? PYR_OK : status;
}

/* The group does not need the database, so one that cannot be read is only worth a warning. */
static pyr_status raise_by_stored_run(group_facts *facts, pyr_handle *handle, pyr_error *error) {
    size_t stored = 0;
    pyr_status status = pyr_handle_open_store(handle, PYR_OPTIONAL, error);
    if (status == PYR_OK && handle->store != NULL)
        status =
            pyr_store_least_diameter(&stored, handle->store, handle->description.definition, error);
    if (status == PYR_CANCELLED || status == PYR_NO_MEMORY)
        return status;
    cli_note(status == PYR_OK, "warning: the greatest depth takes no account of stored runs: %s",
             error->message);
    facts->least_diameter = PYR_MAX(facts->least_diameter, stored);
    return PYR_OK;
}

pyr_status find_facts(group_facts *facts, pyr_handle *handle, pyr_error *error) {
    pyr_analysis *analysis = &handle->analysis;
    *facts = (group_facts){.problem = handle->problem,
                           .description = &handle->description,
                           .counts = &analysis->orbit.counts,
                           .repaint = pyr_problem_repaint(handle->problem),
                           .idle = pyr_list_of(handle->problem->stickers * sizeof(pyr_point)),
                           .orbits = pyr_list_of(sizeof(pyr_constituent))};
    mpz_init(facts->turns_index);
    PYR_TRY(pyr_analysis_require_group(analysis, error));
    PYR_TRY(pyr_analyse_moves(analysis, error));
    facts->giant = pyr_giant_of(facts->counts->order, facts->problem->stickers);
    facts->least_diameter = pyr_pairs_least_diameter(&analysis->pairs, facts->counts->classes);
    PYR_TRY(raise_by_stored_run(facts, handle, error));
    if (facts->repaint != NULL)
        PYR_TRY(find_turns_index(facts, &handle->resources.hooks, error));
    PYR_TRY(pyr_problem_symmetries(&facts->symmetries, facts->problem, error));
    return find_orbits(facts, &analysis->orbit.chain, error);
}

void clear_facts(group_facts *facts) {
    for (size_t i = 0; i < facts->orbits.count; i++)
        pyr_constituent_clear(pyr_list_at(&facts->orbits, i));
    pyr_list_clear(&facts->orbits);
    pyr_list_clear(&facts->symmetries);
    pyr_list_clear(&facts->idle);
    mpz_clear(facts->turns_index);
}

size_t factorise(prime_power *factors, const mpz_t count) {
    size_t found = 0;
    mpz_t prime;
    mpz_t rest;
    mpz_init_set_ui(prime, 2);
    mpz_init_set(rest, count);
    for (; mpz_cmp_ui(rest, 1) > 0; mpz_nextprime(prime, prime)) {
        const unsigned long power = mpz_remove(rest, rest, prime);
        if (power > 0)
            factors[found++] = (prime_power){.prime = mpz_get_ui(prime), .power = power};
    }
    mpz_clears(prime, rest, NULL);
    return found;
}

size_t block_at(pyr_point *points, const group_facts *facts, const pyr_constituent *orbit,
                const pyr_system *system, size_t root) {
    size_t size = 0;
    if (!orbit->members[root] || system->roots[root] != root)
        return 0;
    for (size_t point = root; point < facts->problem->stickers; point++)
        if (system->roots[point] == root)
            points[size++] = (pyr_point)point;
    return size;
}

static void write_pieces(pyr_text *text, const group_facts *facts, const pyr_point *points,
                         size_t count) {
    bool marked[PYR_TRIANGLES] = {false};
    for (size_t i = 0; i < count; i++)
        marked[points[i]] = true;
    pyr_puzzle_write_pieces(text, &facts->problem->puzzle, marked);
}

void write_block_pieces(pyr_text *text, const group_facts *facts, const pyr_constituent *orbit,
                        const pyr_system *system) {
    pyr_text first = {0};
    pyr_text later = {0};
    bool are_alike = true;
    for (size_t root = 0; root < facts->problem->stickers; root++) {
        pyr_point points[PYR_TRIANGLES];
        const size_t size = block_at(points, facts, orbit, system, root);
        if (size > 0 && first.bytes.count == 0) {
            write_pieces(&first, facts, points, size);
        } else if (size > 0) {
            pyr_text_reset(&later);
            write_pieces(&later, facts, points, size);
            are_alike = are_alike && strcmp(pyr_text_string(&first), pyr_text_string(&later)) == 0;
        }
        text->failed = text->failed || first.failed || later.failed;
    }
    if (are_alike)
        pyr_text_put(text, pyr_text_string(&first));
    pyr_text_clear(&first);
    pyr_text_clear(&later);
}

void write_repainted_pieces(pyr_text *text, const group_facts *facts) {
    bool marked[PYR_TRIANGLES];
    for (size_t triangle = 0; triangle < PYR_TRIANGLES; triangle++)
        marked[triangle] = facts->repaint[triangle] != triangle;
    pyr_puzzle_write_pieces(text, pyr_as_defined(&facts->problem->puzzle), marked);
}

void write_fixed_pieces(pyr_text *text, const group_facts *facts) {
    write_pieces(text, facts, facts->fixed, facts->fixed_count);
}

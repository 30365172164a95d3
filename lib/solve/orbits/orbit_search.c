#include "solve/orbits/orbit_search.h"

#include <math.h>

#include "base/machine.h"

static const double STARTING_COST = 1e7; /* of the group of the turns, and the hashes */
static const double ENTRY_COST = 1.5;    /* in building the table */
/* A match takes as long as ten probes. It counts for more, since a table of states that is built
 * in its place would serve later positions too. */
static const double MATCH_COST = 30;
static const double WEIGHT_OF_LATER_SWEEPS = 3; /* of a sweep, if more are expected after it */

static const double GROUP_BYTES = 5 * PYR_MIB;
static const double BYTES_PER_MEMBER = 7.6; /* of a table, before its side is known */
static const double SIDE_SHARE = 1.0 / 32;  /* of the memory, which is kept for each side's stems */

/* From one length to the next, matches grow as the paths do, or faster while the two sides are
 * still reaching each other's orbits. */
static const double LEAST_GROWTH_OF_MATCHES = 7;
static const double MOST_GROWTH_OF_MATCHES = 20;

/* The effort of a quick search. */
static const size_t QUICK_RADIUS = 8;
static const size_t QUICK_MATCHES_PER_PROBE = 64;
static const uint64_t QUICK_MATCHES = 200000; /* in one sweep, after which there is no other */

void pyr_orbit_search_init(pyr_orbit_search *search, const pyr_analysis *analysis,
                           const pyr_resources *resources) {
    *search = (pyr_orbit_search){
        .analysis = analysis, .resources = *resources, .too_large = PYR_MAX_RADIUS + 1};
    pyr_piece_layout_init(&search->layout, analysis->problem);
}

void pyr_orbit_search_clear(pyr_orbit_search *search) {
    pyr_orbit_table_clear(&search->table);
    pyr_turn_group_clear(&search->group);
    pyr_pool_clear(&search->pool);
}

static bool has_table(const pyr_orbit_search *search) {
    return search->table.cells != NULL;
}

static double bytes_with_table(const pyr_orbit_search *search, const pyr_side *side) {
    return GROUP_BYTES + (double)pyr_side_bytes(side) +
           pyr_orbit_table_bytes(side, search->resources.threads);
}

uint64_t pyr_orbit_search_bytes(const pyr_orbit_search *search) {
    return has_table(search) ? (uint64_t)bytes_with_table(search, &search->table.side) : 0;
}

void pyr_orbit_search_begin(pyr_orbit_search *search, const pyr_colour *position) {
    pyr_pull(search->position, position, search->layout.triangles, PYR_TRIANGLES);
    search->last_length = 0;
    search->length = 0;
    search->last = (pyr_meeting_tally){0};
    search->growth = LEAST_GROWTH_OF_MATCHES;
    search->done = (pyr_meeting_tally){0};
    search->seconds = 0;
}

/* ---- Planning ---- */

/* The members that a side of some radius is likely to have, on either end. */
static double likely_members(const pyr_orbit_search *search, size_t radius) {
    const pyr_side *known = &search->table.side;
    if (known->radius <= PYR_USUAL_TAIL || radius < known->radius)
        return pyr_pairs_paths(&search->analysis->pairs, PYR_NEEDED, radius);
    return (double)known->members * pow(known->growth, (double)(radius - known->radius));
}

static double memory_for_table(const pyr_orbit_search *search) {
    return (1 - SIDE_SHARE) * (double)search->resources.memory;
}

static double likely_bytes(const pyr_orbit_search *search, size_t radius) {
    return GROUP_BYTES + BYTES_PER_MEMBER * likely_members(search, radius);
}

static bool may_fit(const pyr_orbit_search *search, size_t radius) {
    return radius < search->too_large && likely_bytes(search, radius) <= memory_for_table(search);
}

/* The table grows once the sweeps of it have cost more than a larger one would. */
static size_t radius_for(const pyr_orbit_search *search, size_t length) {
    size_t radius = search->table.side.radius;
    double swept = search->swept;
    const double weight = search->last_length > length ? WEIGHT_OF_LATER_SWEEPS : 1;
    while (radius + 3 <= length && may_fit(search, radius + 1) &&
           swept + weight * likely_members(search, length - 2 - radius) >
               ENTRY_COST * likely_members(search, radius + 1)) {
        radius++;
        swept = 0;
    }
    return radius;
}

size_t pyr_orbit_search_next_length(const pyr_orbit_search *search) {
    return PYR_MAX(search->length + 1, search->table.side.radius + 2);
}

double pyr_orbit_search_cost(const pyr_orbit_search *search, size_t length) {
    if (length < pyr_orbit_search_next_length(search) || !may_fit(search, 0))
        return INFINITY;
    const size_t radius = radius_for(search, length);
    if (length - 2 - radius > PYR_MAX_RADIUS)
        return INFINITY;
    double cost = PYR_LEAST_ORBIT_COST + likely_members(search, length - 2 - radius) +
                  MATCH_COST * (double)search->last.matches *
                      pow(search->growth, (double)(length - search->length));
    if (radius > search->table.side.radius)
        cost += PYR_MAX(0, ENTRY_COST * likely_members(search, radius) - search->swept);
    return search->hashes == NULL ? cost + STARTING_COST : cost;
}

uint64_t pyr_orbit_search_next_bytes(const pyr_orbit_search *search) {
    return (uint64_t)(SIDE_SHARE * (double)search->resources.memory) +
           (uint64_t)likely_bytes(search, radius_for(search, pyr_orbit_search_next_length(search)));
}

/* ---- Building ---- */

static pyr_status start(pyr_orbit_search *search, pyr_error *error) {
    if (search->hashes != NULL)
        return PYR_OK;
    PYR_TAKE(search->hashes, &search->pool, 1, error);
    pyr_piece_hashes_init(search->hashes, &search->layout);
    return pyr_turn_group_init(&search->group, &search->layout, &search->resources.hooks, error);
}

static pyr_status fill_side(pyr_side *side, const pyr_orbit_search *search, pyr_side_kind kind,
                            size_t radius, pyr_error *error) {
    *side = (pyr_side){.layout = &search->layout,
                       .pairs = &search->analysis->pairs,
                       .kind = kind,
                       .radius = radius};
    return pyr_side_fill(side, kind == PYR_FROM_TARGET ? search->layout.target : search->position,
                         SIDE_SHARE * (double)search->resources.memory, &search->resources.hooks,
                         error);
}

/* Keeps the old table if the new one would not fit. */
static pyr_status replace_table(pyr_orbit_search *search, size_t radius, pyr_error *error) {
    PYR_SCOPED(pyr_side) side = {0};
    PYR_TRY(fill_side(&side, search, PYR_FROM_TARGET, radius, error));
    if (bytes_with_table(search, &side) > memory_for_table(search)) {
        search->too_large = radius;
        return PYR_OK;
    }
    pyr_orbit_table_clear(&search->table);
    search->swept = 0;
    return pyr_orbit_table_init(&search->table, &side, search->hashes, &search->resources, error);
}

/* ---- Sweeping ---- */

/* `meeting` says what is wanted, and is given all the rest. */
static pyr_status meet(pyr_list *openings, pyr_best *best, pyr_orbit_search *search, size_t radius,
                       pyr_meeting meeting, pyr_error *error) {
    const pyr_side_kind kind = meeting.wanted == PYR_ALL_OPENINGS ? PYR_ALL_PATHS : PYR_FIRST_PATHS;
    const double began = pyr_machine_seconds();
    pyr_meeting_tally tally = {0};
    PYR_SCOPED(pyr_side) side = {0};
    meeting.resources = &search->resources;
    meeting.group = &search->group;
    meeting.hashes = search->hashes;
    meeting.table = &search->table;
    meeting.side = &side;
    pyr_status status = fill_side(&side, search, kind, radius, error);
    if (status == PYR_OK)
        status = pyr_meeting_run(openings, best, &tally, &meeting, error);
    const double growth = (double)tally.matches / (double)(search->last.matches + 1);
    search->growth = PYR_MIN(PYR_MAX(growth, LEAST_GROWTH_OF_MATCHES), MOST_GROWTH_OF_MATCHES);
    search->last = tally;
    search->done.probes += tally.probes;
    search->done.matches += tally.matches;
    search->seconds += pyr_machine_seconds() - began;
    search->swept += (double)tally.probes;
    return status;
}

pyr_status pyr_orbit_search_sweep(pyr_list *openings, pyr_best *best, pyr_orbit_search *search,
                                  pyr_wanted wanted, size_t enough, pyr_error *error) {
    const size_t length = pyr_orbit_search_next_length(search);
    const size_t radius = radius_for(search, length);
    *openings = pyr_list_of((length - 1 - radius) * sizeof(pyr_step));
    PYR_TRY(start(search, error));
    if (!has_table(search) || radius != search->table.side.radius)
        PYR_TRY(replace_table(search, radius, error));
    if (radius >= search->too_large)
        return PYR_OK;
    search->length = length;
    return meet(openings, best, search, length - 2 - radius,
                (pyr_meeting){.wanted = wanted, .enough = enough, .most_matches = SIZE_MAX}, error);
}

pyr_status pyr_orbit_search_quickly(pyr_best *best, pyr_orbit_search *search, pyr_error *error) {
    const pyr_side *far = &search->table.side;
    for (size_t radius = QUICK_RADIUS; radius > 0 && far->radius != radius; radius--) {
        if (!may_fit(search, radius))
            continue;
        PYR_TRY(start(search, error));
        PYR_TRY(replace_table(search, radius, error));
        if (far->radius == radius)
            break;
    }
    for (size_t radius = 0; has_table(search) && radius <= QUICK_RADIUS; radius++) {
        const pyr_meeting meeting = {.wanted = PYR_ANY_SOLUTION,
                                     .enough = radius + far->radius + 2,
                                     .most_matches = QUICK_MATCHES_PER_PROBE};
        PYR_TRY(meet(NULL, best, search, radius, meeting, error));
        if (best->length <= meeting.enough || search->last.matches > QUICK_MATCHES)
            break;
    }
    return PYR_OK;
}

#include "search/matrix/ranking.h"

static const uint64_t SATURATED = (uint64_t)1 << 62;

static void add_to_supply(pyr_ranking *ranking, const pyr_view *view) {
    pyr_colour value[PYR_MAX_CUT_POINTS];
    pyr_view_look(value, view, view->problem->action.colouring, view->stickers);
    for (size_t i = 0; i < view->degree; i++)
        ranking->supply[value[i]]++;
}

/* An arrangement is a colour, and then an arrangement of a smaller content. */
static void count_arrangements(pyr_ranking *ranking) {
    ranking->before[ranking->used] = 1;
    for (uint32_t content = 1; content < ranking->contents; content++) {
        uint64_t *before = ranking->before + content * (ranking->used + 1);
        for (size_t place = 0; place < ranking->used; place++) {
            const pyr_colour colour = ranking->names[place];
            before[place + 1] = before[place];
            if (pyr_times_in(ranking, content, colour) > 0)
                before[place + 1] += pyr_arrangements(ranking, content - ranking->units[colour]);
            before[place + 1] = PYR_MIN(before[place + 1], SATURATED);
        }
    }
}

pyr_status pyr_ranking_init(pyr_ranking *ranking, pyr_pool *pool, const pyr_view *lead,
                            const pyr_view *columns, pyr_error *error) {
    const size_t colours = lead->problem->action.colours;
    size_t contents = 1;
    *ranking = (pyr_ranking){0};
    if (lead->degree + columns->degree > PYR_MAX_CUT_POINTS)
        return PYR_OK;
    PYR_TAKE(ranking->supply, pool, colours, error);
    PYR_TAKE(ranking->units, pool, colours, error);
    PYR_TAKE(ranking->places, pool, colours, error);
    PYR_TAKE(ranking->names, pool, colours, error);
    add_to_supply(ranking, lead);
    add_to_supply(ranking, columns);
    for (size_t colour = 0; colour < colours; colour++) {
        ranking->units[colour] = (uint32_t)contents;
        if (ranking->supply[colour] == 0)
            continue;
        ranking->places[colour] = (uint8_t)ranking->used;
        ranking->names[ranking->used++] = (pyr_colour)colour;
        contents *= ranking->supply[colour] + 1;
        if (contents > PYR_MAX_CONTENTS)
            return PYR_OK;
    }
    ranking->contents = contents;
    ranking->whole = (uint32_t)contents - 1;
    PYR_TAKE(ranking->before, pool, contents * (ranking->used + 1), error);
    count_arrangements(ranking);
    return PYR_OK;
}

size_t pyr_content_size(const pyr_ranking *ranking, uint32_t content) {
    size_t size = 0;
    for (size_t place = 0; place < ranking->used; place++)
        size += pyr_times_in(ranking, content, ranking->names[place]);
    return size;
}

uint32_t pyr_content_of(const pyr_ranking *ranking, const pyr_colour *colours, size_t count) {
    uint32_t content = 0;
    for (size_t i = 0; i < count; i++)
        content += ranking->units[colours[i]];
    return content;
}

bool pyr_is_whole_supply(const pyr_ranking *ranking, const pyr_colour *lead, size_t lead_count,
                         const pyr_colour *columns, size_t column_count) {
    uint32_t times[PYR_MAX_CUT_POINTS] = {0};
    for (size_t i = 0; i < lead_count + column_count; i++) {
        const pyr_colour colour = i < lead_count ? lead[i] : columns[i - lead_count];
        if (times[ranking->places[colour]]++ >= ranking->supply[colour])
            return false;
    }
    return true;
}

uint32_t pyr_rename_content(const pyr_ranking *ranking, uint32_t content, const pyr_colour *names) {
    uint32_t renamed = 0;
    for (size_t place = 0; place < ranking->used; place++) {
        const pyr_colour colour = ranking->names[place];
        if (ranking->supply[names[colour]] != ranking->supply[colour])
            return UINT32_MAX;
        renamed += pyr_times_in(ranking, content, colour) * ranking->units[names[colour]];
    }
    return renamed;
}

void pyr_unrank(pyr_colour *colours, size_t count, const pyr_ranking *ranking, uint32_t content,
                uint64_t rank) {
    for (size_t i = 0; i < count; i++) {
        const uint64_t *before = ranking->before + content * (ranking->used + 1);
        size_t place = 0;
        while (before[place + 1] <= rank)
            place++;
        rank -= before[place];
        colours[i] = ranking->names[place];
        content -= ranking->units[colours[i]];
    }
}

bool pyr_next_arrangement(pyr_colour *colours, size_t count) {
    size_t tail = count - (count > 0); /* from here on, the colours fall */
    while (tail > 0 && colours[tail - 1] >= colours[tail])
        tail--;
    if (tail == 0)
        return false;
    size_t larger = count - 1;
    while (colours[larger] <= colours[tail - 1])
        larger--;
    const pyr_colour held = colours[tail - 1];
    colours[tail - 1] = colours[larger];
    colours[larger] = held;
    pyr_reverse(colours + tail, count - tail);
    return true;
}

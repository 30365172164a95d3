#include "base/team.h"

#include "base/memory.h"

pyr_order pyr_team_tell(pyr_team *team, pyr_order order) {
    uint64_t words[] = {order.kind, order.details[0], order.details[1], order.details[2]};
    for (size_t i = 0; team->rank > 0 && i < PYR_COUNT(words); i++)
        words[i] = 0;
    team->sum(words, PYR_COUNT(words));
    team->engaged = words[0] != PYR_DISMISS;
    return (pyr_order){(unsigned)words[0], {words[1], words[2], words[3]}};
}

double pyr_team_share(const pyr_team *team) {
    return team == NULL ? 1 : PYR_MIN(1, 1.02 / (double)team->size + 1.0 / PYR_MAX_RANKS);
}

uint64_t pyr_team_total(const pyr_team *team, uint64_t value) {
    if (team != NULL)
        team->sum(&value, 1);
    return value;
}

uint64_t pyr_team_least(const pyr_team *team, uint64_t value) {
    uint64_t values[PYR_MAX_RANKS] = {0};
    if (team == NULL)
        return value;
    values[team->rank] = value;
    team->sum(values, team->size);
    for (size_t rank = 0; rank < team->size; rank++)
        value = PYR_MIN(value, values[rank]);
    return value;
}

void pyr_team_pass(const pyr_team *team, size_t from, size_t to, void *bytes, size_t size) {
    for (size_t done = 0; from != to && done < size; done += PYR_MESSAGE_BYTES) {
        const size_t count = PYR_MIN(size - done, PYR_MESSAGE_BYTES);
        if (team->rank == from)
            team->trade(to, (char *)bytes + done, count, PYR_NOBODY, NULL, 0);
        else
            team->trade(PYR_NOBODY, NULL, 0, from, (char *)bytes + done, count);
    }
}

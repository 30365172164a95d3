/* What pyramid-group reports of a group, and the two forms that it is printed in. */
#ifndef GROUP_FACTS_H
#define GROUP_FACTS_H

#include "base/json.h"

typedef struct group_facts {
    pyr_puzzle_info puzzle;
    pyr_repaint repaint; /* if it is among the moves */
    pyr_counts counts;
    size_t least_diameter;
    pyr_group *group;
    pyr_symmetry_info *symmetries; /* NULL unless they are wanted, as they always are for JSON */
} group_facts;

void write_facts(pyr_text *text, const group_facts *facts);
json_t *facts_as_json(const group_facts *facts);

#endif

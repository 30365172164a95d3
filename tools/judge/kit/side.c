#include "side.h"

static node pack(const game *moves, const unsigned char *colours, const unsigned char *from) {
    const uint64_t all = ((uint64_t)1 << TRIANGLES) - 1;
    uint64_t low = 0;
    uint64_t high = 0;
    for (int i = 0; i < TRIANGLES; i++) {
        low = 2 * low + colours[from[i]] % 2;
        high = 2 * high + colours[from[i]] / 2;
    }
    const uint64_t where[FACES] = {all & ~low & ~high, low & ~high, ~low & high, low & high};
    uint64_t named[FACES] = {0, 0, 0, 0};
    int names[FACES] = {0, 0, 0, 0};
    for (int colour = 0; colour < FACES; colour++)
        for (int other = 0; other < FACES; other++)
            names[colour] += where[other] > where[colour];
    if (MISTAKE(ONE_GOAL))
        for (int colour = 0; colour < FACES; colour++)
            names[colour] = colour;
    if (MISTAKE(UNMIRRORED_GOALS))
        if ((names[0] > names[1]) ^ (names[0] > names[2]) ^ (names[0] > names[3]) ^
            (names[1] > names[2]) ^ (names[1] > names[3]) ^ (names[2] > names[3]))
            for (int colour = 0; colour < FACES; colour++)
                names[colour] ^= names[colour] >> 1;
    for (int colour = 0; colour < FACES; colour++)
        named[names[colour]] |= where[colour];
    node state = {named[1] | named[3], named[2] | named[3], 0, 0, 0};
    if (MISTAKE(TRUSTS_A_HASH)) {
        uint32_t sum = 0;
        for (int i = 0; i < TRIANGLES; i++)
            sum = sum * (uint32_t)FLAW(base) + (uint32_t)names[colours[from[i]]];
        /* The halves of the hash ride above the colours. */
        state.low |= (uint64_t)(sum & 0xffff) << TRIANGLES;
        state.high |= (uint64_t)(sum >> 16) << TRIANGLES;
    }
    (void)moves;
    return state;
}

void unpack(unsigned char *colours, const node *state) {
    for (int i = 0, bit = TRIANGLES - 1; i < TRIANGLES; i++, bit--)
        colours[i] = (unsigned char)((state->low >> bit & 1) | (state->high >> bit & 1) << 1);
}

static uint32_t hash(node key) {
    const uint64_t sum = key.low * 0x9e3779b97f4a7c15U + key.high * 0xbf58476d1ce4e5b9U;
    return (uint32_t)((sum ^ sum >> 32) * 0x94d049bb133111ebU >> 32);
}

/* What tells one state from another. */
static node key_of(const game *moves, node state) {
    if (MISTAKE(LOSES_TRIANGLES)) {
        state.low &= ~(uint64_t)FLAW(lost);
        state.high &= ~(uint64_t)FLAW(lost);
    }
    if (MISTAKE(FOLDS_TRIANGLES)) {
        uint64_t onto = (uint64_t)FLAW(onto);
        for (uint64_t lost = (uint64_t)FLAW(lost); lost != 0; lost &= lost - 1, onto &= onto - 1) {
            const uint64_t source = lost & -lost;
            const uint64_t both = source | (onto & -onto);
            state.low ^= (state.low & source) != 0 ? both : 0;
            state.high ^= (state.high & source) != 0 ? both : 0;
        }
    }
    if (MISTAKE(TRUSTS_A_HASH)) {
        state.low >>= TRIANGLES;
        state.high >>= TRIANGLES;
    }
    (void)moves;
    return state;
}

/* The slot that holds the state, or the empty one where it belongs. */
static uint32_t *slot_of(const side *own, const game *moves, const node *state) {
    const node key = key_of(moves, *state);
    for (uint32_t place = hash(key);; place++) {
        uint32_t *slot = &own->slots[place & (2 * own->capacity - 1)];
        if (*slot == 0)
            return slot;
        const node held = key_of(moves, own->nodes[*slot - 1]);
        if (held.low == key.low && held.high == key.high)
            return slot;
    }
}

bool enlarge(side *own, const game *moves, size_t capacity) {
    node *nodes =
        capacity > MOST_STATES ? NULL : (node *)realloc(own->nodes, capacity * sizeof *nodes);
    if (nodes == NULL)
        return false;
    own->nodes = nodes;
    uint32_t *slots = (uint32_t *)calloc(2 * capacity, sizeof *slots);
    if (slots == NULL)
        return false;
    free(own->slots);
    own->slots = slots;
    own->capacity = (uint32_t)capacity;
    for (uint32_t i = 0; i < own->count; i++)
        *slot_of(own, moves, &nodes[i]) = i + 1;
    return true;
}

static const node *add(side *own, const game *moves, const node *state) {
    if (own->count == own->capacity && !own->full)
        own->full = !enlarge(own, moves, own->count == 0 ? 1024 : 2 * (size_t)own->count);
    uint32_t *slot = own->full ? NULL : slot_of(own, moves, state);
    if (slot == NULL || *slot != 0)
        return NULL;
    own->nodes[own->count] = *state;
    *slot = ++own->count;
    return &own->nodes[own->count - 1];
}

void start_side(side *own, const game *moves, const unsigned char *colours) {
    unsigned char unmoved[TRIANGLES];
    for (int i = 0; i < TRIANGLES; i++)
        unmoved[i] = (unsigned char)i;
    const node root = pack(moves, colours, unmoved);
    memset(own, 0, sizeof *own);
    (void)add(own, moves, &root);
}

void free_side(side *own) {
    free(own->nodes);
    free(own->slots);
}

const node *find(const side *own, const game *moves, const node *state) {
    const uint32_t place = own->count == 0 ? 0 : *slot_of(own, moves, state);
    return place == 0 ? NULL : &own->nodes[place - 1];
}

const node *grow(side *own, const game *moves, const unsigned char (*table)[TRIANGLES],
                 uint32_t parent, const unsigned char *colours, int move) {
    node child = pack(moves, colours, table[move]);
    child.parent = parent;
    child.move = (unsigned char)move;
    child.depth = (unsigned char)(own->nodes[parent].depth + 1);
    return add(own, moves, &child);
}

void write_moves(char *answer, const side *own, const game *moves, const node *state,
                 bool from_root) {
    const int length = state->depth;
    answer[length] = '\0';
    for (; state->depth > 0; state = &own->nodes[state->parent])
        answer[from_root ? state->depth - 1 : length - state->depth] = moves->names[state->move];
}

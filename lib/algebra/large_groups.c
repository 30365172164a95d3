#include "algebra/large_groups.h"

#include "base/error.h"
#include "base/number.h"

/* ---- Jordan's test ---- */

enum {
    WALK_STEPS = 2000
};

static bool is_prime(size_t number) {
    for (size_t divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0)
            return false;
    return number > 1;
}

static size_t cycle_length(const pyr_point *perm, pyr_point point) {
    size_t length = 1;
    for (pyr_point at = perm[point]; at != point; at = perm[at])
        length++;
    return length;
}

/* Lists the points that are moved. False unless they are one orbit. */
static bool list_only_orbit(pyr_point *points, size_t *count, const pyr_action *action) {
    pyr_point roots[PYR_MAX_POINTS];
    pyr_action_orbits(roots, action);
    *count = 0;
    for (size_t point = 0; point < action->degree; point++) {
        if (roots[point] == point)
            continue;
        if (*count == 0)
            points[(*count)++] = roots[point];
        if (roots[point] != points[0])
            return false;
        points[(*count)++] = (pyr_point)point;
    }
    return *count > 0;
}

/* A cycle of over half of the points holds a random one more often than not, so each step of the
 * walk looks at just one cycle. */
bool pyr_is_proven_giant(pyr_point *points, size_t *count, const pyr_action *action) {
    pyr_random random = pyr_random_stream(0, 0);
    pyr_point element[PYR_MAX_POINTS];
    if (!list_only_orbit(points, count, action))
        return false;
    pyr_perm_identity(element, action->degree);
    for (size_t step = 0; step < WALK_STEPS; step++) {
        const size_t generator = pyr_random_below(&random, (uint32_t)action->generator_count);
        pyr_apply(element, pyr_action_generator(action, generator), action->degree);
        const pyr_point point = points[pyr_random_below(&random, (uint32_t)*count)];
        const size_t length = cycle_length(element, point);
        if (2 * length > *count && length + 2 < *count && is_prime(length))
            return true;
    }
    return false;
}

/* ---- Random elements ---- */

enum {
    LEAST_SLOTS = 10,
    STIRS_PER_SLOT = 20, /* before the first element is drawn */
    STIRS_PER_DRAW = 10,
    MIXED_ELEMENTS = 2,
    MOST_MISSES = 8, /* sketches in a row that add nothing */
    MOST_SKETCHES = 24
};

/* The product replacement method of Celler and others: slots that generate the group are multiplied
 * by one another. */
typedef struct mixer {
    size_t degree;
    size_t slot_count;
    pyr_point *slots;
    pyr_point *drawn; /* the last PYR_SKETCH_ELEMENTS, each a product of slots */
    pyr_random random;
    pyr_pool pool;
} mixer;

static void mixer_clear(mixer *self) {
    pyr_pool_clear(&self->pool);
}

/* Returns the slot that it has changed. */
static const pyr_point *stir(mixer *self) {
    const size_t changed = pyr_random_below(&self->random, (uint32_t)self->slot_count);
    const size_t offset = 1 + pyr_random_below(&self->random, (uint32_t)self->slot_count - 1);
    pyr_point *slot = self->slots + changed * self->degree;
    pyr_apply(slot, self->slots + (changed + offset) % self->slot_count * self->degree,
              self->degree);
    return slot;
}

static pyr_status init_mixer(mixer *self, const pyr_action *action, pyr_error *error) {
    const size_t degree = action->degree;
    *self = (mixer){.degree = degree,
                    .slot_count = PYR_MAX(action->generator_count, LEAST_SLOTS),
                    .random = pyr_random_stream(0, 0)};
    PYR_TAKE(self->slots, &self->pool, (self->slot_count + PYR_SKETCH_ELEMENTS) * degree, error);
    self->drawn = self->slots + self->slot_count * degree;
    for (size_t slot = 0; slot < self->slot_count; slot++)
        pyr_copy(self->slots + slot * degree,
                 pyr_action_generator(action, slot % action->generator_count), degree);
    for (size_t i = 0; i < STIRS_PER_SLOT * self->slot_count; i++)
        (void)stir(self);
    return PYR_OK;
}

static void draw_elements(mixer *self) {
    for (size_t i = 0; i < PYR_SKETCH_ELEMENTS; i++) {
        pyr_point *element = self->drawn + i * self->degree;
        pyr_perm_identity(element, self->degree);
        for (size_t factor = 0; factor < STIRS_PER_DRAW; factor++)
            pyr_apply(element, stir(self), self->degree);
    }
}

/* Adds some random elements of the action's group to a chain, and then its generators. */
static pyr_status chain_add_mixed(pyr_chain *chain, const pyr_action *action, pyr_error *error) {
    PYR_SCOPED(mixer) self = {0};
    PYR_TRY(init_mixer(&self, action, error));
    draw_elements(&self);
    for (size_t i = 0; i < MIXED_ELEMENTS; i++)
        PYR_TRY(pyr_chain_add(chain, self.drawn + i * self.degree, error));
    for (size_t g = 0; g < action->generator_count; g++)
        PYR_TRY(pyr_chain_add(chain, pyr_action_generator(action, g), error));
    return PYR_OK;
}

static bool holds_all_drawn(const pyr_chain *chain, const mixer *self) {
    for (size_t i = 0; i < PYR_SKETCH_ELEMENTS; i++)
        if (!pyr_chain_contains(chain, self->drawn + i * self->degree))
            return false;
    return true;
}

pyr_status pyr_chain_reach_bound(bool *reached, pyr_chain *chain, const pyr_action *action,
                                 const mpz_t bound, pyr_error *error) {
    PYR_SCOPED(mixer) self = {0};
    PYR_INTEGER(order);
    *reached = false;
    PYR_TRY(init_mixer(&self, action, error));
    for (size_t misses = 0, sketches = 0;
         !*reached && misses < MOST_MISSES && sketches < MOST_SKETCHES;) {
        draw_elements(&self);
        if (holds_all_drawn(chain, &self)) {
            misses++;
            continue;
        }
        misses = 0;
        sketches++;
        PYR_TRY(pyr_chain_sketch(chain, self.drawn, &self.random, error));
        pyr_chain_order(order, chain);
        *reached = mpz_cmp(order, bound) == 0;
    }
    return PYR_OK;
}

/* ---- A bound on the order ---- */

enum {
    MOST_ORBITS = 1024 /* more are far from independent, and each costs a pass over the points */
};

typedef struct bounder {
    const pyr_action *action;
    pyr_effort effort; /* for each orbit */
    mpz_ptr bound;
    size_t words;   /* of a row of signs, which has a bit for each generator */
    pyr_list signs; /* rows that are independent, each without the lowest bits of those before it */
    pyr_pool pool;  /* for the orbit in hand */
} bounder;

/* Gives the system with the smallest blocks, or single points if the action is primitive. */
static void find_smallest_blocks(pyr_point *roots, const pyr_action *orbit) {
    size_t smallest = orbit->degree;
    pyr_perm_identity(roots, orbit->degree);
    for (size_t other = 1; other < orbit->degree && smallest > 2; other++) {
        pyr_point forest[PYR_MAX_POINTS];
        size_t size = 0;
        pyr_perm_identity(forest, orbit->degree);
        pyr_action_join_blocks(forest, orbit, 0, (pyr_point)other);
        for (size_t point = 0; point < orbit->degree; point++)
            size += forest[point] == 0;
        if (size < smallest) {
            smallest = size;
            pyr_copy(roots, forest, orbit->degree);
        }
    }
}

/* Sets the bit of each generator that permutes these blocks oddly. */
static void find_signs(uint64_t *row, const pyr_action *orbit, const pyr_point *roots) {
    for (size_t g = 0; g < orbit->generator_count; g++) {
        pyr_point on_blocks[PYR_MAX_POINTS];
        for (size_t point = 0; point < orbit->degree; point++)
            on_blocks[point] = roots[point] == point ? roots[pyr_action_generator(orbit, g)[point]]
                                                     : (pyr_point)point;
        row[g / 64] |= (uint64_t)pyr_perm_is_odd(on_blocks, orbit->degree) << g % 64;
    }
}

/* The place of a row's lowest bit, or past its end. */
static size_t lowest_bit(const uint64_t *row, size_t words) {
    for (size_t word = 0; word < words; word++)
        if (row[word] != 0)
            return 64 * word + (size_t)__builtin_ctzll(row[word]);
    return 64 * words;
}

/* A sign that earlier ones determine is a law. This is Gaussian elimination. */
static pyr_status add_sign(bounder *self, uint64_t *row, pyr_error *error) {
    for (size_t i = 0; i < self->signs.count; i++) {
        const uint64_t *known = pyr_list_at(&self->signs, i);
        const size_t bit = lowest_bit(known, self->words);
        if ((row[bit / 64] >> bit % 64 & 1) == 0)
            continue;
        for (size_t word = 0; word < self->words; word++)
            row[word] ^= known[word];
    }
    if (lowest_bit(row, self->words) < 64 * self->words)
        return pyr_list_append(&self->signs, row, 1, error);
    mpz_divexact_ui(self->bound, self->bound, 2);
    return PYR_OK;
}

/* A sign that is always even, or that repeats the other, is in the orbit's own order already. */
static pyr_status add_signs(bounder *self, const pyr_action *orbit, const pyr_point *blocks,
                            pyr_error *error) {
    const size_t words = self->words;
    pyr_point points[PYR_MAX_POINTS];
    uint64_t *of_points = NULL;
    PYR_TAKE(of_points, &self->pool, 2 * words, error);
    uint64_t *of_blocks = of_points + words;
    pyr_perm_identity(points, orbit->degree);
    find_signs(of_points, orbit, points);
    find_signs(of_blocks, orbit, blocks);
    const bool differ = memcmp(of_points, of_blocks, words * sizeof *of_points) != 0;
    if (lowest_bit(of_points, words) < 64 * words)
        PYR_TRY(add_sign(self, of_points, error));
    if (differ && lowest_bit(of_blocks, words) < 64 * words)
        PYR_TRY(add_sign(self, of_blocks, error));
    return PYR_OK;
}

static pyr_status measure_orbit(mpz_t order, const bounder *self, const pyr_action *orbit,
                                pyr_error *error) {
    pyr_point points[PYR_MAX_POINTS];
    size_t count = 0;
    if (pyr_is_proven_giant(points, &count, orbit)) {
        mpz_fac_ui(order, count);
        mpz_divexact_ui(order, order, pyr_action_is_odd(orbit) ? 1 : 2);
        return PYR_OK;
    }
    PYR_SCOPED(pyr_chain) chain = {0};
    PYR_TRY(pyr_chain_init(&chain, orbit->degree, self->effort, error));
    PYR_TRY(chain_add_mixed(&chain, orbit, error));
    pyr_chain_order(order, &chain);
    return PYR_OK;
}

/* Multiplies the bound by what an orbit adds, and lists its points block by block. */
static pyr_status add_orbit(pyr_point *base, bounder *self, const pyr_point *roots, size_t root,
                            pyr_error *error) {
    bool is_member[PYR_MAX_POINTS];
    pyr_point members[PYR_MAX_POINTS] = {0};
    pyr_point blocks[PYR_MAX_POINTS];
    pyr_action orbit;
    for (size_t point = 0, count = 0; point < self->action->degree; point++) {
        is_member[point] = roots[point] == root;
        if (is_member[point])
            members[count++] = (pyr_point)point;
    }
    PYR_TRY(pyr_action_restrict(&orbit, &self->pool, self->action, is_member, error));
    find_smallest_blocks(blocks, &orbit);
    for (size_t block = 0; block < orbit.degree; block++)
        for (size_t point = block; blocks[block] == block && point < orbit.degree; point++)
            if (blocks[point] == block)
                *base++ = members[point];
    PYR_INTEGER(order);
    PYR_TRY(measure_orbit(order, self, &orbit, error));
    mpz_mul(self->bound, self->bound, order);
    return add_signs(self, &orbit, blocks, error);
}

pyr_status pyr_bound_order(mpz_t bound, pyr_point *base, const pyr_action *action,
                           pyr_effort effort, pyr_error *error) {
    const size_t degree = action->degree;
    pyr_point roots[PYR_MAX_POINTS];
    uint16_t sizes[PYR_MAX_POINTS] = {0};
    size_t largest = 0;
    size_t moved = 0;
    size_t orbits = 0;
    pyr_action_orbits(roots, action);
    for (size_t point = 0; point < degree; point++)
        sizes[roots[point]]++;
    for (size_t root = 0; root < degree; root++) {
        largest = PYR_MAX(largest, sizes[root]);
        moved += sizes[root] > 1 ? sizes[root] : 0;
        orbits += sizes[root] > 1;
    }
    mpz_set_ui(bound, 4 * largest <= 3 * moved && orbits <= MOST_ORBITS);
    if (mpz_sgn(bound) == 0)
        return PYR_OK;
    bounder self = {.action = action,
                    .effort = effort,
                    .bound = bound,
                    .words = pyr_divide_up(action->generator_count, 64)};
    self.signs = pyr_list_of(self.words * sizeof(uint64_t));
    pyr_status status = PYR_OK;
    for (size_t size = 1; size <= largest; size++) {
        for (size_t root = 0; root < degree && status == PYR_OK; root++) {
            if (sizes[root] != size)
                continue;
            *base = (pyr_point)root;
            if (size > 1)
                status = add_orbit(base, &self, roots, root, error);
            base += size;
            pyr_pool_clear(&self.pool);
        }
    }
    pyr_list_clear(&self.signs);
    return status;
}

#include "algebra/random_elements.h"

#include "base/error.h"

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

pyr_status pyr_chain_add_mixed(pyr_chain *chain, const pyr_action *action, pyr_error *error) {
    mixer self;
    PYR_TRY(init_mixer(&self, action, error));
    draw_elements(&self);
    pyr_status status = PYR_OK;
    for (size_t i = 0; i < MIXED_ELEMENTS && status == PYR_OK; i++)
        status = pyr_chain_add(chain, self.drawn + i * self.degree, error);
    pyr_pool_clear(&self.pool);
    for (size_t g = 0; g < action->generator_count && status == PYR_OK; g++)
        status = pyr_chain_add(chain, pyr_action_generator(action, g), error);
    return status;
}

static bool holds_all_drawn(const pyr_chain *chain, const mixer *self) {
    for (size_t i = 0; i < PYR_SKETCH_ELEMENTS; i++)
        if (!pyr_chain_contains(chain, self->drawn + i * self->degree))
            return false;
    return true;
}

pyr_status pyr_chain_reach_bound(bool *reached, pyr_chain *chain, const pyr_action *action,
                                 const mpz_t bound, pyr_error *error) {
    mixer self;
    mpz_t order;
    *reached = false;
    PYR_TRY(init_mixer(&self, action, error));
    mpz_init(order);
    pyr_status status = PYR_OK;
    for (size_t misses = 0, sketches = 0;
         status == PYR_OK && !*reached && misses < MOST_MISSES && sketches < MOST_SKETCHES;) {
        draw_elements(&self);
        if (holds_all_drawn(chain, &self)) {
            misses++;
            continue;
        }
        misses = 0;
        sketches++;
        status = pyr_chain_sketch(chain, self.drawn, &self.random, error);
        pyr_chain_order(order, chain);
        *reached = status == PYR_OK && mpz_cmp(order, bound) == 0;
    }
    mpz_clear(order);
    pyr_pool_clear(&self.pool);
    return status;
}

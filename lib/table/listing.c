#include "table/listing.h"

typedef struct listing {
    const pyr_codec *codec;
    const pyr_state_visitor *visitor;
    bool more;
} listing;

static pyr_status decode_keys(void *context, uint64_t top, const uint64_t *records, size_t count,
                              pyr_error *error) {
    listing *self = context;
    const size_t words = self->codec->words;
    uint64_t key[PYR_MAX_KEY_WORDS];
    pyr_colour colouring[PYR_MAX_POINTS];
    key[0] = top;
    for (size_t i = 0; i < count && self->more; i++) {
        memcpy(key + 1, records + i * words, words * sizeof *key);
        pyr_key_decode(colouring, self->codec, key);
        PYR_TRY(self->visitor->visit(self->visitor->context, &self->more, colouring, error));
    }
    return PYR_OK;
}

pyr_status pyr_keyset_list(const pyr_keyset *keys, const pyr_codec *codec,
                           const pyr_state_visitor *visitor, const pyr_hooks *hooks,
                           pyr_error *error) {
    listing self = {.codec = codec, .visitor = visitor, .more = true};
    const pyr_key_visitor decoder = {.visit = decode_keys, .context = &self};
    const unsigned bits = pyr_keyset_task_bits(keys);
    const uint64_t pieces = (uint64_t)1 << bits;
    pyr_keyset_buffers buffers = pyr_keyset_buffers_empty();
    pyr_status status = PYR_OK;
    for (uint64_t piece = 0; piece < pieces && self.more && status == PYR_OK; piece++) {
        const pyr_progress progress = {.activity = "listing a layer",
                                       .fraction = (double)piece / (double)pieces};
        status = pyr_hooks_poll(hooks, &progress, error);
        if (status == PYR_OK)
            status = pyr_keyset_scan(keys, (pyr_prefix){.bits = bits, .number = piece}, &decoder,
                                     &buffers, error);
    }
    pyr_keyset_buffers_clear(&buffers);
    return status;
}

#include "base/json.h"

#include <errno.h>

enum {
    REAL_DIGITS = 15
};

/* Jansson takes a failed allocation within a token for a fault of syntax. */
pyr_status pyr_json_read(json_t **value, const char *text, size_t flags, json_error_t *fault,
                         pyr_error *error) {
    errno = 0;
    *value = json_loads(text, flags, fault);
    if (*value != NULL)
        return PYR_OK;
    if (errno == ENOMEM || *fault->text == '\0')
        return PYR_FAIL(error, PYR_NO_MEMORY, "out of memory while reading JSON");
    return PYR_FAIL(error, PYR_BAD_INPUT, "%s", fault->text);
}

pyr_status pyr_json_read_stored(json_t **value, const char *text, pyr_error *error) {
    json_error_t fault;
    const pyr_status status = pyr_json_read(value, text, 0, &fault, error);
    return status == PYR_BAD_INPUT ? PYR_DAMAGED : status;
}

/* Jansson checks a string by copying it, so it is given only the runs that are not ASCII. */
bool pyr_is_utf8(const char *string) {
    for (const char *at = string; *at != '\0';) {
        size_t length = 0;
        while ((unsigned char)at[length] >= 0x80)
            length++;
        if (length > 0) {
            json_error_t fault = {0};
            PYR_OWNED(json_t) *copy = json_pack_ex(&fault, 0, "s%", at, length);
            if (copy == NULL && json_error_code(&fault) == json_error_invalid_utf8)
                return false;
        }
        at += PYR_MAX(length, 1);
    }
    return true;
}

json_t *pyr_json_string(const char *string) {
    if (string == NULL)
        return json_null();
    json_t *value = json_string(string);
    if (value != NULL || pyr_is_utf8(string))
        return value;
    PYR_SCOPED(pyr_text) ascii = {0};
    for (const char *at = string; *at != '\0'; at++)
        pyr_text_add(&ascii, (unsigned char)*at < 0x80 ? at : "?", 1);
    return pyr_json_take(&ascii);
}

json_t *pyr_json_take(pyr_text *text) {
    json_t *value = text->failed ? NULL : pyr_json_string(pyr_text_string(text));
    pyr_text_reset(text);
    return value;
}

json_t *pyr_json_number(uint64_t number) {
    return number <= INT64_MAX ? json_integer((json_int_t)number) : json_real((double)number);
}

json_t *pyr_json_digits(mpz_srcptr count) {
    if (count == NULL)
        return json_null();
    PYR_SCOPED(pyr_text) digits = {0};
    pyr_text_integer(&digits, count);
    return pyr_json_take(&digits);
}

json_t *pyr_json_numbers(const uint16_t *numbers, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        pyr_json_append(&array, json_integer(numbers[i]));
    return array;
}

bool pyr_json_get_numbers(uint16_t *numbers, const json_t *array, size_t count, size_t bound) {
    if (!json_is_array(array) || json_array_size(array) != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(array, i);
        const double number = json_number_value(item);
        if (!json_is_number(item) || number < 0 || number >= (double)bound)
            return false;
        numbers[i] = (uint16_t)number;
        if (numbers[i] != number)
            return false;
    }
    return true;
}

void pyr_json_set(json_t **object, const char *key, json_t *value) {
    if (json_object_set_new(*object, key, value) != 0) {
        json_decref(*object);
        *object = NULL;
    }
}

void pyr_json_append(json_t **array, json_t *value) {
    if (json_array_append_new(*array, value) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}

static int add_to_text(const char *bytes, size_t count, void *text) {
    pyr_text_add(text, bytes, count);
    return 0;
}

void pyr_json_write(pyr_text *text, json_t *value) {
    const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(REAL_DIGITS);
    if (value == NULL || json_dump_callback(value, add_to_text, text, flags) != 0)
        text->failed = true;
    json_decref(value);
}

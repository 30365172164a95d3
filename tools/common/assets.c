#include "common/assets.h"

#include <string.h>

cli_asset cli_asset_named(const char *bundle, const char *name) {
    const size_t length = strlen(name);
    while (*bundle != '\0' &&
           (strncmp(bundle + 1, name, length) != 0 || bundle[1 + length] != '\n'))
        bundle += 1 + strcspn(bundle + 1, "\f");
    const char *text = bundle + (*bundle != '\0' ? length + 2 : 0);
    return (cli_asset){.text = text, .end = text + strcspn(text, "\f")};
}

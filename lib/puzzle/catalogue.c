#include "puzzle/catalogue.h"

#include "puzzle/quadrants.h"
#include "puzzle/repaint.h"

static pyr_status open_pyramid(pyr_puzzle *puzzle, const char *given, pyr_error *error) {
    pyr_point repaint[PYR_TRIANGLES];
    const pyr_status status = pyr_repaint_parse(repaint, given != NULL ? given : "identity", error);
    if (status != PYR_OK) {
        pyr_error_wrap(error, "re-paint");
        return status;
    }
    return pyr_tetrahedron_init(puzzle, repaint, error);
}

/* Whether `name` is `family` alone or followed by a colon and its parameters. */
static bool in_family(const char **parameters, const char *name, const char *family) {
    const size_t length = strlen(family);
    if (strncmp(name, family, length) != 0 || (name[length] != '\0' && name[length] != ':'))
        return false;
    *parameters = name[length] == ':' ? name + length + 1 : NULL;
    return true;
}

pyr_status pyr_catalogue_open(pyr_puzzle *puzzle, const char *name, const char *repaint,
                              pyr_error *error) {
    if (name == NULL || strcmp(name, "pyramid") == 0)
        return open_pyramid(puzzle, repaint, error);
    if (repaint != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "only the pyramid has a re-paint");
    const char *parameters = NULL;
    if (in_family(&parameters, name, "quadrants"))
        return pyr_quadrants_init(puzzle, parameters, error);
    return PYR_FAIL(error, PYR_BAD_INPUT,
                    "no puzzle is named '%.60s'; there are pyramid, quadrants and quadrants:WxH:K",
                    name);
}

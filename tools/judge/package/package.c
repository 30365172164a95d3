#include "judge/package/package.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "base/input.h"
#include "base/machine.h"
#include "common/output.h"
#include "judge/run/run.h"

enum {
    COMMAND_NOT_FOUND = 127
};

static const child_limits ALLOWED = {
    .seconds = 120, .bytes = 4096 * PYR_MIB, .output_bytes = 16 * PYR_MIB};

static void tell_of_absence(const package *self, const build_request *request,
                            const child_result *result) {
    const int status = result->wait_status;
    const bool missing = WIFEXITED(status) && WEXITSTATUS(status) == COMMAND_NOT_FOUND;
    const bool warns = request->needed || !missing;
    cli_note(self->judge->quiet && !warns, "%s%s %s, so there is no %s; make it from %s",
             warns ? "warning: " : "", request->program, missing ? "is not installed" : "failed",
             request->product, request->source);
}

static pyr_status build_in(const char *root, package *self, const build_request *request,
                           child_result *result, pyr_error *error) {
    cli_folder *folder = self->folder;
    const char *source = pyr_last_name(request->source);
    cli_path place = cli_join(root, request->source);
    char script[400];
    place.text[strlen(place.text) - strlen(source)] = '\0';
    (void)snprintf(script, sizeof script, "cd \"$2\" && { %s; }", request->command);
    char *command[] = {"/bin/sh", "-c", script, "sh", (char *)source, place.text, NULL};
    PYR_TRY(cli_folder_copy(folder, root, error));
    PYR_TRY(run_child(result, command, "", &ALLOWED, &self->judge->hooks, error));
    if (result->end != EXITED) {
        tell_of_absence(self, request, result);
        return PYR_OK;
    }
    PYR_TRY(pyr_input_read_bytes(&folder->text, cli_join(place.text, "built").text,
                                 CLI_LARGEST_FILE, error));
    PYR_TRY(cli_folder_add(folder, error, "%s", request->product));
    cli_folder_file(folder, folder->files.count - 1)->executable = request->executable;
    return PYR_OK;
}

pyr_status add_built_file(package *self, const build_request *request, pyr_error *error) {
    cli_path root = cli_join(pyr_temporary_folder(), "pyramid-build-XXXXXX");
    child_result result = {0};
    if (mkdtemp(root.text) == NULL)
        return cli_file_fault(root.text, error);
    const pyr_status status = build_in(root.text, self, request, &result, error);
    cli_remove_tree(root.text);
    clear_child_result(&result);
    return status;
}

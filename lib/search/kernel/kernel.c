#include "search/kernel/kernel.h"

#include <string.h>

#include "base/error.h"

static const pyr_kernel *avx2_if_present(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
        return &pyr_kernel_avx2;
#endif
    return NULL;
}

pyr_status pyr_kernel_choose(const pyr_kernel **kernel, const char *name, pyr_error *error) {
    const pyr_kernel *avx2 = avx2_if_present();
    if (name == NULL || *name == '\0')
        *kernel = avx2 != NULL ? avx2 : &pyr_kernel_portable;
    else if (strcmp(name, "portable") == 0)
        *kernel = &pyr_kernel_portable;
    else if (strcmp(name, "avx2") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the kernel is portable or avx2, not '%.40s'", name);
    else if (avx2 == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "this processor cannot run the avx2 kernel");
    else
        *kernel = avx2;
    return PYR_OK;
}

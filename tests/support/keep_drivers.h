/* Include this once in a program that opens Vulkan under LeakSanitizer. A driver keeps some memory
 * in its globals, which would look leaked once the loader had unloaded it; so nothing is unloaded.
 */
#pragma once

int dlclose(void *library);

int dlclose(void *library) { /* NOLINT(misc-definitions-in-headers) */
    (void)library;
    return 0;
}

/* The validation layer leaks a few kilobytes of its own. Objects that we leak, it reports. */
/* NOLINTBEGIN(bugprone-reserved-identifier, misc-definitions-in-headers) */
const char *__lsan_default_suppressions(void);

const char *__lsan_default_suppressions(void) {
    return "leak:libVkLayer_khronos_validation\n";
}
/* NOLINTEND(bugprone-reserved-identifier, misc-definitions-in-headers) */

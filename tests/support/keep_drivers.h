/* Include this once in a program that opens Vulkan under LeakSanitizer. A driver keeps some memory
 * in its globals, which would look leaked once the loader had unloaded it; so nothing is unloaded.
 */
#pragma once

int dlclose(void *library);

int dlclose(void *library) { /* NOLINT(misc-definitions-in-headers) */
    (void)library;
    return 0;
}

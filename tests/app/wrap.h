/* With the linker's --wrap=NAME, calls of NAME from other files go to WRAPPER(NAME), which can
 * reach the original as REAL(NAME). */
#pragma once

#define WRAPPER(name) __wrap_##name
#define REAL(name) __real_##name
/* Declares both with the original's type. */
#define WRAP(name) __typeof__(name) WRAPPER(name), REAL(name)

/* Takes up the user's locale before main, as a runtime or a driver may do behind our back. */
#include <locale.h>
#include <stdio.h>

__attribute__((constructor)) static void take_up_locale(void) {
    setlocale(LC_NUMERIC, "");
    fprintf(stderr, "the locale writes %.1f\n", 0.5);
}

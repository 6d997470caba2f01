/* Arclab. The loop that everything hangs on is in app/loop.c. */
#include "app/app.h"

int main(int argc, char **argv) {
    Arena arena = {0};
    const int status = app_main(system_start(&arena, argc, argv));
    arena_free(&arena);
    return status;
}

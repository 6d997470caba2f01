/* Linked with main.c, this makes an Arclab that counts the frames in which our own code allocates.
 * The linker wraps only our calls, so those of drivers and other libraries are not counted. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "app/loaded_scene.h"
#include "core/log.h"
#include "display/display.h"
#include "wrap.h"

static atomic_int allocations;
static int running_frames, allocating_frames, building_allocations;
static bool in_frames, pictured, building, excused;

/* NOLINTBEGIN(bugprone-macro-parentheses): two of these are lists in brackets */
#define COUNTED(Result, name, parameters, arguments)                                               \
    WRAP(name);                                                                                    \
    Result WRAPPER(name) parameters {                                                              \
        allocations++;                                                                             \
        return REAL(name) arguments;                                                               \
    }

/* NOLINTEND(bugprone-macro-parentheses) */

COUNTED(void *, malloc, (size_t size), (size))
COUNTED(void *, calloc, (size_t count, size_t size), (count, size))
COUNTED(void *, realloc, (void *old, size_t size), (old, size))
COUNTED(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size))
COUNTED(int, posix_memalign, (void **out, size_t alignment, size_t size), (out, alignment, size))
COUNTED(char *, strdup, (const char *text), (text))
COUNTED(FILE *, fopen, (const char *path, const char *mode), (path, mode))

WRAP(qsort);
WRAP(display_begin);
WRAP(display_end);
WRAP(display_close);
WRAP(loaded_scene_create);
WRAP(player_enter);

void WRAPPER(qsort)(void *items, size_t count, size_t size,
                    int (*order)(const void *, const void *)) {
    allocations++; /* the C library's may take a buffer */
    REAL(qsort)(items, count, size, order);
}

/* A frame is not a running one from when a scene is asked for until its meshes are uploaded, nor
 * while a headset's session is still starting. */
LoadedScene *WRAPPER(loaded_scene_create)(const Scene *scene, uint64_t seed,
                                          const Settings *settings) {
    building = excused = true;
    return REAL(loaded_scene_create)(scene, seed, settings);
}

void WRAPPER(player_enter)(Player *player, const PlayerMeshes *meshes, const Layout *layout,
                           bool arrive) {
    building = false;
    REAL(player_enter)(player, meshes, layout, arrive);
}

bool WRAPPER(display_end)(Display *display, const FrameSubmit *showing, Error *error) {
    pictured |= showing->list != NULL;
    excused |= showing->new_meshes || (display_info(display).live && !pictured);
    return REAL(display_end)(display, showing, error);
}

/* Closes the account of all since the last frame began. */
bool WRAPPER(display_begin)(Display *display, DisplayFrame *frame, Error *error) {
    const int count = atomic_exchange(&allocations, 0);
    if (excused) {
        building_allocations += count;
    } else if (in_frames) {
        running_frames++;
        allocating_frames += count > 0 ? 1 : 0;
    }
    in_frames = true;
    excused = building;
    return REAL(display_begin)(display, frame, error);
}

int WRAPPER(display_close)(Display *display) {
    log_line("%d of %d running frames allocated; building allocated %d times", allocating_frames,
             running_frames, building_allocations);
    return REAL(display_close)(display);
}

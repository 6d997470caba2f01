#include "core/words.h"
#include "scenes/spin/spin.h"

#define WAITING_SPEED 0.2f /* m/s: a ball that is faster is only passing a perch */

static bool is_ours(const Spin *spin, BodyId id) {
    for (int i = 0; i < spin->ball_count; i++) {
        if (spin->balls[i] == id) {
            return true;
        }
    }
    return false;
}

/* At once, or a shot in the very next step would fetch the ball back from where it was put. */
static void claim(const Spin *spin, Perch *perch, vec3s point, BodyId id) {
    const World *world = spin->stage->world;
    const float off = glms_vec3_distance(world_position(world, id), balls_resting_on(spin, point));
    if (off < spin->spec.radius && glms_vec3_norm(world_velocity(world, id)) < WAITING_SPEED) {
        *perch = (Perch){.ball = id};
    } else if (perch->ball == id) {
        *perch = (Perch){0};
    }
}

void setups_placed(void *state, BodyId id) {
    Spin *spin = state;
    if (is_ours(spin, id) && spin->sport->course != COURSE_TABLE) {
        claim(spin, &spin->tee, spin->site.tee, id);
    }
    if (is_ours(spin, id) && spin->site.stand.y > 0.0f) {
        claim(spin, &spin->stand, spin->site.stand, id);
    }
}

bool setups_lose(void *state, BodyId id) {
    const bool ours = is_ours(state, id);
    if (ours) {
        balls_remove(state, id);
    }
    return ours;
}

BodyId setups_make(void *state, const char *kind, int tag) {
    Spin *spin = state;
    const bool one_ball = spin->sport->course == COURSE_TABLE;
    if (!words_equal(kind, spin->sport->kind) || tag != 0 ||
        spin->ball_count == (one_ball ? 1 : MAX_BALLS)) {
        return 0;
    }
    const BodyId ball = balls_add(spin, balls_resting_on(spin, spin->site.tee));
    spin->tee.ball = one_ball ? ball : spin->tee.ball;
    return ball;
}

/* The balls of the spin scene: teeing them up, launching and throwing them, and their ghosts. */
#pragma once

#include "scenes/spin/station.h"

/* The ForceHooks of the real world and of the ghosts'. `user` is the Spin. */
void shots_forces(void *user, const Substep *substep);
void shots_ghost_forces(void *user, const Substep *substep);

/* The body of one of the station's balls. */
BodyDef shots_ball_body(const Spin *spin, vec3s position);
/* Where the centre of a ball is when it rests on `point`. */
vec3s shots_resting_on(const Spin *spin, vec3s point);
/* Puts the first balls on the tee and the stand. */
void shots_begin(Spin *spin);
/* Takes one of the station's balls out of play. */
void shots_remove_ball(Spin *spin, BodyId ball);
void shots_end_ghost(Spin *spin, Shot *shot);
/* Fires, steps both worlds, and follows every shot. */
void shots_step(Spin *spin, const Input *input, Cues *cues);

/* Where the next shot would leave from, and how. */
vec3s shots_tee_position(const Spin *spin);
Motion shots_next_motion(const Spin *spin);
/* The motion to show for a ball: on the tee, what it is about to get; in a hand, what the wrist
 * would give it; otherwise its own. */
Motion shots_shown_motion(const Spin *spin, BodyId ball, const Moment *moment);
/* The latest shot at age 0, the one before it at 1, and so on; NULL if there is none. */
const Shot *shots_recent(const Spin *spin, int age);
void shots_digest(const Spin *spin, Digest *digest);

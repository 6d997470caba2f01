/* "Show the maths": one ball's velocity, spin and forces, as labelled arrows. */
#include "frame/diagram.h"
#include "scenes/spin/spin.h"

/* Shares of the ball's distance, so that all can be read at the far end of a drive. */
#define ARROW_REACH 0.2f
#define LONGEST_ARROW 0.4f
#define LABEL_ASIDE 0.33f
#define LABEL_PITCH 0.04f

enum { MAX_TOUCHES = 8 };

/* An arrow that is `scale` metres long for each unit of `value`. */
typedef struct Quantity {
    const char *name, *unit;
    vec3s value;
    float scale;
    vec3s color;
} Quantity;

/* The latest shot while it moves, or else the ball in a hand or on the tee. */
static BodyId ball_to_explain(const Spin *spin) {
    const World *world = spin->stage->world;
    const BallShot *latest = shots_recent(spin, 0);
    for (int i = 0; i < spin->ball_count; i++) {
        const BodyId ball = spin->balls[i];
        if (world_is_held(world, ball)) {
            return ball;
        }
    }
    const bool moving = latest != NULL && latest->ball != 0 && world_has(world, latest->ball) &&
                        glms_vec3_norm(world_velocity(world, latest->ball)) > 0.05f;
    return moving ? latest->ball : spin->tee.ball;
}

/* Seen from the tee, several arrows lie end on. So their labels stand in a column beside the ball,
 * each in its own row, with a faint thread to its tip. */
static void draw_quantities(const Quantity *quantities, int count, vec3s centre, DrawList *list) {
    const Pose view = pose_looking(list->head.position, centre);
    const float range = glms_vec3_distance(view.position, centre);
    for (int i = 0; i < count; i++) {
        const Quantity *quantity = &quantities[i];
        const float size = glms_vec3_norm(quantity->value);
        if (size < 0.005f) {
            continue;
        }
        const vec3s arrow =
            vec3_limit(glms_vec3_scale(quantity->value, quantity->scale), LONGEST_ARROW * range);
        const float row = LABEL_PITCH * (float)(count - 3 - i);
        const vec3s label = pose_point(view, glms_vec3_scale(V3(LABEL_ASIDE, row, -1.0f), range));
        const vec3s edge =
            pose_point(view, glms_vec3_scale(V3(0.72f * LABEL_ASIDE, row + 0.024f, -1.0f), range));
        diagram_arrow(list, centre, arrow, quantity->color, NULL);
        draw_line(list,
                  &(Ribbon){.color = glms_vec3_scale(quantity->color, 0.3f),
                            .opacity = 0.3f,
                            .min_angle = 0.0006f},
                  glms_vec3_add(centre, arrow), edge);
        diagram_label(list, label, quantity->color, "%s %.*f %s", quantity->name,
                      size < 10.0f ? 2 : 0, (double)size, quantity->unit);
    }
}

void spin_overlay(const void *state, const Moment *moment, DrawList *list) {
    const Spin *spin = state;
    const BodyId ball = ball_to_explain(spin);
    if (ball == 0) {
        return;
    }
    const World *world = spin->stage->world;
    const vec3s centre = stage_pose(spin->stage, ball, moment).position;
    const Motion motion = shots_shown_motion(spin, ball, moment);
    const Air about = projectile_air(spin);
    const vec3s wind =
        projectile_is_sheltered(spin, ball) && ball != spin->tee.ball ? VEC3_ZERO : about.wind;
    const AeroLoad air =
        aero_load(&spin->spec, about.density, glms_vec3_sub(motion.velocity, wind), motion.spin);

    Touch touches[MAX_TOUCHES];
    const int touch_count = world_touches(world, ball, touches, MAX_TOUCHES);
    vec3s friction = VEC3_ZERO;
    for (int i = 0; i < touch_count; i++) {
        friction = glms_vec3_add(friction, touches[i].friction);
    }

    /* Forces share one scale. Friction on a table or a lane is a small share of the weight. */
    const bool flies = spin->sport->course == COURSE_AIR;
    const float mass = world_info(world, ball)->mass;
    const float reach = ARROW_REACH * glms_vec3_distance(list->head.position, centre);
    const float per_newton = reach / (mass * (flies ? 13.0f : 1.5f));
    const vec3s weight =
        glms_vec3_scale(world_gravity(world), flies && touch_count == 0 ? mass : 0.0f);
    const Launch *usual = &spin->sport->launch;
    const float usual_rpm =
        glms_vec3_norm(V3((float)usual->backspin, (float)usual->sidespin, (float)usual->corkscrew));
    const Quantity quantities[] = {
        {"velocity", "m/s", motion.velocity, 1.6f * reach / (float)usual->speed, INK_VELOCITY},
        {"spin", "rpm", glms_vec3_divs(motion.spin, RPM), 0.5f * reach / usual_rpm, INK_SPIN},
        {"lift", "N", air.lift, per_newton, INK_FIELD},
        {"drag", "N", air.drag, per_newton, INK_FORCE},
        {"weight", "N", weight, per_newton, INK_WHITE},
        {"friction", "N", friction, per_newton, INK_OTHER},
    };
    draw_quantities(quantities, COUNT(quantities), centre, list);
}

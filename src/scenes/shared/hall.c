#include "scenes/shared/hall.h"

const Material hall_steel = {{{0.42f, 0.44f, 0.47f}}, 0.42f, 1.0f, .pattern = PATTERN_WORN};
const Material hall_polished = {{{0.82f, 0.83f, 0.85f}}, 0.2f, 1.0f, .pattern = PATTERN_WORN};
const Material hall_copper = {{{0.93f, 0.47f, 0.28f}}, 0.3f, 1.0f, .pattern = PATTERN_WORN};
const Material hall_brass = {{{0.88f, 0.68f, 0.3f}}, 0.28f, 1.0f};
const Material hall_ceramic = {{{0.15f, 0.045f, 0.018f}}, 0.16f};
const Material hall_paint = {
    {{0.11f, 0.18f, 0.19f}}, 0.42f, .pattern = PATTERN_WORN, .substance = SUBSTANCE_METAL};
const Material hall_yellow = {
    {{0.72f, 0.46f, 0.03f}}, 0.5f, .pattern = PATTERN_WORN, .substance = SUBSTANCE_METAL};
const Material hall_red = {{{0.55f, 0.035f, 0.02f}}, 0.3f};
const Material hall_rubber = {{{0.02f, 0.02f, 0.022f}}, 0.55f, .timbre = TIMBRE_RUBBER};
const Material hall_wood = {{{0.33f, 0.17f, 0.07f}}, 0.42f, .pattern = PATTERN_WOOD};

const Sound hall_hum = {.seconds = 3.0f,
                        .loops = true,
                        .layers = {{WAVE_SINE, 0.5f, 100.0f},
                                   {WAVE_SAW, 0.25f, 50.0f, .brightness = 400.0f},
                                   {WAVE_NOISE, 0.25f, 260.0f}}};

static const struct {
    vec3s position, target;
    float strength;
} lamps[] = {
    {{{-3.4f, 5.0f, -8.9f}}, {{-3.6f, 0.0f, -9.2f}}, 9.0f},
    {{{3.6f, 5.0f, -8.9f}}, {{3.8f, 0.0f, -9.0f}}, 9.0f},
    {{{-6.0f, 4.2f, -4.6f}}, {{-6.1f, 0.0f, -4.6f}}, 5.0f},
    {{{6.0f, 4.2f, -4.6f}}, {{6.1f, 0.0f, -4.6f}}, 5.0f},
    {{{0.0f, 4.0f, 4.1f}}, {{0.0f, 0.0f, 4.3f}}, 5.0f},
    {{{-4.4f, 4.2f, 2.8f}}, {{-4.5f, 0.0f, 2.9f}}, 8.0f},
    {{{4.4f, 4.2f, 2.8f}}, {{4.5f, 0.0f, 2.9f}}, 8.0f},
};

static const vec3s LAMP_COLOR = {{1.0f, 0.6f, 0.28f}};
static const float HUM_GAIN = 0.022f;

static void step(void *state, const Input *input, Cues *cues) {
    (void)state, (void)input;
    cue_sound(cues, &(SoundCue){.sound = &hall_hum, .gain = HUM_GAIN, .ambient = true});
}

static void draw(const void *state, const Moment *moment, DrawList *list) {
    (void)state, (void)moment;
    for (int i = 0; i < COUNT(lamps); i++) {
        draw_glow(list, lamps[i].position, 0.7f, glms_vec3_scale(LAMP_COLOR, 0.35f));
    }
    const vec3s plate = V3(0.0f, 2.45f, HALL_FRONT + 0.22f);
    draw_words(list, pose_at(plate), 0.17f, V3(0.004f, 0.004f, 0.004f), "⚠ HIGH VOLTAGE ⚠");
    const Pose above_door = {V3(0.0f, 2.45f, HALL_BACK - 0.13f), quat_yaw_pitch(GLM_PIf, 0.0f)};
    draw_words(list, above_door, 0.15f, V3(0.9f, 1.2f, 0.9f), "EXIT");
}

void hall_build(Stage *stage) {
    stage->environment = (Environment){
        .key = stage->environment.key,
        .zenith = V3(0.016f, 0.026f, 0.055f),
        .horizon = V3(0.04f, 0.04f, 0.052f),
        .ground = V3(0.032f, 0.025f, 0.02f),
        .windows = V3(0.3f, 0.42f, 0.7f),
        .fog_color = V3(0.006f, 0.009f, 0.019f),
        .fog_density = 0.022f,
    };
    stage->acoustics = (Acoustics){.decay = 2.0f, .wetness = 0.25f, .size = HALL_HALF_WIDTH};
    stage->layout = (Layout){.sign = {V3(-2.3f, 1.25f, -3.25f), quat_yaw_pitch(0.5f, 0.0f)},
                             .roam_min = V2(-4.0f, -6.5f),
                             .roam_max = V2(4.0f, 3.0f)};
    stage->bounds[0] = V3(-HALL_HALF_WIDTH - 0.5f, -0.5f, HALL_FRONT - 0.5f);
    stage->bounds[1] = V3(HALL_HALF_WIDTH + 0.5f, HALL_HEIGHT + 0.5f, HALL_BACK + 0.5f);
    Prop *building = prop_begin_backdrop(stage, "hall");
    for (int i = 0; i < COUNT(lamps); i++) {
        hall_pendant(&building->pen, lamps[i].position, 0.28f);
        stage_add_lamp(stage,
                       &(Light){.from = lamps[i].position,
                                .color = glms_vec3_scale(LAMP_COLOR, lamps[i].strength),
                                .radius = 0.15f,
                                .facing = glms_vec3_sub(lamps[i].target, lamps[i].position)});
    }
    hall_add_shell(&building->pen);
    prop_fix(building);

    Prop *equipment = prop_begin_backdrop(stage, "equipment");
    hall_add_fittings(equipment);
    prop_fix(equipment);
    stage_attach(stage, &(Hooks){.step = step, .draw = draw}, NULL);
}

void hall_insulator(MeshPen *pen, vec3s foot, vec3s top, float radius) {
    enum { MAX_SHEDS = 24 };
    const vec3s axis = glms_vec3_normalize(glms_vec3_sub(top, foot));
    const float length = glms_vec3_distance(foot, top);
    const float cap = fminf(0.6f * radius, 0.15f * length);
    const int sheds = int_clamp((int)((length - 2.0f * cap) / (0.62f * radius)), 2, MAX_SHEDS);
    const float pitch = (length - 2.0f * cap) / (float)sheds;
    const float waist = 0.52f * radius;

    /* Each shed is a drooping skirt with a round rim. */
    vec2s profile[4 * MAX_SHEDS + 1];
    int count = 0;
    for (int i = 0; i < sheds; i++) {
        const float y = cap + pitch * (float)i;
        profile[count++] = V2(waist, y);
        profile[count++] = V2(0.96f * radius, y + 0.08f * pitch);
        profile[count++] = V2(radius, y + 0.26f * pitch);
        profile[count++] = V2(0.68f * radius, y + 0.62f * pitch);
    }
    profile[count++] = V2(waist, length - cap);
    MeshPen ribs = *pen;
    ribs.material = hall_ceramic;
    ribs.sides = 22;
    if (pen->colliders != NULL && !pen->trim) {
        const float inset = fminf(0.9f * radius, 0.45f * length);
        mesh_collider(&ribs, shape_capsule(vec3_along(foot, axis, inset),
                                           vec3_along(top, axis, -inset), 0.9f * radius));
    }
    ribs.colliders = NULL;
    mesh_lathe(&ribs, foot, axis, profile, count);
    pen->material = hall_steel;
    mesh_cylinder(pen, foot, vec3_along(foot, axis, cap), 0.68f * radius);
    mesh_cylinder(pen, vec3_along(top, axis, -cap), top, 0.68f * radius);
}

void hall_pendant(MeshPen *pen, vec3s bulb, float radius) {
    const float r = radius;
    const vec2s outside[] = {{{r, -0.2f * r}},        {{0.88f * r, 0.15f * r}},
                             {{0.6f * r, 0.45f * r}}, {{0.22f * r, 0.62f * r}},
                             {{0.18f * r, r}},        {{0.0f, r}}};
    const vec2s inside[] = {
        {{0.0f, 0.55f * r}}, {{0.58f * r, 0.42f * r}}, {{0.86f * r, 0.13f * r}}, {{r, -0.2f * r}}};
    pen->material = hall_paint;
    mesh_lathe(pen, bulb, VEC3_UP, outside, COUNT(outside));
    pen->material = (Material){V3(1.0f, 0.72f, 0.42f), .glow = 1.6f};
    mesh_lathe(pen, bulb, VEC3_UP, inside, COUNT(inside));
    pen->material = (Material){V3(1.0f, 0.8f, 0.55f), .glow = 24.0f};
    mesh_sphere(pen, bulb, 0.24f * r);
    pen->material = hall_rubber;
    mesh_cylinder(pen, vec3_along(bulb, VEC3_UP, r), V3(bulb.x, HALL_HEIGHT, bulb.z), 0.007f);
}

#include "scenes/dogfight/dogfight.h"

enum {
    BLAST_PUFFS = 26,
    FLAME_PUFFS = 14,
    BLAST_CINDERS = 36,
    HEART_LUMPS = 14,
    CELL_SIDES = 6,
    RIPPLE_RINGS = 1
};

/* Seconds. */
#define BLAST_SECONDS 2.2f /* until its last cinder is out */
#define FIRE_SECONDS 1.4f
#define RIPPLE_SECONDS 0.8f
#define GLARE_SECONDS 0.15f
/* A fireball keeps up with the wreck, which would hide its heart, and then falls behind: at once,
 * if it is within FIRE_KEEP_OFF metres, so that it never engulfs the player. */
#define FIRE_COAST 0.45f
#define FIRE_DRAG 0.25f
#define FIRE_KEEP_OFF 20.0f

#define BLAST_RADIUS 6.0f
#define LARGEST_BLAST 0.16f /* its radius to the eye, rad */
/* The flash limiter dims particles, and not what is solid. So the heart is kept by itself within
 * the rule, which allows a disc of 0.049 rad to flash at any rate. */
#define LARGEST_HEART 0.034f
#define GLARE_DISTANCE 6.0f
#define SOOT_COLOR V3(0.022f, 0.016f, 0.013f)
#define NO_FLOOR (-1e6f)

static const Material white_hot = {{{1.0f, 1.0f, 1.0f}}, 1.0f, .glow = 5.0f};
static const Material slag = {{{0.02f, 0.02f, 0.02f}}, 0.9f, .keeps_color = true};

void effects_build(Effects *effects, Stage *stage, uint64_t seed) {
    effects->random = random_seeded(seed);
    Random lumps = random_seeded(1);
    MeshPen pen = mesh_begin(stage->meshes);
    pen.trim = true;
    pen.sides = 10;
    pen.material = white_hot;
    mesh_sphere(&pen, VEC3_ZERO, 0.62f);
    for (int i = 0; i < HEART_LUMPS; i++) { /* the farther out, the smaller and cooler */
        const float out = glm_lerp(0.4f, 0.8f, (float)i / HEART_LUMPS);
        pen.material.color = V3(1.0f, 1.2f - out, glm_pow2(1.1f - out));
        pen.material.glow = white_hot.glow * (1.2f - out);
        mesh_sphere(&pen, glms_vec3_scale(random_direction(&lumps), out), 0.85f - 0.75f * out);
    }
    effects->heart = mesh_end(&pen);

    /* A chip of hull that flies along -z, with its flame behind it. */
    pen = mesh_begin(stage->meshes);
    pen.trim = true;
    pen.sides = 5;
    pen.material = slag;
    mesh_cone(&pen, VEC3_ZERO, V3(0.4f, 0.0f, -1.5f), 1.1f, 0.0f);
    pen.material = white_hot;
    mesh_cone(&pen, VEC3_ZERO, V3(0.0f, 0.0f, 1.5f), 1.0f, 0.75f);
    pen.material.color = V3(0.6f, 0.3f, 0.1f);
    mesh_cone(&pen, V3(0.0f, 0.0f, 1.5f), V3(0.0f, 0.0f, 6.0f), 0.75f, 0.0f);
    effects->cinder = mesh_end(&pen);
}

void effects_explode(Effects *effects, vec3s position, vec3s velocity, float size, vec3s head) {
    const float distance = glms_vec3_distance(position, head);
    effects->blasts[effects->next_blast] = (Blast){
        /* On the near side of the hull, which would hide its first moment. */
        .position = glms_vec3_lerp(position, head, fminf(2.5f / distance, 0.15f)),
        .velocity = velocity,
        .left = BLAST_SECONDS,
        .radius = fminf(size * BLAST_RADIUS, LARGEST_BLAST * distance),
        .seed = random_bits(&effects->random),
    };
    effects->next_blast = (effects->next_blast + 1) % MAX_BLASTS;
    effects_glare(effects, position,
                  glms_vec3_scale(V3(1.0f, 0.45f, 0.14f), fminf(55.0f * size / distance, 1.2f)));
}

void effects_scorch(Effects *effects, vec3s position, vec3s velocity) {
    const SparkBurst burst = {.position = position,
                              .velocity = velocity,
                              .speed = 9.0f,
                              .count = 8,
                              .life = 0.6f,
                              .radius = 0.0003f * glms_vec3_norm(position),
                              .floor = NO_FLOOR};
    sparks_emit(&effects->sparks, &burst, &effects->random);
}

void effects_ripple(Effects *effects, vec3s position, vec3s normal, float radius, vec3s color) {
    effects->ripples[effects->next_ripple] = (Ripple){.pose = {position, quat_facing(normal)},
                                                      .color = color,
                                                      .radius = radius,
                                                      .left = RIPPLE_SECONDS};
    effects->next_ripple = (effects->next_ripple + 1) % MAX_RIPPLES;
}

void effects_glare(Effects *effects, vec3s source, vec3s color) {
    /* One lamp stands for them all. */
    effects->glare_from =
        glms_vec3_normalize(vec3_along(vec3_direction(source, VEC3_UP), VEC3_UP, 1.2f));
    effects->glare = glms_vec3_maxv(effects->glare, color);
}

void effects_step(Effects *effects) {
    for (int i = 0; i < MAX_BLASTS; i++) {
        Blast *blast = &effects->blasts[i];
        if (blast->left > 0.0f) {
            blast->left -= STEP_SECONDS;
            if (blast->left < BLAST_SECONDS - FIRE_COAST ||
                glms_vec3_norm(blast->position) < FIRE_KEEP_OFF) {
                blast->velocity = glms_vec3_scale(blast->velocity, 1.0f - STEP_SECONDS / FIRE_DRAG);
            }
            blast->position = vec3_along(blast->position, blast->velocity, STEP_SECONDS);
        }
    }
    for (int i = 0; i < MAX_RIPPLES; i++) {
        effects->ripples[i].left = fmaxf(effects->ripples[i].left - STEP_SECONDS, 0.0f);
    }
    const float kept = 1.0f - STEP_SECONDS / GLARE_SECONDS;
    effects->glare =
        glms_vec3_scale(effects->glare, glms_vec3_max(effects->glare) > 0.005f ? kept : 0.0f);
    sparks_step(&effects->sparks, 0.0f);
}

/* White at 1, through yellow and orange, to a dull ember. */
static vec3s fire_color(float heat) {
    const float heat2 = heat * heat;
    return V3(5.0f * heat2, 2.2f * heat2 * heat, 0.7f * heat2 * heat2 * heat);
}

/* Flame about the heart, and then a ragged ring of soot that rolls over its edge. */
static void draw_puffs(Pose facing, float radius, float age, Random *random, DrawList *list) {
    const float left = 1.0f - age / FIRE_SECONDS;
    const float turn = random_range(random, 0.0f, TAU);
    for (int i = 0; i < BLAST_PUFFS; i++) {
        const bool soot = i >= FLAME_PUFFS;
        const float reach =
            soot ? random_range(random, 0.6f, 1.0f) - 0.2f * age
                 : 0.85f * sqrtf(1.0f - (float)i / FLAME_PUFFS) * random_range(random, 0.7f, 1.2f);
        const float angle = turn + 2.39996f * (float)i; /* the golden angle leaves no gap */
        const vec3s place = V3(cosf(angle), sinf(angle), soot ? 0.5f : -0.3f);
        const float cooling = soot ? 9.0f : 0.3f + 1.2f * reach * random_unit(random);
        const float heat = expf(-age * cooling) * (1.0f - 0.5f * reach) * sqrtf(left);
        draw_particle(
            list,
            &(Particle){.position = pose_point(facing, glms_vec3_scale(place, reach * radius)),
                        .radius = radius * random_range(random, 0.32f, soot ? 0.5f : 0.62f),
                        .color = glms_vec3_add(fire_color(heat), SOOT_COLOR),
                        .opacity = glm_smoothstep(0.0f, 0.5f, left)});
    }
}

static void draw_fireball(const Effects *effects, vec3s centre, float radius, float age,
                          Random random, DrawList *list) {
    const float left = 1.0f - age / FIRE_SECONDS;
    const vec3s away = glms_vec3_sub(centre, list->head.position);
    draw_puffs((Pose){centre, quat_facing(away)}, radius, age, &random, list);
    const float heart = fminf(0.36f * radius, LARGEST_HEART * glms_vec3_norm(away)) *
                        glm_smoothstep(0.15f, 0.75f, left);
    if (heart > 0.0f) {
        const vec3s spin = glms_vec3_scale(random_direction(&random), 2.0f + age);
        draw_mesh(list, &(Instance){.mesh = effects->heart,
                                    .pose = {centre, quat_from_rotation(spin)},
                                    .scale = glms_vec3_fill(heart),
                                    .tint = V3(1.0f, 0.75f * left, 0.4f * left * left),
                                    .no_shadow = true});
        draw_glow(list, vec3_along(centre, glms_vec3_normalize(away), -1.2f * heart), 2.4f * heart,
                  glms_vec3_scale(V3(4.0f, 2.2f, 0.6f), left * left));
    }
}

/* Each is a pixel or two wide, so that together they cover too little to flash. */
static void draw_cinders(const Effects *effects, vec3s centre, float radius, float age,
                         Random *random, DrawList *list) {
    const float flown = 1.0f - expf(-age / 0.55f);
    const float width = 0.0016f * glms_vec3_distance(centre, list->head.position) + 0.014f * radius;
    const int count = (int)(BLAST_CINDERS * fminf(radius / width / 18.0f, 1.0f));
    for (int i = 0; i < count; i++) {
        const vec3s way = random_direction(random);
        const float reach = radius * random_range(random, 1.3f, 3.6f);
        const float heat = 1.0f - age / (BLAST_SECONDS * random_range(random, 0.5f, 1.0f));
        const float size = width * random_range(random, 0.5f, 1.2f) * fminf(3.0f * heat, 1.0f);
        if (heat > 0.0f) {
            draw_mesh(list, &(Instance){.mesh = effects->cinder,
                                        .pose = {vec3_along(centre, way, reach * flown),
                                                 quat_between(VEC3_AHEAD, way)},
                                        .scale = V3(size, size, size * (2.2f - 1.4f * flown)),
                                        .tint = V3(0.2f + 0.6f * heat, 0.04f + 0.4f * heat * heat,
                                                   0.1f * heat * heat),
                                        .no_shadow = true});
        }
    }
}

static void draw_blast(const Effects *effects, const Blast *blast, float behind, DrawList *list) {
    const float age = fmaxf(BLAST_SECONDS - blast->left - behind, 0.0f);
    const vec3s centre = vec3_along(blast->position, blast->velocity, -behind);
    const float radius = fminf(blast->radius, 1.3f * LARGEST_BLAST *
                                                  glms_vec3_distance(centre, list->head.position));
    Random random = random_seeded(blast->seed); /* a copy, so each frame draws the same puffs */
    draw_cinders(effects, centre, radius, age, &random, list);
    if (age < FIRE_SECONDS) {
        draw_fireball(effects, centre, radius * (1.0f - 0.75f * expf(-age / 0.16f)), age,
                      random_seeded(~blast->seed), list);
    }
}

/* A patch of honeycomb, which lights up from its middle outward. */
static void draw_ripple(const Ripple *ripple, DrawList *list) {
    const float age = 1.0f - ripple->left / RIPPLE_SECONDS;
    const float cell = ripple->radius / (2.0f * RIPPLE_RINGS + 1.0f);
    for (int q = -RIPPLE_RINGS; q <= RIPPLE_RINGS; q++) {
        for (int r = int_max(-RIPPLE_RINGS, -RIPPLE_RINGS - q);
             r <= int_min(RIPPLE_RINGS, RIPPLE_RINGS - q); r++) {
            const vec3s centre =
                V3(1.5f * cell * (float)q, sqrtf(3.0f) * cell * ((float)r + 0.5f * (float)q), 0.0f);
            const float out = glms_vec3_norm(centre) / ripple->radius;
            const float since = age - 0.25f * out;
            if (since >= 0.0f) {
                const float strength = (1.0f - age) * (1.0f - out) * expf(-3.0f * since);
                draw_ring(list, pose_compose(ripple->pose, pose_at(centre)), 0.88f * cell,
                          CELL_SIDES,
                          (Ribbon){.color = glms_vec3_scale(ripple->color, strength),
                                   .radius = 0.035f * cell});
            }
        }
    }
}

void effects_draw(const Effects *effects, float blend, DrawList *list) {
    for (int i = 0; i < MAX_BLASTS; i++) {
        const Blast *blast = &effects->blasts[(effects->next_blast + i) % MAX_BLASTS];
        if (blast->left > 0.0f) {
            draw_blast(effects, blast, (1.0f - blend) * STEP_SECONDS, list);
        }
    }
    for (int i = 0; i < MAX_RIPPLES; i++) {
        if (effects->ripples[i].left > 0.0f) {
            draw_ripple(&effects->ripples[i], list);
        }
    }
    sparks_draw(&effects->sparks, blend, list);
    if (glms_vec3_max(effects->glare) > 0.0f) {
        draw_light(list, &(Light){.from = glms_vec3_scale(effects->glare_from, GLARE_DISTANCE),
                                  .color = glms_vec3_scale(effects->glare,
                                                           GLARE_DISTANCE * GLARE_DISTANCE),
                                  .radius = 2.0f});
    }
}

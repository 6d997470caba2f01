#include "scenes/shared/sparks.h"

static const vec3s WHITE_HOT = {{30.0f, 16.0f, 6.0f}};
static const float DEFAULT_RADIUS = 0.0015f;
static const float DRAG = 1.2f;       /* per second */
static const float BOUNCE = 0.42f;    /* of its speed into the floor */
static const float SKID = 0.7f;       /* of its speed along the floor */
static const float EXPOSURE = 0.022f; /* s: a spark is drawn as the streak that an eye would see */

void sparks_emit(Sparks *sparks, const SparkBurst *burst, Random *random) {
    for (int i = 0; i < burst->count; i++) {
        const vec3s direction = random_direction(random);
        const float speed = burst->speed * random_range(random, 0.25f, 1.0f);
        const float life = burst->life * random_range(random, 0.3f, 1.0f);
        sparks->items[sparks->next] = (Spark){
            .position = burst->position,
            .velocity = vec3_along(burst->velocity, direction, speed),
            .color = glms_vec3_eq(burst->color, 0.0f) ? WHITE_HOT : burst->color,
            .life = life,
            .radius = burst->radius > 0.0f ? burst->radius : DEFAULT_RADIUS,
            .floor = burst->floor,
        };
        sparks->next = (sparks->next + 1) % MAX_SPARKS;
    }
}

void sparks_step(Sparks *sparks, float gravity) {
    for (int i = 0; i < MAX_SPARKS; i++) {
        Spark *spark = &sparks->items[i];
        if (spark->age >= spark->life) {
            continue;
        }
        spark->age += STEP_SECONDS;
        spark->velocity = glms_vec3_scale(spark->velocity, 1.0f - DRAG * STEP_SECONDS);
        spark->velocity.y -= gravity * STEP_SECONDS;
        spark->position = vec3_along(spark->position, spark->velocity, STEP_SECONDS);
        const float rest = spark->floor + spark->radius;
        if (spark->position.y < rest && spark->velocity.y < 0.0f) {
            spark->position.y = rest;
            spark->velocity = glms_vec3_mul(spark->velocity, V3(SKID, -BOUNCE, SKID));
        }
    }
}

void sparks_draw(const Sparks *sparks, float blend, DrawList *list) {
    for (int i = 0; i < MAX_SPARKS; i++) {
        const Spark *spark = &sparks->items[i];
        if (spark->age >= spark->life) {
            continue;
        }
        /* As it cools, blue goes first and red last. */
        const float heat = 1.0f - spark->age / spark->life;
        const vec3s left = V3(heat * heat, heat * heat * heat, heat * heat * heat * heat);
        const vec3s head =
            vec3_along(spark->position, spark->velocity, (blend - 1.0f) * STEP_SECONDS);
        const Ribbon streak = {.color = glms_vec3_mul(spark->color, left),
                               .radius = spark->radius,
                               .strengths = (const float[]){1.0f, 0.0f}};
        draw_line(list, &streak, head,
                  vec3_along(head, spark->velocity, -fminf(EXPOSURE, spark->age)));
    }
}

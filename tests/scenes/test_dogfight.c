/* The dogfight's recipe and rules, one at a time. */
#include <string.h>

#include "math/random.h"
#include "scenes/dogfight/dogfight.h"
#include "scenes/dogfight/squadron.h"
#include "support/check.h"
#include "support/scene_fixture.h"

#define HEAD V3(0.0f, EYE_HEIGHT, 0.0f)

static bool felt(const SceneFixture *fixture) {
    return fixture->cues.haptics[HAND_LEFT].strength + fixture->cues.haptics[HAND_RIGHT].strength >
           0.0f;
}

/* Leaves one fighter in the sky, which holds its course and its fire. */
static Fighter *fly_alone(SceneFixture *fixture, vec3s position, vec3s velocity) {
    Dogfight *dogfight = fixture->state;
    Squadron *squadron = &dogfight->squadron;
    for (int i = 0; i < squadron->count; i++) {
        if (squadron->fighters[i].body != 0) {
            squadron_remove(squadron, &squadron->fighters[i]);
        }
    }
    squadron->count = dogfight->amber.count = dogfight->green.count = 0;
    squadron->difficulty.speed = glms_vec3_norm(velocity);
    squadron->difficulty.swerve = squadron->difficulty.evasion = 0.0f;
    Fighter *fighter =
        squadron_add(squadron, (Pose){position, quat_facing(velocity)}, TACTIC_RALLY);
    fighter->goal = vec3_along(position, velocity, 1000.0f);
    return fighter;
}

static void shoot_at(SceneFixture *fixture, const char *target) {
    for (int i = 0; i < STEPS_PER_SECOND / 2; i++) { /* the carriage comes round */
        scene_fixture_point(fixture, HAND_RIGHT, V3(0.2f, 1.3f, -0.3f),
                            scene_fixture_locate(fixture, target));
        scene_fixture_step(fixture);
    }
    scene_fixture_point(fixture, HAND_RIGHT, V3(0.2f, 1.3f, -0.3f),
                        scene_fixture_locate(fixture, target));
    scene_fixture_tap(fixture);
}

TEST(a_fighter_fits_its_sphere_and_has_two_wings_of_six_shaded_triangles) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "");
    const Dogfight *dogfight = fixture->state;
    const MeshSet *set = fixture->stage->meshes;
    assert_between(set->meshes[dogfight->squadron.airframes[FIGHTER_PLAIN]->look.mesh].radius, 3.2,
                   FIGHTER_RADIUS);

    /* The panels are the large triangles; count those that face outward on each side. */
    const Mesh *mesh = &set->meshes[dogfight->squadron.airframes[FIGHTER_PLAIN]->look.mesh];
    const Geometry *geometry = &set->levels[0];
    int panels[2][2] = {{0}};
    for (int i = 0; i < mesh->index_count[0]; i += 3) {
        const uint32_t *corner = &geometry->indices[mesh->first_index[0] + i];
        const Vertex *hub = &geometry->vertices[corner[0]];
        const vec3s a = glms_vec3_sub(geometry->vertices[corner[1]].position, hub->position);
        const vec3s b = glms_vec3_sub(geometry->vertices[corner[2]].position, hub->position);
        if (glms_vec3_cross(a, b).x * copysignf(0.5f, hub->position.x) > 2.0f) {
            assert_true(a.x * hub->position.x > 0.0f); /* canted outward */
            panels[hub->position.x > 0.0f][hub->color[0] > 75]++;
        }
    }
    assert_memory_equal(panels, ((int[2][2]){{3, 3}, {3, 3}}), sizeof panels);
    scene_fixture_destroy(fixture);
}

TEST(the_aim_test_is_a_sphere_about_the_target) {
    const vec3s far = V3(0.0f, EYE_HEIGHT, -100.0f);
    assert_vec3_near(gunnery_aim_point(pose_looking(far, HEAD), HEAD), HEAD, 1e-3);
    assert_true(
        gunnery_aim_test(pose_looking(far, vec3_along(HEAD, VEC3_UP, AIM_RADIUS - 0.1f)), HEAD));
    assert_false(
        gunnery_aim_test(pose_looking(far, vec3_along(HEAD, VEC3_UP, AIM_RADIUS + 0.1f)), HEAD));
    assert_false(gunnery_aim_test(pose_at(far), HEAD)); /* in line, but flying away */
}

TEST(a_fighter_fires_only_when_its_aim_test_passes) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 3, "dogfight.fighters=24");
    Dogfight *dogfight = fixture->state;
    int shots[24] = {0};
    int total = 0;
    int held = 0;
    for (int step = 0; step < 60 * STEPS_PER_SECOND; step++) {
        const vec3s head = V3(1.5f * sinf(0.01f * (float)step), EYE_HEIGHT, 0.0f);
        fixture->person.head.position = head;
        dogfight->game.shield = FULL_SHIELD;
        scene_fixture_step(fixture);
        for (int i = 0; i < COUNT(shots); i++) {
            const Fighter *fighter = &dogfight->squadron.fighters[i];
            const Pose pose = world_pose(dogfight->world, fighter->body);
            const float distance = glms_vec3_distance(pose.position, head);
            const float off =
                glms_vec3_distance(vec3_along(pose.position, pose_ahead(pose), distance), head);
            if (fighter->shots > shots[i]) {
                assert_between(off, 0.0, AIM_RADIUS);
                assert_true(scene_fixture_heard(fixture, &dogfight_laser));
                shots[i]++;
                total++;
            }
            held += fighter->tactic == TACTIC_ATTACK && fighter->reload == 0.0f &&
                    distance < FIGHTER_RANGE;
        }
    }
    assert_int_equal(scene_fixture_result(fixture, "enemy_shots"), total);
    assert_between(total, 30, 1000);
    assert_between(held, 10 * total, 1e9); /* loaded and in range is not enough */
    scene_fixture_destroy(fixture);
}

TEST(no_two_fighters_swerve_in_step) {
    enum { FIGHTERS = 60, SAMPLES = 200 };
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "dogfight.fighters=60");
    const Dogfight *dogfight = fixture->state;
    vec3s *turns = ARENA_ARRAY(&fixture->arena, vec3s, FIGHTERS * SAMPLES);
    for (int sample = 0; sample < SAMPLES; sample++) {
        scene_fixture_run(fixture, 0.1f);
        for (int i = 0; i < FIGHTERS; i++) {
            const vec3s nose =
                swerve_apply(&dogfight->squadron.fighters[i].swerve, VEC3_AHEAD, 0.2f);
            turns[i * SAMPLES + sample] = V3(nose.x, 2.0f * nose.y, 0.0f);
        }
    }
    for (int i = 0; i < FIGHTERS; i++) {
        for (int j = 0; j < i; j++) {
            float together = 0.0f;
            float alone = 0.0f;
            for (int sample = 0; sample < SAMPLES; sample++) {
                together += glms_vec3_dot(turns[i * SAMPLES + sample], turns[j * SAMPLES + sample]);
                alone += glms_vec3_norm2(turns[i * SAMPLES + sample]);
            }
            assert_between(together / alone, -1.1, 0.85); /* 1 if they were in step */
        }
    }
    scene_fixture_destroy(fixture);
}

TEST(the_body_follows_the_swerve_and_banks_into_it) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "");
    Dogfight *dogfight = fixture->state;
    const Fighter *fighter = fly_alone(fixture, V3(0.0f, 60.0f, -50.0f), V3(0.0f, 0.0f, -30.0f));
    dogfight->squadron.difficulty.swerve = 0.2f;
    vec3s widest = VEC3_ZERO; /* yaw, pitch, bank */
    float into_turn = 0.0f;
    for (int i = 0; i < 10 * STEPS_PER_SECOND; i++) {
        const vec3s before = fighter->velocity;
        scene_fixture_step(fixture);
        const mat3s axes = glms_quat_mat3(world_pose(dogfight->world, fighter->body).orientation);
        const vec3s acceleration =
            glms_vec3_divs(glms_vec3_sub(fighter->velocity, before), STEP_SECONDS);
        assert_between(glms_vec3_norm(acceleration), 0.0, FLIGHT_MAX_ACCELERATION + 0.1);
        widest = glms_vec3_maxv(widest, V3(axes.col[2].x, axes.col[2].y, axes.col[0].y));
        into_turn += axes.col[1].x * acceleration.x * STEP_SECONDS / 10.0f;
    }
    assert_between(widest.x, 0.2, 0.35);
    assert_between(widest.y, 0.08, 0.2);
    assert_between(widest.z, 0.3, 0.9);
    assert_between(into_turn, 2.0, 20.0);
    scene_fixture_destroy(fixture);
}

TEST(the_first_flight_is_in_view_passes_close_and_comes_round) {
    for (uint64_t seed = 1; seed <= 5; seed++) {
        SceneFixture *fixture = scene_fixture_create("dogfight", seed, "dogfight.fighters=3");
        const Dogfight *dogfight = fixture->state;
        const Fighter *flight = dogfight->squadron.fighters;
        for (int i = 0; i < 3; i++) {
            const vec3s seen = pose_local_point(fixture->person.head, flight[i].position);
            assert_between(vec3_angle_between(seen, VEC3_AHEAD), 0.0, glm_rad(25.0f));
        }
        float closest = INFINITY;
        for (int i = 0; i < 4 * STEPS_PER_SECOND; i++) {
            scene_fixture_step(fixture);
            closest =
                fminf(closest,
                      glms_vec3_distance(scene_fixture_locate(fixture, "nearest-fighter"), HEAD));
        }
        assert_between(closest, FIGHTER_RADIUS + 1.0, 9.0);
        const double first_run = scene_fixture_result(fixture, "enemy_shots");
        scene_fixture_run(fixture, 35.0f);
        assert_between(scene_fixture_result(fixture, "enemy_shots"), first_run + 1.0, 100.0);
        scene_fixture_destroy(fixture);
    }
}

TEST(a_flight_swoops_in_formation) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "");
    Squadron *squadron = &((Dogfight *)fixture->state)->squadron;
    const Difficulty difficulty = game_difficulty(1, 3);
    squadron_launch(squadron, &difficulty, false);
    const Fighter *flight = squadron->fighters;
    assert_between(glms_vec3_norm(flight[0].position), 180.0, 300.0);
    for (int step = 0; step < 8 * STEPS_PER_SECOND && glms_vec3_norm(flight[0].position) > 80.0f;
         step++) {
        scene_fixture_step(fixture);
        for (int i = 1; i < 3; i++) {
            assert_near(glms_vec3_distance(flight[i].position, flight[0].position),
                        glms_vec3_norm(flight[i].slot), 3.5);
            assert_between(vec3_angle_between(flight[i].velocity, flight[0].velocity), 0.0, 0.5);
        }
    }
    assert_between(glms_vec3_norm(flight[0].position), 0.0, 80.0);
    scene_fixture_destroy(fixture);
}

TEST(there_can_be_five_hundred) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "dogfight.fighters=500");
    assert_int_equal(scene_fixture_result(fixture, "fighters"), 500);
    for (int i = 0; i < 3; i++) {
        shoot_at(fixture, "lead-marker");
    }
    assert_between(scene_fixture_result(fixture, "kills"), 1, 3);
    assert_between(scene_fixture_draw(fixture, true)->instance_count, 500, 650);
    assert_int_equal(game_difficulty(1000000, 500).fighters, 500);
    scene_fixture_destroy(fixture);
}

TEST(a_bolt_never_passes_through_a_fighter) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "");
    Dogfight *dogfight = fixture->state;
    Random random = random_seeded(5);
    for (int trial = 0; trial < 300; trial++) {
        /* Up to 30 km/s and 3 km/s: hundreds of metres in a step. They meet within one step. */
        const float bolt_speed = 100.0f * powf(300.0f, random_unit(&random));
        const float speed = 10.0f * powf(300.0f, random_unit(&random));
        const float when = STEP_SECONDS * random_unit(&random);
        const vec3s velocity = glms_vec3_scale(random_direction(&random), speed);
        const vec3s way = random_direction(&random);
        const vec3s closing = vec3_along(velocity, way, -bolt_speed);
        const bool inside = trial % 3 != 0;
        const vec3s aside = glms_vec3_normalize(perturb(closing, GLM_PI_2f, GLM_PI_2f, &random));
        const vec3s place = V3(0.0f, 400.0f, 0.0f);
        fly_alone(fixture, vec3_along(place, velocity, -when), velocity);
        const vec3s meeting = vec3_along(place, aside, FIGHTER_RADIUS * (inside ? 0.97f : 1.03f));
        const vec3s from = vec3_along(meeting, way, -bolt_speed * when);
        bolts_fire(&dogfight->amber, from, vec3_along(from, way, 1000.0f), bolt_speed);
        const int kills = dogfight->game.kills;
        scene_fixture_step(fixture);
        assert_int_equal(dogfight->game.kills - kills, inside);
    }
    scene_fixture_destroy(fixture);
}

TEST(the_lead_marker_hits_a_fighter_that_holds_its_course) {
    Random random = random_seeded(9);
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "");
    for (int trial = 0; trial < 60; trial++) {
        const vec3s position =
            random_in_box(&random, V3(-90.0f, 45.0f, -90.0f), V3(90.0f, 70.0f, 90.0f));
        const vec3s velocity =
            random_in_box(&random, V3(-40.0f, -8.0f, -40.0f), V3(40.0f, 8.0f, 40.0f));
        const Fighter *fighter = fly_alone(fixture, position, velocity);
        shoot_at(fixture, "lead-marker");
        for (int i = 0; i < 2 * STEPS_PER_SECOND && fighter->body != 0; i++) {
            scene_fixture_step(fixture);
        }
        assert_int_equal(scene_fixture_result(fixture, "kills"), trial + 1);
        assert_true(scene_fixture_heard(fixture, &dogfight_explosion) && felt(fixture));
    }
    /* The lead is needed: the same shot at the fighter itself goes behind it. */
    fly_alone(fixture, V3(-30.0f, 20.0f, -90.0f), V3(30.0f, 0.0f, 0.0f));
    shoot_at(fixture, "nearest-fighter");
    scene_fixture_run(fixture, 1.5f);
    assert_int_equal(scene_fixture_result(fixture, "kills"), 60);
    scene_fixture_destroy(fixture);
}

TEST(a_fighter_that_evades_is_missed) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "");
    Dogfight *dogfight = fixture->state;
    fly_alone(fixture, V3(-15.0f, 40.0f, -120.0f), V3(30.0f, 0.0f, 0.0f));
    dogfight->squadron.difficulty.evasion = 1.0f;
    shoot_at(fixture, "lead-marker");
    scene_fixture_run(fixture, 1.5f);
    assert_int_equal(scene_fixture_result(fixture, "kills"), 0);
    scene_fixture_destroy(fixture);
}

TEST(the_lead_has_an_answer_for_any_speed) {
    const vec3s ahead = V3(0.0f, 0.0f, -100.0f);
    assert_vec3_near(gunnery_lead(VEC3_ZERO, 50.0f, ahead, V3(30, 0, 0)), V3(75, 0, -100), 1e-3);
    assert_vec3_near(gunnery_lead(VEC3_ZERO, 50.0f, ahead, V3(0, 0, 50)), V3(0, 0, -50), 1e-3);
    assert_vec3_near(gunnery_lead(VEC3_ZERO, 50.0f, ahead, V3(0, 0, -60)), ahead, 0.0);
    assert_vec3_near(gunnery_lead(ahead, 50.0f, ahead, VEC3_ZERO), ahead, 0.0);
}

/* Runs until a fighter fires a true shot, and then until that bolt is by, leaning meanwhile.
 * Returns whether it was heard to come. */
static bool face_a_shot(SceneFixture *fixture, float lean) {
    bool heard = false;
    Dogfight *dogfight = fixture->state;
    dogfight->squadron.difficulty.scatter = dogfight->game.truce = 0.0f;
    for (int i = 0; i < 60 * STEPS_PER_SECOND && dogfight->green.fired == 0; i++) {
        scene_fixture_step(fixture);
    }
    dogfight->squadron.fighters[0].reload = 100.0f;
    for (int i = 0;
         i < 4 * STEPS_PER_SECOND && dogfight->game.hits_taken + dogfight->near_misses == 0; i++) {
        fixture->person.head.position.x =
            lean * glm_smoothstep(0.2f, 0.5f, (float)i * STEP_SECONDS);
        scene_fixture_step(fixture);
        for (int k = 0; k < fixture->cues.sound_count; k++) {
            const SoundCue *cue = &fixture->cues.sounds[k];
            heard |= cue->sound == &dogfight_whizz && cue->position.z < -2 && cue->velocity.z > 40;
        }
    }
    return heard;
}

TEST(moving_the_head_dodges_a_bolt) {
    SceneFixture *still = scene_fixture_create("dogfight", 1, "dogfight.fighters=1");
    face_a_shot(still, 0.0f);
    assert_between(scene_fixture_result(still, "shield"), 1, FULL_SHIELD - 1);
    assert_true(scene_fixture_heard(still, &dogfight_damage) && felt(still));
    scene_fixture_destroy(still);

    SceneFixture *leaning = scene_fixture_create("dogfight", 1, "dogfight.fighters=1");
    assert_true(face_a_shot(leaning, 0.35f));
    assert_int_equal(scene_fixture_result(leaning, "shield"), FULL_SHIELD);
    assert_int_equal(scene_fixture_result(leaning, "near_misses"), 1);
    assert_true(felt(leaning));
    scene_fixture_destroy(leaning);
}

/* Momentum, and angular momentum about `centre`, of all that moves. */
static Load total_momentum(const World *world, vec3s centre) {
    Load total = {0};
    for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
        const vec3s momentum =
            glms_vec3_scale(world_velocity(world, id), world_info(world, id)->mass);
        if (world_info(world, id)->type == BODY_DYNAMIC) {
            const vec3s orbit =
                glms_vec3_cross(glms_vec3_sub(world_position(world, id), centre), momentum);
            total.force = glms_vec3_add(total.force, momentum);
            total.torque = glms_vec3_add(
                total.torque,
                glms_vec3_add(orbit, world_inertia_times(world, id, world_spin(world, id))));
        }
    }
    return total;
}

TEST(wreckage_keeps_the_momentum_and_tumbles_apart) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "");
    Dogfight *dogfight = fixture->state;
    const vec3s place = V3(10.0f, 50.0f, -80.0f);
    Fighter *fighter = fly_alone(fixture, place, V3(21.0f, 4.0f, 17.0f));
    world_set_motion(dogfight->world, fighter->body, fighter->velocity, V3(0.6f, -0.9f, 1.4f));
    const Load before = total_momentum(dogfight->world, place);
    wreckage_add(&dogfight->wreckage, fighter->body, &dogfight->random);
    squadron_remove(&dogfight->squadron, fighter);
    scene_fixture_run(fixture, 2.0f);
    const Load after = total_momentum(dogfight->world, place);
    assert_vec3_near(after.force, before.force, 1e-4 * glms_vec3_norm(before.force));
    assert_vec3_near(after.torque, before.torque, 0.01 * glms_vec3_norm(before.torque));
    const Piece *pieces = dogfight->wreckage.pieces;
    for (int i = 1; i < WRECK_PIECES; i++) {
        assert_string_equal(world_info(dogfight->world, pieces[i].body)->kind, "wing");
        assert_between(glms_vec3_distance(world_position(dogfight->world, pieces[i].body),
                                          world_position(dogfight->world, pieces[0].body)),
                       8.0, 40.0);
        assert_between(glms_vec3_norm(world_spin(dogfight->world, pieces[i].body)), 0.5, 15.0);
    }
    scene_fixture_destroy(fixture);
}

TEST(the_dome_turns_wreckage_away_from_the_player) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "");
    Dogfight *dogfight = fixture->state;
    Fighter *fighter = fly_alone(fixture, V3(0.0f, 4.0f, -16.0f), V3(0.0f, -6.0f, 40.0f));
    wreckage_add(&dogfight->wreckage, fighter->body, &dogfight->random);
    squadron_remove(&dogfight->squadron, fighter);
    bool rang = false;
    for (int i = 0; i < STEPS_PER_SECOND; i++) {
        scene_fixture_step(fixture);
        rang = rang || scene_fixture_heard(fixture, &dogfight_deflect);
        const vec3s hull = world_position(dogfight->world, dogfight->wreckage.pieces[0].body);
        assert_between(glms_vec3_distance(hull, HEAD), HULL_RADIUS + 0.8, 100.0);
    }
    assert_true(rang);
    scene_fixture_destroy(fixture);
}

TEST(losing_the_shield_ends_the_game_and_fire_starts_another) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "dogfight.fighters=12");
    const Dogfight *dogfight = fixture->state;
    shoot_at(fixture, "lead-marker");
    for (int i = 0; i < 300 * STEPS_PER_SECOND && dogfight->game.phase != PHASE_OVER; i++) {
        scene_fixture_step(fixture);
    }
    assert_int_equal(scene_fixture_result(fixture, "shield"), 0);
    assert_true(scene_fixture_heard(fixture, &dogfight_defeat));
    const double shots = scene_fixture_result(fixture, "enemy_shots");
    const double score = scene_fixture_result(fixture, "score");
    assert_between(score, 100, 100);
    const ScoreTable *table = goals_scores(fixture->stage);
    assert_true(table->count == 1 && table->best[0].value == 100 && table->best[0].detail == 1);

    fixture->person.hands[HAND_RIGHT].fire = true; /* still squeezing: the score must stay up */
    scene_fixture_run(fixture, 15.0f);
    assert_int_equal(dogfight->game.phase, PHASE_OVER);
    assert_int_equal(scene_fixture_result(fixture, "enemy_shots"), shots);
    assert_int_equal(scene_fixture_result(fixture, "shots"), 1);

    fixture->person.hands[HAND_RIGHT].fire = false;
    scene_fixture_step(fixture);
    scene_fixture_tap(fixture);
    assert_int_equal(scene_fixture_result(fixture, "games"), 2);
    assert_int_equal(scene_fixture_result(fixture, "shield"), FULL_SHIELD);
    assert_int_equal(scene_fixture_result(fixture, "wave"), 1);
    assert_int_equal(scene_fixture_result(fixture, "fighters"), 12);
    assert_int_equal(scene_fixture_result(fixture, "score"), 0);
    assert_int_equal(scene_fixture_result(fixture, "best_score"), score);
    scene_fixture_destroy(fixture);
}

TEST(a_threat_from_behind_is_seen_heard_and_felt) {
    for (int behind = 0; behind < 2; behind++) {
        SceneFixture *fixture = scene_fixture_create("dogfight", 1, "");
        const vec3s place = V3(-30.0f, 20.0f, behind ? 110.0f : -110.0f);
        Fighter *fighter = fly_alone(fixture, place, glms_vec3_scale(place, -0.2f));
        const int strokes = scene_fixture_draw(fixture, false)->stroke_count;
        fighter->tactic = TACTIC_ATTACK;
        fighter->reload = 1.0f;
        scene_fixture_step(fixture);
        assert_int_equal(scene_fixture_heard(fixture, &dogfight_warning), behind);
        assert_int_equal(fixture->cues.haptics[HAND_LEFT].strength > 0.0f, behind);
        assert_int_equal(scene_fixture_draw(fixture, false)->stroke_count > strokes + 30, behind);
        scene_fixture_destroy(fixture);
    }
}

TEST(either_hand_fires_and_no_hand_is_harmless) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 1, "");
    fly_alone(fixture, V3(0.0f, 30.0f, 120.0f), V3(0.0f, 0.0f, -10.0f));
    fixture->person.hands[HAND_RIGHT] = (Hand){0};
    scene_fixture_run(fixture, 0.2f);
    scene_fixture_draw(fixture, true);
    fixture->person.hands[HAND_LEFT].fire = true;
    for (int i = 0; i < 2 * STEPS_PER_SECOND; i++) {
        scene_fixture_point(fixture, HAND_LEFT, V3(-0.2f, 0.9f, 0.0f),
                            scene_fixture_locate(fixture, "lead-marker"));
        scene_fixture_step(fixture);
    }
    assert_int_equal(scene_fixture_result(fixture, "kills"), 1);
    for (int i = 0; i < 2; i++) {
        scene_fixture_point(fixture, HAND_LEFT, VEC3_UP, V3(0.0f, i == 0 ? 9.0f : -9.0f, 0.0f));
        scene_fixture_run(fixture, 0.5f);
        assert_false(scene_fixture_digest(fixture).not_finite);
    }
    scene_fixture_destroy(fixture);
}

TEST(the_state_depends_on_the_seed_but_not_on_looks) {
    const char *const settings[] = {"", "comfort.flashes=full render.quality=low", ""};
    uint64_t hashes[COUNT(settings)];
    for (int i = 0; i < COUNT(settings); i++) {
        SceneFixture *fixture = scene_fixture_create("dogfight", i < 2 ? 4 : 5, settings[i]);
        for (int shot = 0; shot < 12; shot++) {
            shoot_at(fixture, "lead-marker");
            if (i == 1) {
                scene_fixture_draw(fixture, true);
            }
        }
        assert_null(stage_check(fixture->stage));
        hashes[i] = scene_fixture_digest(fixture).hash;
        scene_fixture_destroy(fixture);
    }
    assert_int_equal(hashes[0], hashes[1]);
    assert_int_not_equal(hashes[0], hashes[2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fighter_fits_its_sphere_and_has_two_wings_of_six_shaded_triangles),
        cmocka_unit_test(the_aim_test_is_a_sphere_about_the_target),
        cmocka_unit_test(a_fighter_fires_only_when_its_aim_test_passes),
        cmocka_unit_test(no_two_fighters_swerve_in_step),
        cmocka_unit_test(the_body_follows_the_swerve_and_banks_into_it),
        cmocka_unit_test(the_first_flight_is_in_view_passes_close_and_comes_round),
        cmocka_unit_test(a_flight_swoops_in_formation),
        cmocka_unit_test(there_can_be_five_hundred),
        cmocka_unit_test(a_bolt_never_passes_through_a_fighter),
        cmocka_unit_test(the_lead_marker_hits_a_fighter_that_holds_its_course),
        cmocka_unit_test(a_fighter_that_evades_is_missed),
        cmocka_unit_test(the_lead_has_an_answer_for_any_speed),
        cmocka_unit_test(moving_the_head_dodges_a_bolt),
        cmocka_unit_test(wreckage_keeps_the_momentum_and_tumbles_apart),
        cmocka_unit_test(the_dome_turns_wreckage_away_from_the_player),
        cmocka_unit_test(losing_the_shield_ends_the_game_and_fire_starts_another),
        cmocka_unit_test(a_threat_from_behind_is_seen_heard_and_felt),
        cmocka_unit_test(either_hand_fires_and_no_hand_is_harmless),
        cmocka_unit_test(the_state_depends_on_the_seed_but_not_on_looks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The dogfight, played by simulated people: its difficulty, and what holds for an hour of it. */
#include <stdio.h>

#include "math/noise.h"
#include "scenes/dogfight/dogfight.h"
#include "support/check.h"
#include "support/scene_fixture.h"

enum { GAMES = 2 }; /* for each kind of player */

/* A model of a gunner; the figures are guesses, not measurements of anyone. */
typedef struct Skill {
    const char *name;
    float reaction; /* s before moving to a new target, or turning to a warning */
    float settling; /* the time constant of that move, s */
    float tremor;   /* rad */
    float lead;     /* 0 aims at the fighter and 1 at its marker */
    float dodging;  /* the odds of stepping aside from a shot */
    float turning;  /* rad/s: dragging a mouse is slower than turning a head */
    float catching; /* the odds of catching a pod */
    bool shield;    /* holds it up in the left hand */
} Skill;

static const Skill newcomer = {"newcomer", 0.7f, 0.35f, 0.07f, 0.3f, 0.0f, 1.0f, 0.3f, false};
static const Skill mouse = {"mouse", 0.4f, 0.18f, 0.025f, 0.8f, 0.1f, 1.5f, 0.6f, false};
static const Skill controller = {"controller", 0.4f, 0.2f, 0.04f, 0.8f, 0.4f, 3.0f, 0.6f, false};
static const Skill shielded = {"shielded", 0.4f, 0.2f, 0.04f, 0.8f, 0.1f, 3.0f, 0.0f, true};
static const Skill expert = {"expert", 0.22f, 0.1f, 0.015f, 1.0f, 0.7f, 5.0f, 0.9f, false};

typedef struct Gunner {
    SceneFixture *fixture;
    const Dogfight *dogfight;
    const Skill *skill;
    Random random;
    float time, yaw;
    int target; /* a bogey */
    BodyId pod; /* the last that was noticed */
    float since_target, since_alarm;
    vec3s aim, error; /* unit, and how far that is from where it should be */
    int shots_seen;
    float lean, lean_goal, since_dodge;
} Gunner;

static Gunner gunner_create(const Skill *skill, uint64_t seed, const char *settings) {
    SceneFixture *fixture = scene_fixture_create("dogfight", seed, settings);
    return (Gunner){
        fixture, fixture->state, skill, random_seeded(seed), .target = NO_BOGEY, .aim = VEC3_AHEAD};
}

/* Within a flat view, 60 degrees high and 16:9. */
static bool in_view(const Gunner *gunner, vec3s point) {
    const vec3s local = pose_local_point(gunner->fixture->person.head, point);
    return fabsf(local.x) < -1.026f * local.z && fabsf(local.y) < -0.577f * local.z;
}

static vec3s wanted_aim(const Gunner *gunner, const Bogey *fighter) {
    const vec3s marker =
        cannon_lead(&gunner->dogfight->cannon, fighter->position, fighter->velocity);
    const vec3s point = glms_vec3_lerp(fighter->position, marker, gunner->skill->lead);
    return glms_vec3_normalize(glms_vec3_sub(point, gunner->fixture->person.head.position));
}

/* Keeps to one bogey while it is in view and has a marker; then takes the nearest that has. */
static const Bogey *choose_target(Gunner *gunner) {
    const Bogeys *bogeys = &gunner->dogfight->bogeys;
    const Bogey *choice = NULL;
    float least = MARKER_RANGE;
    for (const Bogey *bogey = bogeys->items; bogey < bogeys->items + bogeys->count; bogey++) {
        const float distance = glms_vec3_norm(bogey->position);
        const float cost = bogey->id == gunner->target ? 0.6f * distance : distance;
        if (!bogey->guarded && cost < least && in_view(gunner, bogey->position)) {
            choice = bogey;
            least = cost;
        }
    }
    if (choice != NULL && choice->id != gunner->target) {
        gunner->target = choice->id;
        gunner->since_target = 0.0f;
        gunner->error = glms_vec3_sub(gunner->aim, wanted_aim(gunner, choice));
    }
    return choice;
}

/* It takes the shield and keeps it a little left of the line of sight; or darts out for a pod. */
static void move_left_hand(Gunner *gunner) {
    SceneFixture *fixture = gunner->fixture;
    Hand *hand = &fixture->person.hands[HAND_LEFT];
    const Pose head = fixture->person.head;
    hand->present = false;
    if (gunner->skill->shield) {
        const vec3s place = gunner->time < 0.5f ? scene_fixture_locate(fixture, "shield")
                                                : pose_point(head, V3(-0.25f, -0.15f, -0.45f));
        scene_fixture_point(fixture, HAND_LEFT, place, glms_vec3_add(place, pose_ahead(head)));
        hand->grip = gunner->time > 0.2f;
        return;
    }
    for (int i = 0; i < MAX_PODS; i++) {
        const Pod *pod = &gunner->dogfight->salvage.pods[i];
        if (pod->body == 0 || pod->body == gunner->pod) {
            continue;
        }
        const vec3s place = world_position(gunner->dogfight->world, pod->body);
        if (pod->drifting && fabsf(place.z + 0.4f) < 0.003f) {
            gunner->pod = pod->body;
            scene_fixture_point(fixture, HAND_LEFT, place, VEC3_ZERO);
            hand->present = random_unit(&gunner->random) < gunner->skill->catching;
        }
    }
}

static void move_head(Gunner *gunner, bool busy) {
    const Dogfight *dogfight = gunner->dogfight;
    const Skill *skill = gunner->skill;
    gunner->since_alarm = dogfight->alarm > 0.0f ? gunner->since_alarm + STEP_SECONDS : 0.0f;
    const bool warned = gunner->since_alarm > (busy ? 3.0f : 1.0f) * skill->reaction;
    if (warned || !busy) {
        const Fighter *nearest = squadron_nearest(&dogfight->squadron, VEC3_ZERO);
        const bool follows = nearest != NULL && nearest->tactic == TACTIC_ATTACK;
        const float goal = warned    ? dogfight->alarm_bearing
                           : follows ? vec3_yaw(nearest->position)
                                     : 0.0f;
        const float turn = skill->turning * STEP_SECONDS;
        gunner->yaw += glm_clamp(remainderf(goal - gunner->yaw, TAU), -turn, turn);
    }
    gunner->since_dodge += STEP_SECONDS;
    if (dogfight->green.fired > gunner->shots_seen && gunner->since_dodge > 1.0f &&
        random_unit(&gunner->random) < skill->dodging) {
        gunner->lean_goal = gunner->lean > 0.0f ? -0.25f : 0.25f;
        gunner->since_dodge = 0.0f;
    }
    gunner->shots_seen = dogfight->green.fired;
    if (gunner->since_dodge > skill->reaction) {
        gunner->lean = approach(gunner->lean, gunner->lean_goal, 0.2f, STEP_SECONDS);
    }
    gunner->fixture->person.head =
        (Pose){V3(gunner->lean, EYE_HEIGHT, 0.0f), quat_yaw_pitch(gunner->yaw, 0.05f)};
}

static void gunner_step(Gunner *gunner) {
    const Skill *skill = gunner->skill;
    const Bogey *target = choose_target(gunner);
    move_head(gunner, target != NULL);
    move_left_hand(gunner);
    gunner->time += STEP_SECONDS;
    gunner->since_target += STEP_SECONDS;
    const bool tracking = target != NULL && gunner->since_target > skill->reaction;
    if (tracking) {
        gunner->error = glms_vec3_scale(gunner->error, 1.0f - STEP_SECONDS / skill->settling);
        gunner->aim = glms_vec3_normalize(glms_vec3_add(wanted_aim(gunner, target), gunner->error));
    }
    const vec3s tremor = V3(noise1(1, 2.0f * gunner->time), noise1(2, 2.0f * gunner->time), 0.0f);
    const Pose head = gunner->fixture->person.head;
    const vec3s aim =
        vec3_along(gunner->aim, glms_quat_rotatev(head.orientation, tremor), skill->tremor);
    scene_fixture_point(gunner->fixture, HAND_RIGHT, head.position,
                        glms_vec3_add(head.position, aim));
    gunner->fixture->person.hands[HAND_RIGHT].fire =
        tracking && !game_can_restart(&gunner->dogfight->game);
    scene_fixture_step(gunner->fixture);
}

typedef struct Outcome {
    float seconds, wave;
    float first_kill;    /* the latest of any game, s */
    float early, late;   /* enemy shots a second, in waves 1 and 2, and from wave 5 */
    float longest_quiet; /* with no fighter in view, s */
} Outcome;

/* The mean of some games, each played until the shield is lost. */
static Outcome play(const Skill *skill, int games) {
    Outcome mean = {0};
    float seconds[2] = {0};
    int shots[2] = {0};
    for (int seed = 1; seed <= games; seed++) {
        Gunner gunner = gunner_create(skill, (uint64_t)seed, "");
        const Game *game = &gunner.dogfight->game;
        float quiet = 0.0f;
        while (game->phase != PHASE_OVER && gunner.time < 900.0f) {
            const int fired = gunner.dogfight->green.fired;
            gunner_step(&gunner);
            if (game->wave <= 2 || game->wave >= 5) {
                seconds[game->wave >= 5] += STEP_SECONDS;
                shots[game->wave >= 5] += gunner.dogfight->green.fired - fired;
            }
            quiet = in_view(&gunner, scene_fixture_locate(gunner.fixture, "lead-marker"))
                        ? 0.0f
                        : quiet + STEP_SECONDS;
            mean.longest_quiet = fmaxf(mean.longest_quiet, quiet);
            mean.first_kill =
                game->kills == 0 ? fmaxf(mean.first_kill, gunner.time) : mean.first_kill;
        }
        mean.seconds += gunner.time / (float)games;
        mean.wave += (float)game->wave / (float)games;
        scene_fixture_destroy(gunner.fixture);
    }
    mean.early = (float)shots[0] / seconds[0];
    mean.late = (float)shots[1] / fmaxf(seconds[1], 1.0f);
    printf("%-10s lasts %3.0f s to wave %4.1f; first kill by %4.1f s; under fire %.2f/s, then "
           "%.2f/s; sky empty for %.1f s at most\n",
           skill->name, mean.seconds, mean.wave, mean.first_kill, mean.early, mean.late,
           mean.longest_quiet);
    return mean;
}

TEST(skill_pays_and_later_waves_press_harder) {
    const Outcome first_time = play(&newcomer, GAMES);
    const Outcome at_a_desk = play(&mouse, GAMES);
    const Outcome in_a_headset = play(&controller, GAMES);
    const Outcome behind_a_shield = play(&shielded, 1);
    const Outcome practised = play(&expert, 1);
    /* Games are chaotic, and these are few: the bounds are wide. */
    assert_between(first_time.first_kill, 0.0, 12.0);
    assert_between(first_time.seconds, 80.0, 300.0);
    assert_between(at_a_desk.seconds, 160.0, 600.0);
    assert_between(in_a_headset.seconds, 160.0, 600.0);
    assert_between(behind_a_shield.seconds, 160.0, 800.0); /* it makes nobody immortal */
    assert_between(first_time.wave, 3.0, fminf(at_a_desk.wave, in_a_headset.wave));
    assert_between(practised.wave, fmaxf(at_a_desk.wave, in_a_headset.wave), 30.0);
    assert_between(practised.late, 1.5 * practised.early, 20.0);
    assert_between(at_a_desk.longest_quiet, 0.0, 10.0);
}

/* The least room that there has been, between the spheres that hold whole fighters. */
typedef struct Gaps {
    float between, dome, ship;
} Gaps;

static void measure_gaps(const Squadron *squadron, Gaps *gaps) {
    for (int i = 0; i < squadron->count; i++) {
        const Fighter *fighter = &squadron->fighters[i];
        if (fighter->body == 0) {
            continue;
        }
        const vec3s place = fighter->position;
        gaps->dome = fminf(gaps->dome,
                           glms_vec3_distance(place, DOME_CENTRE) - DOME_RADIUS - FIGHTER_RADIUS);
        if (glms_vec3_norm(place) < 70.0f) {
            gaps->ship = fminf(gaps->ship, place.y - SHIP_TOP - FIGHTER_RADIUS);
        }
        float least = INFINITY;
        for (int j = 0; j < i; j++) {
            const float distance = glms_vec3_distance2(place, squadron->fighters[j].position);
            least = squadron->fighters[j].body != 0 && distance < least ? distance : least;
        }
        gaps->between = fminf(gaps->between, sqrtf(least) - 2.0f * FIGHTER_RADIUS);
    }
}

/* Where steering fails, the spheres meet as bodies. Such a contact may give by a few centimetres,
 * and they have that much to spare. */
static void assert_nothing_overlapped(const Gaps *gaps) {
    printf("least gaps: %.2f m between fighters, %.2f m to the dome, %.2f m to the ship\n",
           gaps->between, gaps->dome, gaps->ship);
    assert_between(gaps->between, -0.05, 10.0);
    assert_between(gaps->dome, -0.05, 2.0); /* and some came close enough to duck */
    assert_between(gaps->ship, 0.0, 10.0);
}

TEST(an_hour_of_play_stays_sound) {
    Gunner gunner = gunner_create(&controller, 11, "");
    const Dogfight *dogfight = gunner.dogfight;
    const size_t memory = gunner.fixture->arena.used;
    const int furniture = world_stats(dogfight->world).bodies - dogfight->squadron.alive;
    Gaps gaps = {INFINITY, INFINITY, INFINITY};
    for (int step = 1; step <= 3600 * STEPS_PER_SECOND; step++) {
        gunner_step(&gunner);
        if (game_can_restart(&dogfight->game) &&
            !gunner.fixture->stage->input.hands[HAND_RIGHT].fire) {
            scene_fixture_tap(gunner.fixture);
        }
        if (step % 3 == 0) {
            measure_gaps(&dogfight->squadron, &gaps);
        }
        if (step % STEPS_PER_SECOND != 0) {
            continue;
        }
        int bodies = 0;
        for (BodyId id = 0; (id = world_next(dogfight->world, id)) != 0; bodies++) {
            assert_near(glms_quat_norm(world_pose(dogfight->world, id).orientation), 1.0, 1e-5);
            assert_between(glms_vec3_norm(world_position(dogfight->world, id)), 0.0, 1000.0);
        }
        assert_in_range(bodies - furniture - dogfight->squadron.alive, 0,
                        MAX_PIECES + CRUISER_PARTS + MAX_SCRAP + MAX_PODS);
    }
    assert_nothing_overlapped(&gaps);
    assert_int_equal(gunner.fixture->arena.used, memory);
    assert_false(scene_fixture_digest(gunner.fixture).not_finite);
    assert_between(dogfight->game.games, 5, 30);
    assert_between(dogfight->game.kills, 1000, 10000);
    scene_fixture_destroy(gunner.fixture);
}

TEST(five_hundred_fighters_keep_apart) {
    SceneFixture *fixture = scene_fixture_create("dogfight", 2, "dogfight.fighters=500");
    Dogfight *dogfight = fixture->state;
    assert_int_equal(scene_fixture_result(fixture, "fighters"), 500);
    Gaps gaps = {INFINITY, INFINITY, INFINITY};
    for (int i = 0; i < 20 * STEPS_PER_SECOND / 6; i++) {
        dogfight->game.shield = FULL_SHIELD;
        scene_fixture_run(fixture, 6 * STEP_SECONDS);
        measure_gaps(&dogfight->squadron, &gaps);
    }
    assert_nothing_overlapped(&gaps);
    assert_false(scene_fixture_digest(fixture).not_finite);

    scene_fixture_destroy(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skill_pays_and_later_waves_press_harder),
        cmocka_unit_test(an_hour_of_play_stays_sound),
        cmocka_unit_test(five_hundred_fighters_keep_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

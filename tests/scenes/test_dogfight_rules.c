/* The dogfight's score, shield and waves, with no fighters. */
#include "frame/input.h"
#include "scenes/dogfight/game.h"
#include "support/check.h"

/* Returns how many waves began. */
static int pass_time(Game *game, float seconds, int fighters_left) {
    int waves = 0;
    for (long i = lroundf(seconds * STEPS_PER_SECOND); i > 0; i--) {
        waves += game_step(game, fighters_left);
    }
    return waves;
}

TEST(a_hail_of_bolts_does_damage_twice_a_second_at_most) {
    Game game = {0};
    game_start(&game);
    for (int i = 0; i < 3 * STEPS_PER_SECOND; i++) {
        game_damage(&game, BOLT_DAMAGE);
        game_step(&game, 1);
    }
    assert_int_equal(game.hits_taken, 6);
    assert_int_equal(game.shield, 100 - 6 * 7);
}

TEST(quick_kills_chain_and_mend_the_shield) {
    Game game = {0};
    game_start(&game);
    game_damage(&game, BOLT_DAMAGE);
    const int points[] = {100, 200, 300, 400, 500, 500};
    for (int i = 0; i < COUNT(points); i++) {
        assert_int_equal(game_score(&game, 100), points[i]);
        pass_time(&game, 1.9f, 1);
    }
    assert_int_equal(game.shield, 100 - 7 + 2);
    pass_time(&game, 0.2f, 1);
    assert_int_equal(game_score(&game, 300), 300);
    assert_int_equal(game.score, 2300);
}

TEST(an_empty_sky_pays_once_and_brings_the_next_wave) {
    Game game = {0};
    game_start(&game);
    game.shield = 50;
    assert_int_equal(pass_time(&game, 2.0f, 0), 0);
    assert_int_equal(game.score, 500);
    assert_int_equal(game.shield, 75);
    assert_int_equal(pass_time(&game, 2.0f, 9), 1);
    assert_int_equal(game.wave, 2);
}

TEST(a_lost_game_stays_lost_though_a_last_bolt_clears_the_sky) {
    Game game = {0};
    game_start(&game);
    game.shield = 1;
    assert_true(game_damage(&game, BOLT_DAMAGE));
    assert_false(game_can_restart(&game));
    assert_int_equal(game_score(&game, 100), 0);
    assert_int_equal(pass_time(&game, 10.0f, 0), 0);
    assert_int_equal(game.shield, 0);
    assert_true(game_can_restart(&game));
}

TEST(each_wave_is_harder_than_the_last) {
    for (int wave = 2; wave <= 100; wave++) {
        const Difficulty last = game_difficulty(wave - 1, 6);
        const Difficulty next = game_difficulty(wave, 6);
        assert_int_equal(next.fighters, last.fighters + 3);
        assert_true(next.speed > last.speed && next.bolt_speed > last.bolt_speed);
        assert_true(next.scatter < last.scatter && next.interval < last.interval);
        assert_true(next.attackers >= last.attackers && next.evasion > last.evasion);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hail_of_bolts_does_damage_twice_a_second_at_most),
        cmocka_unit_test(quick_kills_chain_and_mend_the_shield),
        cmocka_unit_test(an_empty_sky_pays_once_and_brings_the_next_wave),
        cmocka_unit_test(a_lost_game_stays_lost_though_a_last_bolt_clears_the_sky),
        cmocka_unit_test(each_wave_is_harder_than_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

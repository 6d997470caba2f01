/* The goals of each sport, which are in the goals.c of its folder. A shot of your own is one that
 * is struck, swept or thrown, and not fired from the settings. */
#pragma once

#include "scenes/spin/pit/pit_world.h"
#include "scenes/spin/spin.h"
#include "stage/goals.h"

struct Golf;
struct Pool;
struct Bowling;

extern const GoalSet soccer_goals, golf_goals, pool_goals, bowling_goals, pit_goals;

/* As a ball goes in. */
void soccer_goals_judge(const Spin *spin, BodyId ball);
void pool_goals_potted(const struct Pool *pool, vec3s pocket);
/* As a ball's pins are counted, with its mark on the card. */
void bowling_goals_judge(const struct Bowling *bowling, char mark);

/* In `create`, after the sport's own hooks. They watch each step. */
void golf_goals_attach(const struct Golf *golf);
void pool_goals_attach(const struct Pool *pool);
void pit_goals_attach(const Spin *spin, const Pit *pit, const BodyId *balls);

/* The state of the bowling station: bowling.c plays it, and draw.c shows it. */
#pragma once

#include "scenes/spin/bowling/lane.h"

enum { MOST_BOWLERS = 2 };

/* A ball on its way to the pins, or among them. */
typedef struct Delivery {
    BodyId ball;
    int shot; /* its place in Spin.shots */
    int steps;
    bool scored;  /* or else it is practice, and leaves the game as it was */
    bool by_hand; /* so it comes back to the stand */
    bool on_lane; /* it has crossed the foul line */
    bool foul;    /* and so had the bowler */
} Delivery;

typedef struct Bowling {
    Spin *spin;
    Prop *pin;
    BodyId pins[PIN_COUNT]; /* zero once swept away */
    bool kept[PIN_COUNT];   /* the game's next ball finds it standing, at its spot */
    vec3s spots[PIN_COUNT];

    Delivery rolling[MAX_BALLS];
    Delivery arrived; /* whose pins are being counted, if `counting` */
    bool counting;
    int stood; /* as it arrived */
    int down;  /* by the latest ball */
    int strikes, spares;
    BodyId returning;

    ScoreCard cards[MOST_BOWLERS];
    int players;
    const char *call; /* of the latest ball, or NULL */
} Bowling;

bool bowling_pin_stands(const Bowling *bowling, int index);
/* Whether all have bowled their ten frames. */
bool bowling_is_over(const Bowling *bowling);

/* draw.c */
void bowling_model_build(Stage *stage);
void bowling_draw(const void *state, const Moment *moment, DrawList *list);

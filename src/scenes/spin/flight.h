/* Follows one body from its launch: keeps its trail, and takes its measure where it lands. */
#pragma once

#include "physics/rigid/world.h"

enum { TRAIL_POINTS = 160 };

/* What ends the part of a shot that is measured. */
typedef enum CourseKind {
    COURSE_AIR,   /* the first thing that it strikes, the ground included */
    COURSE_LANE,  /* the first thing that it strikes, but for the floor; or coming to rest */
    COURSE_TABLE, /* the same, and its trail goes on until it rests */
} CourseKind;

/* Metres from the start, and radians. All are NAN until the flight lands. */
typedef struct Measure {
    float carry;   /* over the ground, in a straight line */
    float apex;    /* the greatest height */
    float side;    /* to the right of the line that it set off on */
    float landing; /* its angle of descent */
    float turn;    /* how far its heading has swung to the right */
    float seconds;
} Measure;

#define UNMEASURED ((Measure){NAN, NAN, NAN, NAN, NAN, NAN})

typedef struct BallFlight {
    BodyId body; /* zero once its trail is complete */
    CourseKind course;
    vec3s start, heading;     /* `heading` is level, and of unit length */
    vec3s position, velocity; /* after the last step */
    float highest;
    int steps;

    bool landed;
    vec3s landing;
    Measure measure;

    vec3s trail[TRAIL_POINTS]; /* up to, and without, `position` */
    vec3s trail_heading;       /* the velocity at its last point */
    int trail_count;
} BallFlight;

/* Starts from the body's present place and velocity. */
void flight_begin(BallFlight *flight, const World *world, BodyId body, CourseKind course);
/* Call after each step of the world. A body that is picked up ends the flight; one that is removed,
 * as by a pocket, is measured where it last was. */
void flight_step(BallFlight *flight, const World *world, float seconds);
/* Ends it where it is, as if it had struck something. */
void flight_stop(BallFlight *flight, float seconds);
/* The angle of a velocity above the level. */
float flight_elevation(vec3s velocity);
void flight_digest(const BallFlight *flight, Digest *digest);

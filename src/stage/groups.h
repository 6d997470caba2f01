/* Collision groups that the stage uses; a scene's own are the bits below these. */
#pragma once

enum {
    GROUP_FENCE = 1 << 16, /* an unseen wall that keeps things in, and stops no hand or ray */
    GROUP_TRIM = 1 << 17,  /* a prop with nothing solid */
    GROUP_HANDS = 1 << 18,
    /* Something that players aim at, such as a pin: a ray takes it only by a hit, and from near. */
    GROUP_AIMED_AT = 1 << 22,
    /* Only a hand's grip finds it. It is never thrown, and held on a ray it rides over whatever
     * that points at, with its origin on the surface. */
    GROUP_INSTRUMENT = 1 << 23,
    /* For a cast to ignore. */
    GROUPS_UNSEEN = GROUP_FENCE | GROUP_TRIM | GROUP_HANDS | GROUP_INSTRUMENT,
};

#include "stage/wield.h"

#define LEAST_PULL 0.2f /* s */

void stage_wield(Stage *stage, int side, Pose seat) {
    const Hand *hand = &stage->input.hands[side];
    Grab *grab = &stage->input.grabs[side];
    Grabber *grabber = &stage->grabbers[side];
    grabber->seat = pose_compose(pose_inverse(hand->aim), pose_compose(hand->pose, seat));
    if (grab->began) {
        grabber->pull = fmaxf(grabber->pull, LEAST_PULL);
    }
    if (grabber->pulled >= grabber->pull) {
        grab->offset = grabber->seat;
    }
    grab->afar = false;
    grab->anchor = pose_inverse(seat).position;
    grab->goal = pose_compose(hand->aim, grab->offset);
}

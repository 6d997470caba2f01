#include "openxr_beat.h"

static XrTime told, real;

XrTime beat_told_time(XrTime predicted) {
    real = predicted;
    told = fault("beat") && told != 0 ? told + 1000000 * (XrDuration)fault_number("beat") : real;
    return told;
}

XrTime beat_real_time(XrTime time) {
    return time == told ? real : time;
}

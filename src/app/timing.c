#include "app/timing.h"

#include <math.h>

#define LEAST_MS 1e-4
#define BIN_RATIO 1.01

void timing_add(Timing *timing, double ms) {
    if (isfinite(ms)) {
        const double bin = log(fmax(ms / LEAST_MS, 1.0)) / log(BIN_RATIO);
        timing->bins[(int)fmin(bin, TIMING_BINS - 1)]++;
        timing->count++;
        timing->max = fmax(timing->max, ms);
    }
}

double timing_percentile(const Timing *timing, double share) {
    if (timing->count == 0) {
        return (double)NAN;
    }
    const int64_t rank = (int64_t)fmax(ceil(share * (double)timing->count), 1.0);
    if (rank >= timing->count) {
        return timing->max;
    }
    int bin = 0;
    for (int64_t seen = timing->bins[0]; seen < rank; seen += timing->bins[bin]) {
        bin++;
    }
    return fmin(LEAST_MS * pow(BIN_RATIO, bin + 0.5), timing->max);
}

/* A running hash of simulation state, which also notices NaN and infinity. Start from zero. */
#pragma once

#include "core/base.h"

typedef struct Digest {
    uint64_t hash;
    bool not_finite;
} Digest;

void digest_int(Digest *digest, int64_t value);
void digest_float(Digest *digest, float value);
void digest_floats(Digest *digest, const float *values, int count);

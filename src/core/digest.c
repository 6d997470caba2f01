#include "core/digest.h"

#include <math.h>
#include <string.h>

void digest_int(Digest *digest, int64_t value) {
    /* The SplitMix64 finaliser (Steele, Lea and Flood): every input bit reaches every output bit.
     */
    uint64_t mixed = (digest->hash ^ (uint64_t)value) + 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
    digest->hash = mixed ^ (mixed >> 31);
}

void digest_float(Digest *digest, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    digest_int(digest, bits);
    digest->not_finite |= !isfinite(value);
}

void digest_floats(Digest *digest, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        digest_float(digest, values[i]);
    }
}

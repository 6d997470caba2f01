/* Between records of four floats, as bodies and pairs are stored, and the kernels' lanes. */
#pragma once

#include "physics/wide.h"

typedef struct Wide4 {
    Wide3 xyz;
    Wide w;
} Wide4;

#if defined(__AVX2__)

/* Transposes each half as a 4 by 4 matrix. */
WIDE_INLINE Wide4 wide4_transpose(Wide a, Wide b, Wide c, Wide d) {
    const Wide ab_low = _mm256_unpacklo_ps(a, b), ab_high = _mm256_unpackhi_ps(a, b);
    const Wide cd_low = _mm256_unpacklo_ps(c, d), cd_high = _mm256_unpackhi_ps(c, d);
    return (Wide4){{_mm256_shuffle_ps(ab_low, cd_low, 0x44),
                    _mm256_shuffle_ps(ab_low, cd_low, 0xee),
                    _mm256_shuffle_ps(ab_high, cd_high, 0x44)},
                   _mm256_shuffle_ps(ab_high, cd_high, 0xee)};
}

WIDE_INLINE Wide wide_load_halves(const void *low, const void *high) {
    return _mm256_loadu2_m128(high, low);
}

WIDE_INLINE void wide_store_halves(void *low, void *high, Wide value) {
    _mm256_storeu2_m128(high, low, value);
}

#else

WIDE_INLINE Wide4 wide4_transpose(Wide a, Wide b, Wide c, Wide d) {
    WideHalves r[4] = {{a}, {b}, {c}, {d}};
#if defined(__SSE2__)
    _MM_TRANSPOSE4_PS(r[0].half[0], r[1].half[0], r[2].half[0], r[3].half[0]);
    _MM_TRANSPOSE4_PS(r[0].half[1], r[1].half[1], r[2].half[1], r[3].half[1]);
#elif defined(__aarch64__)
    for (int h = 0; h < 2; h++) {
        const float32x4x2_t ac = vzipq_f32(r[0].half[h], r[2].half[h]);
        const float32x4x2_t bd = vzipq_f32(r[1].half[h], r[3].half[h]);
        for (int i = 0; i < 4; i++) {
            r[i].half[h] = vzipq_f32(ac.val[i / 2], bd.val[i / 2]).val[i % 2];
        }
    }
#else
    for (int i = 0; i < 4; i++) {
        r[i].all = (Wide){a[i], b[i], c[i], d[i], a[i + 4], b[i + 4], c[i + 4], d[i + 4]};
    }
#endif
    return (Wide4){{r[0].all, r[1].all, r[2].all}, r[3].all};
}

WIDE_INLINE Wide wide_load_halves(const void *low, const void *high) {
    return (WideHalves){.half = {*(const WideHalf *)low, *(const WideHalf *)high}}.all;
}

WIDE_INLINE void wide_store_halves(void *low, void *high, Wide value) {
    const WideHalves halves = {value};
    *(WideHalf *)low = halves.half[0];
    *(WideHalf *)high = halves.half[1];
}

#endif

/* Eight addresses, each of four floats aligned to 16 bytes. */
typedef struct Records {
    void *at[LANES];
} Records;

WIDE_INLINE Wide4 wide_gather(Records from) {
    return wide4_transpose(
        wide_load_halves(from.at[0], from.at[4]), wide_load_halves(from.at[1], from.at[5]),
        wide_load_halves(from.at[2], from.at[6]), wide_load_halves(from.at[3], from.at[7]));
}

WIDE_INLINE void wide_scatter(Records to, Wide4 value) {
    const Wide4 rows = wide4_transpose(value.xyz.x, value.xyz.y, value.xyz.z, value.w);
    wide_store_halves(to.at[0], to.at[4], rows.xyz.x);
    wide_store_halves(to.at[1], to.at[5], rows.xyz.y);
    wide_store_halves(to.at[2], to.at[6], rows.xyz.z);
    wide_store_halves(to.at[3], to.at[7], rows.w);
}

/* The four floats from `member` on, of the eight elements of `array` that `index` lists. */
#define RECORDS(array, member, index)                                                              \
    ((Records){{&(array)[(index)[0]].member, &(array)[(index)[1]].member,                          \
                &(array)[(index)[2]].member, &(array)[(index)[3]].member,                          \
                &(array)[(index)[4]].member, &(array)[(index)[5]].member,                          \
                &(array)[(index)[6]].member, &(array)[(index)[7]].member}})
#define GATHER(array, member, index) wide_gather(RECORDS(array, member, index))
#define SCATTER(array, member, index, value) wide_scatter(RECORDS(array, member, index), value)

/* Takes the lowest lane out of a set of wide_bits, which must not be empty. */
WIDE_INLINE int wide_next_lane(unsigned *bits) {
    const int lane = __builtin_ctz(*bits);
    *bits &= *bits - 1;
    return lane;
}

/* Eight floats at a time, for files named *_wide.c, which the build compiles twice: once for any
 * processor (SSE2 or NEON) and once for AVX2. Both copies have eight lanes and use only operations
 * that IEEE 754 defines exactly, so they give the same bits and a recording replays on either.
 *
 * Name each function that such a file exports WIDE_NAME(f), declare both f_portable and f_avx2,
 * and choose with cpu_has_avx2(). Pass no Wide by value out of the file.
 * Use + - * / directly, with another Wide or with a float. */
#pragma once

#include <math.h>
#include <string.h>

#include "core/base.h"

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#if defined(WIDE_SECOND_COPY)
#define WIDE_NAME(name) name##_avx2
#else
#define WIDE_NAME(name) name##_portable
#endif

#define WIDE_INLINE static inline __attribute__((always_inline))

static inline bool cpu_has_avx2(void) {
#if defined(__x86_64__)
    return __builtin_cpu_supports("avx2") != 0;
#else
    return false;
#endif
}

enum { LANES = 8 };

typedef float Wide __attribute__((vector_size(32), aligned(16), may_alias));
typedef float WideUnaligned __attribute__((vector_size(32), aligned(4), may_alias));
/* All ones in the lanes where something is true. Combine with & | ~. */
typedef int32_t WideMask __attribute__((vector_size(32), aligned(16), may_alias));

typedef struct Wide3 {
    Wide x, y, z;
} Wide3;

#if !defined(__AVX2__)
/* Compilers split arithmetic into halves by themselves, but take the rest a lane at a time. */
typedef float WideHalf __attribute__((vector_size(16), may_alias));
typedef int32_t WideHalfMask __attribute__((vector_size(16), may_alias));
typedef union WideHalves {
    Wide all;
    WideMask mask;
    WideHalf half[2];
    WideHalfMask half_mask[2];
} WideHalves;
#endif

WIDE_INLINE Wide wide_all(float value) {
    return (Wide){value, value, value, value, value, value, value, value};
}

/* Eight floats in a row, at any alignment. */
WIDE_INLINE Wide wide_load(const float *from) {
    return *(const WideUnaligned *)from;
}

WIDE_INLINE WideMask wide_less(Wide a, Wide b) {
#if defined(__AVX2__)
    return a < b;
#else
    const WideHalves x = {a}, y = {b};
    return (WideHalves){.half_mask = {x.half[0] < y.half[0], x.half[1] < y.half[1]}}.mask;
#endif
}

WIDE_INLINE Wide wide_select(WideMask mask, Wide yes, Wide no) {
    return (Wide)((mask & (WideMask)yes) | (~mask & (WideMask)no));
}

/* `value` where the mask is set, and zero elsewhere. */
WIDE_INLINE Wide wide_keep(WideMask mask, Wide value) {
    return (Wide)(mask & (WideMask)value);
}

/* Bit i is the sign of lane i, which need not be all ones. */
WIDE_INLINE unsigned wide_bits(WideMask mask) {
#if defined(__AVX2__)
    return (unsigned)_mm256_movemask_ps((Wide)mask);
#elif defined(__SSE2__)
    const WideHalves m = {.mask = mask};
    return (unsigned)(_mm_movemask_ps(m.half[0]) | _mm_movemask_ps(m.half[1]) << 4);
#elif defined(__aarch64__)
    const WideHalves m = {.mask = (mask >> 31) & (WideMask){1, 2, 4, 8, 16, 32, 64, 128}};
    return (unsigned)vaddvq_s32(m.half_mask[0] | m.half_mask[1]);
#else
    unsigned bits = 0;
    for (int i = 0; i < LANES; i++) {
        bits |= (mask[i] < 0 ? 1U : 0U) << i;
    }
    return bits;
#endif
}

/* Both give `b` where either is NaN. */
WIDE_INLINE Wide wide_min(Wide a, Wide b) {
#if defined(__AVX2__)
    return _mm256_min_ps(a, b);
#else
    return wide_select(wide_less(a, b), a, b);
#endif
}

WIDE_INLINE Wide wide_max(Wide a, Wide b) {
#if defined(__AVX2__)
    return _mm256_max_ps(a, b);
#else
    return wide_select(wide_less(b, a), a, b);
#endif
}

WIDE_INLINE Wide wide_sqrt(Wide a) {
#if defined(__AVX2__)
    return _mm256_sqrt_ps(a);
#elif defined(__SSE2__)
    const WideHalves x = {a};
    return (WideHalves){.half = {_mm_sqrt_ps(x.half[0]), _mm_sqrt_ps(x.half[1])}}.all;
#elif defined(__aarch64__)
    const WideHalves x = {a};
    return (WideHalves){.half = {vsqrtq_f32(x.half[0]), vsqrtq_f32(x.half[1])}}.all;
#else
    for (int i = 0; i < LANES; i++) {
        a[i] = sqrtf(a[i]);
    }
    return a;
#endif
}

/* The sum of the lanes, always in this order. */
WIDE_INLINE float wide_sum(Wide a) {
    return ((a[0] + a[4]) + (a[2] + a[6])) + ((a[1] + a[5]) + (a[3] + a[7]));
}

WIDE_INLINE Wide3 wide3_add(Wide3 a, Wide3 b) {
    return (Wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}

WIDE_INLINE Wide3 wide3_sub(Wide3 a, Wide3 b) {
    return (Wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}

WIDE_INLINE Wide3 wide3_scale(Wide3 a, Wide factor) {
    return (Wide3){a.x * factor, a.y * factor, a.z * factor};
}

/* `from + direction * distance`. */
WIDE_INLINE Wide3 wide3_along(Wide3 from, Wide3 direction, Wide distance) {
    return wide3_add(from, wide3_scale(direction, distance));
}

WIDE_INLINE Wide wide3_dot(Wide3 a, Wide3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

WIDE_INLINE Wide3 wide3_cross(Wide3 a, Wide3 b) {
    return (Wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

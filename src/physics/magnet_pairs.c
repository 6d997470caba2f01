#include "physics/magnet_pairs.h"

#include "physics/magnet_kernels.h"

void dipoles_split(const Dipoles *dipoles, const float *reaches, DipoleSplit *split) {
    (dipoles->avx2 ? magnet_split_avx2 : magnet_split_portable)(dipoles, reaches, split);
}

void dipoles_sum(const Dipoles *dipoles, const DipoleSplit *split, Tiles tiles,
                 const DipoleSums *base, DipoleSums *sums) {
    for (int block = 0; block < dipoles_block_count(dipoles); block++) {
        sums->fields[block] = base != NULL ? base->fields[block] : (VectorBlock){0};
        sums->forces[block] = base != NULL ? base->forces[block] : (VectorBlock){0};
    }
    (dipoles->avx2 ? magnet_sum_avx2 : magnet_sum_portable)(dipoles, split, tiles, sums);
}

vec3s dipoles_field_at(const Dipoles *dipoles, vec3s point, int *nearest) {
    return (dipoles->avx2 ? magnet_field_avx2 : magnet_field_portable)(dipoles, point, nearest);
}

/* Union-find, with path halving. */
static int root_of(int *groups, int index) {
    while (groups[index] != index) {
        groups[index] = groups[groups[index]];
        index = groups[index];
    }
    return index;
}

void dipoles_group(const Dipoles *dipoles, const DipoleSplit *split, int *groups) {
    for (int i = 0; i < dipoles->count; i++) {
        groups[i] = i;
    }
    for (int i = 0; i < dipoles->count; i++) {
        const DipoleRow *row = &split->rows[i];
        for (int n = 0; n < row->near_count; n++) {
            for (unsigned lanes = row->lanes[n]; lanes != 0; lanes &= lanes - 1) {
                const int a = root_of(groups, i);
                const int b = root_of(groups, row->blocks[n] * DIPOLE_LANES + __builtin_ctz(lanes));
                groups[int_max(a, b)] = int_min(a, b);
            }
        }
    }
    for (int i = 0; i < dipoles->count; i++) {
        groups[i] = root_of(groups, i);
    }
}

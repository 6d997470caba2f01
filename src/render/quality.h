/* What each quality level spends, and the governor that picks one as frames run late or early. */
#pragma once

#include "frame/common_settings.h"

enum { TIER_COUNT = 3 };

typedef struct Tier {
    bool msaa;
    int lights;
    int shadow_size;
    /* A mesh is drawn at the finest level that has no more triangles than these allow. */
    float triangles_per_pixel;
    int triangles_per_mesh;
    /* The most of the picture that a mesh counts as covering: a room's detail fills little. */
    float share_of_picture;
} Tier;

/* By Quality, without QUALITY_AUTO. */
extern const Tier tiers[TIER_COUNT];

typedef struct Grade {
    Quality quality;
    float resolution; /* the share of the full width and height */
} Grade;

typedef struct Governor {
    const Grade *grades; /* best first */
    int count, current;
    int late, early;  /* frames in a row */
    int since_change; /* frames */
    bool rose_last;
    int patience; /* early frames that it takes to rise */
} Governor;

/* Only a live display gives up looks for speed: QUALITY_AUTO its resolution and then its effects,
 * QUALITY_LOW its resolution. On a software driver, QUALITY_AUTO is QUALITY_LOW. */
Governor governor_for(Quality wanted, bool live, bool software);
/* Takes the GPU's time for one frame, and the time that it had. */
void governor_observe(Governor *governor, float gpu_ms, float budget_ms);
Grade governor_grade(const Governor *governor);

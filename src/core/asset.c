#include "core/asset.h"

#include <string.h>

const Asset *asset_find(const Asset *table, const char *name) {
    for (const Asset *asset = table; asset->name != NULL; asset++) {
        if (strcmp(asset->name, name) == 0) {
            return asset;
        }
    }
    return NULL;
}

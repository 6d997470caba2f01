/* Which of the two copies of a vector kernel to run. Both give the same bits: see wide.h. */
#pragma once

#include "core/base.h"

bool cpu_has_avx2(void);

/* Wall-clock time. The simulation never reads it. */
#pragma once

/* Seconds from an arbitrary start; never runs backward. */
double clock_seconds(void);
void clock_sleep(double seconds);

#include "scenes/spin/spin.h"

static const char *const station_names[] = {"soccer", "golf", "pool", "bowling", "pit", NULL};
static const char *const views[] = {"tee", "side", NULL};
static const char *const racks[] = {"full", "single", "draw", "follow", "side", NULL};

const Sport *spin_sport(const double *values) {
    static const Sport *const sports[] = {&soccer_sport, &golf_sport, &pool_sport, &bowling_sport,
                                          &pit_sport};
    return sports[(int)values[SPIN_STATION]];
}

static double sport_speed(const double *values) {
    return spin_sport(values)->launch.speed;
}

static double sport_elevation(const double *values) {
    return spin_sport(values)->launch.elevation;
}

static double sport_backspin(const double *values) {
    return spin_sport(values)->launch.backspin;
}

static double sport_sidespin(const double *values) {
    return spin_sport(values)->launch.sidespin;
}

/* Spin about the vertical cannot turn a ball on a lane. A bowler's side spin is about the heading
 * too, so that is what it brings with it. */
static double sport_corkscrew(const double *values) {
    const Sport *sport = spin_sport(values);
    if (sport != &bowling_sport || isnan(values[SPIN_SIDESPIN])) {
        return sport->launch.corkscrew;
    }
    const Setting *corkscrew = &spin_settings[SPIN_CORKSCREW];
    return fmax(fmin(values[SPIN_SIDESPIN], corkscrew->max), corkscrew->min);
}

/* A bowler aims wide by as much as the ball will hook back, and straight if it will not. */
static double sport_heading(const double *values) {
    const Sport *sport = spin_sport(values);
    if (sport != &bowling_sport) {
        return sport->launch.heading;
    }
    const SettingGroup group = {spin_settings, values, SPIN_SETTING_COUNT};
    const double hook = setting_number(&group, SPIN_CORKSCREW) / sport->launch.corkscrew;
    return sport->launch.heading * fmax(fmin(hook, 1.0), -1.0);
}

static double sport_steer(const double *values) {
    (void)values;
    return 1.0;
}

static bool at_pool(const double *values) {
    return spin_sport(values) == &pool_sport;
}

static bool at_bowling(const double *values) {
    return spin_sport(values) == &bowling_sport;
}

static bool at_pit(const double *values) {
    return spin_sport(values) == &pit_sport;
}

static bool has_ghost(const double *values) {
    return !spin_sport(values)->ghostless;
}

static bool meets_air(const double *values) {
    return spin_sport(values)->projectile;
}

static double sport_height(const double *values) {
    (void)values;
    return 0.0;
}

static double sport_mass(const double *values) {
    return (double)spin_sport(values)->ball->mass;
}

static double sport_radius(const double *values) {
    return (double)spin_sport(values)->ball->radius;
}

/* For the menu to show: the ball's own coefficients, as the sport's usual shot leaves. */
static AeroLoad usual_load(const double *values) {
    const Sport *sport = spin_sport(values);
    const float rpm = (float)hypot(sport->launch.backspin, sport->launch.sidespin);
    return aero_load(sport->ball, AIR_DENSITY, V3(0.0f, 0.0f, (float)sport->launch.speed),
                     V3(rpm * RPM, 0.0f, 0.0f));
}

static double sport_drag(const double *values) {
    return round(100.0 * (double)usual_load(values).drag_coefficient) / 100.0;
}

static double sport_lift(const double *values) {
    return round(100.0 * (double)usual_load(values).lift_coefficient) / 100.0;
}

const Setting spin_settings[SPIN_SETTING_COUNT] = {
    [SPIN_STATION] = {"spin.station", NULL, "The game that is set up on the ground",
                      .choices = station_names, .restarts = true},
    [SPIN_SPEED] = {"spin.speed", "Speed", "The ball's speed as it leaves", "m/s", .max = 120,
                    .menu_max = 90, .automatic = sport_speed},
    [SPIN_ELEVATION] = {"spin.elevation", "Elevation", "The shot's angle above the level",
                        "degrees", .min = -60, .max = 90, .automatic = sport_elevation},
    [SPIN_HEADING] = {"spin.heading", "Heading", "The shot's angle to the right of straight ahead",
                      "degrees", .min = -45, .max = 45, .menu_max = 14, .automatic = sport_heading},
    [SPIN_BACKSPIN] = {"spin.backspin", "Backspin", "Spin that lifts or draws; negative is topspin",
                       "rpm", .min = -15000, .max = 15000, .menu_max = 6000,
                       .automatic = sport_backspin},
    [SPIN_SIDESPIN] = {"spin.sidespin", "Sidespin",
                       "Spin about the vertical; positive is clockwise from above", "rpm",
                       .min = -10000, .max = 10000, .menu_max = 2000, .automatic = sport_sidespin},
    [SPIN_CORKSCREW] = {"spin.corkscrew", "Corkscrew",
                        "Spin about the heading, which hooks a sliding ball; positive is clockwise "
                        "from behind",
                        "rpm", .min = -2000, .max = 2000, .menu_max = 1000,
                        .automatic = sport_corkscrew},
    [SPIN_STEER] = {"spin.steer", "Aim by pointing",
                    "Measures the heading from where you point; auto is on",
                    .choices = setting_off_on, .automatic = sport_steer},
    [SPIN_GHOST] = {"spin.ghost", "Ghost", "Sends a ghost without spin beside each shot",
                    .choices = setting_off_on, .initial = 1, .applies = has_ghost},
    [SPIN_AIR] = {"spin.air", "Air density", "0 is a vacuum, where spin bends nothing in flight",
                  "kg/m³", .initial = 1.2, .max = 5, .applies = meets_air},
    [SPIN_VIEW] = {"spin.view", "View", "side takes you to where the whole flight can be seen",
                   .choices = views, .applies = meets_air},
    [SPIN_WIND] = {"spin.wind", "Wind", "The wind's speed, which the flags show", "m/s", .max = 40,
                   .menu_max = 20, .applies = meets_air},
    [SPIN_WIND_FROM] = {"spin.wind_from", "Wind from",
                        "0 is a headwind, and 90 blows from the right", "degrees", .min = -360,
                        .max = 360, .menu_max = 180, .applies = meets_air},
    [SPIN_HEIGHT] = {"spin.height", "Launch height", "Raises the tee on a mast, at soccer and golf",
                     "m", .max = 100, .menu_max = 30, .restarts = true, .automatic = sport_height,
                     .applies = meets_air},
    [SPIN_MASS] = {"spin.mass", "Mass", "The ball's mass, at soccer and golf", "kg", .min = 0.001,
                   .max = 100, .restarts = true, .automatic = sport_mass, .applies = meets_air},
    [SPIN_RADIUS] = {"spin.radius", "Radius", "The ball's radius, at soccer and golf", "m",
                     .min = 0.005, .max = 0.5, .restarts = true, .automatic = sport_radius,
                     .applies = meets_air},
    [SPIN_DRAG] = {"spin.drag", "Drag",
                   "A constant drag coefficient; auto varies with speed and spin", .max = 3,
                   .menu_max = 1.2, .automatic = sport_drag, .applies = meets_air},
    [SPIN_LIFT] = {"spin.lift", "Lift",
                   "A constant lift coefficient for a ball that spins; auto grows with spin",
                   .max = 2, .menu_max = 0.8, .automatic = sport_lift, .applies = meets_air},
    [SPIN_RACK] =
        {"spin.rack", "Pool rack",
         "full is eight-ball; single sets up one ball afresh for each shot; the rest are set shots",
         .choices = racks, .restarts = true, .applies = at_pool},
    [SPIN_BOWLERS] = {"spin.bowlers", "Bowlers", "How many take turns at bowling", .initial = 1,
                      .min = 1, .max = 2, .whole = true, .restarts = true, .applies = at_bowling},
    [SPIN_PIT_BALLS] = {"spin.pit_balls", "Balls in the pit", "How many balls the pit holds",
                        .initial = 1000, .min = 1, .max = 20000, .menu_max = 5000, .whole = true,
                        .restarts = true, .applies = at_pit},
};

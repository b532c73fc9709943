#include "earth.h"

#include <math.h>

/* The plane's axes, and where it touches the WGS 84 ellipsoid. */
static const double east[3] = {-0.13917310096006544, 0.9902680687415704, 0};
static const double north[3] = {-0.7585893512576422, -0.10661278062209463, 0.6427876096865394};
static const double up[3] = {0.6365320448552997, 0.08945874489878387, 0.766044443118978};
static const double origin[3] = {4067886.640, 571704.184, 4862789.038};

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

struct world_motion earth_from_plane(const struct motion *motion)
{
    struct world_motion world;
    for (int i = 0; i < 3; i++) {
        world.location[i] = origin[i] + motion->east * east[i] + motion->north * north[i] + motion->up * up[i];
        world.velocity[i] = motion->east_speed * east[i] + motion->north_speed * north[i];
    }
    /* The body's axes are forward, right and down. */
    double speed = sqrt(dot(world.velocity, world.velocity));
    double right_z = (motion->north_speed * east[2] - motion->east_speed * north[2]) / speed;
    world.psi = atan2(world.velocity[1], world.velocity[0]);
    world.theta = -asin(world.velocity[2] / speed);
    world.phi = atan2(right_z, -up[2]);
    return world;
}

struct motion plane_from_earth(const struct world_motion *world)
{
    double offset[3];
    for (int i = 0; i < 3; i++)
        offset[i] = world->location[i] - origin[i];
    return (struct motion){dot(offset, east), dot(offset, north), dot(offset, up), dot(world->velocity, east),
                           dot(world->velocity, north)};
}

void earth_place(const struct motion *motion, double *latitude, double *longitude)
{
    const double eccentricity_squared = 0.00669438;
    struct world_motion world = earth_from_plane(motion);
    const double *at = world.location;
    *latitude = atan2(at[2], (1 - eccentricity_squared) * hypot(at[0], at[1])) * 180 / M_PI;
    *longitude = atan2(at[1], at[0]) * 180 / M_PI;
}

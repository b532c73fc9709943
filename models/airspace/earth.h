/* The airspace is a plane that touches the earth at 50 N, 8 E. Reports use earth-centred, earth-fixed coordinates. */
#ifndef AIRSPACE_EARTH_H
#define AIRSPACE_EARTH_H

/* In metres from the middle of the airspace, and metres a second. */
struct motion {
    double east, north, up;
    double east_speed, north_speed;
};

struct world_motion {
    double location[3], velocity[3];
    double psi, theta, phi; /* the Euler angles of level flight along the velocity */
};

struct world_motion earth_from_plane(const struct motion *motion);
struct motion plane_from_earth(const struct world_motion *world);

/* In degrees, of the point on the ground below. */
void earth_place(const struct motion *motion, double *latitude, double *longitude);

#endif

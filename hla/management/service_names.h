/* What the standard calls a service or a callback, from its C name. */
#ifndef HLA_MANAGEMENT_SERVICE_NAMES_H
#define HLA_MANAGEMENT_SERVICE_NAMES_H

#include <fedwarp/hla.h>

struct service_name {
    char text[80]; /* in upper camel case */
    hla_service_group group;
};

struct service_name service_name(const char *c_name);

#endif

/* The recorder's callbacks, each of which writes a line. */
#ifndef RECORDER_LINES_H
#define RECORDER_LINES_H

#include <fedwarp/hla.h>

/* Its parameters. The FOM is looked up afresh each time, since it may grow or be replaced. */
struct recorder {
    const char *file, *classes;
    char **paths; /* in `classes` */
    fw_output output;
    const hla_federation *federation;
};

static inline const fom_model *fom_of(const fw_lp *lp)
{
    return hla_federation_fom(((const struct recorder *)lp->parameters)->federation);
}

void write_discovery(fw_lp *lp, hla_instance instance, hla_object_class class, const char *name, hla_federate producer);
void write_update(fw_lp *lp, hla_instance instance, const hla_message *message);
void write_removal(fw_lp *lp, hla_instance instance, const hla_message *message);
void write_interaction(fw_lp *lp, hla_interaction_class class, const hla_message *message);
void write_directed_interaction(fw_lp *lp, hla_interaction_class class, hla_instance instance,
                                const hla_message *message);

#endif

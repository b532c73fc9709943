/* What a rank works out once from the FOM and from the federates' types. */
#ifndef HLA_FACTS_H
#define HLA_FACTS_H

#include "ddm/index.h"

#include <fedwarp/hla.h>
#include <glib.h>

enum hla_switch {
    SWITCH_CLASS_RELEVANCE,
    SWITCH_INTERACTION_RELEVANCE,
    SWITCH_ATTRIBUTE_RELEVANCE,
    SWITCH_SCOPE,
    SWITCH_CONVEY_REGIONS,
    SWITCH_CONVEY_PRODUCER,
    SWITCH_SERVICE_REPORTING,
    SWITCH_EXCEPTION_REPORTING,
    SWITCH_REPORTS_TO_FILE,
    SWITCH_AUTO_PROVIDE,
    SWITCH_DELAY_EVALUATION,
    SWITCH_USE_KNOWN_CLASS,
    SWITCH_RELAXED_DDM,
    SWITCH_NON_REGULATED_GRANT,
    SWITCHES,
};

/* The dimensions that are available for any of a class's attributes, or for an interaction class, in the order of their
 * handles. The boxes of its messages have one range for each. */
struct space {
    uint32_t count;
    hla_dimension dimensions[];
};

/* The regions that something was sent with. None stands for the default region. */
struct area {
    const struct space *space;
    const struct ddm_range *boxes;
    uint32_t count;
};

extern const struct area default_area;

struct facts {
    uint16_t switches; /* a bit for each that is on in the FOM */

    /* Whether any federate has a callback for those advisories. If none has, subscribers tell nobody of their needs. */
    bool advises_classes[2], advises_instances; /* the first by fom_kind */

    GPtrArray *spaces[2]; /* by fom_kind and class; NULL until first asked for */

    /* Scratch, which no event relies on another to have left. */
    GArray *sorted_values, *boxes, *regions, *shares, *words;
    GByteArray *bytes;
    struct area conveyed; /* the regions of the message being delivered */
};

/* Call whenever the FOM is replaced. */
void facts_take_fom(struct facts *facts, const fom_model *fom);
void facts_note_type(struct facts *facts, const hla_federate_type *type);
void facts_clear(struct facts *facts);

/* Adds to a list that is in order and has room for HLA_MAX_DIMENSIONS. Returns false if that was full, and so has lost
 * its highest. */
bool facts_add_dimension(hla_dimension *list, uint32_t *count, hla_dimension added);

const struct space *facts_make_space(struct facts *facts, const fom_class *class);

static inline const struct space *facts_space(struct facts *facts, const fom_class *class)
{
    const struct space *space = facts->spaces[class->kind]->pdata[class->handle];
    return G_LIKELY(space) ? space : facts_make_space(facts, class);
}

#endif

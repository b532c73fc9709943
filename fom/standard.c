/* What the standard predefines for every federation. */
#include "fom/read.h"

void read_standard(fom_entry *root, bool with_management)
{
    (void)with_management;
    fom_entry *privilege =
        entry_put(entry_put(entry_put(root, "objects", NULL), "objectClass", "HLAobjectRoot"), "attribute", PRIVILEGE);
    entry_put(privilege, "order", "TimeStamp");
    entry_put(entry_put(entry_put(root, "interactions", NULL), "interactionClass", "HLAinteractionRoot"), "order",
              "TimeStamp");
    fom_entry *transportations = entry_put(root, "transportations", NULL);
    entry_put(entry_put(transportations, "transportation", "HLAreliable"), "reliable", "Yes");
    entry_put(entry_put(transportations, "transportation", "HLAbestEffort"), "reliable", "No");
}

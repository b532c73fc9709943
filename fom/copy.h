#ifndef FOM_COPY_H
#define FOM_COPY_H

#include "fom/model.h"

/* A new model with the same modules and the same tree, but no views or findings. It shares no memory with `original`.
 */
fom_model *model_copy(const fom_model *original, bool with_predefined);

#endif

/* What must be the same in the run that loads an image as in the one that wrote it. A fact is a subject and a text. */
#ifndef ENGINE_CHECKPOINT_FACTS_H
#define ENGINE_CHECKPOINT_FACTS_H

#include <fedwarp/run.h>
#include <glib.h>

/* Those of the request, of the sets of LPs, and of the builds. */
#define FACTS_FORMAT "(a(ayay)a(ayay)a(ayay))"

/* These two add to the facts of the request, while the model is set up. */
void facts_add_model(fw_setup *setup, const fw_model *model, const void *options);
void facts_add_file(fw_setup *setup, const char *what, const char *path, uint64_t size, uint64_t hash);

/* They last for the run. The first call reads all input files. */
GVariant *facts_of(fw_setup *setup);

/* NULL, or the first difference. A save needs only the same sets and builds, and a checkpoint the same request too. */
char *facts_compare(fw_setup *setup, GVariant *saved, bool is_checkpoint);

#endif

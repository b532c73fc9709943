/* Small modules for the tests. They are named a.xml, b.xml and so on, in the order given. */
#ifndef TESTS_FOM_SUPPORT_H
#define TESTS_FOM_SUPPORT_H

#include "tests/support/suite.h"

#include <fedwarp/fom_tables.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fom_model, fom_free)

#define MODULE(tables) "<objectModel xmlns='http://standards.ieee.org/IEEE1516-2010'>" tables "</objectModel>"
#define MODULE_2025(tables) "<objectModel xmlns='http://standards.ieee.org/IEEE1516-2025'>" tables "</objectModel>"
#define ELEMENT(tag, content) "<" tag ">" content "</" tag ">"
#define NAMED(tag, name, content) ELEMENT(tag, "<name>" name "</name>" content)
#define CLASS(name, content) NAMED("objectClass", name, content)
#define INTERACTION(name, content) NAMED("interactionClass", name, content)
#define ATTRIBUTE(name, content) NAMED("attribute", name, content)
#define OBJECTS(classes) ELEMENT("objects", CLASS("HLAobjectRoot", classes))
#define INTERACTIONS(classes) ELEMENT("interactions", INTERACTION("HLAinteractionRoot", classes))

#define DATATYPES(rows) ELEMENT("dataTypes", rows)

#define TEXTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The test ends if the modules are refused. */
fom_model *load_texts(const char *const *texts);
#define LOAD(...) load_texts(TEXTS(__VA_ARGS__))

/* Asserts that fom_load refuses the modules with a message that contains `part`. */
void assert_refused(const char *part, const char *const *texts);
#define ASSERT_REFUSED(part, ...) assert_refused(part, TEXTS(__VA_ARGS__))

/* The findings of fom_inspect, a line each, after "warning: ", "error: " or "fatal: ". */
char *findings_of(const fom_model *model);
void assert_finding(const char *part, const char *const *texts);
#define ASSERT_FINDING(part, ...) assert_finding(part, TEXTS(__VA_ARGS__))

/* The text of a file in data/, which lasts. */
const char *sample(const char *name);
/* Reads the files, and ends the test if it cannot. NULL if `load` refuses them. */
fom_model *load_files(fom_model *(*load)(const fom_source *, size_t, char **), const char *const *paths, char **error);

/* A set with a text for each entry of the tables, such as "/objects/objectClass=HLAobjectRoot/sharing=Neither". */
GHashTable *facts_of(const fom_model *model, bool only_declared);
void assert_same_facts(const fom_model *a, const fom_model *b);

/* The member, which must exist. */
const fom_member *member_of(const fom_model *model, fom_kind kind, const char *path, const char *name);

#endif

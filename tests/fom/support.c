#include "tests/fom/support.h"

#include <stdlib.h>
#include <string.h>

static fom_model *try_texts(const char *const *texts, char **error)
{
    static const char *const names[] = {"a.xml", "b.xml", "c.xml", "d.xml"};
    fom_source sources[G_N_ELEMENTS(names)];
    size_t count = 0;
    for (; count < G_N_ELEMENTS(names) && texts[count]; count++)
        sources[count] = (fom_source){names[count], texts[count], strlen(texts[count])};
    return fom_load(sources, count, error);
}

fom_model *load_texts(const char *const *texts)
{
    g_autofree char *error = NULL;
    fom_model *model = try_texts(texts, &error);
    ASSERT_TEXT(model ? "loaded" : error, "loaded");
    REQUIRE(model);
    return model;
}

void assert_refused(const char *part, const char *const *texts)
{
    g_autofree char *error = NULL;
    g_autoptr(fom_model) model = try_texts(texts, &error);
    ASSERT_CONTAINS(model ? "loaded" : error, part);
}

const fom_member *member_of(const fom_model *model, fom_kind kind, const char *path, const char *name)
{
    const fom_member *member = fom_find_member(fom_find_class(model, kind, path), name);
    REQUIRE(member);
    return member;
}

#include "fom/header.h"

#include <string.h>

static const char *const suffixes[] = {"_handles", "_look_up", NULL};

/* The names of the HLA API for each kind. */
static const struct {
    const char *class_type, *member_type;
} api[] = {[FOM_OBJECT] = {"object_class", "attribute"}, [FOM_INTERACTION] = {"interaction_class", "parameter"}};

static void declare_handle(header *out, const fom_member *member, const char *name)
{
    const fom_type *type = fom_find_type(out->model, member->datatype);
    const char *c_type = type ? header_name_of(out, type) : NULL;
    EMIT(out, "    hla_%s %s; /* %s */\n", api[member->owner->kind].member_type, name, c_type ? c_type : "bytes");
}

void header_class(header *out, const fom_class *of, bool name_is_unique)
{
    const char *below_root = of->parent && !name_is_unique ? strchr(of->path, '.') + 1 : of->name;
    const char *name = c_claim(&out->names, out->prefix, below_root, suffixes);
    c_comment(g_string_append_c(out->code, '\n'), of->path);
    header_end_line(out, of->entry);

    g_auto(c_scope) scope = c_scope_new();
    const char *class_field = c_claim(&scope, "", api[of->kind].class_type, NULL);
    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    EMIT(out, "typedef struct %s_handles {\n    hla_%s %s;\n", name, class_field, class_field);
    for (uint32_t i = 0; i < of->member_count; i++) {
        g_ptr_array_add(fields, (void *)c_claim(&scope, "", of->members[i]->name, NULL));
        if (of->members[i]->handle)
            declare_handle(out, of->members[i], fields->pdata[i]);
    }
    EMIT(out, "} %s_handles;\n", name);

    g_autofree char *path = c_string(of->path);
    EMIT(out, "static inline hla_status %s_look_up(fw_lp *lp, %s_handles *handles)\n{\n", name, name);
    EMIT(out, "    hla_status status = hla_get_%s_handle(lp, %s, &handles->%s);\n", class_field, path, class_field);
    for (uint32_t i = 0; i < of->member_count; i++) {
        if (!of->members[i]->handle)
            continue;
        g_autofree char *member = c_string(of->members[i]->name);
        EMIT(out, "    if (status == HLA_OK)\n        status = hla_get_%s_handle(lp, handles->%s, %s, &handles->%s);\n",
             api[of->kind].member_type, class_field, member, (const char *)fields->pdata[i]);
    }
    EMIT(out, "    return status;\n}\n");
}

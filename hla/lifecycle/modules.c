#include "hla/lifecycle/modules.h"

#include "hla/management/management.h"
#include "hla/routes.h"

#include <fedwarp/fom_tables.h>

/* ---- Stages ---- */

static GVariant *pack(const fom_source *modules, size_t count)
{
    GVariantBuilder list;
    g_variant_builder_init(&list, G_VARIANT_TYPE(MODULES_TYPE));
    for (size_t i = 0; i < count; i++)
        g_variant_builder_add(&list, "(^ay@ay)", modules[i].name,
                              g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, modules[i].bytes, modules[i].size, 1));
    return g_variant_builder_end(&list);
}

static void free_stage(void *pointer)
{
    struct stage *stage = pointer;
    fom_free(stage->fom);
    g_variant_unref(stage->packed);
    g_free(stage);
}

/* It has no FOM yet. */
static struct stage *new_stage(const struct stage *earlier, GVariant *packed)
{
    size_t count = g_variant_n_children(packed);
    struct stage *stage = g_malloc(sizeof *stage + count * sizeof(fom_source));
    *stage = (struct stage){earlier, .packed = g_variant_ref_sink(packed), .count = count};
    for (fom_source *module = stage->modules; module < stage->modules + count; module++) {
        g_autoptr(GVariant) bytes = NULL;
        g_variant_get_child(packed, (size_t)(module - stage->modules), "(^&ay@ay)", &module->name, &bytes);
        module->bytes = g_variant_get_fixed_array(bytes, &module->size, 1);
    }
    return stage;
}

static void enter(hla_federation *federation, const struct stage *stage)
{
    federation->stage = stage;
    federation_take_fom(federation, stage->fom);
}

void modules_set_up(hla_federation *federation, fom_model *fom, const fom_source *modules, size_t count)
{
    struct stage *stage = new_stage(NULL, pack(modules, count));
    stage->fom = fom;
    federation->stages = g_ptr_array_new_with_free_func(free_stage);
    g_ptr_array_add(federation->stages, stage);
    enter(federation, stage);
}

/* The caller of the act has seen these modules load. */
static void add_stage(hla_federation *federation, const struct stage *earlier, GVariant *packed)
{
    struct stage *stage = new_stage(earlier, packed);
    g_autofree char *error = NULL;
    stage->fom = fom_extend(earlier ? earlier->fom : NULL, stage->modules, stage->count, &error);
    g_ptr_array_add(federation->stages, stage);
    enter(federation, stage);
}

void modules_replace(hla_federation *federation, GVariant *packed)
{
    if (g_variant_n_children(packed))
        add_stage(federation, NULL, packed);
    else
        enter(federation, federation->stages->pdata[0]);
}

void modules_act_extend(hla_federation *federation, GVariant *details)
{
    uint16_t switches = federation->facts.switches; /* members keep theirs as differences from these */
    add_stage(federation, federation->stage, details);
    federation->facts.switches = switches;
}

/* ---- Checking ---- */

static bool is_among(const fom_source *module, const fom_source *others, size_t count)
{
    for (size_t i = 0; module->bytes && i < count; i++)
        if (module->size == others[i].size && others[i].bytes && !memcmp(module->bytes, others[i].bytes, module->size))
            return true;
    return false;
}

static bool are_among(const fom_source *modules, size_t count, const fom_source *others, size_t other_count)
{
    while (count && is_among(&modules[count - 1], others, other_count))
        count--;
    return count == 0;
}

static bool is_loaded(const struct stage *stage, const fom_source *module)
{
    while (stage && !is_among(module, stage->modules, stage->count))
        stage = stage->earlier;
    return stage;
}

static hla_status check_readable(fw_lp *lp, const fom_source *module, hla_status unopened, hla_status unread)
{
    if (!module->bytes)
        return REFUSE(lp, unopened, "%s has no bytes", module->name);
    g_autofree char *error = NULL;
    fom_free(fom_inspect(module, 1, &error));
    return error ? REFUSE(lp, unread, "%s", error) : HLA_OK;
}

/* The boxes of a class's messages have one layout for as long as the federation lasts. */
static char *find_new_dimensions(const fom_model *base, const fom_model *extended)
{
    struct facts before = {0}, after = {0};
    facts_take_fom(&before, base);
    facts_take_fom(&after, extended);
    char *error = NULL;
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++) {
        for (fom_handle handle = 1; !error && handle <= fom_class_count(base, kind); handle++) {
            const fom_class *class = fom_class_at(extended, kind, handle);
            if (facts_space(&before, fom_class_at(base, kind, handle))->count != facts_space(&after, class)->count)
                error = g_strdup_printf("the modules add a dimension to %s, which only the federation's creator can do",
                                        class->path);
        }
    }
    facts_clear(&before);
    facts_clear(&after);
    return error;
}

/* The first is a MIM if `has_mim`. */
static hla_status check_loadable(fw_lp *lp, const fom_model *base, const GArray *modules, bool has_mim)
{
    const fom_source *first = (const void *)modules->data;
    g_autofree char *error = NULL;
    bool have_bytes = true;
    for (guint i = 0; i < modules->len; i++)
        have_bytes &= first[i].bytes != NULL;
    fom_model *fom = have_bytes ? fom_extend(base, first, modules->len, &error) : NULL;
    if (fom && base)
        error = find_new_dimensions(base, fom);
    fom_free(fom);
    if (have_bytes && !error)
        return HLA_OK;
    for (guint i = 0; i < modules->len; i++)
        TRY(has_mim && i == 0 ? check_readable(lp, first, HLA_COULD_NOT_OPEN_MIM, HLA_ERROR_READING_MIM)
                              : check_readable(lp, first + i, HLA_COULD_NOT_OPEN_FDD, HLA_ERROR_READING_FDD));
    return REFUSE(lp, HLA_INCONSISTENT_FDD, "%s", error);
}

static void list_module(GArray *list, fom_source module)
{
    module.name = module.name ? module.name : "a module without a name";
    g_array_append_val(list, module);
}

hla_status modules_check_new(fw_lp *lp, const fom_source *mim, const fom_source *modules, size_t count,
                             GVariant **packed)
{
    const struct stage *first = federation_of(lp)->stages->pdata[0];
    bool are_the_first = !mim && are_among(modules, count, first->modules, first->count) &&
                         are_among(first->modules, first->count, modules, count);
    g_autoptr(GArray) list = g_array_new(false, false, sizeof(fom_source));
    if (mim)
        list_module(list, *mim);
    for (size_t i = 0; i < count && !are_the_first; i++)
        list_module(list, modules[i]);
    if (list->len)
        TRY(check_loadable(lp, NULL, list, mim));
    *packed = g_variant_ref_sink(pack((const void *)list->data, list->len));
    return HLA_OK;
}

/* ---- Growing ---- */

hla_status modules_add(fw_lp *lp, const fom_source *modules, size_t count)
{
    const hla_federation *federation = federation_of(lp);
    while (count && is_loaded(federation->stage, modules)) {
        modules++;
        count--;
    }
    if (count == 0)
        return HLA_OK;
    layer_exclusive(lp);
    g_autoptr(GArray) list = g_array_new(false, false, sizeof(fom_source));
    for (size_t i = 0; i < count; i++)
        if (!is_loaded(federation->stage, &modules[i]))
            list_module(list, modules[i]);
    if (list->len == 0)
        return HLA_OK;
    TRY(check_loadable(lp, federation->fom, list, false));
    everywhere_act(lp, ACT_EXTEND, pack((const void *)list->data, list->len));
    everywhere_ask(lp, ASK_TO_FOLLOW_FOM, NULL, 0);
    management_note_change(lp, ASPECT_MODULES);
    return HLA_OK;
}

uint64_t modules_follow(fw_lp *lp, const void *details, GByteArray *answer)
{
    (void)details, (void)answer;
    if (federate_of(lp)->joined)
        routes_follow_fom(lp);
    return 0;
}

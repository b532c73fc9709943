#include "hla/lifecycle/lifecycle.h"
#include "hla/lifecycle/modules.h"
#include "hla/saving/saving.h"

#include <fedwarp/fom_federation.h>
#include <inttypes.h>

static void free_set(gpointer pointer)
{
    struct federate_set *set = pointer;
    g_free(set->name);
    g_free(set);
}

static void free_federation(void *pointer)
{
    hla_federation *federation = pointer;
    facts_clear(&federation->facts);
    g_ptr_array_free(federation->stages, true);
    g_hash_table_destroy(federation->sets_by_name);
    g_ptr_array_free(federation->sets, true);
    g_array_unref(federation->schedule);
    g_string_free(federation->cause, true);
    g_string_free(federation->error, true);
    g_string_free(federation->asked_name, true);
    g_free(federation->values);
    g_free(federation->module_names);
    g_string_chunk_free(federation->texts);
    g_free(federation);
}

fom_source *federation_read_modules(fw_setup *setup, const char *what, const char *const *paths, size_t count)
{
    fom_source *modules = g_new0(fom_source, count);
    for (size_t i = 0; i < count; i++) {
        char *name = layer_path(setup, paths[i]);
        fw_setup_keep(setup, name, g_free);
        modules[i].name = name;
        modules[i].bytes = fw_setup_read_file(setup, what, paths[i], &modules[i].size);
    }
    return modules;
}

fom_model *federation_load_modules(fw_setup *setup, const fom_source *modules, size_t count)
{
    if (fw_setup_has_failed(setup))
        return NULL;
    g_autofree char *error = NULL;
    fom_model *fom = fom_load(modules, count, &error);
    if (!fom) {
        layer_set_place(setup, NULL); /* the message has its own */
        fw_setup_fail(setup, "%s", error);
    }
    return fom;
}

void federation_take_fom(hla_federation *federation, fom_model *fom)
{
    federation->fom = fom;
    facts_take_fom(&federation->facts, fom);
}

void federation_begin(hla_federation *federation)
{
    federation->exists = true;
    saving_begin_federation(federation);
}

static hla_federation *create(fw_setup *setup, const char *name, const fom_source *modules, size_t count)
{
    fom_model *fom = federation_load_modules(setup, modules, count);
    if (!fom)
        return NULL;
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", modules[i].name);

    hla_federation *federation = g_new(hla_federation, 1);
    *federation = (hla_federation){.setup = setup,
                                   .texts = g_string_chunk_new(0),
                                   .module_names = g_string_free(names, false),
                                   .sets = g_ptr_array_new_with_free_func(free_set),
                                   .sets_by_name = g_hash_table_new(g_str_hash, g_str_equal),
                                   .schedule = g_array_new(false, false, sizeof(struct appointment)),
                                   .cause = g_string_new(NULL),
                                   .error = g_string_new(NULL),
                                   .asked_name = g_string_new(NULL)};
    federation->name = g_string_chunk_insert_const(federation->texts, name ? name : "");
    modules_set_up(federation, fom, modules, count);
    federation_begin(federation);
    fw_setup_keep(setup, federation, free_federation);
    return federation;
}

static hla_federation *create_from_files(fw_setup *setup, const char *name, const char *const *paths, size_t count)
{
    g_autofree fom_source *modules = federation_read_modules(setup, "the FOM module", paths, count);
    return create(setup, name, modules, count);
}

/* Returns true if the model's own modules are not wanted, and then sets `*federation`. */
static bool create_as_user_chose(fw_setup *setup, const char *name, hla_federation **federation)
{
    const char *const *chosen;
    if (!layer_take_fom_files(setup, &chosen))
        fw_setup_fail(setup, "cannot create the federation '%s': a run holds one federation at a time", name);
    else if (!chosen)
        return false;
    layer_set_place(setup, NULL);
    *federation = chosen ? create_from_files(setup, name, chosen, g_strv_length((char **)chosen)) : NULL;
    return true;
}

hla_federation *hla_create_federation(fw_setup *setup, const char *name, const fom_source *modules, size_t count)
{
    hla_federation *chosen;
    if (create_as_user_chose(setup, name, &chosen))
        return chosen;
    hla_federation *federation = create(setup, name, modules, count);
    if (federation) { /* a checkpoint compares files by itself */
        g_autofree char *fingerprint = g_strdup_printf("%016" PRIx64, fom_fingerprint(federation->fom));
        layer_add_fact(setup, "the FOM", fingerprint);
    }
    return federation;
}

hla_federation *hla_create_federation_from_files(fw_setup *setup, const char *name, const char *const *paths,
                                                 size_t count)
{
    hla_federation *chosen;
    return create_as_user_chose(setup, name, &chosen) ? chosen : create_from_files(setup, name, paths, count);
}

static bool may_add(hla_federation *federation, const hla_federate_type *type, const char *name)
{
    static const char *const time_types[] = {[FW_FLOAT64] = "float64", [FW_INT64] = "int64"};
    fw_setup *setup = federation->setup;
    if (!*name || strchr(name, '['))
        fw_setup_fail(setup, "'%s' cannot name federates: it is empty or holds a '['", name);
    else if (g_hash_table_contains(federation->sets_by_name, name))
        fw_setup_fail(setup, "the federate name '%s' is used twice", name);
    else if (!type->is_observer && type->time_type != layer_time_type(setup))
        fw_setup_fail(setup, "'%s' uses %s time, but the federation uses %s", name, time_types[type->time_type],
                      time_types[layer_time_type(setup)]);
    return !fw_setup_has_failed(setup);
}

void hla_add_federates(hla_federation *federation, const hla_federate_type *type, const char *name, int64_t count,
                       const void *parameters)
{
    if (!federation || !may_add(federation, type, name) || count == 0)
        return;
    fw_setup *setup = federation->setup;
    void *prepared = fw_setup_allocate(setup, type->parameters_size);
    g_autofree char *error = NULL;
    if (parameters)
        memcpy(prepared, parameters, type->parameters_size);
    else if (!fw_options_init(type->options, prepared, &error))
        fw_setup_fail(setup, "%s", error);
    if (type->prepare && !error)
        type->prepare(federation, prepared);

    struct federate_set *set = g_new(struct federate_set, 1);
    *set = (struct federate_set){federation, *type, federate_layer, g_strdup(name), .count = (uint32_t)count};
    facts_note_type(&federation->facts, type);
    g_ptr_array_add(federation->sets, set);
    g_hash_table_insert(federation->sets_by_name, set->name, set);
    fw_lp_type lp_type = federate_lp_type(type);
    everywhere_adopt(&set->layer);
    if (type->main_loop)
        loop_adopt(set, &lp_type);
    saving_adopt(set, &lp_type);
    set->first = layer_add_lps(setup, &lp_type, name, count, prepared, &set->layer, set);
}

fw_setup *hla_federation_setup(const hla_federation *federation)
{
    return federation ? federation->setup : NULL;
}

const fom_model *hla_federation_fom(const hla_federation *federation)
{
    return federation ? federation->fom : NULL;
}

fom_model *hla_federation_change_fom(hla_federation *federation)
{
    if (federation && federation->sets->len > 0)
        fw_setup_fail(federation->setup, "the FOM can be changed only before federates are added");
    return federation && !fw_setup_has_failed(federation->setup) ? federation->fom : NULL;
}

fom_handle hla_need_class(hla_federation *federation, fom_kind kind, const char *path)
{
    const fom_class *found = federation ? fom_find_class(federation->fom, kind, path) : NULL;
    if (federation && !found)
        fw_setup_fail(federation->setup, "the FOM (%s) has no %s '%s'", federation->module_names,
                      kind_words[kind].class_noun, path);
    return found ? found->handle : 0;
}

fom_handle hla_need_member(hla_federation *federation, fom_kind kind, fom_handle owner, const char *name)
{
    const fom_class *class = federation ? fom_class_at(federation->fom, kind, owner) : NULL;
    const fom_member *found = class ? fom_find_member(class, name) : NULL;
    if (federation && !found)
        fw_setup_fail(federation->setup, "in the FOM (%s), %s has no %s '%s'", federation->module_names,
                      class ? class->path : "that class", kind_words[kind].member_noun, name);
    return found ? found->handle : 0;
}

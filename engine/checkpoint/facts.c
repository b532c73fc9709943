#include "engine/checkpoint/facts.h"

#include "engine/checkpoint/objects.h"
#include "engine/setup.h"

#include <inttypes.h>

enum { REQUEST, SETS, BUILDS };

/* Takes over the text. */
static GVariant *fact(const char *subject, char *text)
{
    GVariant *made = g_variant_new("(^ay^ay)", subject, text);
    g_free(text);
    return made;
}

static char *option_text(const fw_option *option, const void *values)
{
    const void *field = (const char *)values + option->offset;
    if (option->type == FW_CHOICE) {
        g_auto(GStrv) words = g_strsplit(option->choices, "|", -1);
        guint chosen = *(const guint *)field;
        return g_strdup(chosen < g_strv_length(words) ? words[chosen] : "");
    }
    const char *text = option->type == FW_TEXT ? *(const char *const *)field : NULL;
    return option->type == FW_REAL     ? g_strdup(fw_time_to_text(FW_FLOAT64, fw_real(*(const double *)field)).text)
           : option->type == FW_SWITCH ? g_strdup(*(const bool *)field ? "on" : "off")
           : option->type == FW_TEXT   ? (text ? g_strdup_printf("'%s'", text) : g_strdup("not given"))
                                       : g_strdup_printf("%" PRId64, *(const int64_t *)field);
}

void layer_add_fact(fw_setup *setup, const char *subject, const char *text)
{
    g_variant_builder_add_value(setup->request, fact(subject, g_strdup(text)));
}

void facts_add_model(fw_setup *setup, const fw_model *model, const void *options)
{
    layer_add_fact(setup, "the model", model->name ? model->name : "");
    for (const fw_option *option = options ? model->options : NULL; option && option->name; option++) {
        g_autofree char *subject = g_strconcat("the option --", option->name, NULL);
        g_variant_builder_add_value(setup->request, fact(subject, option_text(option, options)));
    }
}

void facts_add_file(fw_setup *setup, const char *what, const char *path, uint64_t size, uint64_t hash)
{
    g_autofree char *subject = g_strjoin(" ", what, path, NULL);
    g_variant_builder_add_value(
        setup->request, fact(subject, g_strdup_printf("%" PRIu64 " bytes with the hash %016" PRIx64, size, hash)));
}

static GVariant *facts_of_sets(const fw_setup *setup)
{
    GVariantBuilder facts;
    g_variant_builder_init(&facts, G_VARIANT_TYPE("a(ayay)"));
    g_variant_builder_add_value(&facts,
                                fact("the time type", g_strdup(setup->time_type == FW_INT64 ? "int64" : "float64")));
    for (const struct lp_set *set = setup->sets.items; set < setup->sets.items + setup->sets.count; set++) {
        g_autofree char *subject = g_strdup_printf("the set that starts at LP %u", set->first);
        g_variant_builder_add_value(
            &facts, fact(subject, g_strdup_printf("'%s' (%u of type %s, with %zu bytes of state%s%s)", set->name,
                                                  set->count, set->type.name, set->state_offset + set->type.state_size,
                                                  set->type.logs_writes ? ", logged" : "",
                                                  set_saves_itself(set) ? ", which they save themselves" : "")));
    }
    return g_variant_builder_end(&facts);
}

/* A layer's state is saved as it lies in memory, so there the engine's own build matters. */
static GVariant *facts_of_builds(fw_setup *setup)
{
    bool has_layer = false;
    for (uint32_t i = 0; i < setup->sets.count; i++)
        has_layer |= setup->sets.items[i].layer != NULL;
    GVariantBuilder facts;
    g_variant_builder_init(&facts, G_VARIANT_TYPE("a(ayay)"));
    const GArray *objects = objects_of(setup);
    for (guint i = 0; i < objects->len; i++) {
        const struct loaded_object *object = &g_array_index(objects, struct loaded_object, i);
        if (object->is_plugin || (object->is_engine && has_layer))
            g_variant_builder_add_value(&facts, fact(object->is_engine ? "fedwarp" : object->name,
                                                     g_strdup_printf("%016" PRIx64, object->build)));
    }
    return g_variant_builder_end(&facts);
}

GVariant *facts_of(fw_setup *setup)
{
    if (setup->facts)
        return setup->facts;
    inputs_add_facts(setup);
    layer_add_fact(setup, "the warm-up time", fw_time_to_text(setup->time_type, fw_integer(setup->warm_up)).text);
    GVariant *kinds[] = {[REQUEST] = g_variant_builder_end(setup->request),
                         [SETS] = facts_of_sets(setup),
                         [BUILDS] = facts_of_builds(setup)};
    return setup->facts = g_variant_ref_sink(g_variant_new_tuple(kinds, G_N_ELEMENTS(kinds)));
}

/* By their order, since a file may have moved. */
static char *compare_in_order(GVariant *then, GVariant *now)
{
    gsize old_count = g_variant_n_children(then), new_count = g_variant_n_children(now);
    for (gsize i = 0; i < MAX(old_count, new_count); i++) {
        const char *old_subject = NULL, *old_text = "absent", *subject = NULL, *text = "absent";
        if (i < old_count)
            g_variant_get_child(then, i, "(^&ay^&ay)", &old_subject, &old_text);
        if (i < new_count)
            g_variant_get_child(now, i, "(^&ay^&ay)", &subject, &text);
        if (strcmp(old_text, text) == 0)
            continue;
        if (subject && old_subject && strcmp(subject, old_subject) != 0)
            return g_strdup_printf("it was made with %s (%s), where this run has %s (%s)", old_subject, old_text,
                                   subject, text);
        return g_strdup_printf("%s was %s, and is now %s", subject ? subject : old_subject, old_text, text);
    }
    return NULL;
}

static char *compare_builds(GVariant *then, GVariant *now)
{
    GVariantIter olds, news;
    const char *old_name, *old_build, *name, *build;
    for (g_variant_iter_init(&olds, then); g_variant_iter_next(&olds, "(^&ay^&ay)", &old_name, &old_build);) {
        bool is_named = false, is_same = false;
        for (g_variant_iter_init(&news, now); g_variant_iter_next(&news, "(^&ay^&ay)", &name, &build);) {
            is_named |= strcmp(name, old_name) == 0;
            is_same |= strcmp(build, old_build) == 0;
        }
        if (is_named && !is_same)
            return g_strdup_printf(
                "it was made by another build of %s; if that keeps its state in the same way, say so with --rebuilt",
                old_name);
    }
    return NULL;
}

char *facts_compare(fw_setup *setup, GVariant *saved, bool is_checkpoint)
{
    char *difference = NULL;
    gsize last = setup->settings->accepts_rebuilt ? SETS : BUILDS;
    for (gsize kind = is_checkpoint ? REQUEST : SETS; kind <= last && !difference; kind++) {
        g_autoptr(GVariant) then = g_variant_get_child_value(saved, kind);
        g_autoptr(GVariant) now = g_variant_get_child_value(facts_of(setup), kind);
        difference = (kind == BUILDS ? compare_builds : compare_in_order)(then, now);
    }
    return difference;
}

/* Values from outside the file, which take the place of an item's own. */
#include "scenario/scenario.h"

#include <string.h>

/* The part of the setting's name after the item's; NULL if it is for another item. */
static const char *key_for(const struct item *item, const fw_scenario_setting *setting)
{
    const char *dot = strrchr(setting->name, '.');
    g_autofree char *name = g_strndup(setting->name, dot ? (size_t)(dot - setting->name) : 0);
    return dot && g_strcmp0(name, item->name) == 0 ? dot + 1 : NULL;
}

static void set(fw_setup *setup, const fw_scenario_setting *setting, const fw_option *option, void *values)
{
    g_autofree char *cause = NULL;
    if (!fw_option_set(option, values, setting->value, &cause))
        fw_setup_fail(setup, "--%s: %s", setting->name, cause);
}

bool settings_apply_count(fw_setup *setup, const fw_option *count, struct item *item)
{
    bool is_set = false;
    for (const fw_scenario_setting *setting = item->settings; setting && setting->name; setting++) {
        if (g_strcmp0(key_for(item, setting), count->name) == 0) {
            set(setup, setting, count, &item->count);
            is_set = true;
        }
    }
    return is_set;
}

void settings_apply_parameters(fw_setup *setup, const struct item *item, const fw_option *options, void *parameters)
{
    for (const fw_scenario_setting *setting = item->settings; setting && setting->name; setting++) {
        const char *key = key_for(item, setting);
        if (!key || g_str_equal(key, "count") || fw_setup_has_failed(setup))
            continue;
        const fw_option *option = find_key(options, key);
        g_autofree char *what = g_strdup_printf("--%s", setting->name);
        if (option)
            set(setup, setting, option, parameters);
        else
            fail_on_unknown_key(setup, what, key, options);
    }
}

void settings_check_names(const struct scenario *scenario, const fw_scenario_setting *settings)
{
    for (const fw_scenario_setting *setting = settings; setting && setting->name; setting++) {
        size_t i = 0;
        while (i < scenario->item_count && !key_for(&scenario->items[i], setting))
            i++;
        if (i < scenario->item_count)
            continue;
        document_point_at(scenario->document, scenario->items[0].node);
        fw_setup_fail(scenario->document->setup, "--%s is for no item of the scenario; the first is named '%s'",
                      setting->name, scenario->items[0].name);
    }
}

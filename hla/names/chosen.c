/* An instance's name never changes, so it is simply kept until a sweep finds that the federate can have no use for it.
 */
#include "hla/names/entries.h"
#include "hla/names/names.h"
#include "hla/objects.h"
#include "hla/ownership/home.h"
#include "hla/retraction.h"

static bool is_needed(const fw_lp *lp, hla_instance instance)
{
    return known_class(lp, instance) || home_has(lp, instance) || retraction_could_restore(lp, instance);
}

static struct name_entry *entry_of(const fw_lp *lp, hla_instance instance)
{
    return entries_first(lp, ROW_NAME_OF, instance);
}

static void sweep(fw_lp *lp)
{
    struct instances named = instances_in(lp, ROW_NAME_OF);
    for (size_t i = 0; i < named.count; i++) {
        if (is_needed(lp, named.items[i]))
            continue;
        struct name_entry *entry = entry_of(lp, named.items[i]);
        if (registrar_of(named.items[i]) == federate_handle(lp->id))
            names_let_go(lp, entry->text);
        books_remove(lp, ROW_NAME_OF, named.items[i], 0);
        entries_remove(lp, ROW_NAMES, name_id(entry->text), entry);
    }
    instances_free(lp, named);
}

void names_learn(fw_lp *lp, hla_instance instance, const char *name)
{
    if (entry_of(lp, instance))
        return;
    if (books_sweep_is_due(lp, UNSWEPT_NAMES))
        sweep(lp);
    struct name_entry *entry = entries_add(lp, ROW_NAMES, name_id(name), name, instance);
    books_edit(lp, ROW_NAME_OF, instance, 0)->pointer = entry;
}

hla_bytes names_chosen(const fw_lp *lp, hla_instance instance)
{
    const struct name_entry *entry = entry_of(lp, instance);
    return entry ? (hla_bytes){entry->text, strlen(entry->text) + 1} : HLA_NO_TAG;
}

hla_instance names_known(const fw_lp *lp, const char *name)
{
    for (struct name_entry *entry = entries_find(lp, ROW_NAMES, name); entry; entry = entry_named(entry->next, name))
        if (known_class(lp, entry->value))
            return entry->value;
    return 0;
}

bool names_is_in_use(const fw_lp *lp, const char *name)
{
    for (struct name_entry *entry = entries_find(lp, ROW_NAMES, name); entry; entry = entry_named(entry->next, name))
        if (registrar_of(entry->value) == federate_handle(lp->id) && is_needed(lp, entry->value))
            return true;
    return false;
}

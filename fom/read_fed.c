/* Reads the federation execution data of HLA 1.3. */
#include "fom/lists.h"

/* What a list is inside what, and which columns its words fill after the name. */
static const struct form {
    const char *inside, *word, *tag;
    bool has_delivery; /* transportation, order and perhaps a routing space */
} forms[] = {
    {"objectModel", "objects", "objects"},
    {"objectModel", "interactions", "interactions"},
    {"objectModel", "space", "routingSpace"},
    {"routingSpace", "dimension", "dimension"},
    {"objects", "class", "objectClass"},
    {"objectClass", "class", "objectClass"},
    {"objectClass", "attribute", "attribute", true},
    {"interactions", "class", "interactionClass", true},
    {"interactionClass", "class", "interactionClass", true},
    {"interactionClass", "parameter", "parameter"},
};

static void read_lists(fom_entry *parent, const term *list);

static void read_form(fom_entry *parent, const term *list, const struct form *form)
{
    static const char *const delivery[] = {"transportation", "order", "space"};
    fom_entry *made = entry_add(parent, schema_child(parent->rule, form->tag), list->line);
    if (made->rule->shape == SHAPE_ROW && term_word(list, 0))
        entry_set_text(made, term_word(list, 0));
    for (unsigned i = 0; form->has_delivery && i < G_N_ELEMENTS(delivery) && term_word(list, i + 1); i++)
        entry_put(made, delivery[i], term_word(list, i + 1));
    read_lists(made, list);
}

static void read_lists(fom_entry *parent, const term *list)
{
    for (const term *each = list->first; each && model_can_grow(parent); each = each->next) {
        const struct form *form = forms, *end = forms + G_N_ELEMENTS(forms);
        while (form < end && !(term_is(each, form->word) && entry_is(parent, form->inside)))
            form++;
        if (form < end)
            read_form(parent, each, form);
        else if (term_is(each, "spaces"))
            read_lists(parent, each);
        else if (each->kind == TERM_LIST && !term_is(each, "Federation") && !term_is(each, "FEDversion"))
            report_unread(parent, each->text, each->line);
    }
}

void read_fed(fom_entry *root, const term *fed)
{
    root->module->about.edition = FOM_FED;
    root->line = fed->line;
    fom_entry *identification = entry_put(root, "modelIdentification", NULL);
    entry_put(identification, "name", term_word(term_find(fed, "Federation"), 0));
    entry_put(identification, "type", "FOM");
    read_lists(root, fed);
}

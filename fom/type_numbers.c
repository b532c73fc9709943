/* Basic and enumerated datatypes. */
#include "fom/syntax.h"
#include "fom/types.h"

#include <errno.h>
#include <string.h>

/* The template describes a basic type only in words. The first of these that its name or description has decides. */
static const struct {
    const char *word;
    fom_encoding encoding;
} telling_words[] = {
    {"float", FOM_FLOAT},    {"double", FOM_FLOAT},   {"754", FOM_FLOAT},   {"unsigned", FOM_UNSIGNED},
    {"uint", FOM_UNSIGNED},  {"octet", FOM_UNSIGNED}, {"[0", FOM_UNSIGNED}, {"signed", FOM_SIGNED},
    {"integer", FOM_SIGNED}, {"[-", FOM_SIGNED},
};

static fom_encoding kind_of_number(const fom_entry *row)
{
    const char *texts[] = {row->text, entry_cell(row, "encoding"), entry_cell(row, "interpretation")};
    g_autofree char *description = g_strjoin(" ", texts[0], texts[1] ? texts[1] : "", texts[2], NULL);
    /* The standard's names say all, whatever a module that repeats them adds. */
    const char *text = g_str_has_prefix(row->text, "HLA") ? row->text : description;
    for (size_t i = 0; i < G_N_ELEMENTS(telling_words); i++)
        if (strcasestr(text, telling_words[i].word))
            return telling_words[i].encoding;
    return FOM_UNSIGNED;
}

bool layout_basic(layout *made)
{
    fom_type *type = &made->type;
    const fom_entry *size = entry_column(type->entry, "size"), *endian = entry_column(type->entry, "endian");
    if (size && !syntax_is_valid(size))
        return layout_abandon(made, size);
    if (endian && !syntax_is_valid(endian))
        return layout_abandon(made, endian);
    guint64 bits;
    if (!entry_text(size) || !g_ascii_string_to_unsigned(size->text, 10, 1, 64, &bits, NULL))
        return layout_refuse(made, FOM_WARNING, "needs a size from 1 to 64 bits to be encoded");
    type->encoding = kind_of_number(type->entry);
    if (type->encoding == FOM_FLOAT && bits != 32 && bits != 64)
        type->encoding = FOM_UNSIGNED;
    type->size = (uint32_t)(bits + 7) / 8;
    while (type->alignment < type->size)
        type->alignment *= 2;
    type->has_fixed_size = true;
    type->little_endian = g_strcmp0(entry_text(endian), "Little") == 0;
    return true;
}

/* Modules give 200 for a signed byte and -1 for an unsigned one. Either stands for its bits. */
static bool read_value(const fom_type *type, const char *text, int64_t *value)
{
    bool negative = text[0] == '-';
    text += negative || text[0] == '+';
    char *end;
    errno = 0;
    uint64_t magnitude = g_ascii_strtoull(text, &end, g_ascii_strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
    uint64_t mask = UINT64_MAX >> (64 - 8 * type->size), sign = mask / 2 + 1;
    if (!g_ascii_isdigit(text[0]) || *end || errno || magnitude > (negative ? sign : mask))
        return false;
    uint64_t bits = (negative ? -magnitude : magnitude) & mask;
    *value = (int64_t)(type->encoding == FOM_SIGNED && (bits & sign) ? bits | ~mask : bits);
    return true;
}

bool layout_enumerators(layout *made)
{
    fom_type *type = &made->type;
    if (!is_integer(type))
        return layout_refuse(made, FOM_WARNING, "needs an integer as its representation to be encoded");
    size_t room = 0;
    for (const fom_entry *row = type->entry->rows; row; row = row->next)
        room += row->part_count;
    fom_enumerator *all = ARENA_NEW(&type->entry->module->model->memory, fom_enumerator, room), *next = all;
    for (fom_entry *row = type->entry->rows; row; row = row->next) {
        for (const fom_entry *value = row->rows; value; value = value->next) {
            if (!read_value(type, value->text, &next->value)) {
                report(FOM_ERROR, value, "is \"%.80s\", which %s cannot hold", value->text, type->representation->name);
                continue;
            }
            row->view = row->view ? row->view : next;
            next++->name = row->text;
        }
    }
    type->enumerators = all;
    type->enumerator_count = (uint32_t)(next - all);
    return true;
}

#include "fom/syntax.h"

#include "fom/model.h"

#include <errno.h>
#include <libxml/xmlschemastypes.h>
#include <string.h>

static const struct {
    const char *description;
    xmlSchemaValType type;
} syntaxes[] = {
    [SYNTAX_INTEGER] = {"an integer", XML_SCHEMAS_INTEGER},
    [SYNTAX_POSITIVE] = {"a positive integer", XML_SCHEMAS_PINTEGER},
    [SYNTAX_SHORT] = {"a small integer", XML_SCHEMAS_SHORT},
    [SYNTAX_DECIMAL] = {"a decimal number", XML_SCHEMAS_DECIMAL},
    [SYNTAX_DATE] = {"a date such as 2010-08-18", XML_SCHEMAS_DATE},
    [SYNTAX_URI] = {"a URI", XML_SCHEMAS_ANYURI},
    [SYNTAX_BASE64] = {"base64", XML_SCHEMAS_BASE64BINARY},
    [SYNTAX_RANGE] = {"Excluded, a number or a range such as [0..4)"},
    [SYNTAX_CARDINALITY] = {"Dynamic, a number or a range such as [1..4]"},
};

static bool take(const char **text, const char *expected)
{
    bool found = strncmp(*text, expected, strlen(expected)) == 0;
    *text += found ? strlen(expected) : 0;
    return found;
}

bool syntax_take_number(const char **text, uint64_t *number)
{
    if (!g_ascii_isdigit(**text))
        return false;
    errno = 0;
    *number = g_ascii_strtoull(*text, (char **)text, 10);
    return errno == 0;
}

bool syntax_range(const char *text, uint64_t *lower, uint64_t *upper)
{
    bool bracketed = take(&text, "[");
    if (!syntax_take_number(&text, lower))
        return false;
    *upper = *lower + 1;
    if (bracketed && ((take(&text, "..") && !syntax_take_number(&text, upper)) || !take(&text, ")")))
        return false;
    return !*text;
}

bool syntax_take_extent(const char **text, uint64_t *least, uint64_t *most)
{
    *least = 0;
    *most = INT32_MAX;
    if (take(text, "["))
        return syntax_take_number(text, least) && take(text, "..") && syntax_take_number(text, most) && take(text, "]");
    if (!syntax_take_number(text, least))
        return take(text, "Dynamic");
    *most = *least;
    return true;
}

static bool is_cardinality(const char *text)
{
    uint64_t least, most;
    do {
        if (!syntax_take_extent(&text, &least, &most))
            return false;
    } while (take(&text, ","));
    return !*text;
}

bool syntax_is_valid(const fom_entry *entry)
{
    const rule *of = entry->rule;
    uint64_t lower, upper;
    if (!entry->text || of->syntax < SYNTAX_KEYWORD || schema_keyword(of, entry->text) >= 0)
        return true;
    if (of->syntax == SYNTAX_KEYWORD)
        return false;
    if (of->syntax == SYNTAX_RANGE)
        return syntax_range(entry->text, &lower, &upper);
    if (of->syntax == SYNTAX_CARDINALITY)
        return is_cardinality(entry->text);
    xmlSchemaType *type = xmlSchemaGetBuiltInType(syntaxes[of->syntax].type);
    return xmlSchemaValidatePredefinedType(type, (const xmlChar *)entry->text, NULL) == 0;
}

void syntax_report(fom_severity severity, const fom_entry *entry)
{
    g_autoptr(GString) expected = g_string_new(syntaxes[entry->rule->syntax].description);
    if (entry->rule->syntax == SYNTAX_KEYWORD)
        for (const keyword *choice = entry->rule->keywords; choice->word; choice++)
            g_string_append_printf(expected, "%s%s",
                                   !expected->len   ? ""
                                   : choice[1].word ? ", "
                                                    : " or ",
                                   choice->word);
    report(severity, entry, "is \"%.80s\", not %s", entry->text, expected->str);
}

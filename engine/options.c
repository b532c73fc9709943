#include <fedwarp/options.h>

#include <glib.h>
#include <math.h>
#include <string.h>

static char plain(char letter)
{
    return (char)(letter == '_' ? '-' : letter);
}

const fw_option *fw_option_find(const fw_option *table, const char *name)
{
    for (; table && table->name; table++)
        for (size_t i = 0; plain(table->name[i]) == plain(name[i]); i++)
            if (!name[i])
                return table;
    return NULL;
}

/* Whether `edits` insertions, deletions, changes or swaps of neighbours can turn one word into the other. */
static bool is_near(const char *a, const char *b, int edits)
{
    for (; *a && g_ascii_tolower(plain(*a)) == g_ascii_tolower(plain(*b)); a++)
        b++;
    if (!*a || !*b)
        return strlen(a) + strlen(b) <= (size_t)edits;
    return edits > 0 &&
           (is_near(a + 1, b, edits - 1) || is_near(a, b + 1, edits - 1) || is_near(a + 1, b + 1, edits - 1) ||
            (a[0] == b[1] && a[1] == b[0] && is_near(a + 2, b + 2, edits - 1)));
}

const char *fw_option_suggest(const fw_option *table, const char *name)
{
    for (int edits = 0; edits <= (strlen(name) > 4 ? 2 : 1); edits++)
        for (const fw_option *option = table; option && option->name; option++)
            if (is_near(option->name, name, edits))
                return option->name;
    return NULL;
}

static bool parse_real(const char *text, double *value)
{
    char *end;
    *value = g_ascii_strtod(text, &end);
    return end != text && !*end && isfinite(*value);
}

/* Digits are read exactly. Other spellings go through a double, so they stop where doubles stop being exact. */
static bool parse_integer(const char *text, int64_t *value)
{
    double real;
    if (g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, value, NULL))
        return true;
    if (!parse_real(text, &real) || real != trunc(real) || fabs(real) >= 0x1p53)
        return false;
    *value = (int64_t)real;
    return true;
}

static bool parse_bytes(const char *text, int64_t *value)
{
    static const char prefixes[] = "KMGT";
    char *unit;
    double real = g_ascii_strtod(text, &unit);
    if (unit == text)
        return false;
    unit += strspn(unit, " ");
    const char *prefix = *unit ? strchr(prefixes, g_ascii_toupper(*unit)) : NULL;
    if (prefix) {
        real = trunc(ldexp(real, 10 * (int)(prefix - prefixes + 1)));
        unit += 1 + (unit[1] == 'i');
    }
    unit += g_ascii_toupper(*unit) == 'B';
    if (*unit || !(real >= 0 && real < 0x1p63) || real != trunc(real))
        return false;
    *value = (int64_t)real;
    return true;
}

/* The place of `text` among the choices, or -1. */
static int parse_choice(const char *choices, const char *text)
{
    g_auto(GStrv) words = g_strsplit(choices, "|", -1);
    for (int i = 0; words[i]; i++)
        if (g_ascii_strcasecmp(words[i], text) == 0)
            return i;
    return -1;
}

static bool refuse(char **error, const char *text, const char *expected)
{
    *error = g_strdup_printf("'%s' is not %s", text, expected);
    return false;
}

static bool check_range(const fw_option *option, double value, const char *text, char **error)
{
    if ((option->min == 0 && option->max == 0) || (value >= option->min && value <= option->max))
        return true;
    bool low = value < option->min;
    *error = g_strdup_printf("'%s' is too %s: the %s is %.15g", text, low ? "small" : "large", low ? "least" : "most",
                             low ? option->min : option->max);
    return false;
}

static bool set_choice(const fw_option *option, void *field, const char *text, char **error)
{
    bool is_switch = option->type == FW_SWITCH;
    int choice = parse_choice(is_switch ? "off|on|false|true|no|yes|0|1" : option->choices, text);
    if (choice < 0) {
        g_autofree char *expected = g_strconcat("one of ", is_switch ? "on|off" : option->choices, NULL);
        return refuse(error, text, expected);
    }
    if (is_switch)
        *(bool *)field = choice % 2;
    else
        *(int *)field = choice;
    return true;
}

bool fw_option_set(const fw_option *option, void *values, const char *text, char **error)
{
    void *field = (char *)values + option->offset;
    g_autofree char *word = g_strstrip(g_strdup(text));
    switch (option->type) {
    case FW_INTEGER:
        return parse_integer(word, field) ? check_range(option, (double)*(int64_t *)field, word, error)
                                          : refuse(error, word, "a whole number between -2^63 and 2^63");
    case FW_REAL:
        return parse_real(word, field) ? check_range(option, *(double *)field, word, error)
                                       : refuse(error, word, "a number");
    case FW_BYTES:
        return parse_bytes(word, field) ? check_range(option, (double)*(int64_t *)field, word, error)
                                        : refuse(error, word, "a size such as 4096, 64K, 512M or 2G");
    case FW_SWITCH:
    case FW_CHOICE:
        return set_choice(option, field, word, error);
    case FW_TEXT:
        break;
    }
    *(const char **)field = text;
    return true;
}

bool fw_options_init(const fw_option *table, void *values, char **error)
{
    for (; table && table->name; table++) {
        g_autofree char *cause = NULL;
        if (table->default_text && !fw_option_set(table, values, table->default_text, &cause)) {
            *error = g_strdup_printf("the default of the option '%s': %s", table->name, cause);
            return false;
        }
    }
    return true;
}

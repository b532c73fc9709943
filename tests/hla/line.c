#include "tests/hla/line.h"

#include "tests/hla/world.h"

#include <glib.h>
#include <stdlib.h>

static void add_pair(struct line *line, char *numbers)
{
    g_assert(line->pair_count < LINE_PAIRS);
    struct line_pair *pair = &line->pairs[line->pair_count];
    pair->first = line->pair_count++ ? pair[-1].first + pair[-1].count : 0;
    pair->count = line->count - pair->first;
    for (; *numbers; numbers += *numbers == ',') {
        g_assert(pair->region_count < LINE_ITEMS && g_ascii_isdigit(*numbers));
        pair->regions[pair->region_count++] = (unsigned)strtoul(numbers, &numbers, 10);
    }
}

void line_parse(struct line *line, const char *text, size_t length)
{
    static const char marks[] = "$@~^>[";
    const char **marked[] = {&line->name,           &line->time,     &line->rate,
                             &line->transportation, &line->directed, &line->ranges};
    g_assert(length < LINE_BYTES);
    *line = (struct line){0};
    memcpy(line->words, text, length);
    char *rest;
    line->verb = strtok_r(line->words, " ", &rest);
    for (char *word; (word = strtok_r(NULL, " ", &rest));) {
        const char *mark = strchr(marks, *word);
        if (*word == '=') {
            line->answer = strtok_r(NULL, " ", &rest);
        } else if (*word == '#') {
            line->tag = (unsigned)strtoul(word + 1, NULL, 10);
        } else if (*word == '%') {
            add_pair(line, word + 1);
        } else if (mark) {
            *marked[mark - marks] = word + 1;
        } else if (is(word, "RO") || g_str_has_prefix(word, "TSO")) {
            line->order = word;
        } else if (!line->subject) {
            line->subject = word;
        } else if (g_ascii_isupper(*word)) {
            line->class = word;
        } else {
            g_assert(line->count < LINE_MEMBERS);
            line->members[line->count++] = world_member(word);
        }
    }
}

size_t line_ranges(const struct line *line, struct line_range *ranges)
{
    size_t count = 0;
    for (char *text = (char *)line->ranges; text && *text != ']'; text += *text == ',') {
        g_assert(count < LINE_ITEMS);
        struct line_range *range = &ranges[count++];
        *range = (struct line_range){*text++};
        if (g_ascii_isdigit(*text)) {
            range->lower = strtoull(text, &text, 10);
            range->upper = strtoull(text + 1, &text, 10);
        }
    }
    return count;
}

size_t line_directed_classes(const struct line *line, const fom_class **classes)
{
    char text[LINE_BYTES], *rest;
    g_strlcpy(text, line->directed, sizeof text);
    size_t count = 0;
    for (const char *name; count < LINE_ITEMS && (name = strtok_r(count ? NULL : text, ",", &rest));)
        classes[count++] = world_class(name);
    return count;
}

void line_append(char *text, const char *format, ...)
{
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(text + length, LINE_BYTES - length, format, arguments);
    va_end(arguments);
}

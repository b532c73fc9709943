#include "tests/hla/line.h"

#include "tests/hla/world.h"

#include <glib.h>
#include <stdlib.h>

void line_parse(struct line *line, const char *text, size_t length)
{
    g_assert(length < LINE_BYTES);
    *line = (struct line){0};
    memcpy(line->words, text, length);
    char *rest;
    line->verb = strtok_r(line->words, " ", &rest);
    for (const char *word; (word = strtok_r(NULL, " ", &rest));) {
        if (*word == '=') {
            line->answer = strtok_r(NULL, " ", &rest);
        } else if (*word == '#') {
            line->tag = (unsigned)strtoul(word + 1, NULL, 10);
        } else if (*word == '$') {
            line->name = word + 1;
        } else if (*word == '@') {
            line->time = word + 1;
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

void line_append(char *text, const char *format, ...)
{
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(text + length, LINE_BYTES - length, format, arguments);
    va_end(arguments);
}

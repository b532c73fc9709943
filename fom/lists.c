#include "fom/lists.h"

#include <libxml/encoding.h>
#include <string.h>

typedef struct scanner {
    arena *memory;
    const module *origin;
    const char *at;
    uint32_t line;
} scanner;

enum { BYTE_ORDER_MARK = 0xfeff };
#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

static void advance(scanner *in)
{
    in->line += in->at[0] == '\n' || (in->at[0] == '\r' && in->at[1] != '\n');
    in->at = g_utf8_next_char(in->at);
}

static bool at_blank(const scanner *in)
{
    return g_unichar_isspace(g_utf8_get_char(in->at)) || g_utf8_get_char(in->at) == BYTE_ORDER_MARK;
}

static void skip_blanks(scanner *in)
{
    while (*in->at == ';' || at_blank(in)) {
        if (*in->at == ';')
            in->at += strcspn(in->at, "\r\n");
        else
            advance(in);
    }
}

/* Scans from an opening quote or bracket to `closer`. */
static bool scan_enclosed(scanner *in, char closer, term *made)
{
    static const char escapes[] = "\"\\nrt", escaped[] = "\"\\\n\r\t";
    g_autoptr(GString) text = g_string_new(NULL);
    char opener = *in->at++;
    while (*in->at != closer) {
        if (!*in->at)
            return model_fail(in->origin, made->line, "the %c here is never closed", opener);
        const char *start = in->at, *escape = start[0] == '\\' && start[1] ? strchr(escapes, start[1]) : NULL;
        advance(in);
        if (escape) {
            g_string_append_c(text, escaped[escape - escapes]);
            in->at++;
        } else if (*start != '\r' || *in->at != '\n') {
            g_string_append_len(text, start, in->at - start);
        }
    }
    in->at++;
    made->text = arena_copy(in->memory, text->str, text->len);
    return true;
}

static bool scan_word(scanner *in, term *made)
{
    const char *start = in->at;
    while (*in->at && !strchr("()\";", *in->at) && !at_blank(in))
        advance(in);
    made->text = arena_copy(in->memory, start, (size_t)(in->at - start));
    return !strstr(made->text, REPLACEMENT_CHARACTER) || model_fail(in->origin, in->line, "a name is not in UTF-8");
}

static bool scan_terms(scanner *in, term *list, int depth);

static bool scan_term(scanner *in, term *made, int depth)
{
    *made = (term){.kind = *in->at == '(' ? TERM_LIST : *in->at == '[' ? TERM_NOTES : TERM_WORD, .line = in->line};
    if (made->kind == TERM_NOTES)
        return scan_enclosed(in, ']', made);
    if (made->kind == TERM_WORD)
        return *in->at == '"' ? scan_enclosed(in, '"', made) : scan_word(in, made);
    if (depth == FOM_MAX_NESTING)
        return model_fail(in->origin, in->line, "parentheses nest deeper than the limit of %d", FOM_MAX_NESTING);
    in->at++;
    skip_blanks(in);
    if (!scan_word(in, made) || !scan_terms(in, made, depth + 1))
        return false;
    if (*in->at != ')')
        return model_fail(in->origin, made->line, "the \"(%.40s\" here is never closed", made->text);
    in->at++;
    return true;
}

static bool scan_terms(scanner *in, term *list, int depth)
{
    term **link = &list->first;
    for (skip_blanks(in); *in->at && *in->at != ')'; skip_blanks(in)) {
        *link = ARENA_NEW(in->memory, term, 1);
        if (!model_fits(in->origin, in->line, in->memory) || !scan_term(in, *link, depth))
            return false;
        link = &(*link)->next;
    }
    return true;
}

/* These files declare no encoding. Bytes that are not UTF-8 can stand in comments and descriptions. */
static char *as_utf8(const char *bytes, size_t size)
{
    xmlCharEncoding found = xmlDetectCharEncoding((const unsigned char *)bytes, (int)size);
    if (found == XML_CHAR_ENCODING_UTF16LE || found == XML_CHAR_ENCODING_UTF16BE)
        return g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL);
    return g_utf8_make_valid(bytes, (gssize)size);
}

/* What XML cannot hold, or a terminal would obey. */
static void remove_controls(char *text)
{
    for (; text && *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if ((g_unichar_iscntrl(character) && !strchr("\t\r\n", *text)) || character == 0xfffe || character == 0xffff)
            memset(text, ' ', (size_t)g_unichar_to_utf8(character, NULL));
    }
}

const term *lists_parse(arena *memory, const module *origin, const char *bytes, size_t size)
{
    g_autofree char *text = as_utf8(bytes, size);
    remove_controls(text);
    scanner in = {memory, origin, text, 1};
    term *file = ARENA_NEW(memory, term, 1);
    if (!text)
        model_fail(origin, 1, "the file starts as UTF-16, but is not");
    else if (scan_terms(&in, file, 0) && *in.at)
        model_fail(origin, in.line, "this \")\" closes nothing");
    return origin->model->failure ? NULL : file;
}

bool term_is(const term *candidate, const char *tag)
{
    return candidate->kind == TERM_LIST && g_ascii_strcasecmp(candidate->text, tag) == 0;
}

const term *term_find(const term *list, const char *tag)
{
    const term *found = list->first;
    while (found && !term_is(found, tag))
        found = found->next;
    return found;
}

const char *term_word(const term *list, unsigned place)
{
    for (const term *each = list ? list->first : NULL; each; each = each->next)
        if (each->kind == TERM_WORD && place-- == 0)
            return each->text;
    return NULL;
}

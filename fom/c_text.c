#include "fom/c_text.h"

#include "fom/entry.h"

#include <string.h>

enum { MAX_COMMENT_CHARACTERS = 200 };

/* Keywords of C and C++, macros of the compiler and of common headers, and the names that those reserve. */
static const char reserved_pattern[] =
    "^(alignas|alignof|and|and_eq|asm|auto|bitand|bitor|bool|break|case|catch|char|class|co_await|co_return|co_yield|"
    "compl|complex|concept|const|const_cast|consteval|constexpr|constinit|continue|decltype|default|delete|do|double|"
    "dynamic_cast|else|enum|errno|explicit|export|extern|false|float|for|friend|goto|i386|if|inline|int|linux|long|"
    "mutable|namespace|new|noexcept|noreturn|not|not_eq|nullptr|operator|or|or_eq|private|protected|public|register|"
    "reinterpret_cast|requires|restrict|return|short|signed|sizeof|static|static_assert|static_cast|stderr|stdin|"
    "stdout|struct|switch|template|this|thread_local|throw|true|try|typedef|typeid|typename|typeof|typeof_unqual|union|"
    "unix|unsigned|using|virtual|void|volatile|while|xor|xor_eq|"
    "BUFSIZ|EOF|FALSE|I|INFINITY|NAN|NULL|TRUE|.*_t|[A-Z0-9_]*_(MIN|MAX|WIDTH|H)|FW_API|FOM_UNENCODABLE)$";

static bool is_reserved(const char *identifier)
{
    static GRegex *reserved;
    if (g_once_init_enter(&reserved))
        g_once_init_leave(&reserved, g_regex_new(reserved_pattern, 0, 0, NULL));
    return g_regex_match(reserved, identifier, 0, NULL);
}

c_scope c_scope_new(void)
{
    return (c_scope){names_new(g_free)};
}

void c_scope_release(c_scope *scope)
{
    g_hash_table_unref(scope->taken);
}

static GString *spell(const char *prefix, const char *name)
{
    GString *identifier = g_string_new(prefix);
    if (!*prefix && g_utf8_get_char(name) < 0x80 && !g_ascii_isalpha(*name))
        g_string_append_c(identifier, 'x');
    for (; *name; name = g_utf8_next_char(name)) {
        if (g_utf8_get_char(name) >= 0x80)
            g_string_append_printf(identifier, "u%04X", g_utf8_get_char(name));
        else
            g_string_append_c(identifier, g_ascii_isalnum(*name) ? *name : '_');
    }
    return g_string_append(identifier, is_reserved(identifier->str) ? "_" : "");
}

static bool is_free(const c_scope *scope, const char *identifier, const char *const *suffixes)
{
    bool untaken = !g_hash_table_contains(scope->taken, identifier);
    for (; untaken && suffixes && *suffixes; suffixes++) {
        g_autofree char *longer = g_strconcat(identifier, *suffixes, NULL);
        untaken = !g_hash_table_contains(scope->taken, longer);
    }
    return untaken;
}

const char *c_claim(c_scope *scope, const char *prefix, const char *name, const char *const *suffixes)
{
    GString *identifier = spell(prefix, name);
    size_t length = identifier->len;
    while (!is_free(scope, identifier->str, suffixes))
        g_string_append_printf(g_string_truncate(identifier, length), "_%u", ++scope->clashes + 1);
    for (; suffixes && *suffixes; suffixes++)
        g_hash_table_add(scope->taken, g_strconcat(identifier->str, *suffixes, NULL));
    char *claimed = g_string_free(identifier, false);
    g_hash_table_add(scope->taken, claimed);
    return claimed;
}

/* A blank parts the pairs that would end the comment, open another or start a trigraph. Line ends, and the invisible
 * characters that can make code look like a comment, become blanks. */
void c_comment(GString *code, const char *text)
{
    g_string_append(code, "/* ");
    for (int count = 0; *text && count < MAX_COMMENT_CHARACTERS; text = g_utf8_next_char(text), count++) {
        gunichar character = g_utf8_get_char(text);
        char last = code->str[code->len - 1];
        bool blank = g_unichar_isspace(character) || !g_unichar_isgraph(character);
        bool pair = (last == '*' && *text == '/') || (last == '/' && *text == '*') || (last == '?' && *text == '?');
        if ((blank && last != ' ') || pair)
            g_string_append_c(code, ' ');
        if (!blank)
            g_string_append_unichar(code, character);
    }
    g_string_append(code, *text ? "... */" : " */");
}

char *c_string(const char *text)
{
    GString *literal = g_string_new("\"");
    for (; *text; text++) {
        if (g_ascii_isprint(*text) && !strchr("\"\\?", *text))
            g_string_append_c(literal, *text);
        else
            g_string_append_printf(literal, "\\%03o", (unsigned char)*text);
    }
    return g_string_free(g_string_append_c(literal, '"'), false);
}

char *c_integer(gint64 value)
{
    return value == INT64_MIN ? g_strdup("INT64_MIN") : g_strdup_printf("%" G_GINT64_FORMAT, value);
}

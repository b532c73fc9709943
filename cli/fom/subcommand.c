#include "cli/fom/subcommand.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

int fom_command_complain(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "fedwarp: %s\n", message);
    return status;
}

/* GLib's help has an ellipsis, which it would print as a question mark. */
static void print_in_ascii(const char *help)
{
    g_autoptr(GString) text = g_string_new(help);
    g_string_replace(text, "\u2026", "...", 0);
    fom_command_write(NULL, text->str);
}

bool fom_command_parse(invocation *call, const GOptionEntry *options)
{
    /* As file names, arguments keep their bytes in any locale. */
    const GOptionEntry rest[] = {{G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &call->files}, {NULL}};
    g_autofree char *command = g_strconcat("fedwarp fom ", call->argv[0], NULL);
    g_set_prgname(command);
    g_set_print_handler(print_in_ascii);
    g_autoptr(GOptionContext) context = g_option_context_new("FILE...");
    g_option_context_set_summary(context, call->summary);
    g_option_context_add_main_entries(context, options, NULL);
    g_option_context_add_main_entries(context, rest, NULL);
    g_autoptr(GError) error = NULL;
    if (g_option_context_parse(context, &call->argc, &call->argv, &error) && call->files)
        return true;
    fom_command_complain(FOM_COMMAND_MISUSED, "%s (see `%s --help`)", error ? error->message : "no file is given",
                         command);
    return false;
}

/* It stops just past the limit, which the library then refuses. */
static bool read_file(const char *path, GByteArray *bytes)
{
    enum { CHUNK_BYTES = 1 << 16 };
    FILE *file = fopen(path, "rb");
    while (file && !feof(file) && !ferror(file) && bytes->len <= FOM_MAX_MODULE_BYTES) {
        guint length = bytes->len;
        g_byte_array_set_size(bytes, length + CHUNK_BYTES);
        g_byte_array_set_size(bytes, length + (guint)fread(bytes->data + length, 1, CHUNK_BYTES, file));
    }
    bool read = file && !ferror(file);
    if (!read)
        fom_command_complain(FOM_COMMAND_FAILED, "cannot read %s: %s", path, strerror(errno));
    if (file)
        fclose(file);
    return read;
}

fom_model *fom_command_read(GStrv files, fom_model *(*load)(const fom_source *, size_t, char **))
{
    guint count = g_strv_length(files);
    g_autoptr(GArray) sources = g_array_new(false, false, sizeof(fom_source));
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
    for (guint i = 0; i < count; i++) {
        GByteArray *bytes = g_byte_array_new();
        g_ptr_array_add(contents, bytes);
        if (!read_file(files[i], bytes))
            return NULL;
        fom_source source = {files[i], bytes->data, bytes->len};
        g_array_append_val(sources, source);
    }
    g_autofree char *error = NULL;
    fom_model *model = load((const fom_source *)sources->data, count, &error);
    if (!model)
        fom_command_complain(FOM_COMMAND_FAILED, "%s", error);
    return model;
}

int fom_command_write(const char *path, const char *text)
{
    bool to_stdout = !path || strcmp(path, "-") == 0;
    FILE *file = to_stdout ? stdout : fopen(path, "w");
    bool written = file && fputs(text, file) >= 0;
    if (file && (to_stdout ? fflush(file) : fclose(file)) != 0)
        written = false;
    if (written)
        return FOM_COMMAND_DONE;
    return fom_command_complain(FOM_COMMAND_FAILED, "cannot write %s: %s", to_stdout ? "the output" : path,
                                strerror(errno));
}

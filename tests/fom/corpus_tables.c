#include "tests/fom/corpus_tables.h"

GPtrArray *corpus_table(const char *name)
{
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autofree char *folder = suite_shared_path("foms");
    if (!folder)
        return rows;
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    REQUIRE(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        if (**line && **line != '#')
            g_ptr_array_add(rows, g_strsplit(*line, "\t", -1));
    REQUIRE(rows->len > 1);
    g_ptr_array_remove_index(rows, 0);
    return rows;
}

fom_model *corpus_try(const char *files, char **error)
{
    g_autofree char *folder = suite_shared_path("foms");
    g_auto(GStrv) paths = g_strsplit(files, " ", -1);
    for (char **path = paths; *path; path++) {
        g_autofree char *relative = *path;
        *path = g_build_filename(folder, relative, NULL);
    }
    return load_files(fom_inspect, (const char *const *)paths, error);
}

fom_model *corpus_read(const char *files)
{
    g_autofree char *error = NULL;
    fom_model *model = corpus_try(files, &error);
    ASSERT_TEXT(model ? files : error, files);
    REQUIRE(model);
    return model;
}

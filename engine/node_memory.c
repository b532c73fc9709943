#include "engine/node_memory.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

static size_t page_bytes(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

/* A missing file, and the word "max", are no limit. */
static size_t least_limit(const char *root, const char *mount, const char *group, const char *file)
{
    size_t least = SIZE_MAX;
    g_autofree char *folder = g_strdup(group);
    for (char *end = folder + strlen(folder); end; end = strrchr(folder, '/')) {
        *end = '\0';
        g_autofree char *path = g_strconcat(root, mount, folder, "/", file, NULL), *text = NULL;
        guint64 limit;
        if (g_file_get_contents(path, &text, NULL, NULL) &&
            g_ascii_string_to_unsigned(g_strstrip(text), 10, 1, SIZE_MAX, &limit, NULL))
            least = MIN(least, limit);
    }
    return least;
}

/* Each line of /proc/self/cgroup is ID:CONTROLLERS:PATH. Version 2 names no controllers. */
size_t node_memory_bytes(const char *root)
{
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * page_bytes();
    g_autofree char *path = g_strconcat(root, "/proc/self/cgroup", NULL), *text = NULL;
    g_auto(GStrv) lines = g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        size_t limit = SIZE_MAX;
        if (g_strv_length(fields) == 3 && !*fields[1])
            limit = least_limit(root, "/sys/fs/cgroup", fields[2], "memory.max");
        else if (g_strv_length(fields) == 3 && strstr(fields[1], "memory"))
            limit = least_limit(root, "/sys/fs/cgroup/memory", fields[2], "memory.limit_in_bytes");
        bytes = MIN(bytes, limit);
    }
    return bytes;
}

size_t resident_bytes(void)
{
    g_autofree char *text = NULL;
    const char *second_field = g_file_get_contents("/proc/self/statm", &text, NULL, NULL) ? strchr(text, ' ') : NULL;
    return second_field ? g_ascii_strtoull(second_field, NULL, 10) * page_bytes() : 0;
}

size_t peak_resident_bytes(void)
{
    static const char label[] = "\nVmHWM:";
    g_autofree char *text = NULL;
    const char *line = g_file_get_contents("/proc/self/status", &text, NULL, NULL) ? strstr(text, label) : NULL;
    return line ? g_ascii_strtoull(line + strlen(label), NULL, 10) * 1024 : 0;
}

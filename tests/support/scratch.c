#include "tests/support/scratch.h"

#include "tests/support/suite.h"

#include <ftw.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 8 };

static char *folder;

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED, int type G_GNUC_UNUSED,
                        struct FTW *place G_GNUC_UNUSED)
{
    return remove(path);
}

__attribute__((destructor)) static void remove_folder(void)
{
    if (folder)
        nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void scratch_write(const char *path, const void *bytes, gssize size)
{
    if (!folder) {
        folder = g_dir_make_tmp("fedwarp-test-XXXXXX", NULL);
        REQUIRE(folder && chdir(folder) == 0);
    }
    g_autofree char *parent = g_path_get_dirname(path);
    REQUIRE(g_mkdir_with_parents(parent, 0700) == 0);
    unlink(path); /* GLib does not truncate it */
    REQUIRE(g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

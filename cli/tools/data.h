/* Where this command's files are: beside it, in the build as under any prefix. Free the results with g_free. */
#ifndef CLI_TOOLS_DATA_H
#define CLI_TOOLS_DATA_H

char *command_path(void);

/* `name` counts from share/fedwarp. */
char *data_path(const char *name);

#endif

#ifndef CLI_FOM_COMMAND_H
#define CLI_FOM_COMMAND_H

/* `fedwarp fom ...`, with "fom" in argv[0]. Returns the exit status: 0 done, 1 failed, 2 wrong usage. */
int command_fom(int argc, char **argv);

#endif

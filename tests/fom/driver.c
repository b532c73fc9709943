/* `fedwarp fom` as a program of its own, so that its tests need nothing else of the command. */
#include "cli/fom/command.h"

int main(int argc, char **argv)
{
    return command_fom(argc, argv);
}

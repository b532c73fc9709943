/* `fedwarp fom` as a program of its own, so that a build for fuzzing needs nothing of the engine. */
#include "cli/fom/command.h"

int main(int argc, char **argv)
{
    return command_fom(argc, argv);
}

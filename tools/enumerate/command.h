/* All of pyramid-enumerate but main(), which pyramid-enumerate-mpi has one of its own for. */
#ifndef TOOLS_ENUMERATE_COMMAND_H
#define TOOLS_ENUMERATE_COMMAND_H

#include "pyramid.h"

/* `communicator` is NULL for a process that works alone. Every rank is given the same
 * arguments, and a follower calls this once it has heard that there is a job. Returns the exit
 * status. */
int enumerate_command(int argc, char **argv, pyr_communicator *communicator);

#endif

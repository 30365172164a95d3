/* pyramid-enumerate: count states layer by layer, and store the run. */
#include "enumerate/command.h"

int main(int argc, char **argv) {
    return enumerate_command(argc, argv, NULL);
}

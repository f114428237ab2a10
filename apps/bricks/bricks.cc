// Break the wall with a ball. The arrows or the mouse move the paddle, space or a click serves, and q quits.

#include "bricks.h"

#include <l3d/app/run.h>

int main(int argc, char** argv) { return l3d::run<bricks>(argc, argv); }

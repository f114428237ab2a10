// Find every gem on three floors of a dungeon, and get out. Arrows or W A S D run and turn, and space swings the sword.

#include <l3d/app/run.h>

#include "apps/dungeon/dungeon.h"

int main(int argc, char** argv) { return l3d::run<dungeon>(argc, argv); }

#include "app.h"

int main(int argc, char** argv) { return l3d::run<app>(argc, argv); }

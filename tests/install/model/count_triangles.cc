#include <l3d/io/io.h>

#include <iostream>

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) std::cout << l3d::load(argv[i]).root->counts().triangles << '\n';
}

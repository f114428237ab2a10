#include <l3d/io/io.h>

#include <print>

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): any failure is to end it.
  for (int i = 1; i < argc; ++i) std::println("{}", l3d::load(argv[i]).root->counts().triangles);
}

# shellcheck shell=bash
# Checks of building apps against an installed l3d. They run in a folder of a user's files, with PKG_CONFIG_PATH set.

# with_flags "ARGUMENTS OF PKG-CONFIG" COMMAND...: xargs keeps a path with a space in one piece.
with_flags() { xargs pkg-config <<<"$1" | xargs "${@:2}"; }

# The dot moves 1.5 pixels a frame along y = 50, and the circle about (100, 100) has radius 10.
check_sketch() {
  "$1" --screen offscreen --frames 10 --screenshot sketch.png
  expect_equal "$(convert sketch.png -alpha off -format '%wx%h %[hex:p{7,50}] %[hex:p{30,50}] %[hex:p{110,100}]' info:)" \
    "320x200 00FF80 000000 00FF80"
}

# language FLAGS...: the value of __cplusplus, where the word L3D stands for what pkg-config gives.
language() { xargs g++ -E -P year.cc <<<"${*/L3D/"$(pkg-config --cflags l3d)"}"; }

check_language() {
  echo __cplusplus >year.cc
  local cxx23=202302L cxx26
  cxx26=$(language -std=c++26)
  expect_equal "$(language L3D)" $cxx23
  expect_equal "$(language -std=c++20 L3D)" $cxx23
  expect_equal "$(language L3D -std=gnu++2a)" $cxx23
  expect_equal "$(language -std=c++26 L3D)" "$cxx26"
  expect_equal "$(language L3D -std=c++2c)" "$cxx26"
  expect_equal "$(language -std=c++20 -std=gnu++26 L3D)" "$cxx26"
}

# check_pkg_config [FLAG OF PKG-CONFIG]
check_pkg_config() {
  with_flags "$* --cflags --libs l3d" g++ sketch/sketch.cc -o by-hand
  check_sketch ./by-hand
  with_flags "$* --cflags --libs l3d-io" g++ -std=c++26 model/count_triangles.cc -o count
  expect_equal "$(./count square.obj)" 2
}

# check_cmake PREFIX
check_cmake() {
  expect_success "" cmake -S . -B by-cmake -DCMAKE_PREFIX_PATH="$1"
  expect_success "" cmake --build by-cmake --parallel 2
  check_sketch by-cmake/sketch
  expect_equal "$(by-cmake/count_triangles square.obj)" 2

  for wanted in 0.99 1.0 '0.1...<0.2'; do
    sed -i "s/find_package(l3d [^ ]*/find_package(l3d $wanted/" CMakeLists.txt
    expect_failure "not accepted" cmake by-cmake
  done
  sed -i "s/find_package(l3d [^ ]*/find_package(l3d/" CMakeLists.txt
}

# check_starter PREFIX
check_starter() {
  expect_success "make run" "$1/bin/l3d-new" test
  expect_success "passed: q quits" env -u PKG_CONFIG_PATH \
    make -j2 -C test run test CXXFLAGS="-Wall -Werror" ARGS="--screen offscreen --frames 1"
  echo mine >test/main.cc
  expect_failure "already exists" "$1/bin/l3d-new" test
  expect_equal "$(<test/main.cc)" mine
  expect_failure "cannot name a program" "$1/bin/l3d-new" 'a;b'
}

# expect_one_error TEXT COMMAND...
expect_one_error() {
  expect_failure "$@"
  expect_equal "$("${@:2}" 2>&1 | grep -cE 'error:|CMake Error')" 1
}

# check_other_compilers PREFIX
check_other_compilers() {
  local too_old="l3d needs GCC 16 or newer" headers
  expect_one_error "$too_old" with_flags "--cflags l3d" g++-12 -c sketch/sketch.cc
  expect_one_error "$too_old" with_flags "--cflags l3d-io" g++-12 -c model/count_triangles.cc
  expect_one_error "$too_old" cmake -S . -B too-old -DCMAKE_PREFIX_PATH="$1" -DCMAKE_CXX_COMPILER=g++-12
  "$1/bin/l3d-new" old >/dev/null
  expect_one_error "$too_old" make -s -C old CXX=g++-12
  expect_one_error "l3d needs C++23" g++ -std=c++20 -I"$1/include" -c sketch/sketch.cc

  mapfile -t headers < <(g++ -E -v -x c++ /dev/null 2>&1 | sed -n 's|^ \(/[^ ]*/c++[^ ]*\)$|-isystem\1|p')
  expect_success "" with_flags "--cflags l3d" clang++-22 -std=c++23 -nostdinc++ "${headers[@]}" -fsyntax-only sketch/sketch.cc
}

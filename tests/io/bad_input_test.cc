#include <sys/stat.h>

#include <random>

#include "tests/io/samples.h"

using namespace l3d;
using namespace l3d::testing;

BOOST_FIXTURE_TEST_SUITE(bad_input, sample_folder)

BOOST_AUTO_TEST_CASE(empty_files_and_noise_are_refused_in_every_format) {
  std::mt19937 random{1};
  std::string noise(4000, '\0');
  for (char& byte : noise) byte = static_cast<char>(random());
  for (const std::string ending : {"obj", "stl", "ply", "off", "gltf", "glb", "3mf", "dae", "fbx", "json", "xml"}) {
    expect_error("a." + ending, "", "the file is empty");
    expect_error("a." + ending, noise, "");
    expect_error("a." + ending, "<!DOCTYPE html>\n<html><body>Not found</body></html>\n", "");
  }
  expect_error("a.x3d", "<X3D/>", "unknown format");
  BOOST_CHECK(mentions(error_of(folder / "gone.obj", {.isolated = true}), "gone.obj: No such file"));
}

BOOST_AUTO_TEST_CASE(stl_and_ply_that_are_cut_off_anywhere_are_refused) {
  for (const model_format& format : std::span{model_formats}.subspan(1)) {
    const std::string whole = format.encode(bumpy_ring(8));
    const std::size_t needed = std::min(whole.rfind("endsolid"), whole.size() - 2);
    for (std::size_t size = 1; size < needed; ++size) expect_error(format.name, whole.substr(0, size), "");
  }
}

BOOST_AUTO_TEST_CASE(errors_in_text_have_a_line) {
  expect_error("a.obj", square_obj + "\r\nf 1 2 5\n", "line 7: the index 5 is out of range; there are 4 vertices");
  expect_error("a.obj", square_obj + "f 1 2 -5\n", "line 6: the index -5");
  expect_error("a.obj", square_obj + "f 0 1 2\n", "line 6: the index 0");
  expect_error("a.obj", square_obj + "f 1/1 2/2 3/1\nvt 0 0\n",
               "line 6: the index 2 is out of range; there are 1 texture");
  expect_error("a.obj", square_obj + "f 1 2 4294967299\n", "line 6: '4294967299'");
  expect_error("a.obj", square_obj + "f 1 2", "line 6: the file is cut off");
  expect_error("a.obj", square_obj + "v 1 2", "line 6: a number is missing; the file is cut off");
  expect_error("a.obj", "v 1 two 3\n", "line 1: 'two' is not a number");
  expect_error("a.off", "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 3\n", "line 6: the index 3");
  expect_error("a.off", "OFF\n3000000000 1 0\n0 0 0\n", "cut off: it holds 1 of 3000000000");
  expect_error("a.stl", "solid\nfacet\nvertex 0 0 0\nendfacet\nendsolid\n", "line 4: a facet has 1 vertices");
  expect_error("a.ply", as_binary_ply({.positions = {{0, 0, 0}}, .indices = {0, 0, 1}}), "the index 1 is out of range");
}

BOOST_AUTO_TEST_CASE(what_is_missing_gets_a_warning_and_only_regular_files_are_opened) {
  BOOST_REQUIRE_EQUAL(mkfifo((folder / "pipe").c_str(), 0600), 0);
  write("broken.png", "\x89PNG\r\n\x1a\n");
  for (const std::string name : {"gone", "pipe", "/dev/zero", ".", "broken.png"}) {
    write("a.mtl", "newmtl m\nmap_Kd " + name + "\n");
    for (const std::string& library : {std::string{"a.mtl"}, name}) {
      const model loaded =
          read("a.obj", std::string{"usemtl m\nmtllib "}.append(library).append("\n").append(square_obj));
      BOOST_REQUIRE_EQUAL(loaded.warnings.size(), 1U);
      BOOST_CHECK_MESSAGE(mentions(loaded.warnings[0], library == "broken.png" ? "no material 'm'" : name),
                          loaded.warnings[0]);
      BOOST_CHECK(is_near(picture_of(loaded).color_at({9, 9}), {204, 204, 204}));
    }
  }
  std::filesystem::create_symlink("pipe", folder / "pipe.obj");
  BOOST_CHECK(mentions(error_of(folder / "pipe.obj"), "not a regular file"));
}

BOOST_AUTO_TEST_CASE(a_huge_texture_is_refused_by_its_header) {
  write("huge.ppm", "P6\n20000 20000\n255\n");
  write("a.mtl", "newmtl m\nmap_Kd huge.ppm\n");
  expect_error("a.obj", "mtllib a.mtl\nusemtl m\n" + square_obj, "more than 16384 pixels a side");

  // The signature, a header that says 30,000 × 30,000 with its checksum, and the start of the data.
  using namespace std::string_literals;
  write("huge.ppm", "\211PNG\15\12\32\12\0\0\0\15IHDR\0\0u\60\0\0u\60\10\2\0\0\0\351Eo\355\0\0\0\1IDAT\0"s);
  expect_error("a.obj", "mtllib a.mtl\nusemtl m\n" + square_obj, "more than 16384 pixels a side");
}

BOOST_AUTO_TEST_CASE(a_file_cannot_write_to_the_terminal) {
  const std::string message = error_of(write("a.obj", "v 1 \x1b[2J 3\n"));
  BOOST_CHECK(mentions(message, "[2J") && !mentions(message, "\x1b"));
}

BOOST_AUTO_TEST_CASE(a_child_process_is_held_to_its_limits) {
  const std::filesystem::path ring = write("ring.stl", as_binary_stl(bumpy_ring(100'000)));
  BOOST_CHECK(mentions(error_of(ring, {.isolated = true, .time_limit = seconds{0}, .time_per_megabyte = seconds{0}}),
                       "ring.stl: the importer ran out of time"));

  // A file with no blocks behind it. A sanitizer's allocator ends the process where the ordinary one throws.
  std::filesystem::resize_file(ring, 1 << 30);
  const std::string message = error_of(ring, {.isolated = true, .memory_limit = 64 << 20});
  BOOST_CHECK_MESSAGE(mentions(message, "not enough memory") || mentions(message, "ring.stl: the importer"), message);
}

BOOST_AUTO_TEST_CASE(damaged_files_give_a_model_or_an_error_that_names_them) {
  std::mt19937 random{2};
  int refused = 0;
  for (const std::filesystem::path name :
       {"FBX/box.fbx", "Collada/cube_triangulate.dae", "PLY/cube_binary.ply", "OBJ/testmixed.obj",
        "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", "3MF/box.3mf"}) {
    const std::string whole = read_file("/usr/share/assimp/models" / name);
    for (int attempt = 0; attempt < 10; ++attempt) {
      std::string damaged = whole;
      for (int i = 0; i < 4; ++i) damaged[random() % damaged.size()] = static_cast<char>(random());
      const std::filesystem::path file = write(name.filename(), damaged);
      const std::string message =
          error_of(file, {.isolated = true, .memory_limit = 256 << 20, .time_limit = seconds{1}});
      BOOST_CHECK_MESSAGE(message == "no error" || message.starts_with(file.string()), message);
      refused += message == "no error" ? 0 : 1;
    }
  }
  BOOST_CHECK_GT(refused, 20);
}

BOOST_AUTO_TEST_SUITE_END()

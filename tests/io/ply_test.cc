#include "tests/io/samples.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

const std::string square_rows = "0 0 0\n2 0 0\n2 2 0\n0 2 0\n";
const std::string one_face = "element face 1\nproperty list uchar int vertex_indices\n";

std::string header_of(const std::string& format, const std::string& type, const std::string& more) {
  return "ply\nformat " + format + " 1.0\nelement vertex 4\n" +
         replaced("property T x\nproperty T y\nproperty T z\n", "T", type) + more + "end_header\n";
}

std::string channels(const std::string& start) {
  return replaced("T-red\nT-green\nT-blue\n", "T-", "property " + start);
}

template <class Number>
std::string bytes_of_all(std::initializer_list<Number> numbers) {
  std::string bytes;
  for (const Number number : numbers) bytes += bytes_of(number);
  return bytes;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(ply, sample_folder)

BOOST_AUTO_TEST_CASE(strips_alternate_and_restart) {
  const std::string strips = "element tristrips 2\nproperty list int int vertex_indices\n";
  const std::string text = header_of("ascii", "float", strips) + square_rows + "8 3 0 2 1 -1 0 1 2\n4 0 2 3 3\n";
  const std::string binary = header_of("binary_little_endian", "float", strips) +
                             bytes_of_all<float>({0, 0, 0, 2, 0, 0, 2, 2, 0, 0, 2, 0}) +
                             bytes_of_all({8, 3, 0, 2, 1, -1, 0, 1, 2, 4, 0, 2, 3, 3});
  for (const std::string& bytes : {text, binary}) {
    const mesh_data data = first_mesh(read("a.ply", bytes));
    BOOST_CHECK_EQUAL(data.indices.size(), 4 * 3);
    BOOST_CHECK(std::ranges::all_of(data.normals, [](const float3& normal) { return normal.z > 0.99; }));
  }
  const std::string mixed = header_of("ascii", "float", strips + one_face) + square_rows + "3 0 1 2\n0\n3 0 2 3\n";
  BOOST_CHECK_EQUAL(read("a.ply", mixed).root->counts().triangles, 2);
  expect_error("a.ply", replaced(text, "-1", "4"), "line 14: the index 4");
  expect_error("a.ply", replaced(binary, bytes_of(-1), bytes_of(4)), "the index 4");
}

BOOST_AUTO_TEST_CASE(colours_may_have_any_type_and_several_names) {
  const std::vector<std::pair<std::string, std::string>> oranges{
      {channels("uchar diffuse_"), "255 140 0"}, {channels("uchar diffuse_") + channels("uchar "), "9 9 9 255 140 0"},
      {channels("int "), "255 140 0"},           {channels("ushort "), "255 140 0"},
      {channels("ushort "), "65535 35980 0"},    {"property uint b\nproperty uint g\nproperty uint r\n", "0 140 255"}};
  for (const auto& [properties, values] : oranges) {
    const std::string end = " " + values + "\n";
    const std::string by_vertex =
        header_of("ascii", "float", properties + one_face) + replaced(square_rows, "\n", end) + "4 0 1 2 3\n";
    const std::string by_face =
        header_of("ascii", "float", one_face + properties) + (square_rows + "4 0 1 2 3").append(end);
    for (const std::string& text : {by_vertex, by_face})
      BOOST_CHECK_MESSAGE(first_mesh(read("a.ply", text)).colors.at(0) == orange, text);
  }
}

BOOST_AUTO_TEST_CASE(unpainted_faces_leave_the_colours_of_vertices) {
  const std::string start = header_of("ascii", "float", channels("uchar ") + one_face + channels("uchar ")) +
                            replaced(square_rows, "\n", " 255 0 0\n") + "4 0 1 2 3 ";
  BOOST_CHECK(first_mesh(read("a.ply", start + "255 255 255\n")).colors.at(0) == red);
  BOOST_CHECK(first_mesh(read("a.ply", start + "0 0 255\n")).colors.at(0) == blue);
}

BOOST_AUTO_TEST_CASE(a_far_model_keeps_its_detail) {
  const std::string rows = "7000000.01 0 5\n7000000.03 0 5\n7000000.03 0.02 5\n7000000.01 0.02 5\n";
  const std::string binary =
      bytes_of_all<double>({7000000.01, 0, 5, 7000000.03, 0, 5, 7000000.03, 0.02, 5, 7000000.01, 0.02, 5});
  for (const model& loaded : {read("a.ply", header_of("ascii", "float", "") + rows),
                              read("a.ply", header_of("binary_little_endian", "double", "") + binary),
                              read("a.off", "OFF\n4 1 0\n" + rows + "4 0 1 2 3\n")}) {
    BOOST_CHECK(has_bounds(loaded, {7000000.01, 0, 5}, {7000000.03, 0.02, 5}));
  }
}

BOOST_AUTO_TEST_CASE(faces_may_come_first_and_black_is_black) {
  const std::string text = replaced(header_of("ascii", "float", channels("uchar ") + "property float quality\n"),
                                    "element vertex", one_face + "element vertex");
  const model loaded = read("a.ply", text + "4 0 1 2 3\n" + replaced(square_rows, "\n", " 0 1 0 7\n"));
  BOOST_CHECK(has_bounds(loaded, {0, 0, 0}, {2, 2, 0}) && first_mesh(loaded).colors.at(0) == color(0, 1, 0));
  BOOST_CHECK(mentions(loaded.warnings.at(0), "not used: 'quality'"));
}

BOOST_AUTO_TEST_CASE(each_face_picks_its_texture) {
  save_image(image{2, 2, red}, folder / "red.png");
  save_image(image{2, 2, blue}, folder / "blue.png");
  const std::string more = replaced(one_face, "face 1", "face 2") +
                           "property list uchar float texcoord\nproperty int texnumber\ncomment TextureFile "
                           "red.png\ncomment TextureFile blue.png\n";
  const image picture = picture_of(read(
      "a.ply", header_of("ascii", "float", more) + square_rows + "3 0 1 2 6 0 0 1 0 1 1 0\n3 0 2 3 6 0 0 1 1 0 1 1\n"));
  BOOST_CHECK(is_near(picture.color_at({27, 27}), red) && is_near(picture.color_at({4, 4}), blue));
}

BOOST_AUTO_TEST_CASE(splats_are_coloured_points) {
  // A channel is 0.5 + 0.2821 times its coefficient.
  const std::string harmonics = "property float f_dc_0\nproperty float f_dc_1\nproperty float f_dc_2\n";
  const model loaded =
      read("a.ply", header_of("ascii", "float", harmonics) + replaced(square_rows, "\n", " 1.7725 -1 -9\n"));
  BOOST_CHECK(first_mesh(loaded).colors.at(0) == color(255, 56, 0) && mentions(loaded.warnings.at(0), "splats"));
}

BOOST_AUTO_TEST_SUITE_END()

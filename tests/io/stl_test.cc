#include "tests/io/samples.h"

using namespace l3d;
using namespace l3d::testing;

BOOST_FIXTURE_TEST_SUITE(stl, sample_folder)

BOOST_AUTO_TEST_CASE(facets_may_have_the_colour_in_the_title) {
  std::string bytes = as_binary_stl({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2, 0, 1, 2}});
  bytes.replace(3, 10, "COLOR=" + bytes_of(std::array<std::uint8_t, 4>{0, 0, 255, 255}));
  bytes[bytes.size() - 51] = bytes.back() = '\x80';
  BOOST_CHECK(first_material(read("a.stl", bytes)).diffuse == blue);

  bytes.replace(bytes.size() - 2, 2, bytes_of(std::uint16_t{31}));
  const mesh_data mixed = first_mesh(read("a.stl", bytes));
  BOOST_CHECK(mixed.colors.at(mixed.indices[0]) == blue && mixed.colors.at(mixed.indices[3]) == red);
}

BOOST_AUTO_TEST_CASE(a_far_text_model_keeps_its_detail) {
  const model loaded = read("a.stl", R"(solid far
    facet normal 0 0 1 outer loop vertex 7000000.01 0 5 vertex 7000000.03 0 5 vertex 7000000.03 0.02 5 endloop endfacet
    endsolid)");
  BOOST_CHECK(has_bounds(loaded, {7000000.01, 0, 5}, {7000000.03, 0.02, 5}) && loaded.root->find("far") != nullptr);
}

BOOST_AUTO_TEST_SUITE_END()

#include "tests/io/samples.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

std::string json_scene(const std::string& groups, const std::string& templates = "") {
  return R"({"globalData": {"ambientCoeff": 0.5, "diffuseCoeff": 0.8, "specularCoeff": 0.25},
    "cameraData": {"position": [0, 0, 1.5], "up": [0, 1, 0], "look": [0, 0, -1], "heightAngle": 53.13},
    "templateGroups": [)" +
         templates + "],\n\"groups\": [" + groups + "]}";
}

std::string xml_scene(const std::string& root, const std::string& others = "") {
  return "<scenefile>" + others + "\n<object type=\"tree\" name=\"root\">" + root + "</object></scenefile>";
}

const std::string json_cube = R"("primitives": [{"type": "cube"}])";
const std::string json_headlight =
    R"({"lights": [{"type": "directional", "color": [1, 1, 1], "direction": [0, 0, -1]}]})";
const std::string xml_cube = R"(<object type="primitive" name="cube"/>)";

/// Templates in which level n holds level n − 1 twice.
std::string doubling_templates(int levels, const std::string& leaf) {
  std::string all = R"({"name": "0", )" + leaf + "}";
  for (int level = 1; level <= levels; ++level) {
    const std::string below = R"({"name": ")" + std::to_string(level - 1) + "\"}";
    all.append(R"(, {"name": ")")
        .append(std::to_string(level))
        .append(R"(", "groups": [)")
        .append(below)
        .append(", ")
        .append(below) += "]}";
  }
  return all;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(scene_files, sample_folder)

BOOST_AUTO_TEST_CASE(a_pixel_follows_the_lighting_formula) {
  // The light is 2 from the cube's face, so 1 / (1 + 0.5·2) of it arrives. In the middle, N·L = R·V = 1.
  const std::string groups =
      R"({"translate": [0, 0, 2.5], "lights": [{"type": "point", "color": [1, 1, 1], "attenuationCoeff": [1, 0.5, 0]}]},
      {"primitives": [{"type": "cube", "ambient": [0.4, 0, 0], "diffuse": [0, 1, 0], "specular": [0, 0, 1], "shininess": 1}]})";
  const std::string xml = xml_scene(R"(<transblock><object type="primitive" name="cube"><ambient r="0.4" g="0" b="0"/>
      <diffuse r="0" g="1" b="0"/><specular r="0" g="0" b="1"/><shininess v="1"/></object></transblock>)",
                                    R"(<cameradata><pos x="0" y="0" z="1.5"/><focus x="0" y="0" z="0"/></cameradata>
      <lightdata><position x="0" y="0" z="2.5"/><function v1="1" v2="0.5" v3="0"/></lightdata>
      <globaldata><diffusecoeff v="0.8"/><specularcoeff v="0.25"/></globaldata>)");
  const color wanted = to_color({0.5 * 0.4, 0.8 * 0.5, 0.25 * 0.5});
  BOOST_CHECK(is_near(picture_of(load(write("a.json", json_scene(groups)), {.isolated = true}), {}).color_at({16, 16}),
                      wanted));
  BOOST_CHECK(is_near(picture_of(read("a.xml", xml), {}).color_at({16, 16}), wanted));
}

BOOST_AUTO_TEST_CASE(json_has_one_order_of_transforms_and_xml_follows_the_document) {
  const std::string group = R"({"matrix": [[1, 0, 0, 1], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]], "scale": [2, 1, 1],
                                "rotate": [0, 0, 1, 90], "translate": [10, 0, 0], )" +
                            json_cube + "}";
  BOOST_CHECK(has_bounds(read("a.json", json_scene(group)), {9.5, 1, -0.5}, {10.5, 3, 0.5}));
  const std::string block =
      R"(<transblock><scale x="2" y="1" z="1"/><translate x="1" y="0" z="0"/><translate x="1" y="0" z="0"/>)";
  BOOST_CHECK(has_bounds(read("a.xml", xml_scene(block + xml_cube + "</transblock>")), {3, -0.5, -0.5}, {5, 0.5, 0.5}));
}

BOOST_AUTO_TEST_CASE(templates_and_masters_stay_instances) {
  const model loaded =
      load(write("a.json", json_scene(R"({"name": "24"})", doubling_templates(24, json_cube))), {.isolated = true});
  int nodes = 0;
  for_each_node(*loaded.root, [&](node&) { ++nodes; });
  BOOST_CHECK(loaded.root->counts().objects == 1 << 24 && nodes < 30);

  const std::string use = R"(<transblock><object type="master" name="m"/></transblock>)";
  const model twice = read("a.xml", xml_scene(use + use, R"(<object type="tree" name="m"><transblock>)" + xml_cube +
                                                             "</transblock></object>"));
  BOOST_CHECK(objects_of(twice).at(0) == objects_of(twice).at(1));
}

BOOST_AUTO_TEST_CASE(files_are_found_from_the_parent_folder) {
  write_paint("image/paint.png");
  write("meshes/square.obj", square_obj);
  const std::string painted =
      json_headlight + R"(, {"primitives": [{"type": "cube", "textureFile": "image/paint.png", "blend": 1}]})";
  BOOST_CHECK(shows_paint(picture_of(read("scenes/a.json", json_scene(painted)), {})));
  const std::string mesh =
      R"(<transblock><object type="primitive" name="mesh" filename="meshes/square.obj"/></transblock>)";
  BOOST_CHECK(has_bounds(read("scenes/a.xml", xml_scene(mesh)), {0, 0, 0}, {2, 2, 0}));

  const model plain = read("scenes/a.json", json_scene(replaced(painted, "paint.png", "gone.png")));
  BOOST_CHECK(mentions(plain.warnings.at(0), "'image/gone.png' is missing"));
  BOOST_CHECK(is_near(picture_of(plain, {}).color_at({16, 16}), {204, 204, 204}));
}

BOOST_AUTO_TEST_CASE(ray_tracing_gets_one_note_and_a_misspelt_key_another) {
  const model loaded = read("a.json", json_scene(R"({"primitives": [{"type": "cube", "reflective": [1, 1, 1]},
      {"type": "cone", "reflective": [1, 0, 0], "transparent": [1, 1, 1], "difuse": [1, 0, 0]}]})"));
  BOOST_REQUIRE_EQUAL(loaded.warnings.size(), 2U);
  BOOST_CHECK(mentions(loaded.warnings[0], "'difuse'") && mentions(loaded.warnings[1], "reflection, refraction"));
}

BOOST_AUTO_TEST_CASE(errors_have_a_line) {
  expect_error("a.json", json_scene("{\"name\": \"gone\"}"), "line 4: unknown template 'gone'");
  expect_error("a.json", json_scene(R"({"name": "a"})", R"({"name": "a", "groups": [{"name": "a"}]})"),
               "line 3: a cycle: 'a'");
  expect_error("a.json", json_scene("\n\n{\"scale\": [1, 2]}"), "line 6: 'scale' must be a list of 3 numbers");
  expect_error("a.json", json_scene(R"({"primitives": [{"type": "teapot"}]})"), "line 4: unknown primitive 'teapot'");
  expect_error("a.json", json_scene("{]"), "line 4: syntax error");
  expect_error("a.json", replaced(json_scene(""), "53.13", "180"), "line 2: ");
  expect_error("a.json", json_scene(R"({"primitives": [{"type": "mesh", "meshFile": "a.json"}]})"), "is not an OBJ");
  expect_error("a.json", "[1]", "not a scene file");

  const std::string use = R"(<transblock><object type="master" name="m"/></transblock>)";
  expect_error("a.xml", xml_scene(use), "line 2: unknown master 'm'");
  expect_error("a.xml", xml_scene(use, R"(<object type="tree" name="m">)" + use + "</object>"), "line 1: a cycle: 'm'");
  expect_error("a.xml", xml_scene(R"(<transblock><scale x="1" y="nan" z="1"/></transblock>)"),
               "line 2: 'nan' is not a number");
  expect_error("a.xml", xml_scene("\n<transblock>"), "line 3: not well-formed");
  expect_error("a.xml", "<scenefile/>", "no tree named 'root'");
}

BOOST_AUTO_TEST_CASE(limits_are_kept_without_expanding_anything) {
  const std::string top = R"({"name": "100"})";
  expect_error("a.json", json_scene(top, doubling_templates(100, json_cube)), "more than 20000000 objects");
  expect_error("a.json", json_scene(top, doubling_templates(100, R"("lights": [{"type": "point"}])")),
               "more than 4096 lights");
  write("ring.obj", as_obj(bumpy_ring(1000)));
  expect_error("a.json",
               json_scene(R"({"name": "23"})",
                          doubling_templates(23, R"("primitives": [{"type": "mesh", "meshFile": "ring.obj"}])")),
               "more than 4000000000 triangles");
  expect_error("a.json", json_scene(R"({"name": "500"})", doubling_templates(500, json_cube)),
               "nested more than 400 deep");
  expect_error("a.json", std::string(100'000, '['), "nested more than 400 deep");

  // Instances of nothing cost nothing to draw.
  const model hollow =
      read("a.json", json_scene(top + ", {" + json_cube + "}", doubling_templates(100, R"("groups": [])")));
  BOOST_CHECK(picture_of(hollow, {}).color_at({16, 16}) != black);
}

BOOST_AUTO_TEST_SUITE_END()

#include "tests/io/samples.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

std::string source(const std::string& id, int count, const std::vector<std::string>& names, const std::string& values) {
  std::string params;
  for (const std::string& name : names) params += "<param name='" + name + "' type='float'/>";
  return replaced("<source id='@'><float_array id='@-array' count='" + std::to_string(count * names.size()) + "'>" +
                      values + "</float_array><technique_common><accessor source='#@-array' count='" +
                      std::to_string(count) + "' stride='" + std::to_string(names.size()) + "'>" + params +
                      "</accessor></technique_common></source>",
                  "@", id);
}

const std::string paint = "<texture texture='paint' texcoord='map'/>";
const std::string painted = "<lambert><diffuse>" + paint + "</diffuse></lambert>";
const std::string corners = "<p>0 0 1 1 2 2 3 3</p>";

/// The square of `square_obj`, which shows all of paint.png by its set 1 and one spot of it by its set 2.
const std::string square_dae = R"(<COLLADA version='1.4.1'>
  <library_images><image id='paint'><init_from>paint.png</init_from></image></library_images>
  <library_effects><effect id='effect'><profile_COMMON><technique>)" +
                               painted + R"(</technique></profile_COMMON></effect></library_effects>
  <library_materials><material id='look'><instance_effect url='#effect'/></material></library_materials>
  <library_geometries><geometry id='square'><mesh>)" +
                               source("xyz", 4, {"X", "Y", "Z"}, "0 0 0 2 0 0 2 2 0 0 2 0") +
                               source("all", 4, {"S", "T"}, "0 0 1 0 1 1 0 1") +
                               source("spot", 4, {"S", "T"}, ".2 .2 .2 .2 .2 .2 .2 .2") + R"(
    <vertices id='vertices'><input semantic='POSITION' source='#xyz'/></vertices>
    <polygons count='1' material='face'><input semantic='VERTEX' source='#vertices' offset='0'/>
      <input semantic='TEXCOORD' source='#all' offset='1' set='1'/><input semantic='TEXCOORD' source='#spot' offset='1' set='2'/>
      )" + corners + R"(</polygons></mesh></geometry></library_geometries>
  <library_visual_scenes><visual_scene id='scene'><node id='holder'><instance_geometry url='#square'><bind_material>
    <technique_common><instance_material symbol='face' target='#look'>
      <bind_vertex_input semantic='map' input_semantic='TEXCOORD' input_set='1'/>
    </instance_material></technique_common></bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
  <scene><instance_visual_scene url='#scene'/></scene></COLLADA>)";

std::string with_node(const std::string& text, const std::string& added) {
  return replaced(text, "</visual_scene>", added + "</visual_scene>");
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(collada, sample_folder)

BOOST_AUTO_TEST_CASE(the_bound_set_of_texture_coordinates_is_used) {
  write_paint("paint.png");
  BOOST_CHECK(shows_paint(picture_of(read("a.dae", square_dae))));
  const image spot = picture_of(read("a.dae", replaced(square_dae, "input_set='1'", "input_set='2'")));
  BOOST_CHECK(is_near(spot.color_at({27, 4}), blue));
}

BOOST_AUTO_TEST_CASE(a_constant_material_shows_its_emission_in_any_light) {
  write_paint("paint.png");
  view_settings from_the_side = head_on;
  from_the_side.light = vector{1, 0, 0};
  const auto picture_with = [&](const std::string& emission) {
    const std::string constant = "<constant><emission>" + emission + "</emission></constant>";
    return picture_of(read("a.dae", replaced(square_dae, painted, constant)), from_the_side);
  };
  BOOST_CHECK(shows_paint(picture_with(paint)));
  BOOST_CHECK(is_near(picture_with("<color>0.4 0 0.2 1</color>").color_at({9, 9}), color(102, 0, 51)));
}

BOOST_AUTO_TEST_CASE(a_skin_is_placed_by_its_bind_shape_and_its_joints) {
  const std::string controller = R"(<library_controllers><controller id='skin'><skin source='#square'>
    <bind_shape_matrix>3 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1</bind_shape_matrix>
    <source id='joints'><Name_array id='names' count='1'>arm</Name_array><technique_common>
      <accessor source='#names' count='1'><param name='JOINT' type='name'/></accessor></technique_common></source>
    <source id='binds'><float_array id='bind' count='16'>1 0 0 -1  0 1 0 0  0 0 1 0  0 0 0 1</float_array><technique_common>
      <accessor source='#bind' count='1' stride='16'><param type='float4x4'/></accessor></technique_common></source>)" +
                                 source("weights", 1, {"WEIGHT"}, "1") + R"(
    <joints><input semantic='JOINT' source='#joints'/><input semantic='INV_BIND_MATRIX' source='#binds'/></joints>
    <vertex_weights count='4'><input semantic='JOINT' source='#joints' offset='0'/><input semantic='WEIGHT' source='#weights' offset='1'/>
      <vcount>1 1 1 1</vcount><v>0 0 0 0 0 0 0 0</v></vertex_weights></skin></controller></library_controllers>)";
  std::string text = replaced(square_dae, "<instance_geometry url='#square'>",
                              "<translate>9 9 9</translate><instance_controller url='#skin'>");
  text = replaced(replaced(text, "</instance_geometry>", "</instance_controller>"), "<scene>", controller + "<scene>");
  text = with_node(text, "<node id='joint' sid='arm' type='JOINT'><translate>0 0 4</translate></node>");
  BOOST_CHECK(has_bounds(read("a.dae", text), {-1, 0, 4}, {5, 2, 4}));
}

BOOST_AUTO_TEST_CASE(no_part_is_dropped_in_silence) {
  write_paint("paint.png");
  for (const std::string tag : {"instance_geometry", "instance_controller", "instance_node"}) {
    expect_error("a.dae", with_node(square_dae, "<node><" + tag + " url='#lost'/></node>"),
                 "line 13: <" + tag + "> refers to the unknown '#lost'");
    const model loaded = read("a.dae", with_node(square_dae, "<node><" + tag + " url='b.dae#wheel'/></node>"));
    BOOST_CHECK(loaded.root->counts().triangles == 2 && mentions(loaded.warnings.at(0), "'b.dae#wheel' is left out"));
  }
}

BOOST_AUTO_TEST_CASE(faces_that_cannot_be_drawn_are_refused_with_the_cause) {
  expect_error("a.dae", replaced(square_dae, corners, "<p>0 0 1 1 -2 2 3 3</p>"),
               "line 9: the index -2 is out of range");
  BOOST_CHECK_NO_THROW(read("a.dae", replaced(square_dae, corners, "<p>0 -1 1 -1 2 -1 3 -1</p>")));
}

BOOST_AUTO_TEST_CASE(a_face_may_have_holes_or_be_a_fan) {
  std::string frame =
      replaced(square_dae, "0 0 0 2 0 0 2 2 0 0 2 0", "0 0 0 2 0 0 2 2 0 0 2 0 .5 .5 0 1.5 .5 0 1 1.5 0");
  frame = replaced(frame, corners, "<ph>" + corners + "<h>4 0 5 0 6 0</h></ph>");
  const image picture = picture_of(read("a.dae", frame));
  BOOST_CHECK(picture.color_at({16, 16}) == black && picture.color_at({2, 2}) != black);
  write_paint("paint.png");
  BOOST_CHECK(shows_paint(picture_of(read("a.dae", replaced(square_dae, "polygons", "trifans")))));
}

BOOST_AUTO_TEST_CASE(an_archive_is_read_as_its_document_is) {
  write_paint("elsewhere.png");
  const std::string archive = as_zip({{"manifest.xml", "<dae_root>./in/b.dae</dae_root>"},
                                      {"a.dae", "<COLLADA/>"},
                                      {"in/b.dae", square_dae},
                                      {"in/paint.png", read_file(folder / "elsewhere.png")}});
  BOOST_CHECK(shows_paint(picture_of(read("a.zae", archive))));
}

BOOST_AUTO_TEST_CASE(a_sampler_may_clamp_and_name_its_image_as_version_1_5_does) {
  write_paint("paint.png");
  std::string text =
      replaced(replaced(square_dae, "paint.png", "<ref>paint.png</ref>"), "texture='paint'", "texture='s'");
  text = replaced(text, "<profile_COMMON>",
                  "<profile_COMMON><newparam sid='s'><sampler2D><instance_image "
                  "url='#paint'/><wrap_s>CLAMP</wrap_s></sampler2D></newparam>");
  const model loaded = read("a.dae", text);
  BOOST_CHECK(shows_paint(picture_of(loaded)) && first_material(loaded).sampler.wrap_u == texture_wrap::clamp);
}

BOOST_AUTO_TEST_CASE(each_instance_has_its_own_materials_and_may_be_skewed) {
  write_paint("paint.png");
  const model loaded = read(
      "a.dae", with_node(square_dae, "<node><skew>45 0 1 0 1 0 0</skew><instance_geometry url='#square'/></node>"));
  BOOST_CHECK(has_bounds(loaded, {0, 0, 0}, {4, 2, 0}) && first_material(loaded).texture);
  BOOST_CHECK(to_color(objects_of(loaded).at(1)->material().diffuse) == color(204, 204, 204));
}

BOOST_AUTO_TEST_SUITE_END()

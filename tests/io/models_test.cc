// What each format can hold arrives in the scene graph. glTF has a file of its own.

#include <set>

#include "tests/io/samples.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

const std::filesystem::path assimp_models = "/usr/share/assimp/models";

/// Those that were made to be wrong; and three binary files that Debian ships damaged by a conversion meant for text.
bool is_invalid_test_model(const std::string& path) {
  return std::ranges::any_of(
      std::array{"invalid", "IndexOutOfRange", "MissingBin", "RecursiveNodes", "SchemaFailures", "wrongTypes",
                 "PLY/pond.0.ply", "FBX/transparentTest.fbx", "glTF/BoxTextured-glTF-Binary"},
      [&](const char* part) { return mentions(path, part); });
}

std::string model_part(const std::string& resources, const std::string& build = "") {
  return "<model><resources>" + resources + "</resources><build>" + build + "</build></model>";
}

const std::string square_3mf_mesh = R"(<mesh><vertices>
  <vertex x="0" y="0" z="0"/><vertex x="2" y="0" z="0"/><vertex x="2" y="2" z="0"/><vertex x="0" y="2" z="0"/></vertices>
  <triangles><triangle v1="0" v2="1" v3="2"/><triangle v1="0" v2="2" v3="3" p1="1"/></triangles></mesh>)";

std::string package_3mf(const std::string& main, const std::string& other = "",
                        const std::string& other_name = "3D/b.model") {
  return as_zip(
      {{"_rels/.rels", R"(<Relationships><Relationship Target="/3D/a.model" Type="x/3dmodel"/></Relationships>)"},
       {"3D/a.model", main},
       {other_name, other}});
}

std::string collada_with(const std::string& library_nodes, const std::string& scene_nodes) {
  return R"(<COLLADA version="1.4.1"><library_cameras><camera id="c"><optics><technique_common><perspective>
    <yfov>40</yfov><aspect_ratio>2</aspect_ratio></perspective></technique_common></optics></camera></library_cameras>
    <library_geometries><geometry id="g"><mesh><source id="s"><float_array id="f" count="9"> 0 0 0 1 0 0 0 1 0 </float_array>
    <technique_common><accessor source="#f" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
    <param name="Z" type="float"/></accessor></technique_common></source>
    <vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
    <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry>
    </library_geometries><library_nodes>)" +
         library_nodes + R"(</library_nodes><library_visual_scenes><visual_scene id="w">)" + scene_nodes +
         R"(</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>)";
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(models, sample_folder)

BOOST_AUTO_TEST_CASE(vertices_are_shared_and_normals_are_computed) {
  const mesh_data ring = bumpy_ring(20'000);
  for (const model_format& format : model_formats) {
    const model loaded = read(format.name, format.encode(ring));
    const mesh_data& data = first_mesh(loaded);
    BOOST_REQUIRE_EQUAL(data.indices.size(), ring.indices.size());
    BOOST_CHECK_EQUAL(data.positions.size(), ring.positions.size());
    BOOST_CHECK(std::ranges::equal(data.indices, ring.indices,
                                   [&](auto a, auto b) { return data.positions[a] == ring.positions[b]; }));
    BOOST_CHECK_GT(data.normals.at(data.indices[0]).x, 0.999);  // The first corner is the outermost along +x.
    BOOST_CHECK(first_material(loaded).cull == culling::none);
  }
}

BOOST_AUTO_TEST_CASE(only_the_useless_normals_are_replaced) {
  const model loaded = read("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 3 0\nvn 0 0 0\nf 1//1 2//2 3\n");
  const mesh_data& data = first_mesh(loaded);
  BOOST_CHECK(data.normals[data.indices[0]] == float3(0, 1, 0));
  BOOST_CHECK(data.normals[data.indices[1]] == float3(0, 0, 1));
  BOOST_CHECK(data.normals[data.indices[2]] == float3(0, 0, 1));
}

BOOST_AUTO_TEST_CASE(obj_has_parts_lines_points_and_materials) {
  write("a.mtl", "newmtl m\nKd 1 0.5 0\nKs 0 0 1\nKe 0 0.25 0\nNs 7\nd 0.5\n");
  const model loaded = read("a.obj", "o car\ng door\nusemtl m\n" + square_obj + "l 1 2 3\ng lamp\np 4\nmtllib a.mtl\n");
  const node_counts& counts = loaded.root->counts();
  BOOST_CHECK(counts.triangles == 2 && counts.lines == 2 && counts.points == 1);
  BOOST_CHECK(find_path(*loaded.root, *loaded.root->find("lamp"))[1]->name() == "car");
  const material& look = first_material(loaded);
  BOOST_CHECK(look.diffuse == rgb(1.0, 0.5, 0.0) && look.specular == blue && look.emission == rgb(0.0, 0.25, 0.0));
  BOOST_CHECK(look.shininess == 7 && look.opacity == 0.5F && look.blends());
}

BOOST_AUTO_TEST_CASE(a_glow_map_neither_floods_a_surface_nor_leaves_it_black) {
  write_paint("paint.png");
  for (const std::string rest : {"Kd 1 1 1\nmap_Kd paint.png\nmap_Ke other.png\n", "Kd 0 0 0\nmap_Ke paint.png\n"}) {
    write("a.mtl", "newmtl m\nKe 1 1 1\n" + rest);
    const std::string faces = "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4";
    BOOST_CHECK(
        shows_paint(picture_of(read("a.obj", "mtllib a.mtl\nusemtl m\n" + replaced(square_obj, "f 1 2 3 4", faces)))));
  }
}

BOOST_AUTO_TEST_CASE(a_face_written_once_for_each_side_shows_that_side) {
  write("a.mtl", "newmtl front\nKd 1 0 0\nnewmtl back\nKd 0 0 1\n");
  const std::string front = "mtllib a.mtl\nusemtl front\n" + square_obj;
  view_settings behind = head_on;
  behind.eye = {1, 1, -1}, behind.light = {0, 0, -1};
  for (const std::string back : {"usemtl back\nf 4 3 2 1\n", "usemtl back\nf 1 4 3 2\n"}) {
    const model loaded = read("a.obj", front + back);
    BOOST_CHECK(same_pixels(picture_of(loaded), image{32, 32, red}));
    BOOST_CHECK(same_pixels(picture_of(loaded, behind), image{32, 32, blue}));
  }
}

BOOST_AUTO_TEST_CASE(an_obj_in_map_coordinates_keeps_its_centimetres) {
  write("far.obj",
        "v 500000.01 5400000.02 7\nv 500000.31 5400000.02 7\nv 500000.01 5400000.13 7\nv nan nan nan\nv 0 0 0\nf 1 2 "
        "3\n");
  const model scene = read("a.json", R"({"groups": [{"primitives": [{"type": "mesh", "meshFile": "far.obj"}]}]})");
  for (const model& loaded : {load(folder / "far.obj"), scene})
    BOOST_CHECK(has_bounds(loaded, {500000.01, 5400000.02, 7}, {500000.31, 5400000.13, 7}));
}

BOOST_AUTO_TEST_CASE(an_opacity_map_cuts_holes) {
  image mask{64, 64, white};
  for (int y = 0; y < 32; ++y) std::ranges::fill(mask.true_pixels().row(y), black.packed());
  save_image(mask, folder / "mask.png");
  write_paint("paint.png");
  write("a.mtl", "newmtl m\nmap_Kd paint.png\nmap_d mask.png\n");
  const image picture = picture_of(read("a.obj", "mtllib a.mtl\nusemtl m\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n" +
                                                     replaced(square_obj, "f 1 2 3 4", "f 1/1 2/2 3/3 4/4")));
  BOOST_CHECK(picture.color_at({4, 4}) == black && is_near(picture.color_at({4, 27}), blue));
}

BOOST_AUTO_TEST_CASE(colours_of_vertices_and_faces_show_as_they_are) {
  const std::string header =
      "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n";
  const std::string channels = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
  const std::string face = "element face 1\nproperty list uchar int vertex_indices\n",
                    rows = "0 0 0\n2 0 0\n2 2 0\n0 2 0\n";
  const std::string colored = replaced(rows, "\n", " 255 140 0\n");
  const std::vector<std::pair<const char*, std::string>> files{
      {"a.obj", replaced(square_obj, " 0\n", " 0 1 0.549 0\n")},
      {"a.obj", replaced(square_obj, " 0\n", " 0 255 140 0\n")},
      {"a.ply", header + channels + face + "end_header\n" + colored + "4 0 1 2 3\n"},
      {"a.ply", header + face + channels + "end_header\n" + rows + "4 0 1 2 3 255 140 0\n"},
      {"a.off", "COFF\n4 1 0\n" + colored + "4 0 1 2 3\n"},
      {"a.off", "OFF\n4 1 0\n" + rows + "4 0 1 2 3 1 0.549 0\n"}};
  for (const auto& [name, text] : files) {
    BOOST_CHECK_MESSAGE(is_near(picture_of(read(name, text)).color_at({9, 9}), orange), text);
  }
  const model cloud = read("a.ply", header + channels + "end_header\n" + colored);
  BOOST_CHECK(cloud.root->counts().points == 4 && first_mesh(cloud).colors[3] == orange);

  write_paint("paint.png");
  BOOST_CHECK(shows_paint(
      picture_of(read("a.ply", header + face + "property list uchar float texcoord\ncomment TextureFile paint.png\n" +
                                   "end_header\n" + rows + "4 0 1 2 3 8 0 0 1 0 1 1 0 1\n"))));
}

BOOST_AUTO_TEST_CASE(both_ways_of_colouring_an_stl_are_read) {
  const std::string plain = as_binary_stl({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2}});
  const std::string facet = plain.substr(0, plain.size() - 2);
  BOOST_CHECK(first_mesh(read("a.stl", facet + bytes_of(std::uint16_t{0x8000 | 31 << 10}))).colors.at(0) == red);
  BOOST_CHECK(first_mesh(read("a.stl", "COLOR=" + facet.substr(6) + bytes_of(std::uint16_t{31}))).colors.at(0) == red);
  BOOST_CHECK(first_mesh(read("a.stl", "COLOR=" + plain.substr(6))).colors.empty());
}

BOOST_AUTO_TEST_CASE(a_large_stl_is_one_welded_mesh_with_every_facet_in_order) {
  const mesh_data ring = bumpy_ring(20'000), found = first_mesh(read("a.stl", as_binary_stl(ring)));
  BOOST_CHECK_EQUAL(found.positions.size(), ring.positions.size());
  BOOST_CHECK(std::ranges::equal(found.indices, ring.indices,
                                 [&](auto a, auto b) { return found.positions[a] == ring.positions[b]; }));
}

BOOST_AUTO_TEST_CASE(a_3mf_may_have_colours_and_several_parts) {
  const std::string other =
      model_part(R"(<m:colorgroup id="1"><m:color color="#FF0000"/><m:color color="#0000FFFF"/></m:colorgroup>
                                          <object id="2" pid="1" pindex="0">)" +
                 square_3mf_mesh + "</object>");
  const std::string main =
      model_part(R"(<object id="2"><components><component p:path="/3D/b.model" objectid="2"/></components></object>)",
                 R"(<item objectid="2"/><item objectid="2" transform="1 0 0 0 1 0 0 0 1 5 0 -1"/>)");
  const model loaded = read("a.3mf", package_3mf(main, other));
  BOOST_CHECK(has_bounds(loaded, {0, 0, -1}, {7, 2, 0}) && loaded.up == vector(0, 0, 1));
  BOOST_CHECK(objects_of(loaded)[0] == objects_of(loaded)[1]);
  const image picture = picture_of(loaded);
  BOOST_CHECK(is_near(picture.color_at({27, 27}), red) && is_near(picture.color_at({4, 4}), blue));

  expect_error("a.3mf", package_3mf(replaced(main, "p:path", "x")), "a cycle");
  expect_error("a.3mf", package_3mf(main, replaced(other, "v3=\"3\"", "v3=\"4\"")), "index 4 is out of range");
  expect_error("a.3mf", package_3mf(replaced(main, "b.model", "c.model")), "'/3D/c.model' is missing");
  expect_error("a.3mf", package_3mf(main, other).substr(0, 700), "cut off");
}

BOOST_AUTO_TEST_CASE(a_3mf_may_have_any_prefix_number_and_part_name) {
  const std::string whole = model_part("<object id='1'>" + square_3mf_mesh + "</object>",
                                       "<item objectid='1' transform=' 1 2.3e-49 1e-999 0 +1. 0 0 0 1 .5 0 0'/>");
  const std::string prefixed = replaced(replaced(whole, "<", "<c:"), "<c:/", "</c:");
  BOOST_CHECK(has_bounds(read("a.3mf", package_3mf(prefixed)), {0.5, 0, 0}, {2.5, 2, 0}));
  const std::string main = model_part("", "<item objectid='1' q:path='/3D/my%20Part.model'/>");
  BOOST_CHECK(has_bounds(read("a.3mf", package_3mf(main, whole, "3D/my part.model")), {0, 0, 0}, {2, 2, 0}));
}

BOOST_AUTO_TEST_CASE(a_slicers_cutters_are_left_out) {
  const std::string main =
      model_part("<object id='1'>" + square_3mf_mesh +
                     "</object><object id='2'><components><component objectid='1'/></components></object>",
                 "<item objectid='1'/><item objectid='2'/>");
  const std::string prusa = R"(<config><object id="1"><volume firstid="1" lastid="1">
      <metadata key="volume_type" value="NegativeVolume"/></volume></object></config>)";
  const std::string bambu = R"(<config><object id="2"><part id="1" subtype="modifier_part"/></object></config>)";
  for (const model& loaded : {read("a.3mf", package_3mf(main, prusa, "Metadata/Slic3r_PE_model.config")),
                              read("a.3mf", package_3mf(main, bambu, "Metadata/model_settings.config"))}) {
    BOOST_CHECK(loaded.root->counts().triangles == 2 && mentions(loaded.warnings.at(0), "cutters"));
  }
}

BOOST_AUTO_TEST_CASE(zbrush_paints_vertices_in_comments) {
  const model loaded = read("a.obj", square_obj + "#MRGB ff00ff00ff00ff00\n#MRGB 0000ff00ffff8c00\n");
  BOOST_CHECK(std::ranges::count(first_mesh(loaded).colors, green) == 3 &&
              std::ranges::contains(first_mesh(loaded).colors, orange));
}

BOOST_AUTO_TEST_CASE(an_opacity_map_has_its_own_scale) {
  image mask{16, 16, white};
  for (int y = 0; y < 16; ++y) std::ranges::fill(mask.true_pixels().row(y).first(8), black.packed());
  save_image(mask, folder / "mask.png");
  save_image(image{64, 64, red}, folder / "red.png");
  for (const std::string paint : {"Kd 1 0 0", "map_Kd red.png"}) {
    write("a.mtl", "newmtl m\nmap_d -s 2 1 mask.png\n" + paint);
    const image picture = picture_of(read("a.obj", "mtllib a.mtl\nusemtl m\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n" +
                                                       replaced(square_obj, "f 1 2 3 4", "f 1/1 2/2 3/3 4/4")));
    for (int x = 4; x < 32; x += 8) BOOST_CHECK(is_near(picture.color_at({x, 16}), x / 8 % 2 == 0 ? black : red));
  }
}

BOOST_AUTO_TEST_CASE(collada_keeps_instances_and_its_camera) {
  const model loaded = read("a.dae", collada_with(R"(<node id="n"><instance_geometry url="#g"/></node>)", R"(
      <node id="a"><instance_node url="#n"/></node><node id="b"><translate>3 0 0</translate><instance_node url="#n"/></node>
      <node id="eye"><translate>0 0 9</translate><instance_camera url="#c"/></node>)"));
  BOOST_CHECK(has_bounds(loaded, {0, 0, 0}, {4, 1, 0}) && objects_of(loaded).at(0) == objects_of(loaded).at(1));
  const camera viewer = find_camera(*loaded.root).value();
  BOOST_CHECK(viewer.position() == point(0, 0, 9) && viewer.forward() == vector(0, 0, -1));
  BOOST_CHECK_CLOSE(viewer.vertical_field_of_view(1).in_degrees(), 40, 0.01);

  const std::string loop = R"(<node id="n"><instance_node url="#n"/></node>)";
  expect_error("a.dae", collada_with("", loop), "a cycle: 'n'");
}

BOOST_AUTO_TEST_CASE(fbx_keeps_an_embedded_texture_and_its_camera) {
  BOOST_CHECK(first_material(load(assimp_models / "FBX/embedded_ascii/box.FBX")).texture);

  // Blender's first camera faces the origin, and sees 49.13° across. This file's picture is 4:3.
  const camera viewer = find_camera(*load(assimp_models / "FBX/huesitos.fbx").root).value();
  BOOST_CHECK_GT(dot(viewer.forward(), normalized(point{} - viewer.position())), 0.99);
  BOOST_CHECK_GT(viewer.up().y, 0.8);
  BOOST_CHECK_CLOSE(tan(viewer.vertical_field_of_view(1) / 2) * 4 / 3, tan(49.13_deg / 2), 0.1);
}

BOOST_AUTO_TEST_CASE(a_model_lists_the_maps_that_it_does_not_draw) {
  write_paint("duckCM.png");
  const std::string duck = replaced(read_file("/usr/share/assimp/models/Collada/duck.dae"), "duckCM.tga", "duckCM.png");
  const model glossy = read("b.dae", replaced(duck, "diffuse>", "reflective>"));
  BOOST_CHECK(!first_material(glossy).texture);
  BOOST_CHECK(equivalent(glossy.files.back(), folder / "duckCM.png"));
}

BOOST_AUTO_TEST_CASE(all_valid_test_models_of_assimp_load) {
  const std::set<std::string> endings{".obj", ".stl", ".ply", ".off", ".gltf", ".glb", ".3mf", ".dae", ".zae", ".fbx"};
  int count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{assimp_models}) {
    if (!endings.contains(lower_case_extension(entry)) || is_invalid_test_model(entry.path())) continue;
    BOOST_CHECK_EQUAL(error_of(entry, {.isolated = true}), "no error");
    ++count;
  }
  BOOST_CHECK_GT(count, 100);
}

BOOST_AUTO_TEST_CASE(a_child_process_gives_the_same_model) {
  for (const char* name :
       {"OBJ/spider.obj", "glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb", "Collada/regr01.dae"}) {
    const model here = load(assimp_models / name), apart = load(assimp_models / name, {.isolated = true});
    const auto distinct = [](const model& loaded) {
      const std::vector<const object_node*> all = objects_of(loaded);
      return std::set(all.begin(), all.end()).size();
    };
    BOOST_CHECK(here.warnings == apart.warnings && here.files == apart.files && distinct(here) == distinct(apart));
    BOOST_CHECK(same_pixels(picture_of(here, {}), picture_of(apart, {})));
  }
}

BOOST_AUTO_TEST_SUITE_END()

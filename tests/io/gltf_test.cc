#include <meshoptimizer.h>

#include "tests/io/samples.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

// Positions, 16-bit texture coordinates, 8-bit colours, indices, and one index and position of a sparse accessor.
const std::string square_buffer =
    bytes_of(std::array<float, 12>{0, 0, 0, 2, 0, 0, 2, 2, 0, 0, 2, 0}) +
    bytes_of(std::array<std::uint16_t, 8>{0, 65535, 65535, 65535, 65535, 0, 0, 0}) +
    bytes_of(std::array<std::uint32_t, 4>{0xff'37'37'ff, 0xff'37'37'ff, 0xff'37'37'ff, 0xff'37'37'ff}) +
    bytes_of(std::array<std::uint8_t, 8>{0, 1, 2, 0, 2, 3, 2, 0}) + bytes_of(float3{5, 6, 7});

const std::string square_gltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 3, "material": 0}]}],
  "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
  "textures": [{"source": 0}], "images": [{"uri": "paint.png"}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
    {"bufferView": 0, "byteOffset": 48, "componentType": 5123, "normalized": true, "count": 4, "type": "VEC2"},
    {"bufferView": 0, "byteOffset": 64, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"},
    {"bufferView": 0, "byteOffset": 80, "componentType": 5121, "count": 6, "type": "SCALAR"}],
  "bufferViews": [{"buffer": 0, "byteLength": 100}], "buffers": [{"byteLength": 100, "uri": "a.bin"}]})";

std::string as_glb(const std::string& text, const std::string& binary) {
  const auto size = [](std::size_t bytes) { return bytes_of(static_cast<std::uint32_t>(bytes)); };
  const std::string chunks = size(text.size()) + "JSON" + text + size(binary.size()) + std::string{"BIN\0", 4} + binary;
  return "glTF" + size(2) + size(12 + chunks.size()) + chunks;
}

struct gltf_folder : sample_folder {
  gltf_folder() {
    write_paint("paint.png");
    write("a.bin", square_buffer);
  }

  model read_with(const std::string& from, const std::string& to) const {
    return read("a.gltf", replaced(square_gltf, from, to));
  }

  material material_from(const std::string& fields) const {
    return first_material(read_with(R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})", fields));
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(gltf, gltf_folder)

BOOST_AUTO_TEST_CASE(buffers_and_images_may_be_anywhere) {
  BOOST_CHECK(shows_paint(picture_of(read("a.gltf", "\xef\xbb\xbf" + square_gltf))));
  write("b+ c.bin", square_buffer + "padding");
  BOOST_CHECK(shows_paint(picture_of(read_with("a.bin", "B+%20c.bin"))));

  const std::string png = read_file(folder / "paint.png"), png_size = std::to_string(png.size());
  std::string text = replaced(square_gltf, R"("uri": "paint.png")", R"("bufferView": 1, "mimeType": "image/png")");
  text = replaced(text, R"(100, "uri": "a.bin")", std::to_string(100 + png.size()));
  text = replaced(text, R"(100}], "buffers")",
                  R"(100}, {"buffer": 0, "byteOffset": 100, "byteLength": )" + png_size + R"(}], "buffers")");
  const std::string glb = as_glb(text, square_buffer + png);
  BOOST_CHECK(shows_paint(picture_of(read("a.glb", glb))));
  for (std::size_t size = 1; size < glb.size(); size += 7)
    BOOST_CHECK_NE(error_of(write("a.glb", glb.substr(0, size))), "no error");
}

BOOST_AUTO_TEST_CASE(linear_colours_become_srgb) {
  // The sRGB standard takes 0.5 to 188/255, and 55/255 to 128/255.
  const material look = material_from(R"("pbrMetallicRoughness": {"baseColorFactor": [0.5, 0, 1, 0.25]})");
  BOOST_CHECK(to_color(look.diffuse) == color(188, 0, 255));
  BOOST_CHECK(look.specular == black && !look.blends() && look.cull == culling::back);
  BOOST_CHECK(first_mesh(read_with(R"("TEXCOORD_0": 1)", R"("COLOR_0": 2)")).colors.at(0) == color(255, 128, 128));
}

BOOST_AUTO_TEST_CASE(alpha_modes_and_sides_are_kept) {
  const material glass = material_from(
      R"("alphaMode": "BLEND", "doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.25]})");
  BOOST_CHECK(glass.blends() && glass.opacity == 0.25F && glass.cull == culling::none);
  const material leaf =
      material_from(R"("alphaMode": "MASK", "alphaCutoff": 0.75, "extensions": {"KHR_materials_unlit": {}})");
  BOOST_CHECK(leaf.alpha == alpha_mode::test && leaf.alpha_cutoff == 0.75F && leaf.shading == shading::unlit);
}

BOOST_AUTO_TEST_CASE(a_dark_surface_shows_its_glow) {
  BOOST_CHECK(shows_paint(picture_of(read_with(R"({"baseColorTexture": {"index": 0}})", R"(
      {"baseColorFactor": [0.01, 0.01, 0.01, 1]}, "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0})"))));
}

BOOST_AUTO_TEST_CASE(a_data_uri_may_name_any_media_type) {
  // The base 64 is of "P6 1 1 255\n" and one red pixel.
  for (const std::string type : {"image/jpg", "image/x-portable-pixmap;name=a", ""}) {
    const model loaded = read_with("paint.png", "data:" + type + ";base64,UDYgMSAxIDI1NQr/AAA=");
    BOOST_CHECK(loaded.warnings.empty() && is_near(picture_of(loaded).color_at({16, 16}), red));
  }
}

BOOST_AUTO_TEST_CASE(a_node_that_is_scaled_to_nothing_is_not_framed) {
  const model loaded =
      read_with(R"([0]}], "nodes": [{"mesh": 0})",
                R"([0, 1]}], "nodes": [{"mesh": 0}, {"mesh": 0, "scale": [0, 0, 0], "translation": [900, 0, 0]})");
  BOOST_CHECK(has_bounds(loaded, {0, 0, 0}, {2, 2, 0}));
}

BOOST_AUTO_TEST_CASE(a_texture_transform_moves_the_picture) {
  const image picture = picture_of(
      read_with(R"("index": 0)", R"("index": 0, "extensions": {"KHR_texture_transform": {"offset": [0, 0.5]}})"));
  BOOST_CHECK(is_near(picture.color_at({4, 4}), blue));
}

BOOST_AUTO_TEST_CASE(nodes_place_instances_and_cameras) {
  const model loaded = read_with(R"("nodes": [{"mesh": 0}])", R"(
      "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 1, "aspectRatio": 2}}],
      "nodes": [{"children": [1, 2, 3], "translation": [10, 0, 0]}, {"mesh": 0, "name": "first"},
                {"mesh": 0, "rotation": [0, 0, 0.70710678, 0.70710678], "scale": [2, 1, 1]}, {"camera": 0, "translation": [0, 0, 5]}])");
  BOOST_CHECK(has_bounds(loaded, {8, 0, 0}, {12, 4, 0}) && loaded.root->find("first") != nullptr);
  BOOST_CHECK(objects_of(loaded).at(0) == objects_of(loaded).at(1));
  BOOST_CHECK(find_camera(*loaded.root)->position() == point(10, 0, 5));
  BOOST_CHECK_CLOSE(find_camera(*loaded.root)->vertical_field_of_view(1).in_radians(), 0.5, 1e-6);
}

BOOST_AUTO_TEST_CASE(sparse_accessors_and_morph_weights_shape_the_rest_pose) {
  BOOST_CHECK(has_bounds(read_with(R"("type": "VEC3")", R"("type": "VEC3", "sparse": {"count": 1,
      "indices": {"bufferView": 0, "byteOffset": 86, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 88}})"),
                         {0, 0, 0}, {5, 6, 7}));
  BOOST_CHECK(has_bounds(read_with(R"("material": 0}])", R"("targets": [{"POSITION": 0}]}], "weights": [0.5])"),
                         {0, 0, 0}, {3, 3, 0}));
}

BOOST_AUTO_TEST_CASE(a_skinned_mesh_follows_its_joints_and_not_its_node) {
  // An accessor with no data gives joint 0 to every vertex, and the colours serve as weights.
  std::string text = replaced(square_gltf, R"("TEXCOORD_0": 1)", R"("JOINTS_0": 4, "WEIGHTS_0": 2)");
  text = replaced(text, R"("SCALAR"})", R"("SCALAR"}, {"componentType": 5121, "count": 4, "type": "VEC4"})");
  text = replaced(
      text, R"([{"mesh": 0}])",
      R"([{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"translation": [0, 0, 3]}], "skins": [{"joints": [1]}])");
  BOOST_CHECK(has_bounds(read("a.gltf", text), {0, 0, 3}, {2, 2, 3}));
}

BOOST_AUTO_TEST_CASE(a_draco_file_has_the_bounds_of_its_plain_twin) {
  const std::filesystem::path samples = "/usr/share/assimp/models/glTF2";
  const box plain = tight_bounds(*load(samples / "2CylinderEngine-glTF-Binary/2CylinderEngine.glb").root);
  const box packed = tight_bounds(*load(samples / "draco/2CylinderEngine.gltf").root);
  BOOST_CHECK_LT(distance(plain.min, packed.min) + distance(plain.max, packed.max), length(plain.size()) / 500);
}

BOOST_AUTO_TEST_CASE(meshopt_buffers_are_decoded) {
  std::string packed(meshopt_encodeVertexBufferBound(25, 4), '\0');
  packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packed.data()), packed.size(),
                                           square_buffer.data(), 25, 4));
  write("packed.bin", packed);
  const std::string size = std::to_string(packed.size());
  const std::string text = replaced(
      square_gltf, R"(100}], "buffers": [{"byteLength": 100, "uri": "a.bin"})",
      R"(100, "extensions": {"EXT_meshopt_compression": {"buffer": 1, "mode": "ATTRIBUTES", "count": 25, "byteStride": 4, "byteLength": )" +
          size + R"(}}}], "buffers": [{"byteLength": 100}, {"uri": "packed.bin", "byteLength": )" + size + "}");
  BOOST_CHECK(shows_paint(picture_of(read("a.gltf", text))));
  expect_error("a.gltf", replaced(text, R"("byteStride": 4)", R"("byteStride": 3)"), "EXT_meshopt_compression");
}

BOOST_AUTO_TEST_CASE(a_texture_takes_the_source_that_we_can_read) {
  BOOST_CHECK(
      shows_paint(picture_of(read_with(R"({"source": 0})", R"({"extensions": {"EXT_texture_webp": {"source": 0}}})"))));
  const std::string basis = R"("extensions": {"KHR_texture_basisu": {"source": 0}})";
  BOOST_CHECK(shows_paint(picture_of(read_with(R"("source": 0)", R"("source": 0, )" + basis))));
  BOOST_CHECK(mentions(read_with(R"("source": 0)", basis).warnings.at(0), "KTX2"));
}

BOOST_AUTO_TEST_CASE(whole_numbers_may_have_a_point_and_faces_without_normals_are_flat) {
  const model loaded = read("a.gltf", replaced(replaced(square_gltf, ": 0,", ": 0.0,"), ": 3,", ": 3e0,"));
  BOOST_CHECK(shows_paint(picture_of(loaded)) && first_mesh(loaded).normals.empty());
}

BOOST_AUTO_TEST_CASE(a_sampler_has_two_filters) {
  const sampler found =
      first_material(read_with(R"({"source": 0}])",
                               R"({"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728, "minFilter": 9987}])"))
          .sampler;
  BOOST_CHECK(found.filter == texture_filter::trilinear && found.enlarged == texture_filter::nearest);
}

BOOST_AUTO_TEST_CASE(neither_an_unlit_surface_nor_one_of_strength_0_glows) {
  for (const std::string extension :
       {R"("KHR_materials_unlit": {})", R"("KHR_materials_emissive_strength": {"emissiveStrength": 0})"}) {
    BOOST_CHECK(material_from(R"("emissiveFactor": [0, 1, 0], "extensions": {)" + extension + "}").emission == black);
  }
}

BOOST_AUTO_TEST_CASE(a_hidden_node_hides_its_children) {
  const model loaded = read_with(R"([0]}], "nodes": [{"mesh": 0})", R"([0, 1]}], "nodes": [{"mesh": 0},
      {"children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0, "translation": [9, 0, 0]})");
  BOOST_CHECK(has_bounds(loaded, {0, 0, 0}, {2, 2, 0}));
}

BOOST_AUTO_TEST_CASE(a_vertex_may_have_more_than_four_joints) {
  // The first set has no weight at all, and the second gives all to joint 0.
  std::string text =
      replaced(square_gltf, R"("TEXCOORD_0": 1)", R"("JOINTS_0": 4, "WEIGHTS_0": 4, "JOINTS_1": 4, "WEIGHTS_1": 2)");
  text = replaced(text, R"("SCALAR"})", R"("SCALAR"}, {"componentType": 5121, "count": 4, "type": "VEC4"})");
  text = replaced(text, R"([{"mesh": 0}])",
                  R"([{"mesh": 0, "skin": 0}, {"translation": [0, 0, 3]}], "skins": [{"joints": [1]}])");
  BOOST_CHECK(has_bounds(read("a.gltf", text), {0, 0, 3}, {2, 2, 3}));
}

BOOST_AUTO_TEST_CASE(a_camera_is_taken_if_it_shows_the_model_well_or_is_asked_for) {
  const auto staged = [&](const std::string& distance, const view_settings& view, double aspect = 1) {
    world scene;
    stage shown{scene,
                read_with(R"("nodes": [{"mesh": 0}])", R"(
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1.57079633, "znear": 1, "aspectRatio": 1}}],
        "nodes": [{"mesh": 0, "children": [1]}, {"camera": 0, "name": "eye", "translation": [1, 1, )" +
                                                           distance + "]}]"),
                view, aspect};
    return shown.is_framed() ? std::nullopt : std::optional{shown.camera()};
  };
  BOOST_CHECK(staged("2", {}) && !staged("0.5", {}) && !staged("50", {}));
  BOOST_CHECK(staged("0.5", {.camera = "eye"}) && staged("50", {.camera = "0"}));
  BOOST_CHECK_THROW(staged("2", {.camera = "1"}), error);

  // In a narrow picture it still sees 90° across.
  BOOST_CHECK_CLOSE(staged("2", {}, 0.25).value().extent_at(1, 0.25).x, 2, 1e-4);
}

BOOST_AUTO_TEST_CASE(version_1_is_read_too) {
  const model loaded = load("/usr/share/assimp/models/glTF/BoxTextured-glTF/BoxTextured.gltf");
  BOOST_CHECK(has_bounds(loaded, {-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}) && first_material(loaded).texture);
}

BOOST_AUTO_TEST_CASE(wrong_references_are_errors) {
  for (const auto& [from, to, cause] : std::initializer_list<std::array<const char*, 3>>{
           {R"("mesh": 0)", R"("mesh": 1)", "there are 1 meshes"},
           {R"("mesh": 0)", R"("children": [0])", "a cycle"},
           {R"("2.0")", R"("3.0")", "version '3.0'"},
           {R"("scenes")", R"("extensionsRequired": ["ACME_magic"], "scenes")", "'ACME_magic'"},
           {R"("material": 0)", R"("material": 7)", "there are 1 materials"},
           {R"("count": 4)", R"("count": 3)", "index 3 is out of range"},
           {R"("count": 6)", R"("count": 4000000000)", "beyond its buffer view"},
           {R"(0, "byteLength": 100)", R"(0, "byteLength": 101)", "beyond its buffer"},
           {R"(100, "uri")", R"(101, "uri")", "'a.bin' is cut off"},
           {"a.bin", "/dev/zero", "'/dev/zero' is missing"},
           {R"("textures")", R"("textures" ")", "line 4: "}}) {
    expect_error("a.gltf", replaced(square_gltf, from, to), cause);
  }
}

BOOST_AUTO_TEST_SUITE_END()

#include "tests/io/samples.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

// The square of `square_obj`: positions, normals, tangents along +y, and two sets of coordinates, of which the second
// is turned by 180°.
const std::string plate_buffer = bytes_of(std::array<float, 12>{0, 0, 0, 2, 0, 0, 2, 2, 0, 0, 2, 0}) +
                                 bytes_of(std::array<float, 12>{0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}) +
                                 bytes_of(std::array<float, 16>{0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1}) +
                                 bytes_of(std::array<float, 16>{0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 1});

const std::string plate_gltf = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 3, "TEXCOORD_1": 4},
                              "mode": 6, "material": 0}]}],
  "materials": [MATERIALS],
  "textures": [{"source": 0}, {"source": 1}], "images": [{"uri": "paint.png"}, {"uri": "tilt.png"}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
    {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC3"},
    {"bufferView": 0, "byteOffset": 96, "componentType": 5126, "count": 4, "type": "VEC4"},
    {"bufferView": 0, "byteOffset": 160, "componentType": 5126, "count": 4, "type": "VEC2"},
    {"bufferView": 0, "byteOffset": 192, "componentType": 5126, "count": 4, "type": "VEC2"}],
  "bufferViews": [{"buffer": 0, "byteLength": 224}], "buffers": [{"byteLength": 224, "uri": "a.bin"}]})";

/// It reflects half of the light, and has no highlight.
const std::string half_gray = R"({"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 0.5, 1], "metallicFactor": 0},
  "extensions": {"KHR_materials_specular": {"specularFactor": 0}}})";

const std::string mapped_obj =
    "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n"
    "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

view_settings seen_in(const std::string& environment, std::optional<double> exposure = 1) {
  view_settings view = head_on;
  view.light.reset();
  view.environment = environment;
  view.exposure = exposure;
  return view;
}

/// Between 0.08 and 0.8, PBR Neutral only takes 0.04 away.
color shown_gray(double light) { return to_color(to_srgb(linear_rgb{1, 1, 1} * (light - 0.04))); }

color middle_of(model loaded, const view_settings& view) {
  return picture_of(std::move(loaded), view).color_at({16, 16});
}

struct physical_folder : sample_folder {
  physical_folder() {
    write_paint("paint.png");
    save_image(image{2, 2, color{204, 128, 230}}, folder / "tilt.png");  // The normal (0.6, 0, 0.8).
    save_image(image{8, 4, white}, even);
    write("a.bin", plate_buffer);
  }

  static std::string plate(const std::string& materials) { return replaced(plate_gltf, "MATERIALS", materials); }

  /// The light's node is 2 in front of the middle, and faces it unless `more` turns it.
  model lit(const std::string& lamp, const std::string& text = plate(half_gray), const std::string& more = "") const {
    return read(
        "a.gltf",
        replaced(
            text, R"({"mesh": 0}])",
            R"({"mesh": 0}, {"translation": [1, 1, 2], )" + more +
                R"("extensions": {"KHR_lights_punctual": {"light": 0}}}], "extensions": {"KHR_lights_punctual": {"lights": [)" +
                lamp + "]}}"));
  }

  model obj_with(const std::string& statements) const {
    write("a.mtl", "newmtl m\n" + statements);
    return read("a.obj", mapped_obj);
  }

  const std::string even = folder / "even.png";
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(physical_files, physical_folder)

BOOST_AUTO_TEST_CASE(every_extension_reaches_the_material) {
  const model loaded = load(write("a.gltf", plate(R"({"emissiveFactor": [1, 0.5, 0],
    "pbrMetallicRoughness": {"metallicFactor": 0.25, "roughnessFactor": 7, "baseColorTexture": {"index": 0},
                             "metallicRoughnessTexture": {"index": 0}},
    "occlusionTexture": {"index": 0, "texCoord": 1, "strength": 0.5}, "extensions": {
    "KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_ior": {"ior": 2},
    "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [2, 1, 0]},
    "KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatNormalTexture": {"index": 1, "scale": 3}},
    "KHR_materials_sheen": {"sheenColorFactor": [0, 0, 1], "sheenRoughnessFactor": 0.75},
    "KHR_materials_transmission": {"transmissionFactor": 0.5},
    "KHR_materials_volume": {"thicknessFactor": 9, "attenuationDistance": 8, "attenuationColor": [0, 1, 0]},
    "KHR_materials_iridescence": {"iridescenceFactor": 1, "iridescenceThicknessMaximum": 600},
    "KHR_materials_anisotropy": {"anisotropyStrength": 0.125, "anisotropyRotation": 1}}})")),
                            {.isolated = true});
  const material& look = first_material(loaded);
  const physical_material& p = *look.physical;
  BOOST_CHECK(loaded.warnings.empty() && !look.blends());
  BOOST_CHECK(p.metalness == 0.25F && p.roughness == 1 && p.emission == linear_rgb(4, 2, 0) && p.ior == 2);
  BOOST_CHECK(p.specular == 0.5F && p.specular_color == linear_rgb(2, 1, 0));
  BOOST_CHECK(p.clearcoat == 1 && p.clearcoat_normal_map.texture && p.clearcoat_normal_scale == 3);
  BOOST_CHECK(p.sheen == linear_rgb(0, 0, 1) && p.sheen_roughness == 0.75F && p.transmission == 0.5F);
  BOOST_CHECK(p.thickness == 9 && p.attenuation_distance == 8 && p.attenuation_color == linear_rgb(0, 1, 0));
  BOOST_CHECK(p.iridescence == 1 && p.thinnest_film == 100 && p.thickest_film == 600);
  BOOST_CHECK(p.anisotropy == 0.125F && p.anisotropy_rotation == radians(1));
  BOOST_CHECK(p.occlusion_strength == 0.5F && p.occlusion_map.sampler.second_coordinates);
  BOOST_CHECK(look.texture.encoding() == texel_encoding::srgb && look.sampler == sampler{});
  BOOST_CHECK(p.roughness_map.texture.encoding() == texel_encoding::plain && p.roughness_map == p.metalness_map);
}

BOOST_AUTO_TEST_CASE(a_specular_colour_beside_glossiness_is_the_reflectance) {
  const std::string mirror = R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
      {"diffuseFactor": [0, 0, 0, 1], "specularFactor": [0.3, 0.3, 0.3], "glossinessFactor": 1}}})";
  BOOST_CHECK(is_near(middle_of(read("a.gltf", plate(mirror)), seen_in(even)), shown_gray(0.3)));
}

BOOST_AUTO_TEST_CASE(each_map_has_its_own_coordinates) {
  const auto corner_with = [&](const std::string& use) {
    const std::string glow =
        R"({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1], "baseColorTexture": {"index": 1}},
        "emissiveFactor": [0.5, 0.5, 0.5], "emissiveTexture": {"index": 0)" +
        use + "}}";
    return picture_of(read("a.gltf", plate(glow)), seen_in("none")).color_at({4, 4});
  };
  BOOST_CHECK(is_near(corner_with(""), {188, 0, 0}));
  BOOST_CHECK(is_near(corner_with(R"(, "texCoord": 1)"), {188, 188, 0}));
  BOOST_CHECK(is_near(corner_with(R"(, "extensions": {"KHR_texture_transform": {"offset": [0, 0.5]}})"), {0, 0, 188}));
}

BOOST_AUTO_TEST_CASE(lights_are_in_lux_and_candela) {
  const auto under = [&](const std::string& lamp) { return middle_of(lit(lamp), seen_in("none")); };
  BOOST_CHECK(is_near(under(R"({"type": "directional", "intensity": 3.14159})"), shown_gray(0.5)));
  BOOST_CHECK(is_near(under(R"({"type": "point", "intensity": 12.5664})"), shown_gray(0.5)));
  BOOST_CHECK(is_near(under(R"({"type": "point", "intensity": 12.5664, "range": 4})"), shown_gray(0.5 * 15 / 16)));
  const image spot = picture_of(
      lit(R"({"type": "spot", "intensity": 12.5664, "spot": {"innerConeAngle": 0.1, "outerConeAngle": 0.2}})"),
      seen_in("none"));
  BOOST_CHECK(is_near(spot.color_at({16, 16}), shown_gray(0.5)) && spot.color_at({16, 4}) == black);
  BOOST_CHECK(mentions(lit(R"({"type": "tube"})").warnings.at(0), "'tube'"));
}

BOOST_AUTO_TEST_CASE(a_normal_map_follows_the_tangents_or_else_the_coordinates) {
  // The light comes from (0.6, 0, 0.8). With tangents along +y the normal is (0, 0.6, 0.8).
  const std::string bumpy =
      plate(replaced(half_gray, R"("extensions")", R"("normalTexture": {"index": 1}, "extensions")"));
  const auto shade_of = [&](const std::string& text) {
    return middle_of(
        lit(R"({"type": "directional", "intensity": 3.14159})", text, R"("rotation": [0, 0.316228, 0, 0.948683], )"),
        seen_in("none"));
  };
  BOOST_CHECK(is_near(shade_of(bumpy), shown_gray(0.5)));
  BOOST_CHECK(
      is_near(shade_of(replaced(bumpy, R"("NORMAL": 1)", R"("NORMAL": 1, "TANGENT": 2)")), shown_gray(0.5 * 0.64)));
}

BOOST_AUTO_TEST_CASE(blinding_lights_are_turned_down_unless_the_exposure_is_given) {
  const std::string lamp = R"({"type": "point", "intensity": 54351})";
  const int level = middle_of(lit(lamp), seen_in("", {})).g;
  BOOST_CHECK(level > 160 && level < 240);
  BOOST_CHECK_GT(middle_of(lit(lamp), seen_in("")).g, 250);
  BOOST_CHECK(is_near(middle_of(lit(lamp), seen_in("none", 12.5664 / 54351)), shown_gray(0.5)));
  BOOST_CHECK(is_near(middle_of(lit(lamp), head_on), {188, 188, 188}));
  BOOST_CHECK(lit(lamp).root->counts().lights == 0 && lit(lamp).lights.size() == 1);
}

BOOST_AUTO_TEST_CASE(a_variant_changes_materials_and_back) {
  std::string text =
      plate(half_gray + R"(, {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}})");
  text = replaced(
      text, R"("material": 0})",
      R"("material": 0, "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [1]}]}}})");
  text = replaced(text, R"("nodes")",
                  R"("extensions": {"KHR_materials_variants": {"variants": [{"name": "a"}, {"name": "b"}]}}, "nodes")");
  view_settings view = head_on;
  view.variant = "b";
  BOOST_CHECK(shows_paint(picture_of(read("a.gltf", text), view)));

  const model loaded = read("a.gltf", text);
  loaded.use_variant("b");
  BOOST_CHECK_EXCEPTION(loaded.use_variant("c"), error, [](const error& e) { return mentions(e.what(), "'a', 'b'"); });
  BOOST_CHECK(first_material(loaded).texture);
  loaded.use_variant("a");
  BOOST_CHECK(!first_material(loaded).texture);
  expect_error("a.gltf", replaced(text, R"("variants": [1])", R"("variants": [2])"), "there are 2 variants");
}

BOOST_AUTO_TEST_CASE(an_environment_turns_with_the_way_up) {
  // Only the upper half is bright, so a surface gets all of the light if it faces up, and half if it faces aside.
  image sky{64, 32, black};
  for (int y = 0; y < 16; ++y) std::ranges::fill(sky.true_pixels().row(y), color{white}.packed());
  save_image(sky, folder / "sky.png");
  view_settings view = seen_in(folder / "sky.png");
  BOOST_CHECK(is_near(middle_of(read("a.gltf", plate(half_gray)), view), shown_gray(0.25)));
  view.z_up = true;
  BOOST_CHECK(is_near(middle_of(read("a.gltf", plate(half_gray)), view), shown_gray(0.5)));
}

BOOST_AUTO_TEST_CASE(an_obj_is_physical_where_its_statements_or_the_view_need_it) {
  BOOST_CHECK(!first_material(obj_with("Kd 1 0 0\nmap_Kd paint.png\nnorm missing.png\n")).physical);
  // It gives back 96% of its own 0.214, and mirrors 4%.
  BOOST_CHECK_LE(std::abs(middle_of(obj_with("Kd 0.5 0.5 0.5\n"), seen_in(even)).g - shown_gray(0.245).g), 3);

  const model metal =
      obj_with("Kd 1 1 1\nPm 1\nPr 0.25\nPc 0.5\nmap_Ks paint.png\nmap_Ke paint.png\nmap_Bump -bm 2 tilt.png\n");
  const physical_material& p = *first_material(metal).physical;
  BOOST_CHECK(metal.warnings.empty() && p.metalness == 1 && p.roughness == 0.25F && p.clearcoat == 0.5F);
  BOOST_CHECK(p.specular_color_map.texture && p.emission_map.texture && p.emission == linear_rgb(1, 1, 1));
  BOOST_CHECK(p.normal_scale == 2 && p.normal_map.texture.levels()[0].color_at({0, 0}) == color(204, 128, 230));
}

BOOST_AUTO_TEST_CASE(a_gray_bump_map_holds_heights) {
  // It rises to the right, so its normals lean to the left.
  image step{64, 4};
  for_each_pixel(step.bounds(), [&](pixel p) { step.true_pixels()[p] = color{p.x < 32 ? black : white}.packed(); });
  save_image(step, folder / "step.png");
  const model loaded = obj_with("bump step.png\n");
  const image& normals = first_material(loaded).physical->normal_map.texture.levels()[0];
  BOOST_CHECK(is_near(normals.color_at({10, 1}), {128, 128, 255}));
  BOOST_CHECK(is_near(normals.color_at({32, 1}), {89, 128, 249}));  // A slope of 0.01 in 2/64.
}

BOOST_AUTO_TEST_CASE(the_ground_shows_only_a_shadow_and_leaves_the_view_alone) {
  for (const std::string environment : {"none", "studio"}) {
    view_settings view{.side = viewpoint::iso, .background = transparent, .environment = environment};
    const image without = picture_of(read("a.obj", square_obj), view);
    view.ground = true;
    const image with = picture_of(read("a.obj", square_obj), view);
    int shadowed = 0;
    for_each_pixel(with.bounds(), [&](pixel p) {
      const color now = with.color_at(p);
      BOOST_CHECK_EQUAL(now.a == 255, without.color_at(p).a == 255);
      if (without.color_at(p).a == 0 && now.a > 40) shadowed += now.with_alpha(255) == black ? 1 : -1000;
    });
    BOOST_CHECK_GT(shadowed, 5);
    BOOST_CHECK_LT(with.color_at({0, 31}).a, 4);
  }
}

BOOST_AUTO_TEST_SUITE_END()

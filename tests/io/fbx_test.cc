#include "tests/io/samples.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

/// A node that holds the triangle (0, 0), (1, 0), (0, 1), with its connections. The root's id is 0.
struct fbx_part {
  int id, parent;
  std::string properties{};
};

std::string fbx_with(const std::vector<fbx_part>& parts, std::string objects = "", std::string connections = "") {
  for (const auto& [id, parent, properties] : parts) {
    const std::string number = std::to_string(id);
    objects +=
        replaced("Model: #, \"Model::part#\", \"Mesh\" {\nProperties70: {\n", "#", number) + properties + "}\n}\n";
    connections += replaced("C: \"OO\",9000,#\nC: \"OO\",#,", "#", number) + std::to_string(parent) + "\n";
  }
  return R"(FBXHeaderExtension: {
      FBXVersion: 7400
    }
    Objects: {
      Geometry: 9000, "Geometry::", "Mesh" {
        Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
        PolygonVertexIndex: *3 { a: 0,1,-3 }
        LayerElementMaterial: 0 {
          MappingInformationType: "AllSame"
          ReferenceInformationType: "IndexToDirect"
          Materials: *1 { a: 0 }
        }
        Layer: 0 {
          LayerElement: {
            Type: "LayerElementMaterial"
            TypedIndex: 0
          }
        }
      }
    )" + objects +
         "}\nConnections: {\n" + connections + "}\n";
}

std::string triple(const std::string& name, const std::string& values) {
  return "P: \"" + name + R"(", "Vector3D", "Vector", "",)" + values + "\n";
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(fbx, sample_folder)

BOOST_AUTO_TEST_CASE(a_geometric_transform_is_not_inherited) {
  const std::string geometric = triple("GeometricTranslation", "0,0,7") + triple("GeometricScaling", "2,2,2") +
                                triple("GeometricRotation", "0,0,90");
  const model loaded = read("a.fbx", fbx_with({{1, 0, geometric}, {2, 1, triple("Lcl Translation", "4,0,0")}}));
  BOOST_CHECK(has_bounds(loaded, {-2, 0, 0}, {5, 2, 7}));
}

BOOST_AUTO_TEST_CASE(pivots_do_not_count_as_nesting) {
  const std::string pivoted = triple("RotationPivot", "1,0,0") + triple("Lcl Rotation", "0,0,180");
  std::vector<fbx_part> chain;
  for (int id = 1; id <= 150; ++id) chain.push_back({id, id - 1, pivoted});
  const box bounds = tight_bounds(*read("a.fbx", fbx_with(chain)).root);
  BOOST_CHECK(distance(bounds.min, {0, -1, 0}) < 1e-3 && distance(bounds.max, {2, 1, 0}) < 1e-3);
}

BOOST_AUTO_TEST_CASE(hidden_parts_are_left_out) {
  const std::string visibility = R"(P: "Visibility", "Visibility", "", "A",)";
  const model loaded = read("a.fbx", fbx_with({{1, 0, visibility + "0\n"}, {2, 1}, {3, 0, visibility + "1\n"}}));
  BOOST_CHECK(loaded.root->counts().triangles == 1 && loaded.root->find("part3")->counts().triangles == 1);
  BOOST_CHECK(mentions(loaded.warnings.at(0), "hidden"));
}

BOOST_AUTO_TEST_CASE(hidden_parts_of_a_binary_file_are_left_out) {
  const auto text = [](const std::string& value) {
    return "S" + bytes_of(static_cast<std::uint32_t>(value.size())) + value;
  };
  const std::string spare =
      text("DefaultAttributeIndex") + text("int") + text("Integer") + text("") + "I" + bytes_of(0);
  const std::string as_long =
      text("Visibility") + text("Visibility") + text("") + text("A      ") + "D" + bytes_of(0.0);
  const std::string box = read_file("/usr/share/assimp/models/FBX/box.fbx");
  BOOST_CHECK_EQUAL(read("a.fbx", replaced(box, spare, as_long)).root->counts().triangles, 0);
}

BOOST_AUTO_TEST_CASE(a_texture_may_have_only_the_path_of_another_machine) {
  const std::string objects = R"(Material: 5, "Material::oak", "" {
      ShadingModel: "lambert"
    }
    Texture: 6, "Texture::grain", "" {
      FileName: "C:\wood\grain.png"
    }
  )";
  const model loaded = read("a.fbx", fbx_with({{1, 0}}, objects, "C: \"OO\",5,1\nC: \"OP\",6,5,\"DiffuseColor\"\n"));
  BOOST_CHECK(mentions(loaded.warnings.at(0), "grain.png' is missing"));
}

BOOST_AUTO_TEST_CASE(turns_before_and_after_count_only_while_they_are_active) {
  const auto with = [&](const std::string& active) {
    return read("a.fbx", fbx_with({{1, 0, triple("PreRotation", "0,0,90") + triple("RotationActive", active)}}));
  };
  BOOST_CHECK(has_bounds(with("1"), {-1, 0, 0}, {0, 1, 0}) && has_bounds(with("0"), {0, 0, 0}, {1, 1, 0}));
}

BOOST_AUTO_TEST_CASE(a_parents_scale_is_inherited_in_three_ways) {
  // The parent triples x. The child is moved by 1 along x, and turned a quarter.
  for (const auto& [rule, min, max] :
       {std::tuple{"0", point{2, 0, 0}, point{3, 3, 0}}, {"1", {0, 0, 0}, {3, 1, 0}}, {"2", {2, 0, 0}, {3, 1, 0}}}) {
    const std::string child =
        triple("Lcl Translation", "1,0,0") + triple("Lcl Rotation", "0,0,90") + triple("InheritType", rule);
    const std::string text = fbx_with({{1, 0, triple("Lcl Scaling", "3,1,1")}, {2, 1, child}});
    BOOST_CHECK_MESSAGE(has_bounds(read("a.fbx", replaced(text, "C: \"OO\",9000,1\n", "")), min, max), rule);
  }
}

BOOST_AUTO_TEST_CASE(the_physical_materials_of_maya_and_max_have_their_colour) {
  for (const char* name : {"Maya|baseColor", "3dsMax|Parameters|base_color", "3dsMax|main|basecolor"}) {
    const std::string look = "Material: 5, \"Material::m\", \"\" { Properties70: {" + triple(name, "0.5,0,1") + "} }";
    BOOST_CHECK(to_color(first_material(read("a.fbx", fbx_with({{1, 0}}, look, "C: \"OO\",5,1\n"))).diffuse) ==
                color(188, 0, 255));
  }
}

BOOST_AUTO_TEST_CASE(blend_shapes_and_skins_are_posed) {
  const std::string objects = R"(Deformer: 5, "Deformer::", "BlendShape" { }
      Deformer: 6, "SubDeformer::", "BlendShapeChannel" { DeformPercent: 50 }
      Geometry: 7, "Geometry::", "Shape" { Indexes: *1 { a: 1 } Vertices: *3 { a: 4,0,0 } }
      Deformer: 8, "Deformer::", "Skin" { SkinningType: "DualQuaternion" }
      Deformer: 9, "SubDeformer::", "Cluster" { Indexes: *1 { a: 2 } Weights: *1 { a: 1 }
        Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,-1,0,1 } }
      Model: 10, "Model::bone", "LimbNode" { Properties70: { )" +
                              triple("Lcl Translation", "0,5,0") + "} }";
  const std::string links =
      R"(C: "OO",5,9000 C: "OO",6,5 C: "OO",7,6 C: "OO",8,9000 C: "OO",9,8 C: "OO",10,9 C: "OO",10,0 )";
  const model loaded = read("a.fbx", fbx_with({{1, 0}}, objects, links));
  BOOST_CHECK(has_bounds(loaded, {0, 0, 0}, {3, 5, 0}) && loaded.warnings.empty());
}

BOOST_AUTO_TEST_CASE(a_camera_may_be_given_by_its_focal_length) {
  const std::string lens = "NodeAttribute: 5, \"NodeAttribute::\", \"Camera\" { Properties70: {" +
                           triple("ApertureMode", "3") + triple("FilmWidth", "2") + triple("AspectWidth", "2") +
                           triple("AspectHeight", "1") + triple("FocalLength", "12.7") + "} }";
  const camera viewer = find_camera(*read("a.fbx", fbx_with({{1, 0}}, lens, "C: \"OO\",5,1\n")).root).value();
  BOOST_CHECK_CLOSE(viewer.vertical_field_of_view(1).in_degrees(), 90, 1e-6);
}

BOOST_AUTO_TEST_CASE(old_versions_and_nurbs_are_named) {
  expect_error("a.fbx", replaced(fbx_with({{1, 0}}), "7400", "6100"), "version 6100");
  BOOST_CHECK(mentions(
      read("a.fbx", replaced(fbx_with({{1, 0}}), R"(::", "Mesh")", R"(::", "NurbsSurface")")).warnings.at(0), "NURBS"));
}

BOOST_AUTO_TEST_SUITE_END()

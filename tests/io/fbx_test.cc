// FBX, where assimp alone would misplace parts, show hidden ones or drop a texture in silence.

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
  for_each_node(*loaded.root, [](const node& each) { BOOST_CHECK(!mentions(each.name(), "$")); });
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

BOOST_AUTO_TEST_CASE(a_texture_with_no_relative_path_gives_a_warning) {
  const std::string objects = R"(Material: 5, "Material::oak", "" {
      ShadingModel: "lambert"
    }
    Texture: 6, "Texture::grain", "" {
      FileName: "C:\wood\grain.png"
    }
  )";
  const model loaded = read("a.fbx", fbx_with({{1, 0}}, objects, "C: \"OO\",5,1\nC: \"OP\",6,5,\"DiffuseColor\"\n"));
  BOOST_CHECK(mentions(loaded.warnings.at(0), "a texture of the material 'oak' is left out"));
}

BOOST_AUTO_TEST_SUITE_END()

#include <bit>
#include <format>

#include "tests/io/samples.h"
#include "tests/support/child_process.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

/// The triangle (0, 0), (1, 0), (0, 1) hangs on the second of two nodes named "bone", and has a target that lifts it.
const std::string moving_gltf = R"({"asset": {"version": "2.0"},
  "buffers": [{"uri": "a.bin", "byteLength": 208}], "bufferViews": [{"buffer": 0, "byteLength": 208}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
    {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC3"},
    {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 3, "type": "VEC4"},
    {"componentType": 5121, "count": 3, "type": "VEC4"},
    {"bufferView": 0, "byteOffset": 120, "componentType": 5126, "count": 2, "type": "SCALAR"},
    {"bufferView": 0, "byteOffset": 136, "componentType": 5126, "count": 6, "type": "VEC3"}],
  "meshes": [{"extras": {"targetNames": ["lift"]}, "primitives": [
    {"attributes": {"POSITION": 0, "WEIGHTS_0": 2, "JOINTS_0": 3}, "targets": [{"POSITION": 1}]}]}],
  "nodes": [{"name": "bone"}, {"name": "bone"}, {"mesh": 0, "skin": 0, "translation": [9, 9, 9]}],
  "skins": [{"joints": [1]}], "scenes": [{"nodes": [0, 1, 2]}],
  "animations": [
    {"name": "slide", "samplers": [{"input": 4, "output": 5, "interpolation": "CUBICSPLINE"}],
     "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]},
    {"samplers": [{"input": 4, "output": 4}], "channels": [{"sampler": 0, "target": {"node": 2, "path": "weights"}}]}]})";

struct moving_folder : sample_folder {
  /// In "slide", x is t³ for two seconds.
  std::string write_gltf(const std::string& text = moving_gltf, float last_time = 2) const {
    const std::vector<float> numbers{0, 0, 0, 1, 0, 0, 0, 1,  0, 0, 0, 1, 0, 0,         1, 0, 0, 1,
                                     1, 0, 0, 0, 1, 0, 0, 0,  1, 0, 0, 0, 0, last_time, 1, 0, 0, 0,
                                     0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 0,         0, 0};
    write("a.bin", {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)});
    return write("a.gltf", text);
  }

  static bool is_posed(const model& loaded, const std::string& name, double time, const point& min, const point& max) {
    const std::shared_ptr<actor> character = loaded.instance();
    character->play(name, {.loop = false});
    character->player().seek(seconds{time});
    const box bounds = tight_bounds(*character);
    BOOST_TEST_INFO(bounds.min.x << ' ' << bounds.min.y << ' ' << bounds.min.z << " at " << time);
    return distance(bounds.min, min) < 2e-3 && distance(bounds.max, max) < 2e-3;
  }

  int render(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {program("l3d-render"), write_gltf(), "--size", "64x64"});
    child_process tool{arguments};
    const int status = tool.wait();
    said = tool.output() + tool.errors();
    return status;
  }

  std::string said;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(moving_models, moving_folder)

BOOST_AUTO_TEST_CASE(gltf_clips_move_joints_and_weights_of_each_instance_alone) {
  const model loaded = load(write_gltf(), {.isolated = true});
  BOOST_CHECK(loaded.warnings.empty());
  BOOST_CHECK(is_posed(loaded, "slide", 1.5, {3.375, 0, 0}, {4.375, 1, 0}));
  BOOST_CHECK(is_posed(loaded, "1", 0.5, {0, 0, 0.5}, {1, 1, 0.5}));
  BOOST_CHECK(has_bounds(loaded, {0, 0, 0}, {1, 1, 0}));
  dynamic_cast<actor&>(*loaded.root).set_weight("lift", 3);
  BOOST_CHECK(has_bounds(loaded, {0, 0, 3}, {1, 1, 3}));
}

BOOST_AUTO_TEST_CASE(a_bad_clip_is_named_and_keeps_its_number) {
  const auto warns = [&](const std::string& file, const std::string& cause) {
    const model loaded = load(file);
    return mentions(loaded.warnings.at(0), "slide") && mentions(loaded.warnings[0], cause) &&
           is_posed(loaded, "slide", 1, {0, 0, 0}, {1, 1, 0}) && loaded.instance()->player().clips().size() == 2;
  };
  BOOST_CHECK(warns(write_gltf(moving_gltf, -1), "out of order"));
  BOOST_CHECK(warns(write_gltf(moving_gltf, NAN), "not finite"));
  BOOST_CHECK(warns(write_gltf(replaced(moving_gltf, "\"node\": 1", "\"node\": 7")), "nodes"));
  BOOST_CHECK(warns(write_gltf(replaced(moving_gltf, "CUBICSPLINE", "LINEAR")), "numbers for 2 keys"));
}

BOOST_AUTO_TEST_CASE(fbx_curves_keep_their_slopes_and_whole_turns) {
  const auto file = [](const std::string& property, const std::string& values, int flags, float last_slope) {
    return std::format(R"(FBXHeaderExtension: {{
      FBXVersion: 7400
    }}
    Objects: {{
      Geometry: 1, "Geometry::", "Mesh" {{
        Vertices: *9 {{ a: 0,0,0,1,0,0,0,1,0 }}
        PolygonVertexIndex: *3 {{ a: 0,1,-3 }}
      }}
      Model: 2, "Model::part", "Mesh" {{
      }}
      AnimationStack: 3, "AnimStack::take", "" {{
      }}
      AnimationLayer: 4, "AnimLayer::base", "" {{
      }}
      AnimationCurveNode: 5, "AnimCurveNode::T", "" {{
      }}
      AnimationCurve: 6, "AnimCurve::", "" {{
        KeyTime: *2 {{ a: 0,92372316000 }}
        KeyValueFloat: *2 {{ a: {} }}
        KeyAttrFlags: *1 {{ a: {} }}
        KeyAttrDataFloat: *4 {{ a: 0,{},218434821,0 }}
        KeyAttrRefCount: *1 {{ a: 2 }}
      }}
    }}
    Connections: {{
      C: "OO",2,0
      C: "OO",1,2
      C: "OO",4,3
      C: "OO",5,4
      C: "OP",5,2,"{}"
      C: "OP",6,5,"d|Z"
    }})",
                       values, flags, std::bit_cast<int>(last_slope), property);
  };
  BOOST_CHECK(
      is_posed(read("a.fbx", file("Lcl Translation", "0,8", 0x408, 12)), "take", 1.5, {0, 0, 3.375}, {1, 1, 3.375}));
  BOOST_CHECK(is_posed(read("a.fbx", file("Lcl Rotation", "0,720", 4, 0)), "take", 1.25, {-1, 0, 0}, {0, 1, 0}));
  const model stepping = read("a.fbx", file("Lcl Translation", "0,8", 2, 0));
  BOOST_CHECK(is_posed(stepping, "take", 1.9999, {0, 0, 0}, {1, 1, 0}));
  BOOST_CHECK(is_posed(stepping, "take", 2, {0, 0, 8}, {1, 1, 8}));
}

BOOST_AUTO_TEST_CASE(collada_channels_turn_nodes_and_weigh_targets) {
  const auto geometry = [](const std::string& id, const std::string& numbers) {
    return std::format(R"(<geometry id="{0}"><mesh><source id="{0}p"><float_array id="{0}a">{1}</float_array>
      <technique_common><accessor source="#{0}a" count="3" stride="3"/></technique_common></source>
      <vertices id="{0}v"><input semantic="POSITION" source="#{0}p"/></vertices>
      <triangles count="1"><input semantic="VERTEX" source="#{0}v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry>)",
                       id, numbers);
  };
  const auto channel = [](const std::string& id, const std::string& values, const std::string& target) {
    return std::format(R"(<animation><source id="{0}t"><float_array>1 3</float_array></source>
      <source id="{0}o"><float_array>{1}</float_array></source>
      <sampler id="{0}"><input semantic="INPUT" source="#{0}t"/><input semantic="OUTPUT" source="#{0}o"/></sampler>
      <channel source="#{0}" target="{2}"/></animation>)",
                       id, values, target);
  };
  const model loaded = read("a.dae", "<COLLADA><library_geometries>" + geometry("low", "0 0 0 1 0 0 0 1 0") +
                                         geometry("high", "0 0 4 1 0 4 0 1 4") + R"(</library_geometries>
    <library_controllers><controller id="c"><morph source="#low">
      <source id="ids"><IDREF_array>high</IDREF_array></source><source id="w"><float_array>0</float_array></source>
      <targets><input semantic="MORPH_TARGET" source="#ids"/><input semantic="MORPH_WEIGHT" source="#w"/></targets>
    </morph></controller></library_controllers><library_animations>)" +
                                         channel("a", "0 360", "n/turn.ANGLE") + channel("b", "0 1", "w(0)") +
                                         R"(</library_animations><library_visual_scenes><visual_scene id="s">
    <node id="n"><rotate sid="turn">0 0 1 0</rotate><instance_controller url="#c"/></node>
    </visual_scene></library_visual_scenes></COLLADA>)");
  BOOST_CHECK(is_posed(loaded, "0", 1.5, {-1, 0, 1}, {0, 1, 1}));
  BOOST_CHECK_EQUAL(loaded.instance()->player().clips()[0].start().count(), 1);
}

BOOST_AUTO_TEST_CASE(a_whole_clip_stays_in_view_and_its_frames_can_be_split) {
  BOOST_REQUIRE_MESSAGE(render({"--fps", "2", "--transparent", "-o", folder / "all/#.png"}) == 0, said);
  BOOST_CHECK(!exists(folder / "all/6.png"));
  for (int frame = 1; frame <= 5; ++frame) {
    const image picture = load_image(numbered(folder / "all/#.png", frame));
    int inside = 0, at_edge = 0;
    for (int i = 0; i < 64 * 64; ++i) (i % 64 % 63 == 0 ? at_edge : inside) += picture.color_at({i % 64, i / 64}).a;
    BOOST_CHECK(inside > 0 && at_edge == 0);
  }
  BOOST_CHECK_EQUAL(render({"--fps", "2", "--transparent", "--frame-range", "4:4", "-o", folder / "one/#.png"}), 0);
  BOOST_CHECK(read_file(folder / "one/4.png") == read_file(folder / "all/4.png"));
  BOOST_CHECK(read_file(folder / "all/5.png") != read_file(folder / "all/4.png"));

  BOOST_CHECK_EQUAL(render({"--fps", "2", "-o", folder / "a.webm"}), 0);
  BOOST_CHECK_EQUAL(output_of({"ffprobe", "-v", "error", "-count_frames", "-show_entries", "stream=nb_read_frames",
                               "-of", "csv=p=0", folder / "a.webm"}),
                    "5\n");
}

BOOST_AUTO_TEST_CASE(clips_are_listed_and_mistakes_explained) {
  BOOST_CHECK(render({"--info"}) == 0 &&
              mentions(said, R"("animations":[{"name":"slide","start":0.0,"duration":2.0})"));
  BOOST_CHECK(render({"--animation", "2", "-o", folder / "a.png"}) == 1 && mentions(said, "they are: slide, 1"));
  BOOST_CHECK(render({"--fps", "2", "--frame-range", "1:6", "-o", folder / "a.png"}) == 1 && mentions(said, "is 5"));
  BOOST_CHECK(render({"--time", "1", "-o", folder / "a.mp4"}) == 2);
}

BOOST_AUTO_TEST_CASE(the_viewer_finds_pauses_and_steps_clips) {
  const auto after = [&](const std::string& keys, std::vector<std::string> flags) {
    flags.insert(flags.begin(), {program("l3d-view"), write_gltf(), "--screen", "offscreen", "--size", "64x64", "--eye",
                                 "1,0,4", "--target", "1,0,0", "--fps", "3", "--keys", "b" + keys, "--frames", "12",
                                 "--screenshot", folder / "a.png"});
    output_of(flags);
    return load_image(folder / "a.png");
  };
  // Two frames of a third of a second pass before the step of a thirtieth.
  const image expected = after("", {"--time", "0.7"});
  BOOST_CHECK(same_pixels(after("/SL\nx.x", {}), expected));
  BOOST_CHECK(!same_pixels(after("", {}), expected));
}

BOOST_AUTO_TEST_SUITE_END()

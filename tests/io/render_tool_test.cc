#include <cstring>

#include "tests/io/samples.h"
#include "tests/support/child_process.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

struct render_folder : sample_folder {
  /// Runs l3d-render on a small picture, and gives its exit status.
  int render(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {program("l3d-render"), "--size", "64x64"});
    child_process tool{arguments};
    const int status = tool.wait();
    output = tool.output();
    errors = tool.errors();
    return status;
  }

  image picture_with(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"-o", out});
    BOOST_REQUIRE_MESSAGE(render(arguments) == 0, errors);
    return load_image(out);
  }

  const std::string square = write("square.obj", square_obj), out = folder / "out.png";
  std::string output, errors;
};

/// The pixels that are not clear.
box covered_area(const image& picture) {
  box area;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      if (picture.color_at({x, y}).a > 0) area.include(point(x, y, 0));
    }
  }
  return area;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(l3d_render, render_folder)

BOOST_AUTO_TEST_CASE(one_light_follows_its_formula) {
  // L is 60° off the normal and the eye is on it, so N·L = R·V = 0.5.
  write("a.mtl", "newmtl m\nKd 1 0.5 0\nKs 0 0 1\nNs 2\n");
  const image picture =
      picture_with({write("a.obj", "mtllib a.mtl\nusemtl m\n" + square_obj), "--eye", "1,1,200", "--target=1,1,0",
                    "--fov", "1", "--light", "1.7320508,0,1", "--background", "1,2,3"});
  BOOST_CHECK(is_near(picture.color_at({32, 32}), to_color({0.6, 0.3, 0.25})));
  BOOST_CHECK(picture.color_at({0, 0}) == color(1, 2, 3));
}

BOOST_AUTO_TEST_CASE(a_model_is_framed_at_any_scale_and_place) {
  for (const auto& [scale, offset] : {std::pair{1.0, 0.0}, {1e-9, 0.0}, {1e12, 0.0}, {1.0, 1e4}}) {
    mesh_data ring = bumpy_ring(500);
    for (float3& p : ring.positions) p = p.as_vector() * scale + vector{offset, 0, 0};
    for (const char* lens : {"--fov=30", "--orthographic"}) {
      const box area = covered_area(picture_with({write("ring.ply", as_binary_ply(ring)), "--transparent", lens}));
      BOOST_CHECK(area.min.x > 0 && area.max.x < 63 && area.size().x > 50);
    }
  }
}

BOOST_AUTO_TEST_CASE(views_follow_the_up_axis) {
  const auto seen = [&](std::vector<std::string> flags) {
    flags.insert(flags.end(), {square, "--transparent", "--orthographic", "--samples", "1"});
    return covered_area(picture_with(flags)).size().y > 50;
  };
  BOOST_CHECK(seen({"--view", "front"}) && seen({"--view", "back"}) && seen({"--view", "top", "--z-up"}));
  BOOST_CHECK(!seen({"--view", "top"}) && mentions(errors, "nothing is in view"));
}

BOOST_AUTO_TEST_CASE(edges_are_smooth_and_wireframes_hollow) {
  const image solid = picture_with({square, "--transparent", "--shading", "unlit"});
  const auto row = solid.true_pixels().row(32);
  const auto edge = std::ranges::find_if(row, [](auto packed) { return color::unpack(packed).a % 255 != 0; });
  BOOST_CHECK(edge != row.end() && is_near(color::unpack(*edge), {204, 204, 204}));
  const image wires = picture_with({square, "--transparent", "--wireframe", "--view", "front"});
  BOOST_CHECK(wires.color_at({22, 22}).a == 0 && covered_area(wires).size().x > 50);
}

BOOST_AUTO_TEST_CASE(depth_is_in_the_units_of_the_model) {
  BOOST_REQUIRE_EQUAL(render({square, "--eye", "1,1,5", "--depth", folder / "d.pfm"}), 0);
  const std::string bytes = read_file(folder / "d.pfm"), header = "Pf\n64 64\n-1.0\n";
  std::vector<float> distances(64 * 64);
  BOOST_REQUIRE(bytes.starts_with(header) && bytes.size() == header.size() + 4 * distances.size());
  std::memcpy(distances.data(), &bytes[header.size()], 4 * distances.size());
  BOOST_CHECK(std::isinf(distances[0]) && std::abs(distances[40 * 64 + 40] - 5) < 1e-4);

  BOOST_REQUIRE_EQUAL(render({square, "--eye", "1,1,5", "--near", "4", "--far", "8", "--depth", out}), 0);
  BOOST_CHECK(is_near(load_image(out).color_at({32, 32}), {191, 191, 191}) &&
              load_image(out).color_at({0, 0}) == black);
}

BOOST_AUTO_TEST_CASE(a_split_turntable_gives_the_same_bytes) {
  const std::string ring = write("ring #1.obj", as_obj(bumpy_ring(500)));
  BOOST_CHECK_EQUAL(render({ring, "--turntable", "5", "-o", folder / "whole/{}-##.png"}), 0);
  BOOST_CHECK_EQUAL(
      render({ring, "--turntable", "5", "--frame-range", "3:4", "--threads", "1", "-o", folder / "part/a.png"}), 0);
  BOOST_CHECK(read_file(folder / "whole/ring #1-04.png") == read_file(folder / "part/a-0004.png"));
  BOOST_CHECK(read_file(folder / "whole/ring #1-03.png") != read_file(folder / "part/a-0004.png"));
  BOOST_CHECK(!exists(folder / "part/a-0002.png") && !exists(folder / "part/a-0005.png") && errors.empty());
}

BOOST_AUTO_TEST_CASE(it_goes_on_past_a_bad_file_and_leaves_its_picture_alone) {
  write("pictures/bad.jpg", "earlier");
  BOOST_CHECK_EQUAL(render({write("bad.obj", "f 1 2 3\n"), square, "-o", folder / "pictures/{}.jpg"}), 1);
  BOOST_CHECK(mentions(errors, "bad.obj: line 1: "));
  BOOST_CHECK_EQUAL(read_file(folder / "pictures/bad.jpg"), "earlier");
  BOOST_CHECK(read_file(folder / "pictures/square.jpg").starts_with("\xff\xd8"));
}

BOOST_AUTO_TEST_CASE(it_overwrites_neither_a_texture_nor_its_own_work) {
  write_paint("a.png");
  write("a.mtl", "newmtl m\nmap_Kd a.png\n");
  BOOST_CHECK_EQUAL(render({write("a.obj", "mtllib a.mtl\nusemtl m\n" + square_obj), "-o", folder / "{}.png"}), 1);
  BOOST_CHECK(mentions(errors, "will not overwrite") && load_image(folder / "a.png").width() == 16);
  BOOST_CHECK_EQUAL(render({square, write("other/square.obj", square_obj), "-o", folder / "all/"}), 1);
  BOOST_CHECK(mentions(errors, "will not overwrite") && exists(folder / "all/square.obj.png"));
}

BOOST_AUTO_TEST_CASE(nor_a_later_models_texture_nor_one_that_is_not_drawn) {
  for (const std::string statement : {"map_Kd", "bump -bm 2", "newmtl unused\nmap_Ks"}) {
    write_paint("square.png");
    write("a.mtl", "newmtl m\n" + statement + " square.png\n");
    const std::filesystem::path later = write("a.obj", "mtllib a.mtl\nusemtl m\n" + square_obj);
    BOOST_CHECK_EQUAL(render({square, later, "-o", folder / "{}.png"}), 1);
    BOOST_CHECK(load_image(folder / "square.png").width() == 16 && exists(folder / "a.png"));
  }
}

BOOST_AUTO_TEST_CASE(nor_the_texture_of_a_model_that_fails_but_it_does_replace_its_old_pictures) {
  write("a.mtl", "newmtl m\nmap_Kd square.png\n");
  for (const std::string text : {"mtllib a.mtl\nf 1 2 3\n", "v one\nmtllib a.mtl\n"}) {
    write_paint("square.png");
    const std::string bad = write("bad.obj", text);
    BOOST_CHECK_EQUAL(render({square, bad, "-o", folder / "{}.png"}), 1);
    BOOST_CHECK_EQUAL(render({bad, square, "-o", folder / "{}.png"}), 1);
    BOOST_CHECK(mentions(errors, "will not overwrite") && load_image(folder / "square.png").width() == 16);
    write_paint("square.obj.png");
    BOOST_CHECK_EQUAL(render({square, bad, "-o", folder / "{name}.png"}), 1);
    BOOST_CHECK_EQUAL(load_image(folder / "square.obj.png").width(), 64);
  }
}

BOOST_AUTO_TEST_CASE(nor_does_the_viewer_overwrite_a_texture) {
  write_paint("a-1.png");
  write("a.mtl", "newmtl m\nmap_Kd a-1.png\n");
  const std::string file = write("a.obj", "mtllib a.mtl\nusemtl m\n" + square_obj);
  for (const auto& [flag, name] : {std::pair{"--screenshot", "a-1.png"}, {"--record", "a-#.png"}}) {
    child_process viewer{{program("l3d-view"), file, "--screen", "offscreen", "--frames", "2", flag, folder / name}};
    BOOST_CHECK(viewer.wait() == 2 && load_image(folder / "a-1.png").width() == 16);
  }
}

BOOST_AUTO_TEST_CASE(it_loads_with_its_outputs_closed_and_under_a_limit_on_files) {
  const std::string ring = write("ring.stl", as_binary_stl(bumpy_ring(20'000)));
  const std::string script = R"(trap '' HUP; ulimit -f 100; exec "$0" "$1" --size 8x8 -o "$2" <&- >&- 2>&-)";
  child_process shell{{"sh", "-c", script, program("l3d-render"), ring, out}};
  BOOST_CHECK(shell.wait() == 0 && load_image(out).width() == 8);
}

BOOST_AUTO_TEST_CASE(names_reach_the_terminal_only_as_text) {
  BOOST_CHECK_EQUAL(render({write("a\x1b\xff.obj", "usemtl \xc2\x9b\xfe\n" + square_obj), "--info"}), 0);
  BOOST_CHECK(mentions(errors, "no material") &&
              (output + errors).find_first_of("\x1b\x9b\xfe\xff") == std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_blank_picture_is_no_success) {
  BOOST_CHECK_EQUAL(render({write("a.json", R"({"groups": []})"), "-o", out}), 1);
  BOOST_CHECK_EQUAL(render({write("a.obj", "v 1 1 1\nf 1 1 1\n"), "-o", out}), 1);
  BOOST_CHECK(!std::filesystem::exists(out));

  const std::string behind = R"({"cameraData": {"look": [1, 1, 1]}, "groups": [{"primitives": [{"type": "cube"}]}]})";
  BOOST_CHECK(picture_with({write("a.json", behind)}).color_at({32, 32}) != black &&
              mentions(errors, "nothing was in view"));
}

BOOST_AUTO_TEST_CASE(reports_are_json) {
  BOOST_CHECK_EQUAL(render({write("a\"b.obj", square_obj), "--info"}), 0);
  BOOST_CHECK(mentions(output, R"(a\"b.obj","objects":1,"triangles":2,)") && mentions(output, R"("vertices":4,)"));
  BOOST_CHECK(mentions(output, R"("bounds":{"min":[0.0,0.0,0.0],"max":[2.0,2.0,0.0]})"));
  BOOST_CHECK_EQUAL(render({square, "--benchmark", "3", "--rasterizer", "reference"}), 0);
  BOOST_CHECK(mentions(output, R"("frames":3,"median_ms":)"));
}

BOOST_AUTO_TEST_CASE(wrong_flags_are_named) {
  for (const char* flag :
       {"--size=99999x1", "--fov=180", "--samples=2", "--eye=1,2", "--up=0,0,0", "--background=0,0,256", "--near=0",
        "--view=side", "--frame-range=1:2", "--depth=a.exr", "--rasterizer=gpu"}) {
    BOOST_CHECK_EQUAL(render({square, flag, "-o", out}), 2);
    BOOST_CHECK_MESSAGE(mentions(errors, std::string(flag, std::strchr(flag, '='))), errors);
  }
  BOOST_CHECK_EQUAL(render({square, square, "-o", out}), 2);
  BOOST_CHECK_EQUAL(render({square, "--transparent", "-o", folder / "a.jpg"}), 2);
}

BOOST_AUTO_TEST_SUITE_END()

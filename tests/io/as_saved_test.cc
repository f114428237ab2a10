// A file as people really save it gives the picture of a clean one.

#include <locale>

#include "tests/io/samples.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

const std::string painted_obj =
    "mtllib a.mtl\nv 0 0 0\nv 2.0 0 0\nv 2.0 2.0 0\nv 0 2.0 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl paint\nf 1/1 2/2 "
    "3/3 4/4\n";
const std::string paint_mtl = "newmtl paint\nKd 1 1 1\nmap_Kd paint.png\n";
const mesh_data wedge{.positions = {{0.5, 0, 0}, {2, 0.5, 0}, {0.5, 2, 0}}, .indices = {0, 1, 2}};

std::string in_utf16(const std::string& text) {
  std::string wide = "\xff\xfe";
  for (const char letter : text) (wide += letter) += '\0';
  return wide;
}

std::string in_capitals(std::string text) {
  for (char& letter : text) letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 32) : letter;
  return text;
}

/// What may befall any text file.
std::vector<std::string> resaved(const std::string& text) {
  return {"\xef\xbb\xbf" + text,
          in_utf16(text),
          replaced(text, "\n", "\r\n"),
          replaced(text, "\n", "\r"),
          replaced(text, "\n", " \t\n\n  "),
          replaced(text, " ", "\t "),
          in_capitals(text),
          text.substr(0, text.size() - 1),
          text + std::string(9, '\0'),
          text + std::string{"\0\n", 2},
          text + "\x1a"};
}

struct painted_folder : sample_folder {
  painted_folder() {
    write_paint("paint.png");
    write("a.mtl", paint_mtl);
  }

  void expect_paint(const std::string& obj, const std::string& about) const {
    const model loaded = read("a.obj", obj);
    BOOST_CHECK_MESSAGE(loaded.warnings.empty() && shows_paint(picture_of(loaded)), about);
  }

  void expect_twins(const std::string& name, const std::string& clean, const std::vector<std::string>& others) const {
    const image wanted = picture_of(read(name, clean));
    BOOST_CHECK(is_near(wanted.color_at({16, 16}), {204, 204, 204}));
    for (const std::string& other : others)
      BOOST_CHECK_MESSAGE(same_pixels(picture_of(read(name, other)), wanted), other);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(files_as_saved, painted_folder)

BOOST_AUTO_TEST_CASE(obj_text_may_be_spelt_in_many_ways) {
  std::vector<std::string> forms = resaved(painted_obj);
  for (const auto& [from, to] : std::initializer_list<std::pair<const char*, const char*>>{
           {"2.0", "2."},
           {"2.0", "+.2E+1"},
           {"2.0", "2,0"},
           {"\n", " # note\n"},
           {"\nv ", "\n# C:\\models\\\nv "},
           {"2/2 ", "2/2 \\\n  "},
           {"1/1 2/2 3/3 4/4", "-4/-4 -3/-3 -2/-2 -1/-1"},
           {"usemtl", "s off\ng\no\nusemtl"},
           {"a.mtl", "C:\\work\\A.MTL"},
           {"a.mtl", "\"a.mtl\""},
           {"f 1/1 2/2 3/3 4/4", "vn 0 0 0\nf 1/1/1 2/2/1 3/3/1 4/4/1"}}) {
    forms.push_back(replaced(painted_obj, from, to));
  }
  for (const std::string& form : forms) expect_paint(form, form);
}

BOOST_AUTO_TEST_CASE(obj_corners_may_name_what_is_not_there) {
  std::vector<std::string> forms;
  for (const char* face : {"1/ 2/ 3/ 4/", "1// 2// 3// 4//", "1/1 2/2 3/3 4/4", "1/1/1 2/2/2 3/3/3 4/4/4"}) {
    forms.push_back(replaced(square_obj, "1 2 3 4", face));
  }
  expect_twins("a.obj", square_obj, forms);
}

BOOST_AUTO_TEST_CASE(so_may_mtl_text) {
  std::vector<std::string> forms = resaved(paint_mtl);
  for (const char* color :
       {"Kd 1", "", "Kd 0 0 0", "Kd 1,0 1,0 1,0", "Ka 0\nKs 1 1 1\nNs 0", "Ks 1 1 1\nillum 1", "d 0"}) {
    forms.push_back(replaced(paint_mtl, "Kd 1 1 1", color));
  }
  write_paint("Textures/my wood #2.png");
  for (const char* map :
       {"-s 1 1 paint.png", "-o 0 -bm 1 -s 1 paint.png", "D:\\old\\Paint.PNG", "/home/me/paint.png", ".\\paint.png",
        "file:///C:/x/paint.png", "textures\\\\my wood #2.png", "my%20wood%20%232.png", "paint.png # new"}) {
    forms.push_back(replaced(paint_mtl, "paint.png", map));
  }
  for (const std::string& form : forms) {
    write("a.mtl", form);
    expect_paint(painted_obj, form);
  }
}

BOOST_AUTO_TEST_CASE(names_may_hold_spaces_and_hashes) {
  write("my lib.mtl", "newmtl Material #1\nKd 1 0 0\nnewmtl Material #2\nKd 0 1 0\n");
  const model loaded = read("b.obj", "mtllib my lib.mtl\nusemtl Material #2\n" + square_obj);
  BOOST_CHECK(first_material(loaded).diffuse == green);
}

BOOST_AUTO_TEST_CASE(stl_text_and_padding) {
  const std::string text = as_text_stl(wedge), binary = as_binary_stl(wedge);
  expect_twins("a.stl", binary, resaved(text));
  expect_twins(
      "a.STL", binary,
      {replaced(text, "0.5", "5.0E-01"), replaced(text, "0.5", ".5"),
       replaced(text, "normal 0 0 0", "normal nan nan nan"), replaced(text, "endsolid", "end solid"),
       replaced(text, " ring", " facet vertex"), "solid " + binary.substr(6), "solid " + binary.substr(6) + "\r\n",
       binary + std::string(512, '\0'), binary.substr(0, 80) + std::string(4, '\0') + binary.substr(84)});
}

BOOST_AUTO_TEST_CASE(ply_text_and_headers) {
  const std::string text = as_text_ply(wedge), binary = as_binary_ply(wedge);
  expect_twins("a.ply", binary, resaved(text));
  mesh_data nudged = wedge;  // Its first byte is a line feed.
  nudged.positions[0].x = std::bit_cast<float>(std::bit_cast<std::uint32_t>(0.5F) | '\n');
  expect_twins(
      "a.ply", binary,
      {replaced(text, "0.5", ".5"), replaced(text, "3 0 1 2", "3.0 0.0 1.0 2.0"), replaced(text, "float", "float64"),
       replaced(text, "element vertex", "comment end_header\nobj_info x\nelement vertex"),
       replaced(replaced(text, "element vertex", "element camera 1\nproperty float f\nelement vertex"), "header\n",
                "header\n7\n"),
       replaced(text, "vertex_indices", "vertex_index"), "\xef\xbb\xbf" + binary, binary + "\n",
       replaced(binary, "end_header\n", "end_header\r\n"), as_binary_ply(nudged)});
}

BOOST_AUTO_TEST_CASE(off_text) {
  const std::string text = "OFF\n3 1 0\n0.5 0 0\n2 0.5 0\n0.5 2 0\n3 0 1 2\n";
  expect_twins("a.off", text, resaved(text));
  expect_twins("a.off", text,
               {replaced(text, "OFF\n", "OFF"), replaced(text, "OFF\n", ""), "# a\n" + replaced(text, "\n", " # b\n")});
}

BOOST_AUTO_TEST_CASE(a_concave_face_of_many_corners_keeps_its_area) {
  constexpr int corners = 300;  // More than a byte can count.
  std::string obj, rows, face;
  for (int i = 0; i < corners; ++i) {
    const double radius = i % 2 == 0 ? 2 : 1;
    const std::string row =
        line_of_numbers(radius * cos(360_deg * i / corners), radius * sin(360_deg * i / corners), 0);
    obj += "v" + row;
    rows += row;
    face += " " + std::to_string(i);
  }
  obj += "f";
  for (int i = 1; i <= corners; ++i) obj += " " + std::to_string(i);
  rows += "300" + face + "\n";
  const std::string header = ply_header_for({.positions = std::vector<float3>(corners), .indices = {0, 0, 0}}, "ascii");

  for (const model& star : {read("a.obj", obj), read("a.ply", header + rows), read("a.off", "OFF\n300 1 0\n" + rows)}) {
    const mesh_data& data = first_mesh(star);
    const auto at = [&](std::size_t i) { return data.positions[data.indices[i]].as_point(); };
    double area = 0;
    for (std::size_t i = 0; i < data.indices.size(); i += 3)
      area += length(cross(at(i + 1) - at(i), at(i + 2) - at(i))) / 2;
    BOOST_CHECK_CLOSE(area, corners * sin(360_deg / corners), 0.01);
  }
}

BOOST_AUTO_TEST_CASE(the_locale_does_not_matter) {
  struct decimal_comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global({std::locale::classic(), new decimal_comma});
  for (const model_format& format : model_formats)
    BOOST_CHECK(has_bounds(read(format.name, format.encode(wedge)), {0.5, 0, 0}, {2, 2, 0}));
  const model scene = read("a.json", R"({"groups": [{"scale": [1.5, 1, 1], "primitives": [{"type": "cube"}]}]})");
  std::locale::global(before);
  BOOST_CHECK(has_bounds(scene, {-0.75, -0.5, -0.5}, {0.75, 0.5, 0.5}));
}

BOOST_AUTO_TEST_SUITE_END()

#include <l3d/geometry/assembly.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/import/polygons.h>
#include <l3d/io/models/ply/table.h>

namespace l3d::io {
namespace {

/// What `make` gives for each row's values of those properties, or nothing if one of them is missing.
template <class Make, class... Names>
auto rows_of(const ply_table& table, const char* element, Make make, Names... names) {
  return [&](const auto*... columns) {
    std::vector<decltype(make(columns->values[0]...))> made;
    if (((columns == nullptr) || ...)) return made;
    made.resize(std::min({columns->values.size()...}));
    for (std::size_t row = 0; row < made.size(); ++row) made[row] = make(columns->values[row]...);
    return made;
  }(table.find(element, names)...);
}

template <class Value>
constexpr auto made_of = [](auto... numbers) { return Value{numbers...}; };

/// A type wider than a byte may hold colours on a scale to 65,535, but as often on the usual one to 255.
std::vector<float4> colors_of(const ply_table& table, const char* element) {
  const auto make = [](double r, double g, double b) { return to_float4({r, g, b}); };
  std::vector<float4> colors = rows_of(table, element, make, "red", "green", "blue");
  if (!colors.empty() && table.find(element, "red")->type < number_type::float32) {
    const bool is_wide = std::ranges::any_of(colors, [](const float4& c) { return std::ranges::max(c) > 255; });
    for (float4& c : colors) c = to_float4(rgb{c[0], c[1], c[2]} * (is_wide ? 1 / 65535.0 : 1 / 255.0));
  }
  settle_colors(colors, unpainted);
  return colors;
}

/// The colour of a Gaussian splat, from the constant term of its spherical harmonics.
float4 splat_color(double r, double g, double b) {
  constexpr double constant_harmonic = 0.28209479177387814;  // 1 / (2√π)
  return to_float4(rgb{0.5, 0.5, 0.5} + rgb{r, g, b} * constant_harmonic);
}

void add_vertices(const ply_table& table, polygon_mesh& mesh) {
  mesh.positions = rows_of(table, "vertex", made_of<point>, "x", "y", "z");
  if (mesh.positions.empty()) {
    mesh.positions = rows_of(table, "vertex", [](double x, double y) { return point{x, y, 0}; }, "x", "y");
  }
  mesh.normals = {.values = rows_of(table, "vertex", made_of<float3>, "nx", "ny", "nz"), .by_position = true};
  mesh.colors = {.values = colors_of(table, "vertex"), .by_position = true};
  if (mesh.colors.values.empty())
    mesh.colors.values = rows_of(table, "vertex", splat_color, "f_dc_0", "f_dc_1", "f_dc_2");
  mesh.places.push_back(
      {.values = rows_of(table, "vertex", made_of<texture_coordinate>, "u", "v"), .by_position = true});
}

/// A face's group is the number of its texture.
void add_faces(const ply_table& table, polygon_mesh& mesh) {
  const ply_property* const lists = table.find("face", "vertex_indices");
  if (lists == nullptr) return;
  const index_list textures = rows_of(table, "face", to_index, "texnumber");
  mesh.faces.reserve(lists->sizes.size());
  for (const index size : lists->sizes) {
    const auto kind = static_cast<primitive>(std::clamp(size, 1U, 3U));
    mesh.faces.push_back({size, textures.empty() ? 0 : textures[mesh.faces.size()], kind});
  }
  mesh.corners.assign(lists->values.begin(), lists->values.end());

  const ply_property* const pairs = table.find("face", "texcoord");
  if (pairs == nullptr || pairs->values.empty()) return;
  corner_values<texture_coordinate>& places = mesh.places[0] = {};
  const double* next = pairs->values.data();
  for (std::size_t face = 0; face < mesh.faces.size(); next += pairs->sizes[face++]) {
    const bool fits = pairs->sizes[face] == 2 * lists->sizes[face];
    for (std::size_t i = 0; i < lists->sizes[face]; ++i) {
      places.indices.push_back(fits ? append(places.values, {next[2 * i], next[2 * i + 1]}) : none);
    }
  }
}

/// A strip ends at −1 or with its row. Triangles with a repeated corner only join two strips.
void add_strips(const ply_property& lists, polygon_mesh& mesh) {
  index_list strip;
  const auto end_strip = [&] {
    const index_list order = assemble(immediate_mode::triangle_strip, strip.size());
    for (std::size_t i = 0; i < order.size(); i += 3) {
      const index a = strip[order[i]], b = strip[order[i + 1]], c = strip[order[i + 2]];
      if (a == b || b == c || c == a) continue;
      mesh.corners.insert(mesh.corners.end(), {a, b, c});
      mesh.faces.push_back({3});
    }
    strip.clear();
  };
  const double* next = lists.values.data();
  for (const index size : lists.sizes) {
    for (const double* const end = next + size; next != end; ++next) {
      to_index(*next) == none ? end_strip() : strip.push_back(to_index(*next));
    }
    end_strip();
  }
}

void add_face_colors(std::vector<float4> colors, polygon_mesh& mesh) {
  if (colors.empty()) return;

  // Editors fill in white or grey for faces that nobody painted.
  const float4 gray = to_float4({colors[0][0], colors[0][0], colors[0][0]});
  if (!mesh.colors.values.empty() && std::ranges::count(colors, gray) == std::ssize(colors)) return;
  colors.resize(mesh.faces.size(), to_float4(unpainted));
  mesh.colors = {std::move(colors)};
  for (index face = 0; face < mesh.faces.size(); ++face) {
    mesh.colors.indices.insert(mesh.colors.indices.end(), mesh.faces[face].corners, face);
  }
}

void name_what_is_left_out(import_job& job, const ply_table& table) {
  if (table.find("vertex", "f_dc_0") != nullptr) return job.warn("its Gaussian splats are shown as points");
  for (const ply_element& element : table.elements) {
    std::string names;
    for (const ply_property& property : element.properties) {
      const bool is_translucent = property.name == "alpha" && std::ranges::any_of(property.values, [](double alpha) {
                                    return alpha != 1 && alpha < 255;
                                  });
      if (!property.is_kept || is_translucent) names += (names.empty() ? "" : ", ") + property.name;
    }
    if (names.empty() || element.count == 0) continue;
    job.warn("these properties of " + in_quotes(element.name) + " are not used: " + in_quotes(names));
  }
}

void add_table(import_job& job, ply_table table) {
  name_what_is_left_out(job, table);
  polygon_mesh mesh;
  add_vertices(table, mesh);
  add_faces(table, mesh);
  if (const ply_property* strips = table.find("tristrips", "vertex_indices")) add_strips(*strips, mesh);
  if (!mesh.faces.empty()) add_face_colors(colors_of(table, "face"), mesh);
  if (mesh.faces.empty()) mesh.add_cloud();
  table.elements.clear();

  for (auto& [texture_number, shape] : mesh.split()) {
    const bool is_textured = texture_number < table.texture_files.size();
    const index paint = is_textured ? job.external_image(job.folder(), table.texture_files[texture_number]) : none;
    const material_entry look{.map_replaces_color = true, .color = {unpainted, {paint}}};
    job.add_object(model_data::root, std::move(shape), paint == none ? none : append(job.materials, look));
  }
}

}  // namespace

void read_ply(import_job& job, std::string bytes) { add_table(job, parse_ply(job, std::move(bytes))); }
void read_off(import_job& job, std::string bytes) { add_table(job, parse_off(std::move(bytes))); }

}  // namespace l3d::io

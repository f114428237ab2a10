#include <l3d/io/import/formats.h>
#include <l3d/io/import/polygons.h>
#include <l3d/io/models/mtl.h>

#include <charconv>

namespace l3d::io {
namespace {

/// Checks the indices into one of the three lists. A face may come before its vertices, so that waits for the end.
class index_check {
 public:
  explicit index_check(const char* things) : things_{things} {}

  /// From an index that counts from 1, or back from the `count` so far, to one that counts from 0.
  index resolve(int number, std::size_t count, const line_reader& lines) {
    const std::int64_t resolved = number < 0 ? static_cast<std::int64_t>(count) + number : number - 1;
    const std::int64_t needed = resolved < 0 ? INT64_MAX : resolved + 1;
    if (needed > needed_) std::tie(needed_, number_, line_) = std::tuple{needed, number, lines.number()};
    return resolved < 0 ? none : static_cast<index>(resolved);
  }

  void require_within(std::size_t count) const {
    if (std::cmp_greater(needed_, count)) fail_at_line(line_, index_out_of_range(number_, count, things_));
  }

 private:
  const char* things_;
  std::int64_t needed_ = 0;
  int number_ = 0;
  std::size_t line_ = 0;
};

class obj_reader {
 public:
  obj_reader(import_job& job, std::string_view text) : job_{job}, lines_{text}, materials_{job} {
    if (text.contains('\0')) fail_at_line(line_at(text, text.find('\0')), "this is not text; the file is corrupt");
  }

  void read() {
    for (std::string_view line; !(line = next_line()).empty();) read_statement(line);
    positions_.require_within(mesh_.positions.size());

    // Some exporters number the coordinates and normals that they were told not to write.
    if (!places().values.empty()) places_.require_within(places().values.size());
    if (!mesh_.normals.values.empty()) normals_.require_within(mesh_.normals.values.size());
    if (mesh_.colors.values.empty()) mesh_.colors.values = std::move(polypaint_);
    settle_colors(mesh_.colors.values, white);
    if (mesh_.faces.empty()) add_cloud();
    add_objects();
  }

 private:
  struct part_names {
    std::string object, group, material;

    auto operator<=>(const part_names&) const = default;
  };

  corner_values<texture_coordinate>& places() { return mesh_.places.front(); }
  void warn(const std::string& message) { job_.warn("line " + std::to_string(lines_.number()) + ": " + message); }

  /// A backslash joins two lines, except in a comment, where it is the end of a Windows path.
  std::string_view next_line() {
    const auto goes_on = [](std::string_view line) { return line.ends_with('\\') && !line.contains('#'); };
    std::string_view line = lines_.next();
    if (!goes_on(line)) return line;
    for (joined_ = line; goes_on(line); joined_ += line) {
      joined_.back() = ' ';
      line = lines_.next();
    }
    return joined_;
  }

  void read_statement(std::string_view line) {
    const std::string word = lower_case(take_word(line));
    const std::string_view keyword = word;
    std::string_view numbers = line.substr(0, line.find('#'));
    if (keyword == "v") return read_vertex(numbers);
    if (keyword == "f") return read_face(numbers, primitive::triangles);
    if (keyword == "l") return read_face(numbers, primitive::lines);
    if (keyword == "p") return read_face(numbers, primitive::points);
    if (keyword == "vn")
      return mesh_.normals.values.push_back({take_any(numbers), take_any(numbers), take_any(numbers)});
    if (keyword == "vt") return places().values.push_back({take_any(numbers), take_any(numbers)});
    if (keyword == "#mrgb") return read_polypaint(trimmed(numbers));
    if (keyword == "mtllib") return materials_.add(name_in(line));
    if (keyword == "curv" || keyword == "surf") return job_.warn("free-form curves and surfaces are left out");
    if (keyword == "o") names_ = {.object{name_in(line)}, .material = names_.material};
    if (keyword == "g") names_.group = name_in(line);
    if (keyword == "usemtl") names_.material = name_in(line);
    part_ = none;
  }

  static double take_any(std::string_view& numbers) { return to_number(take_word(numbers)).value_or(0); }

  double take_coordinate(std::string_view& numbers) {
    std::string_view word = take_word(numbers);
    if (const std::optional<double> value = to_number(word)) return *value;
    if (word.empty() || word.find_first_not_of("0123456789.eE+-") != word.npos) return lines_.take_number(word);
    warn("only the start of " + in_quotes(word) + " is a number");
    double start = 0;
    std::from_chars(word.begin() + (word.starts_with('+') ? 1 : 0), word.end(), start);
    return start;
  }

  void read_vertex(std::string_view numbers) {
    mesh_.positions.push_back({take_coordinate(numbers), take_coordinate(numbers), take_coordinate(numbers)});
    const std::vector<double> more = numbers_in(numbers);
    if (more.size() < 3) return;
    mesh_.colors.values.resize(mesh_.positions.size() - 1, float4{NAN});
    mesh_.colors.values.push_back(to_float4({more[0], more[1], more[2]}));
  }

  /// ZBrush lists a mask, red, green and blue for each vertex in turn, in hexadecimal.
  void read_polypaint(std::string_view digits) {
    constexpr std::size_t per_vertex = 8;
    for (std::uint32_t packed = 0; digits.size() >= per_vertex; digits.remove_prefix(per_vertex)) {
      if (std::from_chars(digits.begin(), digits.begin() + per_vertex, packed, 16).ptr != digits.begin() + per_vertex)
        return;
      polypaint_.push_back(to_float4(color::unpack(packed)));
    }
  }

  /// The indices of a position, a texture coordinate and a normal, with 0 for those that are left out.
  std::array<int, 3> indices_in(std::string_view word) const {
    std::array<int, 3> numbers{};
    const char* next = word.begin();
    for (int& number : numbers) {
      if (next != word.end() && *next == '+') ++next;
      const auto [end, failure] = std::from_chars(next, word.end(), number);
      if (failure == std::errc::result_out_of_range || (end != word.end() && *end != '/')) break;
      if (end == word.end() || end + 1 == word.end()) return numbers;
      next = end + 1;
    }
    lines_.fail(in_quotes(word) + " is not a valid index");
  }

  void read_face(std::string_view words, primitive kind) {
    const std::string_view all = trimmed(words);
    const std::size_t first = mesh_.corners.size();
    for (std::string_view word; !(word = take_word(words)).empty();) {
      const auto [position, place, normal] = indices_in(word);
      if (position == 0) lines_.fail("the index 0 is out of range; vertices count from 1");
      const index corner = append(mesh_.corners, positions_.resolve(position, mesh_.positions.size(), lines_));
      if (place != 0) places().set_index(corner, places_.resolve(place, places().values.size(), lines_));
      if (normal != 0) mesh_.normals.set_index(corner, normals_.resolve(normal, mesh_.normals.values.size(), lines_));
    }
    const index count = mesh_.corners.size() - first;
    const bool is_whole = count >= static_cast<index>(kind);
    if (lines_.lacks_line_end() && (!is_whole || ends_early(all))) lines_.fail("the file is cut off in a face");
    if (!is_whole) warn("a face with too few corners is left out");
    if (part_ == none) part_ = cached(part_numbers_, names_, [this] { return append(parts_, names_); });
    mesh_.faces.push_back({count, part_, kind});
  }

  /// Whether the last corner has fewer indices than the first.
  static bool ends_early(std::string_view corners) {
    const std::string_view last = corners.substr(corners.find_last_of(" \t") + 1);
    return std::ranges::count(last, '/') < std::ranges::count(take_word(corners), '/');
  }

  void add_cloud() {
    if (mesh_.positions.empty()) throw error{"there are no vertices; this is not an OBJ file"};
    if (!places().values.empty()) throw error{"there are texture coordinates but no faces; the file is cut off"};
    job_.warn("there are no faces, so the vertices are shown as points");
    mesh_.normals.by_position = mesh_.normals.values.size() == mesh_.positions.size();
    mesh_.add_cloud();
    parts_.emplace_back();
  }

  void add_objects() {
    std::map<std::string, index> nodes{{"", model_data::root}};
    for (auto& [part, shape] : mesh_.split()) {
      const part_names& names = parts_[part];
      shape.name = names.group.empty() ? names.material : names.group;
      const index node = cached(nodes, names.object, [&] { return job_.add_node(model_data::root, {names.object}); });
      job_.add_object(node, std::move(shape), materials_.find(names.material));
    }
  }

  import_job& job_;
  line_reader lines_;
  material_library materials_;
  std::string joined_;
  polygon_mesh mesh_{.colors = {.by_position = true}, .places{corner_values<texture_coordinate>{}}};
  std::vector<float4> polypaint_;
  index_check positions_{"vertices"}, places_{"texture coordinates"}, normals_{"normals"};
  part_names names_;
  index part_ = none;  ///< The number of `names_` among `parts_`, once a face has needed it.
  std::vector<part_names> parts_;
  std::map<part_names, index> part_numbers_;
};

}  // namespace

void read_obj(import_job& job, std::string bytes) { obj_reader{job, as_text(std::move(bytes))}.read(); }

}  // namespace l3d::io

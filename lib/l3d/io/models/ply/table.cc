#include <l3d/io/models/ply/table.h>

namespace l3d::io {
namespace {

number_type take_ply_type(std::string_view& line, const line_reader& lines) {
  using enum number_type;
  static const std::map<std::string, number_type> types{
      {"char", int8},       {"int8", int8},     {"uchar", uint8},   {"uint8", uint8},     {"short", int16},
      {"int16", int16},     {"ushort", uint16}, {"uint16", uint16}, {"int", int32},       {"int32", int32},
      {"uint", uint32},     {"uint32", uint32}, {"float", float32}, {"float32", float32}, {"double", float64},
      {"float64", float64}, {"int64", int64}};
  const std::string word = lower_case(take_word(line));
  if (!types.contains(word)) lines.fail("unknown type " + in_quotes(word));
  return types.at(word);
}

std::size_t take_count(std::string_view& line, const line_reader& lines) {
  const double count = lines.take_number(line);
  if (to_index(count) != count) lines.fail("a count is negative, broken or too large");
  return to_index(count);
}

ply_property take_ply_property(std::string_view line, const line_reader& lines) {
  std::optional<number_type> list_size;
  if (std::string_view rest = line; lower_case(take_word(rest)) == "list")
    list_size = take_ply_type(line = rest, lines);
  const number_type type = take_ply_type(line, lines);
  return {.name = lower_case(take_word(line)), .type = type, .list_size = list_size, .is_kept = false};
}

/// Keeps the properties that we use, under their usual names. Of several spellings the first here counts.
void choose_properties(ply_element& element) {
  const auto keep = [&](std::string_view names, bool is_list = false) {
    const std::string usual{names.substr(0, names.find(' '))};
    for (std::string_view name; !(name = take_word(names)).empty();) {
      const auto found = std::ranges::find(element.properties, name, &ply_property::name);
      if (found == element.properties.end() || found->list_size.has_value() != is_list) continue;
      found->name = usual;
      found->is_kept = true;
      found->holds_corners = usual == "vertex_indices";
      return;
    }
  };
  const bool is_vertex = element.name == "vertex", is_face = element.name == "face";
  if (is_face || element.name == "tristrips") keep("vertex_indices vertex_index", true);
  if (is_face) keep("texcoord", true);
  if (is_face) keep("texnumber");
  for (const char* names : {"red r diffuse_red", "green g diffuse_green", "blue b diffuse_blue", "alpha"}) {
    if (is_vertex || is_face) keep(names);
  }
  for (const char* names :
       {"x", "y", "z", "nx", "ny", "nz", "u s texture_u", "v t texture_v", "f_dc_0", "f_dc_1", "f_dc_2"}) {
    if (is_vertex) keep(names);
  }
}

/// The next line that is more than a comment, without its comment.
std::string_view next_row(line_reader& lines) {
  std::string_view line = lines.next();
  while (line.starts_with('#')) line = lines.next();
  return line.substr(0, line.find('#'));
}

struct text_rows {
  line_reader& lines;
  std::string_view line{};

  bool start_row() { return !(line = next_row(lines)).empty(); }
  double take(number_type /*type*/) { return lines.take_number(line); }
  std::size_t bytes_left() const { return lines.rest().size(); }
  bool is_row_spent() const { return trimmed(line).empty(); }
  [[noreturn]] void fail(const std::string& cause) const { lines.fail(cause); }
};

struct binary_rows {
  byte_reader in;

  bool start_row() const { return !in.rest.empty(); }
  double take(number_type type) { return in.take_number(type); }
  std::size_t bytes_left() const { return in.rest.size(); }
  static bool is_row_spent() { return false; }
  [[noreturn]] static void fail(const std::string& cause) { throw error{cause}; }
};

template <class Rows>
void read_values(Rows& rows, ply_property& property, std::size_t vertices, bool is_strip) {
  index count = 1;
  if (property.list_size) {
    // Some programs declare a list that they never write.
    count = !property.holds_corners && rows.is_row_spent() ? 0 : to_index(rows.take(*property.list_size));
    if (count == none) rows.fail("a list has an impossible length");
    if (property.is_kept) property.sizes.push_back(count);
  }
  for (index i = 0; i < count; ++i) {
    const double value = rows.take(property.type);
    if (property.holds_corners && to_index(value) >= vertices && !(is_strip && (value == -1 || value == none))) {
      rows.fail(index_out_of_range(std::llround(value), vertices));
    }
    if (property.is_kept) property.values.push_back(value);
  }
}

/// `after_row` may read what the header does not declare.
template <class Rows, class Action>
void read_rows(Rows& rows, ply_table& table, Action after_row) {
  const std::size_t vertices = table.vertex_count();
  for (ply_element& element : table.elements) {
    const bool is_strip = element.name == "tristrips";
    for (ply_property& property : element.properties) {
      const std::size_t likely = property.is_kept ? element.count * (property.list_size ? 3 : 1) : 0;
      property.values.reserve(std::min(likely, rows.bytes_left()));
    }
    for (std::size_t row = 0; row < element.count; ++row) {
      if (!rows.start_row()) {
        throw error{"the file is cut off: it holds " + std::to_string(row) + " of " + std::to_string(element.count) +
                    " elements " + in_quotes(element.name)};
      }
      for (ply_property& property : element.properties) read_values(rows, property, vertices, is_strip);
      after_row(element);
    }
  }
}

/// Leaves `lines` at the start of the body, and gives its encoding.
std::string read_ply_header(import_job& job, line_reader& lines, ply_table& table) {
  if (lower_case(lines.next()) != "ply") throw error{"this is not a PLY file, which starts with 'ply'"};
  std::string encoding = "ascii";
  for (std::string_view line; !(line = lines.next()).empty();) {
    const std::string keyword = lower_case(take_word(line));
    if (keyword == "end_header") return encoding;
    if (keyword == "format") {
      encoding = lower_case(take_word(line));
    } else if (keyword == "element") {
      table.elements.push_back({lower_case(take_word(line)), take_count(line, lines)});
    } else if (keyword == "property") {
      if (table.elements.empty()) lines.fail("a property comes before any element");
      table.elements.back().properties.push_back(take_ply_property(line, lines));
    } else if (keyword == "comment" && lower_case(take_word(line)) == "texturefile") {
      job.find(job.folder(), table.texture_files.emplace_back(trimmed(line)));
    } else if (keyword != "comment" && keyword != "obj_info") {
      job.warn("line " + std::to_string(lines.number()) + ": the unknown word " + in_quotes(keyword) + " is ignored");
    }
  }
  lines.fail("the file is cut off in its header");
}

}  // namespace

const ply_property* ply_table::find(std::string_view element, std::string_view property) const {
  const auto owner = std::ranges::find(elements, element, &ply_element::name);
  if (owner == elements.end() || owner->count == 0) return nullptr;
  const auto found = std::ranges::find(owner->properties, property, &ply_property::name);
  return found != owner->properties.end() && found->is_kept ? &*found : nullptr;
}

std::size_t ply_table::vertex_count() const {
  const auto vertices = std::ranges::find(elements, "vertex", &ply_element::name);
  if (vertices == elements.end() || vertices->count == 0) throw error{"there are no vertices"};
  if (find("vertex", "x") == nullptr || find("vertex", "y") == nullptr) throw error{"its vertices have no x and y"};
  return vertices->count;
}

ply_table parse_ply(import_job& job, std::string bytes) {
  if (has_utf16_mark(bytes)) bytes = as_text(std::move(bytes));
  line_reader lines{without_utf8_mark(bytes)};
  ply_table table;
  const std::string encoding = read_ply_header(job, lines, table);
  for (ply_element& element : table.elements) {
    if (element.count > 0 && element.properties.empty())
      throw error{"the element " + in_quotes(element.name) + " has no properties"};
    choose_properties(element);
  }
  const auto read_all = [&table](auto rows) { read_rows(rows, table, [](const ply_element&) {}); };
  if (encoding == "ascii") {
    const std::string_view body = lines.rest();
    std::ranges::replace_if(
        bytes.end() - std::ssize(body), bytes.end(), [](char c) { return c == 0 || c == '\x1a'; }, ' ');
    read_all(text_rows{lines});
  } else if (encoding == "binary_little_endian" || encoding == "binary_big_endian") {
    read_all(binary_rows{{lines.rest(), encoding == "binary_big_endian"}});
  } else {
    throw error{"unknown format " + in_quotes(encoding)};
  }
  return table;
}

/// "OFF" may follow ST for texture coordinates, C for colours and N for normals, and may be left out.
ply_table parse_off(std::string bytes) {
  bytes = as_text(std::move(bytes));
  line_reader lines{bytes};
  std::string_view line = next_row(lines);
  const std::size_t end = lower_case(line).find("off");
  const std::string flags = end == line.npos ? "" : lower_case(line.substr(0, end));
  if (flags.find_first_not_of("stcn") != flags.npos) lines.fail("only 3D OFF files are supported");
  if (end != line.npos) line = trimmed(line.substr(end + 3));
  if (line.empty()) line = next_row(lines);

  ply_table table{{{"vertex", take_count(line, lines), {{"x"}, {"y"}, {"z"}}},
                   {"face",
                    take_count(line, lines),
                    {{.name = "vertex_indices", .list_size = number_type::int32, .holds_corners = true}}}}};
  std::vector<ply_property> face_colors{{"red"}, {"green"}, {"blue"}}, &of_vertices = table.elements[0].properties;
  if (flags.contains('n')) of_vertices.insert(of_vertices.end(), {{"nx"}, {"ny"}, {"nz"}});
  if (flags.contains('c')) of_vertices.append_range(face_colors);

  // A face may be followed by a colour. A lone number would be an index into Geomview's own colour map.
  text_rows rows{lines};
  bool has_face_colors = false;
  read_rows(rows, table, [&](const ply_element& element) {
    if (&element != &table.elements.back()) return;
    const std::vector<double> more = numbers_in(rows.line);
    has_face_colors = has_face_colors || more.size() >= 3;
    for (std::size_t i = 0; i < 3; ++i) face_colors[i].values.push_back(more.size() >= 3 ? more[i] : NAN);
  });
  if (has_face_colors) table.elements.back().properties.append_range(face_colors);
  return table;
}

}  // namespace l3d::io

// assimp's PLY importer trusts the header and loops or misreads where the body differs, so both are checked first.
// OFF goes through it too: its body is that of a text PLY, and assimp's own OFF importer drops large faces.

#include <l3d/error.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/import/text.h>
#include <l3d/io/models/assimp_import.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace l3d::io {
namespace {

struct ply_type {
  std::string_view name, other_name;
  std::size_t size;
  bool is_whole;
};

constexpr std::array<ply_type, 8> ply_types{{{"char", "int8", 1, true},
                                             {"uchar", "uint8", 1, true},
                                             {"short", "int16", 2, true},
                                             {"ushort", "uint16", 2, true},
                                             {"int", "int32", 4, true},
                                             {"uint", "uint32", 4, true},
                                             {"float", "float32", 4, false},
                                             {"double", "float64", 8, false}}};
constexpr const ply_type &ply_int = ply_types[4], &ply_float = ply_types[6];

struct ply_property {
  std::string name;
  const ply_type* type;
  const ply_type* list_size = nullptr;
};

struct ply_element {
  std::string name;
  std::size_t count;
  std::vector<ply_property> properties{};
};

struct ply_header {
  std::string encoding = "ascii";
  std::vector<ply_element> elements{};
  std::string texture_file{};

  std::size_t vertex_count() const {
    const auto vertices = std::ranges::find(elements, "vertex", &ply_element::name);
    return vertices == elements.end() ? 0 : vertices->count;
  }

  /// It ends in CR LF, since after a lone LF assimp drops a first byte of binary data that is an LF too.
  std::string text() const {
    std::string all = "ply\nformat " + encoding + " 1.0\n";
    for (const ply_element& element : elements) {
      if (element.count == 0) continue;
      all += "element " + element.name + " " + std::to_string(element.count) + "\n";
      for (const ply_property& property : element.properties) {
        all += property.list_size != nullptr ? "property list " + std::string{property.list_size->name} : "property";
        all += " " + std::string{property.type->name} + " " + property.name + "\n";
      }
    }
    return all + "end_header\r\n";
  }
};

const ply_type& take_ply_type(std::string_view& line, const line_reader& lines) {
  const std::string word = lower_case(take_word(line));
  for (const ply_type& type : ply_types) {
    if (word == type.name || word == type.other_name) return type;
  }
  lines.fail("unknown type " + in_quotes(word));
}

std::size_t take_count(std::string_view& line, const line_reader& lines) {
  const double count = lines.take_number(line);
  if (!(count >= 0 && count < 4e9) || count != std::floor(count))
    lines.fail("a count is negative, broken or too large");
  return static_cast<std::size_t>(count);
}

ply_property take_ply_property(std::string_view line, const line_reader& lines) {
  std::string_view rest = line;
  const ply_type* list_size = nullptr;
  if (lower_case(take_word(rest)) == "list") {
    line = rest;
    list_size = &take_ply_type(line, lines);
  }
  const ply_type& type = take_ply_type(line, lines);
  return {lower_case(take_word(line)), &type, list_size};
}

ply_header read_ply_header(line_reader& lines) {
  if (lower_case(lines.next()) != "ply") throw error{"this is not a PLY file, which starts with 'ply'"};
  ply_header header;
  for (std::string_view line; !(line = lines.next()).empty();) {
    const std::string keyword = lower_case(take_word(line));
    if (keyword == "end_header") return header;
    if (keyword == "format") {
      header.encoding = lower_case(take_word(line));
    } else if (keyword == "element") {
      header.elements.push_back({lower_case(take_word(line)), take_count(line, lines)});
    } else if (keyword == "property") {
      if (header.elements.empty()) lines.fail("a property comes before any element");
      header.elements.back().properties.push_back(take_ply_property(line, lines));
    } else if (keyword == "comment" && lower_case(take_word(line)) == "texturefile" && header.texture_file.empty()) {
      header.texture_file = trimmed(line);
    }
  }
  lines.fail("the file is cut off in its header");
}

[[noreturn]] void throw_cut_off(const ply_element& element, std::size_t rows) {
  throw error{"the file is cut off: it holds " + std::to_string(rows) + " of " + std::to_string(element.count) +
              " elements " + in_quotes(element.name)};
}

/// Appends the rows of a text body, with their numbers checked and spelt as assimp reads them.
class text_rows {
 public:
  text_rows(line_reader& lines, const ply_header& header) : lines_{lines}, header_{header}, cleaned_{header.text()} {}

  std::string clean() && {
    cleaned_.reserve(cleaned_.size() + lines_.rest().size() + 2);
    for (const ply_element& element : header_.elements) {
      for (std::size_t row = 0; row < element.count && !element.properties.empty(); ++row) {
        line_ = next_row(lines_);
        if (line_.empty()) throw_cut_off(element, row);
        for (const ply_property& property : element.properties) copy(element, property);
        cleaned_.back() = '\n';
      }
    }
    return std::move(cleaned_);
  }

  static std::string_view next_row(line_reader& lines) {
    std::string_view line = lines.next();
    while (line.starts_with('#')) line = lines.next();
    return line.substr(0, line.find('#'));
  }

 private:
  void copy(const ply_element& element, const ply_property& property) {
    if (property.list_size == nullptr) {
      copy_number(*property.type);
      return;
    }
    // Some programs declare a list for vertices that they never write.
    if (element.name == "vertex" && line_.empty()) line_ = "0";
    const bool are_indices = element.name == "face" && property.name.starts_with("vertex_ind");
    const double count = copy_number(ply_int);
    if (count < 0) lines_.fail("a list has a negative length");
    for (std::int64_t i = 0; i < static_cast<std::int64_t>(count); ++i) {
      const double value = copy_number(*property.type);
      if (are_indices && !(value >= 0 && value < vertex_count_)) {
        lines_.fail(index_out_of_range(std::llround(value), header_.vertex_count()));
      }
    }
  }

  double copy_number(const ply_type& type) {
    std::string_view rest = line_;
    const std::string_view word = take_word(rest);
    if (const auto whole = type.is_whole ? to_integer(word) : std::nullopt; whole && word[0] != '+') {
      line_ = rest;
      cleaned_.append(word) += ' ';
      return static_cast<double>(*whole);
    }
    const double value = lines_.take_number(line_);
    if (type.is_whole && !(std::abs(value) < 5e9)) lines_.fail(in_quotes(word) + " is not a whole number");
    cleaned_.append(type.is_whole ? std::to_string(std::llround(value)) : word) += ' ';
    return type.is_whole ? std::round(value) : value;
  }

  line_reader& lines_;
  const ply_header& header_;
  double vertex_count_ = static_cast<double>(header_.vertex_count());
  std::string cleaned_;
  std::string_view line_;
};

void require_whole_binary_body(const ply_header& header, std::string_view body) {
  const bool is_big_endian = header.encoding == "binary_big_endian";
  if (!is_big_endian && header.encoding != "binary_little_endian")
    throw error{"unknown format " + in_quotes(header.encoding)};
  for (const ply_element& element : header.elements) {
    for (std::size_t row = 0; row < element.count && !element.properties.empty(); ++row) {
      for (const ply_property& property : element.properties) {
        const std::size_t prefix = property.list_size != nullptr ? property.list_size->size : 0;
        if (body.size() < prefix) throw_cut_off(element, row);
        std::uint64_t values = prefix == 0 ? 1 : 0;
        for (std::size_t i = 0; i < prefix; ++i) {
          values = values << 8 | static_cast<unsigned char>(body[is_big_endian ? i : prefix - 1 - i]);
        }
        if (values > body.size() || prefix + values * property.type->size > body.size()) throw_cut_off(element, row);
        body.remove_prefix(prefix + values * property.type->size);
      }
    }
  }
}

/// "OFF" may follow ST for texture coordinates, C for colours and N for normals, and may be left out.
ply_header read_off_header(line_reader& lines) {
  std::string_view line = text_rows::next_row(lines);
  const std::size_t end = lower_case(line).find("off");
  const std::string flags = end == line.npos ? "" : lower_case(line.substr(0, end));
  if (flags.find_first_not_of("stcn") != flags.npos) lines.fail("only 3D OFF files are supported");
  if (end != line.npos) line = trimmed(line.substr(end + 3));
  if (line.empty()) line = text_rows::next_row(lines);

  ply_element vertices{"vertex", take_count(line, lines)};
  const ply_element faces{"face", take_count(line, lines), {{"vertex_indices", &ply_int, &ply_int}}};
  const auto add = [&](std::initializer_list<const char*> names) {
    for (const char* name : names) vertices.properties.push_back({name, &ply_float});
  };
  add({"x", "y", "z"});
  if (flags.find('n') != flags.npos) add({"nx", "ny", "nz"});
  if (flags.find('c') != flags.npos) add({"red", "green", "blue"});
  return {.elements = {vertices, faces}};
}

void import_ply(import_job& job, const ply_header& header, std::string cleaned) {
  if (header.vertex_count() == 0) throw error{"there are no vertices"};
  const texture paint =
      header.texture_file.empty() ? texture{} : job.external_texture(job.folder(), header.texture_file);
  import_with_assimp(job, assimp_format::ply, std::move(cleaned), paint);
}

}  // namespace

void read_ply(import_job& job, std::string bytes) {
  if (has_utf16_mark(bytes)) bytes = as_text(std::move(bytes));
  line_reader lines{without_utf8_mark(bytes)};
  const ply_header header = read_ply_header(lines);
  if (header.encoding == "ascii") {
    bytes = text_rows{lines, header}.clean();
  } else {
    require_whole_binary_body(header, lines.rest());
    bytes.replace(0, bytes.size() - lines.rest().size(), header.text());
  }
  import_ply(job, header, std::move(bytes));
}

void read_off(import_job& job, std::string bytes) {
  bytes = as_text(std::move(bytes));
  line_reader lines{bytes};
  const ply_header header = read_off_header(lines);
  bytes = text_rows{lines, header}.clean();
  import_ply(job, header, std::move(bytes));
}

}  // namespace l3d::io

#include <l3d/error.h>
#include <l3d/io/models/ply/header.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace l3d::io {
namespace {

constexpr std::array<ply_type, 8> ply_types{{{"char", "int8", 1, true},
                                             {"uchar", "uint8", 1, true},
                                             {"short", "int16", 2, true},
                                             {"ushort", "uint16", 2, true},
                                             {"int", "int32", 4, true},
                                             {"uint", "uint32", 4, true},
                                             {"float", "float32", 4, false},
                                             {"double", "float64", 8, false}}};
constexpr const ply_type &ply_int = ply_types[4], &ply_float = ply_types[6];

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

/// Gives the channels of a colour their usual names, unless others have those.
void rename_channels(ply_element& element) {
  for (const std::string channel : {"red", "green", "blue"}) {
    for (const std::string& name : {channel, channel.substr(0, 1), "diffuse_" + channel}) {
      const auto found = std::ranges::find(element.properties, name, &ply_property::name);
      if (found == element.properties.end()) continue;
      found->name = channel;
      break;
    }
  }
}

ply_header checked_ply_header(ply_header header) {
  if (header.encoding != "ascii" && header.encoding != "binary_little_endian" &&
      header.encoding != "binary_big_endian") {
    throw error{"unknown format " + in_quotes(header.encoding)};
  }
  if (header.vertex_count() == 0) throw error{"there are no vertices"};
  for (ply_element& element : header.elements) {
    // Writers of text do not notice when a face has more corners than the declared type can count.
    for (ply_property& property : element.properties) {
      if (property.list_size != nullptr && header.encoding == "ascii") property.list_size = &ply_int;
    }
    rename_channels(element);
    const auto has = [&](const char* name) {
      return std::ranges::count(element.properties, name, &ply_property::name) > 0;
    };
    if (element.name == "vertex" && !(has("x") && has("y"))) throw error{"its vertices have no x and y"};
    if (element.count > 0 && element.properties.empty())
      throw error{"the element " + in_quotes(element.name) + " has no properties"};
  }
  return header;
}

}  // namespace

std::size_t ply_header::vertex_count() const {
  const auto vertices = std::ranges::find(elements, "vertex", &ply_element::name);
  return vertices == elements.end() ? 0 : vertices->count;
}

/// It ends in CR LF, since after a lone LF assimp drops a first byte of binary data that is an LF too.
std::string ply_header::text() const {
  std::string all = "ply\nformat " + (encoding == "ascii" ? "binary_little_endian" : encoding) + " 1.0\n";
  for (const ply_element& element : elements) {
    if (element.count == 0 || !element.is_for_assimp()) continue;
    all += "element " + element.name + " " + std::to_string(element.count) + "\n";
    for (const ply_property& property : element.properties) {
      all += property.list_size != nullptr ? "property list " + std::string{property.list_size->name} : "property";
      all += " " + std::string{property.type->name} + " " + property.name + "\n";
    }
  }
  return all + "end_header\r\n";
}

std::string_view next_row(line_reader& lines) {
  std::string_view line = lines.next();
  while (line.starts_with('#')) line = lines.next();
  return line.substr(0, line.find('#'));
}

ply_header read_ply_header(import_job& job, line_reader& lines) {
  if (lower_case(lines.next()) != "ply") throw error{"this is not a PLY file, which starts with 'ply'"};
  ply_header header;
  for (std::string_view line; !(line = lines.next()).empty();) {
    const std::string keyword = lower_case(take_word(line));
    if (keyword == "end_header") return checked_ply_header(std::move(header));
    if (keyword == "format") {
      header.encoding = lower_case(take_word(line));
    } else if (keyword == "element") {
      header.elements.push_back({lower_case(take_word(line)), take_count(line, lines)});
    } else if (keyword == "property") {
      if (header.elements.empty()) lines.fail("a property comes before any element");
      header.elements.back().properties.push_back(take_ply_property(line, lines));
    } else if (keyword == "comment" && lower_case(take_word(line)) == "texturefile") {
      if (!header.texture_file.empty()) job.warn("only the first of its textures is used");
      if (header.texture_file.empty()) header.texture_file = trimmed(line);
    } else if (keyword != "comment" && keyword != "obj_info") {
      job.warn("line " + std::to_string(lines.number()) + ": the unknown word " + in_quotes(keyword) + " is ignored");
    }
  }
  lines.fail("the file is cut off in its header");
}

/// "OFF" may follow ST for texture coordinates, C for colours and N for normals, and may be left out.
ply_header read_off_header(line_reader& lines) {
  std::string_view line = next_row(lines);
  const std::size_t end = lower_case(line).find("off");
  const std::string flags = end == line.npos ? "" : lower_case(line.substr(0, end));
  if (flags.find_first_not_of("stcn") != flags.npos) lines.fail("only 3D OFF files are supported");
  if (end != line.npos) line = trimmed(line.substr(end + 3));
  if (line.empty()) line = next_row(lines);

  ply_element vertices{"vertex", take_count(line, lines)};
  const ply_element faces{"face", take_count(line, lines), {{"vertex_indices", &ply_int, &ply_int}}};
  const auto add = [&](std::initializer_list<const char*> names) {
    for (const char* name : names) vertices.properties.push_back({name, &ply_float});
  };
  add({"x", "y", "z"});
  if (flags.find('n') != flags.npos) add({"nx", "ny", "nz"});
  if (flags.find('c') != flags.npos) add({"red", "green", "blue"});
  return checked_ply_header({.elements = {vertices, faces}, .is_off = true});
}

}  // namespace l3d::io

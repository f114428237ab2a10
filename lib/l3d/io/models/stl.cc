#include <l3d/io/import/bytes.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/import/polygons.h>

namespace l3d::io {
namespace {

/// A binary STL is a title, the number of facets, and the facets.
constexpr std::size_t title_size = 80, header_size = 84, facet_size = 50;

struct stl_solids {
  polygon_mesh mesh;
  std::vector<std::string> names;
  index material = none;

  /// The file repeats each vertex about six times, mostly close together. A table that fits in the processor's cache
  /// finds those repeats several times as fast as the exact welding that follows.
  void add_corner(const point& position) {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    std::uint64_t hash = 0;
    for (const double value : {position.x, position.y, position.z}) {
      hash = (std::rotl(hash, 13) ^ std::bit_cast<std::uint64_t>(value)) * golden_ratio;
    }
    index& slot = recent[hash >> (64 - slot_bits)];
    if (slot >= mesh.positions.size() || mesh.positions[slot] != position) slot = append(mesh.positions, position);
    mesh.corners.push_back(slot);
  }

  static constexpr int slot_bits = 16;
  index_list recent = index_list(1 << slot_bits);
};

std::size_t stated_facets(std::string_view bytes) {
  return byte_reader{bytes.substr(title_size)}.take<std::uint32_t>();
}

/// Many binary files start with "solid" too, but no text has a zero byte where they have their count.
bool is_binary_stl(std::string_view bytes) {
  if (bytes.size() < header_size) return bytes.contains('\0');
  if (bytes.size() == header_size + facet_size * stated_facets(bytes)) return true;
  return !has_utf16_mark(bytes) && bytes.substr(0, header_size).contains('\0');
}

std::size_t facet_count(std::string_view bytes) {
  if (bytes.size() < header_size) throw error{"the file is cut off in its header"};
  const std::size_t stated = stated_facets(bytes), present = (bytes.size() - header_size) / facet_size;
  if (stated > present) {
    throw error{"the file is cut off: it holds " + std::to_string(present) + " of " + std::to_string(stated) +
                " facets"};
  }
  return stated == 0 && (bytes.size() - header_size) % facet_size == 0 ? present : stated;
}

/// Five bits a channel. Materialise has red lowest and clears the top bit; the others have blue lowest and set it.
std::optional<rgb> facet_color(std::uint16_t bits, bool is_materialise) {
  if (bits == 0 || (bits >> 15 != 0) == is_materialise) return std::nullopt;
  const auto channel = [bits](int shift) { return (bits >> shift & 31) / 31.0; };
  return rgb{channel(is_materialise ? 0 : 10), channel(5), channel(is_materialise ? 10 : 0)};
}

stl_solids read_binary_stl(import_job& job, std::string_view bytes) {
  stl_solids solids{.mesh = {.faces = std::vector(facet_count(bytes), polygon_mesh::face{3})},
                    .names = {job.file().stem()}};
  constexpr std::string_view color_mark = "COLOR=";
  const std::size_t mark = bytes.substr(0, title_size - 3).find(color_mark);
  rgb usual = unpainted;
  if (mark != bytes.npos) {
    const auto [r, g, b] = byte_reader{bytes.substr(mark + color_mark.size())}.take<std::array<std::uint8_t, 3>>();
    if (r + g + b > 0) usual = color{r, g, b};  // Black is a colour that nobody filled in.
  }

  corner_values<float4>& colors = solids.mesh.colors;
  solids.mesh.corners.reserve(3 * solids.mesh.faces.size());
  byte_reader in{bytes.substr(header_size)};
  for (std::size_t facet = 0; facet < solids.mesh.faces.size(); ++facet) {
    in.take(sizeof(float3));  // The normal, which is often zero or wrong.
    for (int i = 0; i < 3; ++i) solids.add_corner(in.take<float3>().as_point());
    const std::optional<rgb> own = facet_color(in.take<std::uint16_t>(), mark != bytes.npos);
    if (!own) continue;
    if (colors.values.empty()) colors = {{to_float4(usual)}, index_list(3 * solids.mesh.faces.size())};
    std::fill_n(&colors.indices[3 * facet], 3, append(colors.values, to_float4(*own)));
  }
  if (colors.values.empty() && usual != unpainted) solids.material = append(job.materials, {.color = {usual}});
  return solids;
}

/// In either case of letters.
bool begins(std::string_view word, std::string_view keyword) {
  return word.size() >= keyword.size() &&
         std::equal(keyword.begin(), keyword.end(), word.begin(), [](char a, char b) { return a == (b | 0x20); });
}

stl_solids read_text_stl(const std::string& text) {
  stl_solids solids;
  line_reader lines{text};
  bool in_solid = false;
  int corners = 0;
  const auto end_facet = [&] {
    if (corners != 0 && corners != 3) lines.fail("a facet has " + std::to_string(corners) + " vertices; it needs 3");
    if (std::exchange(corners, 0) == 3) solids.mesh.faces.push_back({3, static_cast<index>(solids.names.size() - 1)});
  };
  for (std::string_view line; !(line = lines.next()).empty();) {
    for (std::string_view word; !(word = take_word(line)).empty() && !word.starts_with('#');) {
      if (in_solid && begins(word, "vertex")) {
        solids.add_corner({lines.take_number(line), lines.take_number(line), lines.take_number(line)});
        ++corners;
      } else if (in_solid && (begins(word, "facet") || begins(word, "endfacet"))) {
        end_facet();
      } else if (begins(word, "solid") || (in_solid && begins(word, "endsolid"))) {  // Some end with "end solid".
        end_facet();
        in_solid = !in_solid;
        if (in_solid) solids.names.emplace_back(trimmed(line));
        break;
      } else if (!in_solid && (solids.names.empty() || begins(word, "facet"))) {
        lines.fail("an STL file's facets must follow the word 'solid'");
      }
    }
  }
  if (solids.names.empty()) throw error{"the file is blank"};
  if (in_solid) lines.fail("the file is cut off before 'endsolid'");
  return solids;
}

}  // namespace

void read_stl(import_job& job, std::string bytes) {
  const stl_solids solids =
      is_binary_stl(bytes) ? read_binary_stl(job, std::exchange(bytes, {})) : read_text_stl(as_text(std::move(bytes)));
  for (auto& [solid, shape] : solids.mesh.split()) {
    shape.name = solids.names[solid];
    job.add_object(model_data::root, std::move(shape), solids.material);
  }
}

}  // namespace l3d::io

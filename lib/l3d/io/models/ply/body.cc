// assimp's PLY importer trusts the header and loops or misreads where the body differs, so the body is checked first.
// OFF goes through it too: its body is that of a text PLY, and assimp's own OFF importer drops large faces.

#include <assimp/scene.h>
#include <l3d/error.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/models/assimp_scene.h>
#include <l3d/io/models/ply/values.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace l3d::io {
namespace {

static_assert(std::endian::native == std::endian::little);

[[noreturn]] void throw_cut_off(const ply_element& element, std::size_t rows) {
  throw error{"the file is cut off: it holds " + std::to_string(rows) + " of " + std::to_string(element.count) +
              " elements " + in_quotes(element.name)};
}

/// Checks the rows of a text body and gives them in binary, which has no spellings for assimp to stumble over.
class text_rows {
 public:
  text_rows(line_reader& lines, const ply_header& header, ply_values& kept)
      : lines_{lines}, header_{header}, kept_{kept} {}

  std::string clean() && {
    cleaned_.reserve(cleaned_.size() + lines_.rest().size());
    for (const ply_element& element : header_.elements) {
      const std::vector<ply_role> roles = roles_of(element, header_);
      const std::size_t start = cleaned_.size();
      for (std::size_t row = 0; row < element.count; ++row) {
        line_ = next_row(lines_);
        if (line_.empty()) throw_cut_off(element, row);
        for (std::size_t i = 0; i < roles.size(); ++i) copy(element.properties[i], roles[i]);
        if (header_.is_off && roles[0] == ply_role::indices) take_off_color();
      }
      if (!element.is_for_assimp()) cleaned_.resize(start);
    }
    return std::move(cleaned_);
  }

 private:
  void copy(const ply_property& property, ply_role role) {
    if (property.list_size == nullptr) return kept_.add(role, copy_number(*property.type));
    if (role != ply_role::indices && line_.empty()) line_ = "0";  // Some programs declare a list that they never write.
    const double count = copy_number(*property.list_size);
    if (!(count >= 0 && count < 1e9)) lines_.fail("a list has an impossible length");
    if (role == ply_role::indices) kept_.add_face(static_cast<std::size_t>(count));
    for (int i = 0; i < static_cast<int>(count); ++i) {
      const double value = copy_number(*property.type);
      kept_.add(role, value);
      const bool is_index = role == ply_role::indices || (role == ply_role::strips && value != end_of_strip);
      if (is_index && !(value >= 0 && value < static_cast<double>(vertex_count_))) {
        lines_.fail(index_out_of_range(std::llround(value), vertex_count_));
      }
    }
    if (role == ply_role::strips) kept_.add(role, end_of_strip);
  }

  double copy_number(const ply_type& type) {
    const auto append = [&](auto stored) { cleaned_.append(reinterpret_cast<const char*>(&stored), type.size); };
    const double value = lines_.take_number(line_);
    if (!type.is_whole) {
      type.size == sizeof(double) ? append(value) : append(static_cast<float>(value));
      return value;
    }
    // A number that is too large for its type would wrap round to another that looks right.
    const double range = static_cast<double>(std::uint64_t{1} << 8 * type.size);
    if (!(value >= -range / 2 && value < range))
      lines_.fail("a number is too large for the type " + in_quotes(type.name));
    append(static_cast<std::int64_t>(value));
    return std::trunc(value);
  }

  /// A lone number would be an index into Geomview's own colour map.
  void take_off_color() {
    std::array channels{take_word(line_), take_word(line_), take_word(line_)};
    if (channels[2].empty()) return;
    kept_.fill_in_face_colors(std::ranges::any_of(channels, [](auto word) { return to_number(word) >= 2; }));
    kept_.add(ply_role::face_red, lines_.take_number(channels[0]));
    kept_.add(ply_role::face_green, lines_.take_number(channels[1]));
    kept_.add(ply_role::face_blue, lines_.take_number(channels[2]));
  }

  line_reader& lines_;
  const ply_header& header_;
  ply_values& kept_;
  std::size_t vertex_count_ = header_.vertex_count();
  std::string cleaned_ = header_.text();
  std::string_view line_;
};

/// Whole numbers count as having no sign.
double binary_value(std::string_view bytes, const ply_type& type, bool is_big_endian) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < type.size; ++i)
    bits = bits << 8 | static_cast<unsigned char>(bytes[is_big_endian ? i : type.size - 1 - i]);
  if (type.is_whole) return static_cast<double>(bits);
  return type.size == sizeof(double) ? std::bit_cast<double>(bits)
                                     : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
}

std::string cleaned_binary_rows(std::string_view body, const ply_header& header, ply_values& kept) {
  std::string cleaned = header.text();
  cleaned.reserve(cleaned.size() + body.size());
  const bool is_big_endian = header.encoding == "binary_big_endian";
  for (const ply_element& element : header.elements) {
    const std::vector<ply_role> roles = roles_of(element, header);
    const std::string_view start = body;
    for (std::size_t row = 0; row < element.count; ++row) {
      const auto take = [&](double count, const ply_type& type) {
        if (!(count >= 0 && count * static_cast<double>(type.size) <= static_cast<double>(body.size())))
          throw_cut_off(element, row);
        const std::size_t size = static_cast<std::size_t>(count) * type.size;
        return std::exchange(body, body.substr(size)).substr(0, size);
      };
      for (std::size_t i = 0; i < roles.size(); ++i) {
        const auto& [name, type, list_size] = element.properties[i];
        const double count = list_size != nullptr ? binary_value(take(1, *list_size), *list_size, is_big_endian) : 1;
        std::string_view values = take(count, *type);
        if (roles[i] == ply_role::indices) kept.add_face(values.size() / type->size);
        for (; roles[i] > ply_role::indices && !values.empty(); values.remove_prefix(type->size)) {
          const bool ends_strip = roles[i] == ply_role::strips && values.find_first_not_of('\xff') >= type->size;
          kept.add(roles[i], ends_strip ? end_of_strip : binary_value(values, *type, is_big_endian));
        }
        if (roles[i] == ply_role::strips) kept.add(roles[i], end_of_strip);
      }
    }
    if (element.is_for_assimp()) cleaned += start.substr(0, start.size() - body.size());
  }
  return cleaned;
}

/// `lines` is at the start of the body, in `bytes`.
void import_ply(import_job& job, const ply_header& header, line_reader& lines, std::string& bytes) {
  ply_values kept;
  bytes = header.encoding == "ascii" ? text_rows{lines, header, kept}.clean()
                                     : cleaned_binary_rows(lines.rest(), header, kept);
  const std::unique_ptr<aiScene> scene = read_assimp_scene(job, assimp_format::ply, std::move(bytes));
  assimp_extras extras = std::exchange(kept, {}).mend(*scene->mMeshes[0]);
  if (!header.texture_file.empty()) extras.paint = job.external_texture(job.folder(), header.texture_file);
  add_assimp_scene(job, *scene, assimp_format::ply, extras);
}

}  // namespace

void read_ply(import_job& job, std::string bytes) {
  if (has_utf16_mark(bytes)) bytes = as_text(std::move(bytes));
  line_reader lines{without_utf8_mark(bytes)};
  import_ply(job, read_ply_header(job, lines), lines, bytes);
}

void read_off(import_job& job, std::string bytes) {
  bytes = as_text(std::move(bytes));
  line_reader lines{bytes};
  import_ply(job, read_off_header(lines), lines, bytes);
}

}  // namespace l3d::io

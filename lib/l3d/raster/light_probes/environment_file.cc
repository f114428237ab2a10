#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/image/image_file.h>
#include <l3d/raster/environment.h>
#include <l3d/raster/panorama.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>
#include <string_view>
#include <utility>
#include <vector>

namespace l3d {
namespace {

/// Ward's Radiance format: a text header, and then rows of red, green, blue and a shared exponent.
class radiance_reader {
 public:
  explicit radiance_reader(std::string_view bytes) : rest_{bytes} {}

  pixel_array<linear_rgb> read() {
    for (std::string_view line = next_line(); !line.empty(); line = next_line()) {
      if (line.starts_with("FORMAT=") && !line.contains("rgbe"))
        throw error{"only the RGBE form of Radiance files is read"};
    }
    std::istringstream size{std::string{next_line()}};
    std::string down, across;
    int width = 0, height = 0;
    size >> down >> height >> across >> width;
    if ((down != "-Y" && down != "+Y") || across != "+X")
      throw error{"its rows must run from left to right, as in -Y 512 +X 1024"};
    if (std::min(width, height) < 1 || std::max(width, height) > image::max_side)
      throw error{"each side must be from 1 to 16384 pixels"};
    // No packing gets more than 127 pixels out of 8 bytes.
    if (rest_.size() < std::size_t{1} * width * height / 16) throw error{"the file is cut off"};

    pixel_array<linear_rgb> panorama{width, height};
    std::vector<std::array<std::uint8_t, 4>> row(width);
    for (int y = 0; y < height; ++y) {
      read_row(row);
      std::ranges::transform(row, panorama.view().row(down == "-Y" ? y : height - 1 - y).begin(), [](const auto& p) {
        return linear_rgb{1.0 * p[0], 1.0 * p[1], 1.0 * p[2]} * (p[3] == 0 ? 0 : std::ldexp(1.0, p[3] - 128 - 8));
      });
    }
    return panorama;
  }

 private:
  std::string_view next_line() {
    const std::size_t end = rest_.find('\n');
    if (end == rest_.npos) throw error{"the file is cut off"};
    const std::string_view line = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    return line.ends_with('\r') ? line.substr(0, end - 1) : line;
  }

  std::uint8_t next_byte() {
    if (rest_.empty()) throw error{"the file is cut off"};
    return std::exchange(rest_, rest_.substr(1)).front();
  }

  /// A packed row starts with 2, 2 and its width. Each channel follows by itself, as runs and stretches of bytes.
  void read_row(std::vector<std::array<std::uint8_t, 4>>& row) {
    const std::array<char, 4> mark{2, 2, static_cast<char>(row.size() >> 8), static_cast<char>(row.size())};
    if (!rest_.starts_with(std::string_view{mark})) {
      for (auto& texel : row) texel = {next_byte(), next_byte(), next_byte(), next_byte()};
      return;
    }
    rest_.remove_prefix(mark.size());
    for (std::size_t channel = 0; channel < 4; ++channel) {
      for (std::size_t x = 0; x < row.size();) {
        constexpr std::size_t longest_stretch = 128;
        const std::size_t code = next_byte(), count = code > longest_stretch ? code - longest_stretch : code;
        if (count == 0 || x + count > row.size()) throw error{"a row is damaged"};
        const std::uint8_t first = next_byte();
        for (std::size_t i = 0; i < count; ++i)
          row[x++][channel] = i == 0 || code > longest_stretch ? first : next_byte();
      }
    }
  }

  std::string_view rest_;
};

pixel_array<linear_rgb> light_of(const image& picture) {
  std::array<float, 256> light{};
  for (int level = 0; level < 256; ++level) light[level] = to_linear(color{level, level, level}).r;
  pixel_array<linear_rgb> panorama{picture.width(), picture.height()};
  for_each_pixel(picture.bounds(), [&](pixel p) {
    const color found = picture.color_at(p);
    panorama.view()[p] = {light[found.r], light[found.g], light[found.b]};
  });
  return panorama;
}

}  // namespace

panorama load_panorama(const std::filesystem::path& file) {
  if (lower_case_extension(file) != ".hdr") return light_of(load_image(file));
  const std::string bytes = read_file(file);
  try {
    if (!bytes.starts_with("#?")) throw error{"it is not a Radiance file"};
    return radiance_reader{bytes}.read();
  } catch (const error& failure) {
    throw error{file.string() + ": " + failure.what()};
  }
}

environment load_environment(const std::filesystem::path& file) { return environment{load_panorama(file)}; }

}  // namespace l3d

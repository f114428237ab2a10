#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/image/image_file.h>
#include <l3d/io/import/import_job.h>
#include <l3d/io/import/text.h>

#include <algorithm>

namespace l3d::io {

std::string about(const std::filesystem::path& file, std::string_view message) {
  const std::string prefix = file.string() + ": ";
  std::string line = (message.starts_with(prefix) ? "" : prefix) + std::string{trimmed(message.substr(0, 2000))};
  std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, ' ');
  return line;
}

nesting_level::nesting_level(int& depth) : depth_{depth} {
  if (depth_ == load_limits::nesting) {
    throw error{"groups are nested more than " + std::to_string(load_limits::nesting) + " deep"};
  }
  ++depth_;
}

void import_job::warn(const std::string& message) {
  constexpr std::size_t most = 50;
  std::vector<std::string>& warnings = result_.warnings;
  const std::string line = about(file_, warnings.size() < most ? message : "further warnings are left out");
  if (std::ranges::find(warnings, line) == warnings.end()) warnings.push_back(line);
}

void import_job::note(const std::filesystem::path& file) {
  if (noted_files_.insert(file).second) result_.files.push_back(file);
}

std::string import_job::read(const std::filesystem::path& file) {
  note(file);
  std::string bytes = read_file(file);
  if (on_read_) on_read_(bytes.size());
  return bytes;
}

std::optional<std::filesystem::path> import_job::find(const std::filesystem::path& folder, std::string_view name) {
  auto found = finder_.find(folder, name);
  if (!found) note(folder / name);
  return found;
}

void import_job::mention(const std::filesystem::path& folder, std::string_view name) {
  if (const auto file = finder_.find(folder, name)) note(*file);
}

texture import_job::external_texture(const std::filesystem::path& folder, std::string_view name) {
  const auto file = find(folder, name);
  if (!file) {
    warn("the texture " + in_quotes(name) + " is missing");
    return {};
  }
  const auto [known, is_new] = external_.try_emplace(file->lexically_normal());
  if (!is_new) return known->second;

  std::string bytes;
  try {
    bytes = read(*file);
  } catch (const error& failure) {
    warn(failure.what());
    return {};
  }
  return known->second = decode(*file, bytes);
}

texture import_job::embedded_texture(const std::string& name, std::string_view bytes) {
  const auto [known, is_new] = embedded_.try_emplace(name);
  if (is_new) known->second = decode(name, bytes);
  return known->second;
}

texture import_job::decode(const std::string& name, std::string_view bytes) {
  const auto data = std::as_bytes(std::span{bytes});
  if (const std::optional<rectangle> size = encoded_bounds(data)) count_texels(name, *size);
  try {
    return texture{decode_image(data, name)};
  } catch (const error& failure) {
    warn(std::string{"a texture is left out: "} + failure.what());
    return {};
  }
}

void import_job::count_texels(const std::string& name, const rectangle& size) {
  if (std::max(size.width, size.height) > image::max_side) {
    throw error{"the texture " + in_quotes(name) + " is more than " + std::to_string(image::max_side) +
                " pixels a side"};
  }
  texels_ += static_cast<std::uint64_t>(size.width) * size.height;
  if (texels_ > load_limits::texels) {
    throw error{"its textures hold more than " + std::to_string(load_limits::texels) + " pixels in all"};
  }
}

texture import_job::masked_texture(const texture& colors, const texture& mask) {
  if (!mask || mask == colors) return colors;
  const auto [known, is_new] = masked_.try_emplace({colors.identity().get(), mask.identity().get()});
  if (!is_new) return known->second;

  const image& stencil = mask.levels()[0];
  const bool by_brightness = is_opaque(stencil);
  const image plain{1, 1, white};
  const image& paint = colors ? colors.levels()[0] : plain;
  const rectangle size{0, 0, std::max(paint.width(), stencil.width()), std::max(paint.height(), stencil.height())};
  count_texels("mask", size);

  const auto stretched = [&size](const pixel_view<const std::uint32_t>& from, int x, int y) {
    return color::unpack(from[{x * from.width / size.width, y * from.height / size.height}]);
  };
  image merged{size.width, size.height};
  const auto paint_pixels = paint.true_pixels(), stencil_pixels = stencil.true_pixels();
  for (int y = 0; y < size.height; ++y) {
    const std::span<std::uint32_t> row = merged.true_pixels().row(y);
    for (int x = 0; x < size.width; ++x) {
      const color cover = stretched(stencil_pixels, x, y);
      row[x] = stretched(paint_pixels, x, y).with_alpha(by_brightness ? cover.g : cover.a).packed();
    }
  }
  return known->second = texture{std::move(merged)};
}

}  // namespace l3d::io

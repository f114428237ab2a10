#pragma once

#include <l3d/image/image.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace l3d {

/// Reads PNG, JPEG, BMP, TGA, GIF or PNM into true colour. Throws an error that names the file and the cause.
image load_image(const std::filesystem::path& file);

/// The same for a file's bytes. `name` stands for it in errors.
image decode_image(std::span<const std::byte> bytes, const std::string& name);

/// The size that an image file's header states, if it is of a known format. Nothing is decoded.
std::optional<rectangle> encoded_bounds(std::span<const std::byte> bytes);

/// Writes PNG or JPEG, as the name's ending says. If that fails it throws, and an existing file is left as it was.
void save_image(const image& picture, const std::filesystem::path& file);

/// Writes a 16-bit grey PNG, likewise.
void save_gray_image(pixel_view<const std::uint16_t> levels, const std::filesystem::path& file);

/// Throws unless `save_image` knows the name's ending.
void require_picture_name(const std::filesystem::path& file);

/// Whether a true-colour picture has no use for an alpha channel.
bool is_opaque(const image& picture);

}  // namespace l3d

#pragma once

#include <l3d/image/image.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace l3d {

/// Reads PNG, JPEG, WebP, GIF, BMP, TGA or PNM into true colour, upright as its EXIF data says. For a file that is
/// damaged or cut off, it throws an error that names the file and the cause. Several threads may read at once.
image load_image(const std::filesystem::path& file);

/// A model's texture coordinates refer to pixels as they are stored, so its textures must not be turned.
enum class exif_orientation { ignore, follow };

/// The same for a file's bytes. `name` stands for it in errors.
image decode_image(std::span<const std::byte> bytes, const std::string& name,
                   exif_orientation orientation = exif_orientation::ignore);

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

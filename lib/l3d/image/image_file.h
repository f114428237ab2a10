#pragma once

#include <l3d/image/image.h>

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

namespace l3d {

/// Reads PNG, JPEG, BMP, TGA, GIF or PNM into true colour. Throws an error that names the file and the cause.
image load_image(const std::filesystem::path& file);

/// The same for a file's bytes. `name` stands for it in errors.
image decode_image(std::span<const std::byte> bytes, const std::string& name);

/// Writes PNG or JPEG, as the name's ending says. If that fails it throws, and an existing file is left as it was.
void save_image(const image& picture, const std::filesystem::path& file);

}  // namespace l3d

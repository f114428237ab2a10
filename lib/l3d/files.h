#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace l3d {

/// A regular file's bytes. Throws an error that names the file and the cause.
std::string read_file(const std::filesystem::path& file);

/// Writes under a temporary name and then renames, so a failure leaves an existing file as it was.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// ".png" for "Photo.PNG".
std::string lower_case_extension(const std::filesystem::path& file);

}  // namespace l3d

#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace l3d {

/// A regular file's bytes. Throws an error that names the file and the cause.
std::string read_file(const std::filesystem::path& file);

/// Writes under a temporary name, waits for the disk and then renames, so a failure leaves an existing file as it was.
/// That file keeps its owner, its permissions and symbolic links to it; if it is read-only, this throws. Another user's
/// file can keep its owner only by being written in place. A signal that would end the process waits until all is done.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Makes the folders that `file` is to be in, if they do not exist.
void create_folder_for(const std::filesystem::path& file);

/// "turn-007.png" for "turn-###.png" and 7. The last run of # is replaced. Throws if the name has none.
std::filesystem::path numbered(const std::filesystem::path& pattern, std::uint64_t number);

/// ".png" for "Photo.PNG".
std::string lower_case_extension(const std::filesystem::path& file);

}  // namespace l3d

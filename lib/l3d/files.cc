#include <l3d/error.h>
#include <l3d/files.h>

#include <cerrno>
#include <fstream>
#include <system_error>

namespace l3d {
namespace {

std::error_code last_system_error() { return {errno, std::generic_category()}; }

}  // namespace

std::string read_file(const std::filesystem::path& file) {
  std::error_code failure;
  const std::filesystem::file_status status = std::filesystem::status(file, failure);
  if (failure) throw error{file.string() + ": " + failure.message()};
  // Reading a pipe or a device might never end.
  if (!is_regular_file(status)) throw error{file.string() + ": not a regular file"};

  std::string bytes(file_size(file), '\0');
  std::ifstream in{file, std::ios::binary};
  if (!in.read(bytes.data(), std::ssize(bytes))) throw error{file.string() + ": " + last_system_error().message()};
  return bytes;
}

std::filesystem::path numbered(const std::filesystem::path& pattern, std::uint64_t number) {
  std::string name = pattern.filename(), digits = std::to_string(number);
  const std::size_t last = name.rfind('#');
  if (last == std::string::npos) throw error{pattern.string() + ": the name has no # to put a number in"};
  const std::size_t first = name.find_last_not_of('#', last) + 1, width = last + 1 - first;
  if (digits.size() < width) digits.insert(0, width - digits.size(), '0');
  return pattern.parent_path() / name.replace(first, width, digits);
}

void create_folder_for(const std::filesystem::path& file) {
  std::error_code failure;
  if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path(), failure);
  if (failure) throw error{"cannot create " + file.parent_path().string() + ": " + failure.message()};
}

std::string lower_case_extension(const std::filesystem::path& file) {
  std::string extension = file.extension().string();
  for (char& letter : extension) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return extension;
}

}  // namespace l3d

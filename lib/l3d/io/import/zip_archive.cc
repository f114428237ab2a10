#include <l3d/io/import/text.h>
#include <l3d/io/import/zip_archive.h>
#include <zip.h>

namespace l3d::io {

zip_reader::zip_reader(std::string_view bytes) {
  zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard);
  if (archive_) return;
  zip_source_free(source);
  throw error{"this is not a whole ZIP archive; the file is cut off or corrupt"};
}

std::vector<std::string> zip_reader::names() const {
  std::vector<std::string> all;
  while (const char* name = zip_get_name(archive_.get(), all.size(), 0)) all.emplace_back(name);
  return all;
}

long zip_reader::locate(std::string_view name) const {
  const std::string path{name.substr(name.starts_with('/') ? 1 : 0)};
  if (const long exact = zip_name_locate(archive_.get(), path.c_str(), 0); exact >= 0) return exact;
  const auto plain = [](const std::string& spelling) { return lower_case(percent_decoded(spelling)); };
  const std::vector<std::string> all = names();
  const auto found = std::ranges::find(all, plain(path), plain);
  return found == all.end() ? -1 : found - all.begin();
}

std::string zip_reader::read(std::string_view name) const {
  const auto fault = [name](const char* cause) { return error{"its part " + in_quotes(name) + cause}; };
  zip_stat_t entry;
  if (zip_stat_index(archive_.get(), locate(name), 0, &entry) != 0) throw fault(" is missing");
  if (entry.size > UINT32_MAX) throw fault(" is larger than 4 GiB");

  // Asking for one byte more reaches the end, where the checksum is tested.
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file{zip_fopen_index(archive_.get(), entry.index, 0),
                                                                zip_fclose};
  std::string bytes(entry.size, '\0');
  char beyond = 0;
  if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
      zip_fread(file.get(), &beyond, 1) != 0) {
    throw fault(" is corrupt");
  }
  return bytes;
}

}  // namespace l3d::io

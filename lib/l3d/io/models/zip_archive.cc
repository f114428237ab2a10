#include <l3d/error.h>
#include <l3d/io/import/text.h>
#include <l3d/io/models/zip_archive.h>
#include <zip.h>

namespace l3d::io {
namespace {

using zip_memory = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

zip_memory memory_source(std::string_view bytes) {
  zip_memory source{zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free};
  if (!source) throw std::bad_alloc{};
  return source;
}

std::unique_ptr<zip, decltype(&zip_discard)> open_archive(const zip_memory& source, int flags) {
  std::unique_ptr<zip, decltype(&zip_discard)> archive{zip_open_from_source(source.get(), flags, nullptr), zip_discard};
  if (!archive) throw error{"this is not a whole ZIP archive; the file is cut off or corrupt"};
  zip_source_keep(source.get());  // The archive has taken one reference over.
  return archive;
}

}  // namespace

zip_reader::zip_reader(std::string_view bytes) : archive_{open_archive(memory_source(bytes), ZIP_RDONLY)} {}

std::string zip_reader::read(std::string_view name) const {
  const std::string path{name.substr(name.starts_with('/') ? 1 : 0)};
  zip_stat_t entry;
  if (zip_stat(archive_.get(), path.c_str(), ZIP_FL_NOCASE, &entry) != 0)
    throw error{"its part " + in_quotes(name) + " is missing"};
  if (entry.size > UINT32_MAX) throw error{"its part " + in_quotes(name) + " is larger than 4 GiB"};

  // Asking for one byte more reaches the end, where the checksum is tested.
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file{zip_fopen_index(archive_.get(), entry.index, 0),
                                                                zip_fclose};
  std::string bytes(entry.size, '\0');
  char beyond = 0;
  if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
      zip_fread(file.get(), &beyond, 1) != 0) {
    throw error{"its part " + in_quotes(name) + " is corrupt"};
  }
  return bytes;
}

std::string zip_files(const std::map<std::string, std::string>& files) {
  const zip_memory target = memory_source({});
  auto archive = open_archive(target, ZIP_TRUNCATE);
  for (const auto& [name, bytes] : files) {
    const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), memory_source(bytes).release(), 0);
    if (zip_set_file_compression(archive.get(), index, ZIP_CM_STORE, 0) != 0) throw std::bad_alloc{};
  }
  zip_stat_t whole;
  if (zip_close(archive.release()) != 0 || zip_source_stat(target.get(), &whole) != 0) throw std::bad_alloc{};

  std::string bytes(whole.size, '\0');
  zip_source_open(target.get());
  zip_source_read(target.get(), bytes.data(), bytes.size());
  zip_source_close(target.get());
  return bytes;
}

}  // namespace l3d::io

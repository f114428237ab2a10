#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

struct zip;

namespace l3d::io {

/// A ZIP archive in memory, which must outlast the reader.
class zip_reader {
 public:
  explicit zip_reader(std::string_view bytes);

  /// The case of letters and a leading slash do not matter. Throws if the file is missing, corrupt or over 4 GiB.
  std::string read(std::string_view name) const;

 private:
  std::shared_ptr<zip> archive_;
};

/// An archive of files by their names, uncompressed.
std::string zip_files(const std::map<std::string, std::string>& files);

}  // namespace l3d::io

#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace l3d::io {

/// A ZIP archive in memory, which must outlast the reader.
/// In the name of a part, the case of letters, a leading slash and spellings like %20 do not matter.
class zip_reader {
 public:
  explicit zip_reader(std::string_view bytes);

  std::vector<std::string> names() const;
  bool has(std::string_view name) const { return locate(name) >= 0; }

  /// Throws if the part is missing, corrupt or over 4 GiB.
  std::string read(std::string_view name) const;

 private:
  long locate(std::string_view name) const;

  std::shared_ptr<zip> archive_;
};

}  // namespace l3d::io

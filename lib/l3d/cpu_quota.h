#pragma once

#include <filesystem>
#include <optional>

namespace l3d {

/// How many processors' worth of time this process's control groups allow it, as `docker run --cpus` sets; or nothing
/// if there is no limit. It reads proc/ and sys/ in `root`.
std::optional<double> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace l3d

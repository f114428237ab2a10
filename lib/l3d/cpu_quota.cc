// After cgroups(7), and the kernel's "Control Group v2" and "CFS Bandwidth Control".

#include <l3d/cpu_quota.h>

#include <algorithm>
#include <fstream>
#include <string>

namespace l3d {
namespace {

/// No limit is written "max" in version 2, and -1 in version 1.
std::optional<double> quota_of_group(const std::filesystem::path& folder) {
  long long time = 0, period = 0;
  if (!(std::ifstream{folder / "cpu.max"} >> time >> period)) {
    std::ifstream{folder / "cpu.cfs_quota_us"} >> time;
    std::ifstream{folder / "cpu.cfs_period_us"} >> period;
  }
  if (time <= 0 || period <= 0) return std::nullopt;
  return static_cast<double>(time) / static_cast<double>(period);
}

}  // namespace

std::optional<double> cpu_quota(const std::filesystem::path& root) {
  std::optional<double> least;
  std::ifstream memberships{root / "proc/self/cgroup"};
  std::string number, controllers, group;
  while (getline(memberships, number, ':') && getline(memberships, controllers, ':') && getline(memberships, group)) {
    const bool is_version_2 = controllers.empty();
    if (!is_version_2 && !("," + controllers + ",").contains(",cpu,")) continue;
    const std::filesystem::path mount = root / (is_version_2 ? "sys/fs/cgroup" : "sys/fs/cgroup/cpu");
    // Every group above ours limits it too. A container may see its own group at the top, and none below that.
    for (auto below = std::filesystem::path{group}.relative_path();; below = below.parent_path()) {
      if (const auto quota = quota_of_group(mount / below)) least = std::min(*quota, least.value_or(*quota));
      if (below.empty()) break;
    }
  }
  return least;
}

}  // namespace l3d

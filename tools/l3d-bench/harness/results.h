#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace l3d::bench {

/// Equal pictures have an infinite PSNR, which JSON cannot hold.
inline constexpr double psnr_of_equal_pictures = 99;

struct timing {
  std::string name;
  std::string version{};
  double median_ms = 0;
};

struct row_result {
  std::string name;
  timing ours{};
  std::vector<timing> peers{};
  std::uint64_t allocations = 0;  ///< Ours, in the median run.
  double psnr = 0;                ///< 0 if no pictures were compared.
  double target = 0, least_psnr = 0;

  /// These two need a peer.
  const timing& fastest_peer() const;
  double ratio() const { return fastest_peer().median_ms / ours.median_ms; }

  bool misses() const { return !peers.empty() && (ratio() < target || psnr < least_psnr); }
};

struct group_result {
  std::string name;
  std::vector<row_result> rows{};
  double mean_target = 0;

  /// Nothing unless several rows have ratios.
  std::optional<double> geometric_mean() const;
};

struct results {
  std::string processor, simd;
  int threads = 0;
  std::uint32_t seed = 0;
  std::vector<group_result> groups{};

  /// Takes from another run the rows that are new, and those in which the peer came nearer to us.
  void keep_worse_of(const results& other);
};

std::string to_json_text(const results& run);
results load_results(const std::filesystem::path& json_file);

}  // namespace l3d::bench

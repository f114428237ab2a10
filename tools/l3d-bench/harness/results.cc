#include "tools/l3d-bench/harness/results.h"

#include <l3d/error.h>
#include <l3d/files.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace l3d::bench {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(timing, name, version, median_ms)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(row_result, name, ours, peers, allocations, psnr, target, least_psnr)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(group_result, name, rows, mean_target)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(results, processor, simd, threads, seed, groups)

namespace {

/// The entry of `list` with the name of `entry`, which is added if there is none.
template <class Named>
Named& namesake(std::vector<Named>& list, const Named& entry) {
  const auto found = std::ranges::find(list, entry.name, &Named::name);
  return found != list.end() ? *found : list.emplace_back(entry);
}

}  // namespace

const timing& row_result::fastest_peer() const { return *std::ranges::min_element(peers, {}, &timing::median_ms); }

std::optional<double> group_result::geometric_mean() const {
  double log_sum = 0;
  int count = 0;
  for (const row_result& row : rows) {
    if (row.peers.empty()) continue;
    log_sum += std::log(row.ratio());
    ++count;
  }
  return count > 1 ? std::optional{std::exp(log_sum / count)} : std::nullopt;
}

void results::keep_worse_of(const results& other) {
  if (processor != other.processor || simd != other.simd || threads != other.threads || seed != other.seed) {
    throw error{"these runs differ in processor, SIMD level, threads or seed"};
  }
  for (const group_result& theirs : other.groups) {
    group_result& mine = namesake(groups, theirs);
    for (const row_result& row : theirs.rows) {
      row_result& kept = namesake(mine.rows, row);
      if (!row.peers.empty() && (kept.peers.empty() || row.ratio() < kept.ratio())) kept = row;
    }
  }
}

std::string to_json_text(const results& run) {
  nlohmann::json json = run;
  for (auto& group : json["groups"]) {
    if (const auto mean = group.get<group_result>().geometric_mean()) group["geometric_mean"] = *mean;
    for (auto& row : group["rows"]) {
      const auto result = row.get<row_result>();
      if (!result.peers.empty()) row["ratio"] = result.ratio();
      row["misses"] = result.misses();
    }
  }
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

results load_results(const std::filesystem::path& json_file) try {
  return nlohmann::json::parse(read_file(json_file)).get<results>();
} catch (const nlohmann::json::exception& failure) {
  throw error{json_file.string() + ": not the output of --json: " + failure.what()};
}

}  // namespace l3d::bench

#include "tools/l3d-bench/harness/table.h"

#include <array>
#include <format>
#include <ranges>
#include <set>

namespace l3d::bench {
namespace {

struct column {
  const char* title;
  int width;
  bool is_text = false;
};

constexpr std::array<column, 8> columns{{{"row", 36, true},
                                         {"l3d, ms", 8},
                                         {"fastest peer", 14, true},
                                         {"peer, ms", 8},
                                         {"ratio", 6},
                                         {"PSNR, dB", 8},
                                         {"allocs", 6},
                                         {"target", 18, true}}};

using cells = std::array<std::string, columns.size()>;

std::string line_of(const cells& texts) {
  std::string line;
  for (const auto& [form, text] : std::views::zip(columns, texts)) {
    line += form.is_text ? std::format("| {:<{}} ", text, form.width) : std::format("| {:>{}} ", text, form.width);
  }
  return line + "|\n";
}

std::string time_text(double ms) { return std::format("{:.{}f}", ms, ms < 0.1 ? 4 : ms < 1 ? 3 : ms < 100 ? 2 : 0); }

std::string target_text(double ratio, double psnr, bool missed) {
  std::string text;
  if (ratio > 0) text += std::format("{:g}{}", ratio, psnr > 0 ? ", " : "");
  if (psnr > 0) text += psnr == psnr_of_equal_pictures ? "equal" : std::format("{:.0f} dB", psnr);
  return text + (missed ? ": missed" : "");
}

/// By Amdahl's law, the share of one thread's time that more threads did not shorten.
double serial_share(double speedup, int threads) { return std::max((threads / speedup - 1) / (threads - 1), 0.0); }

}  // namespace

std::string table_head() {
  cells titles, rules;
  for (auto [form, title, rule] : std::views::zip(columns, titles, rules)) {
    title = form.title;
    rule = std::string(form.width - 1, '-') + (form.is_text ? '-' : ':');
  }
  return line_of(titles) + line_of(rules);
}

std::string table_line(const std::string& group_name, const row_result& row) {
  const std::string name = group_name + "/" + row.name, ours = time_text(row.ours.median_ms);
  const std::string allocations = std::to_string(row.allocations);
  if (row.peers.empty()) return line_of({name, ours, "", "", "", "", allocations});

  const std::string psnr = row.psnr == psnr_of_equal_pictures ? "equal" : std::format("{:.1f}", row.psnr);
  const timing& peer = row.fastest_peer();
  return line_of({name, ours, peer.name, time_text(peer.median_ms), std::format("{:.2f}", row.ratio()),
                  row.psnr > 0 ? psnr : "", allocations, target_text(row.target, row.least_psnr, row.misses())});
}

std::string table_mean_line(const group_result& group) {
  const std::optional<double> mean = group.geometric_mean();
  if (!mean) return {};
  return line_of({"**" + group.name + ", geometric mean**", "", "", "", std::format("{:.2f}", *mean), "", "",
                  target_text(group.mean_target, 0, *mean < group.mean_target)});
}

std::string table_notes(const results& run) {
  std::set<std::string> versions;
  std::string shares;
  for (const group_result& group : run.groups) {
    for (const row_result& row : group.rows) {
      if (!row.ours.version.empty()) versions.insert(row.ours.version);
      for (const timing& peer : row.peers) {
        if (!peer.version.empty()) versions.insert(peer.version);
        if (peer.name != one_thread) continue;
        const double share = serial_share(row.ratio(), run.threads);
        shares += std::format("{}{} {:.0f}%", shares.empty() ? "" : ", ", row.name, 100 * share);
      }
    }
  }

  std::string notes =
      std::format("\n- {}, {}, threads: {}, seed: {}\n", run.processor, run.simd, run.threads, run.seed);
  for (const std::string& version : versions) notes += std::format("- {}\n", version);
  if (!shares.empty()) notes += std::format("- Serial share by Amdahl's law: {}\n", shares);
  return notes;
}

std::string table(const results& run) {
  std::string text = table_head();
  for (const group_result& group : run.groups) {
    for (const row_result& row : group.rows) text += table_line(group.name, row);
    text += table_mean_line(group);
  }
  return text + table_notes(run);
}

}  // namespace l3d::bench

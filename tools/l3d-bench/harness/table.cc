#include "tools/l3d-bench/harness/table.h"

#include <array>
#include <iomanip>
#include <set>
#include <sstream>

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
  std::ostringstream line;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    line << "| " << (columns[i].is_text ? std::left : std::right) << std::setw(columns[i].width) << texts[i] << ' ';
  }
  return line.str() + "|\n";
}

std::string time_text(double ms) { return with_decimals(ms, ms < 0.1 ? 4 : ms < 1 ? 3 : ms < 100 ? 2 : 0); }

std::string target_text(double ratio, double psnr, bool missed) {
  std::ostringstream text;
  if (ratio > 0) text << ratio << (psnr > 0 ? ", " : "");
  if (psnr > 0) text << (psnr == psnr_of_equal_pictures ? "equal" : with_decimals(psnr, 0) + " dB");
  return text.str() + (missed ? ": missed" : "");
}

/// By Amdahl's law, the share of one thread's time that more threads did not shorten.
double serial_share(double speedup, int threads) { return std::max((threads / speedup - 1) / (threads - 1), 0.0); }

}  // namespace

std::string with_decimals(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

std::string table_head() {
  cells titles, rules;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    titles[i] = columns[i].title;
    rules[i] = std::string(columns[i].width - 1, '-') + (columns[i].is_text ? '-' : ':');
  }
  return line_of(titles) + line_of(rules);
}

std::string table_line(const std::string& group_name, const row_result& row) {
  const std::string name = group_name + "/" + row.name, ours = time_text(row.ours.median_ms);
  const std::string allocations = std::to_string(row.allocations);
  if (row.peers.empty()) return line_of({name, ours, "", "", "", "", allocations});

  const std::string psnr = row.psnr == psnr_of_equal_pictures ? "equal" : with_decimals(row.psnr, 1);
  const timing& peer = row.fastest_peer();
  return line_of({name, ours, peer.name, time_text(peer.median_ms), with_decimals(row.ratio(), 2),
                  row.psnr > 0 ? psnr : "", allocations, target_text(row.target, row.least_psnr, row.misses())});
}

std::string table_mean_line(const group_result& group) {
  const std::optional<double> mean = group.geometric_mean();
  if (!mean) return {};
  return line_of({"**" + group.name + ", geometric mean**", "", "", "", with_decimals(*mean, 2), "", "",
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
        const std::string share = with_decimals(100 * serial_share(row.ratio(), run.threads), 0);
        shares += (shares.empty() ? "" : ", ") + row.name + " " + share + "%";
      }
    }
  }

  std::ostringstream notes;
  notes << "\n- " << run.processor << ", " << run.simd << ", threads: " << run.threads << ", seed: " << run.seed
        << "\n";
  for (const std::string& version : versions) notes << "- " << version << "\n";
  if (!shares.empty()) notes << "- Serial share by Amdahl's law: " << shares << "\n";
  return notes.str();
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

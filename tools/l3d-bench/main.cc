// Times l3d beside other libraries in one run, and compares their pictures.

#include <l3d/app/command_line.h>
#include <l3d/app/run.h>
#include <l3d/files.h>
#include <sched.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <print>

#include "tools/l3d-bench/harness/measure.h"
#include "tools/l3d-bench/harness/page.h"
#include "tools/l3d-bench/harness/table.h"
#include "tools/l3d-bench/rows/rows.h"

namespace l3d::bench {
namespace {

struct request {
  settings chosen;
  method how;
  std::vector<std::string> filters, result_files;
  std::string peer;
  std::filesystem::path page, headline_page;
  bool json = false, list = false;
};

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::string processor_name() {
  std::ifstream info{"/proc/cpuinfo"};
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "an unnamed processor";
}

std::vector<std::filesystem::path> models_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator{folder}) {
    const std::string kind = lower_case_extension(entry);
    if (kind == ".obj" || kind == ".glb" || kind == ".gltf" || kind == ".ply" || kind == ".stl") files.push_back(entry);
  }
  std::ranges::sort(files);
  return files;
}

request read_request(int argc, const char* const* argv) {
  request asked{.chosen = {.threads = usable_cores()}};
  std::vector<std::string> words;
  int seed = 1;
  bool quick = false;

  command_line flags;
  flags.describe("Times l3d beside other libraries in one run, and compares their pictures.");
  flags.add("rows", words, "run only the rows whose names hold one of these texts; a model file adds and runs its own");
  flags.add("--only-beside", asked.peer, "run only the rows that have this peer");
  flags.add("--list", asked.list, "print the names of the rows");
  flags.add("--json", asked.json, "print JSON instead of a table");
  flags.add("--data", asked.chosen.data, "a folder whose models/ holds more models");
  flags.add("--threads", asked.chosen.threads, "for both sides; the default is one for each core", 1, 1024);
  flags.add("--seed", seed, "generate other scenes", 0);
  flags.add("--avx2", asked.how.held_to_avx2, "hold l3d to AVX2");
  flags.add("--seconds", asked.how.seconds_per_row, "the time to spend on each row", 0, 3600);
  flags.add("--quick", quick, "a rough answer, from a fifth of the time");
  flags.add("--ours-only", asked.how.ours_only, "leave the peers out, as for a profile");
  flags.add("--pictures", asked.how.picture_folder, "a folder to save each side's picture in");
  flags.add("--results", asked.result_files, "report a saved --json run; of several, each row's lowest ratio");
  flags.add("--page", asked.page, "rewrite the table and chart of this Markdown page");
  flags.add("--headline", asked.headline_page, "rewrite the headline figures of this Markdown page");
  flags.parse(argc, argv);

  asked.chosen.seed = seed;
  if (quick) {
    asked.how.seconds_per_row /= 5;
    asked.how.rounds = 3;
  }
  if (!asked.chosen.data.empty()) asked.chosen.models = models_in(asked.chosen.data / "models");
  for (const std::filesystem::path word : words) {
    const bool is_file = std::filesystem::is_regular_file(word);
    if (is_file) asked.chosen.models.push_back(word);
    asked.filters.push_back(is_file ? word.filename() : word);
  }
  return asked;
}

std::vector<group> chosen_groups(const request& asked) {
  std::vector<group> groups = all_groups(asked.chosen);
  for (group& each : groups) {
    const auto unwanted = [&](const row& work) {
      const auto matches = [name = each.name + "/" + work.name](const std::string& filter) {
        return name.contains(filter);
      };
      if (!asked.peer.empty() && !std::ranges::contains(work.peers, asked.peer, &entrant::name)) return true;
      return !asked.filters.empty() && std::ranges::none_of(asked.filters, matches);
    };
    if (std::erase_if(each.rows, unwanted) > 0) each.mean_target = 0;
  }
  std::erase_if(groups, [](const group& each) { return each.rows.empty(); });
  if (groups.empty()) throw usage_error{"that is neither a file nor part of a row's name (see --list)"};
  return groups;
}

/// Prints the table to `progress` as it grows.
results run_rows(const request& asked, std::ostream& progress) {
  const std::vector<group> groups = chosen_groups(asked);
  if (!asked.how.picture_folder.empty()) std::filesystem::create_directories(asked.how.picture_folder);

  results run{processor_name(), simd_level(asked.how), asked.chosen.threads, asked.chosen.seed};
  progress << table_head() << std::flush;
  for (const group& each : groups) {
    group_result measured{.name = each.name, .mean_target = each.mean_target};
    for (const row& work : each.rows) {
      measured.rows.push_back(measure(each.name, work, asked.how));
      progress << table_line(each.name, measured.rows.back()) << std::flush;
    }
    progress << table_mean_line(measured);
    run.groups.push_back(measured);
  }
  progress << table_notes(run);
  return run;
}

results saved_runs(const std::vector<std::string>& files) {
  results run = load_results(files.front());
  for (const std::string& file : std::span{files}.subspan(1)) run.keep_worse_of(load_results(file));
  return run;
}

void serve(const request& asked) {
  if (asked.list) {
    for (const group& each : chosen_groups(asked)) {
      for (const row& work : each.rows) std::println("{}/{}", each.name, work.name);
    }
    return;
  }
  const bool saved = !asked.result_files.empty();
  const results run = saved ? saved_runs(asked.result_files) : run_rows(asked, asked.json ? std::cerr : std::cout);
  if (!asked.page.empty()) rewrite_page(asked.page, run);
  if (!asked.headline_page.empty()) rewrite_headline(asked.headline_page, run);
  if (asked.json) {
    std::cout << to_json_text(run);
  } else if (saved) {
    std::cout << table(run);
  }
}

}  // namespace
}  // namespace l3d::bench

int main(int argc, char** argv) try {
  l3d::bench::serve(l3d::bench::read_request(argc, argv));
  return 0;
} catch (...) {
  return l3d::report_exception(argv[0]);
}

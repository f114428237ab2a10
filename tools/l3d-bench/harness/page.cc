#include "tools/l3d-bench/harness/page.h"

#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/image/image_file.h>
#include <l3d/raster/rasterizer_2d.h>

#include <algorithm>
#include <cmath>
#include <format>

#include "tools/l3d-bench/harness/table.h"

namespace l3d::bench {
namespace {

// The chart has one line for each ratio, on a scale where each step doubles.
constexpr int chart_width = 820, line_height = 18, heading_height = 64;
constexpr int names_right = 270, level_with_peer = 380, doubling_width = 76;
constexpr int least_doubling = -1, most_doubling = 5;
constexpr color text_color{40, 44, 52}, grid_color{222, 225, 230}, met_color{52, 120, 200}, missed_color{226, 132, 40};

int x_of_ratio(double ratio) {
  const double doublings = std::clamp<double>(std::log2(ratio), least_doubling, most_doubling);
  return level_with_peer + static_cast<int>(std::lround(doublings * doubling_width));
}

void draw_scale(rasterizer_2d& pen) {
  pen.draw_text({chart_width / 2, 10}, "Times as fast as the peer. A tick marks the target, and orange misses it.",
                text_color, {.anchor = {0.5, 0}});
  for (int doubling = least_doubling; doubling <= most_doubling; ++doubling) {
    const double ratio = std::exp2(doubling);
    const int x = x_of_ratio(ratio);
    pen.draw_line({x, heading_height - 4}, {x, pen.target().height()}, doubling == 0 ? text_color : grid_color);
    pen.draw_text({x, heading_height - 6}, std::format("{}", ratio), text_color, {.anchor = {0.5, 1}});
  }
}

void draw_bar(rasterizer_2d& pen, int top, const std::string& name, const row_result& row) {
  const int middle = top + line_height / 2;
  const auto [left, right] = std::minmax({level_with_peer, x_of_ratio(row.ratio())});
  pen.draw_text({names_right, middle}, name, text_color, {.anchor = {1, 0.5}});
  pen.fill_rectangle({left, top + 3, right - left, line_height - 6}, row.misses() ? missed_color : met_color);

  const int tick = row.target > 0 ? x_of_ratio(row.target) : 0;
  if (tick > 0) pen.fill_rectangle({tick - 1, top + 1, 2, line_height - 2}, text_color);
  pen.draw_text({std::max(right, tick) + 6, middle}, std::format("{:.1f}", row.ratio()), text_color,
                {.anchor = {0, 0.5}});
}

/// Calls `visit(top, name, row)` for each row that has a ratio, and returns the bottom of the last.
template <class Visit>
int lay_out_bars(const results& run, Visit visit) {
  int top = heading_height;
  for (const group_result& group : run.groups) {
    for (const row_result& row : group.rows) {
      if (row.peers.empty()) continue;
      visit(top, group.name + "/" + row.name, row);
      top += line_height;
    }
    top += line_height / 2;
  }
  return top;
}

image chart(const results& run) {
  image picture{chart_width, lay_out_bars(run, [](const auto&...) {}), white};
  rasterizer_2d pen{picture};
  pen.set_font(font{"sans-serif", {.size = 12}});
  draw_scale(pen);
  lay_out_bars(run, [&pen](const auto&... bar) { draw_bar(pen, bar...); });
  return picture;
}

void replace_region(const std::filesystem::path& page, const std::string& name, const std::string& lines) {
  const std::string opening = "<!-- " + name + " -->", closing = "<!-- /" + name + " -->";
  std::string text = read_file(page);
  const std::size_t first = text.find(opening), last = text.find(closing, first);
  if (last == std::string::npos)
    throw error{std::format("{}: it has no {} followed by {}", page.string(), opening, closing)};
  write_file(page, text.replace(first, last - first, opening + "\n" + lines));
}

}  // namespace

void rewrite_page(const std::filesystem::path& page, const results& run) {
  const std::filesystem::path chart_file = std::filesystem::path{page}.replace_extension(".png");
  const std::string figure = "![The ratios of the table as bars](" + chart_file.filename().string() + ")\n\n";
  replace_region(page, "results", figure + table(run));
  save_image(chart(run), chart_file);
}

void rewrite_headline(const std::filesystem::path& page, const results& run) {
  std::string lines;
  for (const group_result& group : run.groups) {
    const std::optional<double> mean = group.geometric_mean();
    if (!mean || group.mean_target == 0 || group.rows.front().peers.empty()) continue;
    lines += std::format("- **{:.1f} times as fast as {}**, as the geometric mean of the benchmark's {} `{}` rows.\n",
                         *mean, group.rows.front().fastest_peer().name, group.rows.size(), group.name);
  }
  replace_region(page, "headline", lines);
}

}  // namespace l3d::bench

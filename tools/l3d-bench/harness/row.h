#pragma once

#include <l3d/image/image.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace l3d::bench {

/// What the command line tells the rows.
struct settings {
  int threads = 1;
  std::uint32_t seed = 1;
  std::filesystem::path data{};                 ///< A folder of outside data, or empty.
  std::vector<std::filesystem::path> models{};  ///< Those in `data`/models, and any that were named.
};

/// One side's way of doing a row's work. Only `run` is timed. Each side is given the same run numbers, from 0 up.
class contender {
 public:
  contender() = default;
  contender(const contender&) = delete;
  contender& operator=(const contender&) = delete;
  virtual ~contender() = default;

  virtual void prepare(int /*number*/) {}

  /// Does the work once, to its very end.
  virtual void run(int number) = 0;

  /// What the last run drew, if the row compares pictures.
  virtual std::optional<image> picture() { return std::nullopt; }

  /// A line for the report's notes, such as the release of a peer.
  virtual std::string version() const { return {}; }
};

/// A contender that is made only when its row is run.
struct entrant {
  std::string name;
  std::function<std::unique_ptr<contender>()> create;
};

/// `enter<cairo_lines>("Cairo", seed)` will make a `cairo_lines{seed}`.
template <class Contender, class... Arguments>
entrant enter(std::string name, const Arguments&... arguments) {
  return {std::move(name), [... kept = arguments] { return std::make_unique<Contender>(kept...); }};
}

/// The ratio is the fastest peer's median time over ours. The picture is compared with the first peer's, or with
/// `truth`.
struct row {
  std::string name;
  entrant ours;
  std::vector<entrant> peers{};
  double target = 0;      ///< The least ratio that is good enough, or 0.
  double least_psnr = 0;  ///< Likewise, in decibels.
  bool held_to_avx2 = false;
  std::function<image()> truth{};  ///< The right picture, if the peer draws another.
};

struct group {
  std::string name;  ///< One word, such as "scenes". A filter sees a row as "scenes/dense".
  std::vector<row> rows{};
  double mean_target = 0;  ///< For the geometric mean of the ratios, or 0.
};

}  // namespace l3d::bench

#include "tools/l3d-bench/harness/measure.h"

#include <hwy/targets.h>
#include <l3d/error.h>
#include <l3d/image/image_file.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "tools/l3d-bench/harness/allocations.h"

namespace l3d::bench {
namespace {

class simd_limit {
 public:
  // Highway gives wider levels lower bits.
  explicit simd_limit(bool to_avx2) { hwy::DisableTargets(to_avx2 ? HWY_AVX2 - 1 : 0); }
  simd_limit(const simd_limit&) = delete;
  simd_limit& operator=(const simd_limit&) = delete;
  ~simd_limit() { hwy::DisableTargets(0); }
};

template <class Number>
Number median(std::vector<Number> values) {
  const auto middle = values.begin() + values.size() / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// A contender, and the cost of each of its runs.
struct side {
  std::string name;
  std::unique_ptr<contender> worker;
  std::vector<double> milliseconds{};
  std::vector<std::uint64_t> allocations{};

  void run(int number) {
    worker->prepare(number);
    const std::uint64_t allocated = allocations_so_far();
    const auto start = std::chrono::steady_clock::now();
    worker->run(number);
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    allocations.push_back(allocations_so_far() - allocated);
    milliseconds.push_back(taken.count());
  }

  timing summary() const { return {name, worker->version(), median(milliseconds)}; }
};

constexpr int warm_up_runs = 2;

/// Returns the seconds that one run of every side takes once warm.
double warm_up(std::vector<side>& sides) {
  double seconds = 0;
  for (side& each : sides) {
    for (int number = 0; number < warm_up_runs; ++number) each.run(number);
    seconds += each.milliseconds.back() / 1000;
    each.milliseconds.clear();
    each.allocations.clear();
  }
  return seconds;
}

/// The PSNR of our picture against the first peer's, or 0. Saves them all if `stem` is not empty.
double compare_pictures(std::vector<side>& sides, const std::filesystem::path& stem) {
  std::vector<std::optional<image>> pictures;
  for (side& each : sides) {
    const auto& picture = pictures.emplace_back(each.worker->picture());
    if (picture && !stem.empty()) save_image(*picture, stem.string() + "-" + each.name + ".png");
  }
  return pictures.size() > 1 && pictures[0] && pictures[1] ? peak_signal_to_noise(*pictures[0], *pictures[1]) : 0;
}

}  // namespace

row_result measure(const std::string& group_name, const row& work, const method& how) {
  const simd_limit limit{how.held_to_avx2 || work.held_to_avx2};
  std::vector<side> sides;
  sides.push_back({work.ours.name, work.ours.create()});
  if (!how.ours_only) {
    for (const entrant& peer : work.peers) sides.push_back({peer.name, peer.create()});
  }

  // A turn is several runs, as an app's frames follow one another with the caches warm.
  const int turn = static_cast<int>(std::clamp(how.seconds_per_row / how.rounds / warm_up(sides), 1.0, 100'000.0));
  for (int round = 0; round < how.rounds; ++round) {
    for (side& each : sides) {
      for (int i = 0; i < turn; ++i) each.run(warm_up_runs + round * turn + i);
    }
  }

  row_result result{.name = work.name, .target = work.target, .least_psnr = work.least_psnr};
  result.ours = sides.front().summary();
  result.allocations = median(sides.front().allocations);
  for (const side& peer : std::span{sides}.subspan(1)) result.peers.push_back(peer.summary());
  const std::filesystem::path stem = how.picture_folder / (group_name + "-" + work.name);
  result.psnr = compare_pictures(sides, how.picture_folder.empty() ? "" : stem);
  if (work.truth) result.psnr = peak_signal_to_noise(sides.front().worker->picture().value(), work.truth());
  return result;
}

std::string simd_level(const method& how) {
  const simd_limit limit{how.held_to_avx2};
  return hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
}

double peak_signal_to_noise(const image& a, const image& b) {
  if (a.bounds() != b.bounds()) throw error{"the pictures to compare differ in size"};
  const auto square = [](int difference) { return difference * difference; };
  double sum = 0;
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) {
      const color p = a.color_at({x, y}), q = b.color_at({x, y});
      sum += square(p.r - q.r) + square(p.g - q.g) + square(p.b - q.b);
    }
  }
  const double mean = sum / (3.0 * a.width() * a.height());
  return std::min(10 * std::log10(255.0 * 255 / mean), psnr_of_equal_pictures);
}

}  // namespace l3d::bench

#include <l3d/error.h>
#include <l3d/geometry/outline_morph.h>
#include <l3d/geometry/polygon.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace l3d {
namespace {

/// A contour as a function of the share of its length that has been walked, from 0 to 1.
class contour_walk {
 public:
  contour_walk(std::vector<point_2d> corners, closure ends) : corners_{std::move(corners)}, ends_{ends} {
    if (ends == closure::closed || corners_.size() == 1) corners_.push_back(corners_.front());
    for (const auto& [a, b] : corners_ | std::views::pairwise) shares_.push_back(shares_.back() + distance(a, b));
    const double whole = shares_.back();
    for (double& share : shares_) share = whole > 0 ? share / whole : 0;
  }

  closure ends() const { return ends_; }
  const std::vector<double>& shares_at_corners() const { return shares_; }

  point_2d at(double share) const {
    const std::size_t next = std::ranges::upper_bound(shares_, share) - shares_.begin();
    if (next == shares_.size()) return corners_.back();
    return lerp(corners_[next - 1], corners_[next], (share - shares_[next - 1]) / (shares_[next] - shares_[next - 1]));
  }

  contour_walk shrunk() const {
    vector_2d sum;
    for (const point_2d& corner : corners_) sum += corner - point_2d{};
    return {{point_2d{} + sum / static_cast<double>(corners_.size())}, ends_};
  }

  /// The same closed contour, begun at another corner.
  contour_walk begun_at(std::size_t corner) const {
    std::vector<point_2d> turned{corners_.begin(), corners_.end() - 1};
    std::ranges::rotate(turned, turned.begin() + static_cast<std::ptrdiff_t>(corner));
    return {std::move(turned), ends_};
  }

 private:
  std::vector<point_2d> corners_;
  std::vector<double> shares_{0};
  closure ends_;
};

/// The corner of `to` that, if it is paired with the start of `from`, gives the points the shortest ways to go.
std::size_t best_start(const contour_walk& from, const contour_walk& to) {
  constexpr int samples = 64;
  constexpr std::size_t most_tries = 256;
  const auto travel = [&](std::size_t corner) {
    double sum = 0;
    for (int i = 0; i < samples; ++i) {
      const double share = static_cast<double>(i) / samples;
      const vector_2d way = to.at(std::fmod(to.shares_at_corners()[corner] + share, 1)) - from.at(share);
      sum += dot(way, way);
    }
    return sum;
  };
  const std::size_t corners = to.shares_at_corners().size() - 1;
  return std::ranges::min(std::views::iota(0UZ, corners) | std::views::stride(1 + corners / most_tries), {}, travel);
}

double area_of(const outline::contour& each) { return each.ends == closure::closed ? signed_area(each.points) : 0; }

/// The holes of `shape`, or its other contours, from the largest down, turned so that the largest runs
/// counter-clockwise.
std::vector<contour_walk> contours_of(const outline& shape, bool holes) {
  if (!std::ranges::all_of(shape.points(), [](const point_2d& p) { return is_finite(p); })) {
    throw error{"outline_morph: a point is not finite"};
  }
  std::vector<std::pair<double, outline::contour>> sized;
  sized.reserve(shape.size());
  for (std::size_t i = 0; i < shape.size(); ++i) sized.emplace_back(area_of(shape[i]), shape[i]);
  std::ranges::stable_sort(sized, std::greater{}, [](const auto& each) { return std::abs(each.first); });

  std::vector<contour_walk> walks;
  for (const auto& [area, contour] : sized) {
    const bool is_reversed = sized.front().first < 0;
    if (((is_reversed ? -area : area) < 0) != holes) continue;
    auto corners = std::ranges::to<std::vector>(contour.points);
    if (is_reversed && contour.ends == closure::closed) std::ranges::reverse(corners);
    walks.emplace_back(std::move(corners), contour.ends);
  }
  return walks;
}

}  // namespace

outline_morph::outline_morph(const outline& from, const outline& to) {
  // [pair]
  const auto pair_up = [this](const contour_walk& a, contour_walk b) {
    const bool closed = a.ends() == closure::closed && b.ends() == closure::closed;
    if (closed) b = b.begun_at(best_start(a, b));

    std::vector<double> shares;
    std::ranges::set_union(a.shares_at_corners(), b.shares_at_corners(), std::back_inserter(shares));
    if (closed) shares.pop_back();  // The end is the start again.
    contour_pair& added = pairs_.emplace_back(contour_pair{.ends = closed ? closure::closed : closure::open});
    for (const double share : shares) {
      added.from.push_back(a.at(share));
      added.to.push_back(b.at(share));
    }
  };
  // [/pair]
  for (const bool holes : {false, true}) {
    const std::vector<contour_walk> before = contours_of(from, holes), after = contours_of(to, holes);
    for (std::size_t i = 0; i < std::max(before.size(), after.size()); ++i) {
      pair_up(i < before.size() ? before[i] : after[i].shrunk(), i < after.size() ? after[i] : before[i].shrunk());
    }
  }
}

outline outline_morph::at(double t) const {
  outline result;
  at(t, result);
  return result;
}

// [between]
void outline_morph::at(double t, outline& result) const {
  result.clear();
  for (const contour_pair& each : pairs_) {
    for (const auto& [from, to] : std::views::zip(each.from, each.to)) result.add(lerp(from, to, t));
    result.end_contour(each.ends);
  }
}
// [/between]

}  // namespace l3d

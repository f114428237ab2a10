#include <l3d/io/import/curves.h>
#include <l3d/math/frames.h>
#include <l3d/math/pose.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace l3d::io {
namespace {

double bezier_at(double a, double b, double c, double d, double t) {
  const double s = 1 - t;
  return s * s * s * a + 3 * s * t * (s * b + t * c) + t * t * t * d;
}

/// Time follows a Bézier curve too, so the place on the curve must be sought.
double bezier_between(const curve::key& a, const curve::key& b, double time) {
  const double span = b.time - a.time, wanted = (time - a.time) / span;
  const double first = std::clamp(a.out.x / span, 0.0, 1.0), second = std::clamp(1 + b.in.x / span, 0.0, 1.0);
  double low = 0, high = 1, t = wanted;
  for (int tries = 0; tries < 40; ++tries) {
    const double miss = bezier_at(0, first, second, 1, t) - wanted;
    if (std::abs(miss) < 1e-9) break;
    (miss < 0 ? low : high) = t;
    t = (low + high) / 2;
  }
  return bezier_at(a.value, a.value + a.out.y, b.value + b.in.y, b.value, t);
}

constexpr double sampling_tolerance = 2e-4;

// How far a value is from what it should be, for the size of the step from `a` to `b`.
double straying(double guess, double truth, double /*a*/, double /*b*/) { return std::abs(guess - truth); }

double straying(const pose& guess, const pose& truth, const pose& a, const pose& b) {
  const auto share = [&](const vector pose::* part) {
    const double size = std::max({length(a.*part), length(b.*part), length(truth.*part), 1e-30});
    return length(guess.*part - truth.*part) / size;
  };
  const quaternion off = conjugate(guess.rotation) * truth.rotation;
  return std::max({share(&pose::translation), share(&pose::scale), 2 * length(vector{off.x, off.y, off.z})});
}

double blend(double a, double b, double t) { return std::lerp(a, b, t); }

template <class Value>
class sample_list {
 public:
  sample_list(import_job& job, std::function<Value(double)> at) : job_{job}, at_{std::move(at)} {}

  void fill(std::vector<double> given, bool is_curved) {
    // Keys on every frame were baked from something else, and Euler angles may flip between two of them.
    constexpr double longest_frame = 1 / 23.0, instant = 1e-7;
    std::ranges::sort(given);
    given.erase(std::ranges::unique(given).begin(), given.end());
    for (const double time : given) {
      const Value value = at_(time);
      if (!times.empty()) {
        const double span = time - times.back();
        const Value before = at_(time - span * instant);
        const bool jumps = straying(before, value, values.back(), value) > sampling_tolerance;
        if (is_curved && span > longest_frame) refine_until(time, jumps ? before : value);
        if (jumps) add(time, before);
      }
      add(time, value);
    }
  }

  std::vector<double> times;
  std::vector<Value> values;

 private:
  void add(double time, const Value& value) {
    job_.count_keys(1);
    times.push_back(time);
    values.push_back(value);
  }

  void refine_until(double end, const Value& last) {
    constexpr double shortest_span = 1 / 500.0;
    const double start = times.back(), middle = (start + end) / 2;
    const Value first = values.back();
    const auto strays_at = [&](double t) {
      return straying(blend(first, last, t), at_(std::lerp(start, end, t)), first, last) > sampling_tolerance;
    };
    // Not in the middle, where an easing curve and a number of whole turns both look straight.
    if (end - start < shortest_span || middle <= start || middle >= end || !(strays_at(0.382) || strays_at(0.75)))
      return;
    const Value halfway = at_(middle);
    refine_until(middle, halfway);
    add(middle, halfway);
    refine_until(end, last);
  }

  import_job& job_;
  std::function<Value(double)> at_;
};

bool is_sheared(const matrix& m) {
  const vector x = normalized(x_axis(m)), y = normalized(y_axis(m)), z = normalized(z_axis(m));
  return std::max({std::abs(dot(x, y)), std::abs(dot(y, z)), std::abs(dot(z, x))}) > 0.02;
}

}  // namespace

void curve::require_valid() const {
  if (keys.empty()) throw error{"a curve has no keys"};
  if (!std::ranges::all_of(keys, [](const key& k) { return is_finite(point_2d{k.time, k.value} + k.in + k.out); })) {
    throw error{"a key has a number that is not finite"};
  }
  if (!std::ranges::is_sorted(keys, {}, &key::time)) throw error{"times are out of order"};
}

double curve::at(double time) const {
  const auto next = std::ranges::upper_bound(keys, time, {}, &key::time);
  if (next == keys.begin()) return next->value;
  const key& last = next[-1];
  if (next == keys.end() || last.onward == key::held) return last.value;
  if (last.onward == key::jumps) return next->value;
  if (last.onward == key::bezier) return bezier_between(last, *next, time);
  return std::lerp(last.value, next->value, (time - last.time) / (next->time - last.time));
}

void curve::add_times_to(std::vector<double>& times) const {
  times.append_range(keys | std::views::transform(&key::time));
}

void add_clip(import_job& job, std::string name, const std::function<void(clip_entry&)>& read) {
  clip_entry made{name.empty() ? std::to_string(job.clips.size()) : std::move(name)};
  try {
    read(made);
  } catch (const error& fault) {
    job.warn(std::format("clip {}: {}; it moves nothing", in_quotes(made.name), fault.what()));
    made = {made.name};
  }
  job.clips.push_back(std::move(made));
}

void start_at_first_key(clip_entry& made) {
  const auto first_time = [](const track_entry& each) { return each.times.front(); };
  if (!made.tracks.empty()) made.start = std::ranges::min(made.tracks | std::views::transform(first_time));
}

void sample_poses(import_job& job, clip_entry& to, index node, std::vector<double> times,
                  const std::function<matrix(double)>& at, bool curved) {
  if (times.empty()) return;
  sample_list<pose> samples{job, [&at](double time) { return pose::of(at(time)); }};
  samples.fill(times, curved);
  const auto some_times = times | std::views::stride(1 + times.size() / 16);
  if (std::ranges::any_of(some_times, is_sheared, at))
    job.warn(std::format("clip {}: the shear of its moving parts is left out", in_quotes(to.name)));

  track_entry offsets{node, track_entry::translation, interpolation::linear, samples.times};
  track_entry turns{node, track_entry::rotation, interpolation::linear, samples.times};
  track_entry scales{node, track_entry::scale, interpolation::linear, samples.times};
  for (const auto& [offset, turn, scale] : samples.values) {
    offsets.values.append_range(std::array{offset.x, offset.y, offset.z});
    turns.values.append_range(std::array{turn.x, turn.y, turn.z, turn.w});
    scales.values.append_range(std::array{scale.x, scale.y, scale.z});
  }
  to.tracks.insert(to.tracks.end(), {std::move(offsets), std::move(turns), std::move(scales)});
}

void sample_weight(import_job& job, clip_entry& to, index node, index target, std::vector<double> times,
                   const std::function<double(double)>& at) {
  sample_list<double> samples{job, at};
  samples.fill(std::move(times), true);
  to.tracks.push_back({node,
                       track_entry::weights,
                       interpolation::linear,
                       std::move(samples.times),
                       {std::from_range, samples.values},
                       target});
}

}  // namespace l3d::io

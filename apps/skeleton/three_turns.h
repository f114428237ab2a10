#pragma once

#include <l3d/l3d.h>

#include <array>
#include <cmath>

/// Three sets of axes go from one attitude to another and back, each by its own method, and leave the track of their z.
class three_turns : public l3d::object {
 public:
  static constexpr std::array names{"matrices", "Euler angles", "quaternions"};
  static l3d::point place_of(std::size_t method) { return {2.3 * (static_cast<double>(method) - 1), 1.6, 0}; }

  three_turns() {
    for (std::size_t method = 0; method < names.size(); ++method) {
      l3d::transform_node& stand = add_transform(l3d::translation(place_of(method) - l3d::point{}));
      turning_[method] = &stand.add_transform();
      turning_[method]->add(l3d::axes(0.05));
      turning_[method]->add_transform(l3d::scaling(0.6)).add(l3d::cube());
      for (int step = 0; step <= 24; ++step) {
        const l3d::vector tip = between(method, step / 24.0) * l3d::vector{0, 0, 1};
        stand.add_transform(l3d::translation(tip) * l3d::scaling(0.06)).add(l3d::sphere(), {.emission = l3d::orange});
      }
    }
  }

  void update(l3d::seconds elapsed) override {
    clock_ += elapsed.count();
    const double t = std::abs(std::remainder(clock_ / 3, 2));
    for (std::size_t method = 0; method < names.size(); ++method) turning_[method]->set_transform(between(method, t));
  }

 private:
  // [turns]
  static l3d::matrix euler(double t) {
    return l3d::rotation_y(-80_deg + 160_deg * t) * l3d::rotation_x(-10_deg - 60_deg * t) *
           l3d::rotation_z(170_deg * t);
  }

  static l3d::matrix between(std::size_t method, double t) {
    const l3d::matrix from = euler(0), to = euler(1);
    const auto mixed = [&](auto axis) { return axis(from) * (1 - t) + axis(to) * t; };
    if (method == 0) return l3d::frame({}, mixed(l3d::x_axis), mixed(l3d::y_axis), mixed(l3d::z_axis));
    if (method == 1) return euler(t);
    return l3d::rotation(slerp(l3d::quaternion::of(from), l3d::quaternion::of(to), t));
  }
  // [/turns]

  std::array<l3d::transform_node*, names.size()> turning_{};
  double clock_ = 0;
};

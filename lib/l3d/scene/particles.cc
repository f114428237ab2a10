#include <l3d/error.h>
#include <l3d/parallel.h>
#include <l3d/scene/particles.h>

#include <algorithm>
#include <cmath>
#include <format>

namespace l3d {
namespace {

constexpr std::size_t particles_per_task = 4096;

/// The random numbers of one particle: SplitMix64, started from a place that depends on the seed and the particle.
class particle_dice {
 public:
  particle_dice(std::uint64_t seed, std::uint64_t number) : state_{scrambled(scrambled(seed) + number)} {}

  /// From −1 to 1.
  double either_way() { return static_cast<double>(scrambled(state_ += 0x9e3779b97f4a7c15)) * 0x1p-63 - 1; }

  // [ball]
  vector in_ball() {
    while (true) {
      const vector tried{either_way(), either_way(), either_way()};
      if (dot(tried, tried) <= 1) return tried;
    }
  }
  // [/ball]

 private:
  static std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  std::uint64_t state_;
};

// [flight]
/// Moves particles on by one stretch of time, exactly as a steady acceleration and drag would.
class flight {
 public:
  flight(const particle_settings& how, seconds elapsed) : how_{how}, elapsed_{elapsed} {
    const double t = elapsed.count(), k = how.drag;
    const bool is_slight = k * t < 1e-6;
    kept_ = std::exp(-k * t);
    coasted_ = is_slight ? t : -std::expm1(-k * t) / k;
    pushed_ = is_slight ? t * t / 2 : (t - coasted_) / k;
  }

  void carry(particle& each) const {
    const vector acceleration = how_.force ? how_.gravity + how_.force(each) : how_.gravity;
    each.position += each.velocity * coasted_ + acceleration * pushed_;
    each.velocity = each.velocity * kept_ + acceleration * coasted_;
    each.turn += each.spin * elapsed_.count();
    each.age += elapsed_;
  }
  // [/flight]

 private:
  const particle_settings& how_;
  seconds elapsed_;
  double kept_, coasted_, pushed_;
};

void require_valid(const particle_settings& how, seconds elapsed) {
  const auto require_amount = [](const char* name, double value) {
    if (!(value >= 0 && std::isfinite(value))) throw error{std::format("particles: the {} cannot be {}", name, value)};
  };
  require_amount("elapsed time", elapsed.count());
  require_amount("rate", how.rate);
  require_amount("lifetime", how.lifetime.count());
  require_amount("lifetime's spread", how.lifetime_spread);
  require_amount("spread", how.spread);
  require_amount("drag", how.drag);
  if (!is_finite(how.source + how.source_radii + how.velocity + how.gravity * (1 + how.spin.in_radians()))) {
    throw error{"particles: the source, velocity, spin and gravity must be finite"};
  }
  try {
    how.size.require_valid();
    how.color.require_valid();
    how.opacity.require_valid();
  } catch (const error& fault) {
    throw error{std::format("particles: in the size, colour or opacity, {}", fault.what())};
  }
}

}  // namespace

particle_system::particle_system(particle_settings how) : settings_{std::move(how)} { require_valid(settings_, {}); }

particle particle_system::newborn(std::uint64_t number, const point& source) const {
  const particle_settings& how = settings_;
  particle_dice dice{how.seed, number};
  const vector place = dice.in_ball(), &radii = how.source_radii;
  return {.position = source + vector{place.x * radii.x, place.y * radii.y, place.z * radii.z},
          .velocity = how.velocity + dice.in_ball() * how.spread,
          .age = seconds{0},
          .lifetime = how.lifetime * (1 + how.lifetime_spread * dice.either_way()),
          .turn = how.spin == 0_deg ? 0_deg : 180_deg * dice.either_way(),
          .spin = how.spin * dice.either_way()};
}

void particle_system::advance(seconds elapsed) {
  require_valid(settings_, elapsed);
  const flight step{settings_, elapsed};
  parallel_for_each(particles_.size(), particles_per_task, [&](std::size_t i) { step.carry(particles_[i]); });

  // [deaths]
  for (std::size_t i = particles_.size(); i-- > 0;) {
    if (particles_[i].age < particles_[i].lifetime) continue;
    particles_[i] = particles_.back();
    particles_.pop_back();
  }
  // [/deaths]
  add_births(elapsed);
}

void particle_system::add_births(seconds elapsed) {
  const point source_before = std::exchange(last_source_, settings_.source).value_or(settings_.source);
  const seconds longest_life = settings_.lifetime * (1 + settings_.lifetime_spread);
  constexpr double most_due = 0x1p53;
  // [births]
  const double owed = std::min(owed_ + settings_.rate * elapsed.count(), most_due);
  const auto due = static_cast<std::uint64_t>(owed);
  owed_ = owed - std::floor(owed);
  births_ += due;
  for (std::uint64_t back = 0; back < due && particles_.size() < settings_.most; ++back) {
    const seconds age{(owed_ + static_cast<double>(back)) / settings_.rate};
    if (age >= longest_life) break;
    particle born = newborn(births_ - back, lerp(settings_.source, source_before, age / elapsed));
    flight{settings_, age}.carry(born);
    if (born.age < born.lifetime) particles_.push_back(born);
  }
  // [/births]
}

void particle_system::burst(std::size_t count) {
  require_valid(settings_, {});
  for (; count > 0 && particles_.size() < settings_.most; --count) {
    particles_.push_back(newborn(++births_, settings_.source));
  }
}

void particle_system::show(std::vector<billboard>& boards, std::uint32_t cells) const {
  boards.resize(particles_.size());
  parallel_for_each(particles_.size(), particles_per_task, [&](std::size_t i) {
    const particle& each = particles_[i];
    const double life = each.age < each.lifetime ? each.age / each.lifetime : 1, size = settings_.size.at(life);
    boards[i] = {.position = each.position,
                 .size = {size, size},
                 .turn = each.turn,
                 .tint = to_color(settings_.color.at(life, white), settings_.opacity.at(life, 1)),
                 .cell = static_cast<std::uint32_t>(life * cells)};
  });
}

}  // namespace l3d

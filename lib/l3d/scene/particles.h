#pragma once

#include <l3d/geometry/billboard.h>
#include <l3d/scene/track.h>
#include <l3d/seconds.h>
#include <l3d/standard.h>

#include <cstdint>
#include <span>
#include <vector>

namespace l3d {

struct particle {
  point position;
  vector velocity;
  seconds age, lifetime;
  angle turn, spin;  ///< `spin` is how far it turns in a second.
};

/// How particles are born, move and look. Any of it may be changed between frames.
struct particle_settings {
  double rate = 100;  ///< Births in a second.
  seconds lifetime{1};
  double lifetime_spread = 0;  ///< Each lives up to this share longer or shorter.

  point source{};            ///< Moving it leaves a trail, for those already born stay behind.
  vector source_radii{};     ///< They are born anywhere inside this ellipsoid about the source.
  vector velocity{0, 1, 0};  ///< At birth.
  double spread = 0;         ///< Each gets up to this much more, in any direction.
  angle spin{};              ///< If it is set, each starts at any angle, and turns up to this far a second, either way.

  vector gravity{};  ///< An acceleration, the same for all.
  double drag = 0;   ///< The acceleration against a particle's motion, for each unit of its speed.
  std::function<vector(const particle&)> force{};  ///< Any further acceleration. Several threads call it at once.

  // Over a life, whose time runs from 0 to 1. The cells of a sheet are shown in turn, too.
  track<double> size{{{0, 0.1}}};
  track<rgb> color{};
  track<double> opacity{{{0, 1}, {1, 0}}};

  std::size_t most = 1'000'000;  ///< While this many live, no more are born.
  std::uint64_t seed = 1;
};

/// Particles that live and move by their settings. The same settings give the same particles, with any number of
/// threads and, unless there is a `force`, at any frame rate.
class particle_system {
 public:
  /// This and `advance` throw if a number is not finite, or is negative where it cannot be.
  explicit particle_system(particle_settings how = {});

  particle_settings& settings() { return settings_; }
  const particle_settings& settings() const { return settings_; }

  /// In no particular order.
  std::span<const particle> particles() const { return particles_; }

  void advance(seconds elapsed);

  /// Gives birth to that many at once.
  void burst(std::size_t count);

  /// Makes `boards` one for each particle.
  void show(std::vector<billboard>& boards, std::uint32_t cells = 1) const;

 private:
  void add_births(seconds elapsed);
  particle newborn(std::uint64_t number, const point& source) const;

  particle_settings settings_;
  std::vector<particle> particles_;
  std::uint64_t births_ = 0;
  double owed_ = 0;  ///< The part of a birth that is due already.
  std::optional<point> last_source_;
};

}  // namespace l3d

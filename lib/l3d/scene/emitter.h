#pragma once

#include <l3d/scene/billboards.h>
#include <l3d/scene/particles.h>

namespace l3d {

/// Unlit soft discs that cast no shadow: with `alpha_mode::blend` for smoke, or `alpha_mode::add` for fire and sparks.
material particle_material(alpha_mode mixing = alpha_mode::blend, texture picture = soft_disc());

/// Particles in a world. They live in the emitter's own space, so its transform carries them all.
class emitter : public object {
 public:
  explicit emitter(particle_settings how = {}, const l3d::material& look = particle_material(),
                   const billboard_style& style = {});

  particle_settings& settings() { return system_.settings(); }
  l3d::material& material() { return boards_->material(); }
  std::span<const particle> particles() const { return system_.particles(); }

  /// Gives birth to that many at once.
  void burst(std::size_t count);

  void update(seconds elapsed) override;

 private:
  void show_particles();

  particle_system system_;
  std::shared_ptr<billboard_node> boards_;
};

}  // namespace l3d

#include <l3d/scene/emitter.h>

namespace l3d {

material particle_material(alpha_mode mixing, texture picture) {
  material look{.texture = std::move(picture),
                .sampler{.wrap_u = texture_wrap::clamp, .wrap_v = texture_wrap::clamp},
                .alpha = mixing,
                .shading = shading::unlit,
                .cull = culling::none};
  look.casts_shadows = false;
  return look;
}

emitter::emitter(particle_settings how, const l3d::material& look, const billboard_style& style)
    : system_{std::move(how)}, boards_{std::make_shared<billboard_node>(look, style)} {
  add(boards_);
}

void emitter::burst(std::size_t count) {
  system_.burst(count);
  show_particles();
}

void emitter::update(seconds elapsed) {
  system_.advance(elapsed);
  show_particles();
}

void emitter::show_particles() {
  system_.show(boards_->edit(), std::uint32_t{boards_->style().columns} * boards_->style().rows);
}

}  // namespace l3d

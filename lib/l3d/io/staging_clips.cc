// What a stage does for a model that moves.

#include <l3d/io/finish/rehearsal.h>
#include <l3d/io/staging.h>

namespace l3d {

void stage::start_clip() {
  if (settings_.animation.empty() && !settings_.time) return;
  const clip& chosen = io::choose_clip(actor_ != nullptr ? player()->clips() : std::span<const clip>{},
                                       settings_.animation.empty() ? "0" : settings_.animation);
  player()->play(chosen, {.loop = false});
  if (settings_.time) {
    player()->seek(*settings_.time);
    bounds_ = tight_bounds(*actor_);
  }
  if (settings_.time && !bounds_.empty()) return;
  rehearsal_ = std::make_shared<io::rehearsal>(*actor_, chosen);
  bounds_ = bounds_under({});
}

void stage::play(const clip& movement, const play_settings& how) {
  if (actor_ == nullptr) throw error{"it has no animation"};
  rehearsal_ = std::make_shared<io::rehearsal>(*actor_, movement);
  player()->play(movement, how);
  ground_bounds_.reset();
  if (const box reach = bounds_under({}); !reach.empty()) bounds_ = reach;
}

box stage::bounds_under(const matrix& m) const {
  if (rehearsal_) return rehearsal_->bounds_under(m);
  transform_node placed{m};
  placed.add(world_.children().front());
  return tight_bounds(placed);
}

void stage::note_camera(const l3d::camera& own) {
  if (actor_ == nullptr || settings_.eye) return;
  camera_path_ = find_path(*actor_, [&](const node& each) {
    if (each.kind() != node_kind::camera) return false;
    const point position =
        composite(find_path(*actor_, each)) * static_cast<const camera_node&>(each).camera().position();
    return position == own.position();
  });
  camera_placement_ = composite(camera_path_);
}

void stage::follow_camera() {
  if (is_framed_) return;
  const matrix now = composite(camera_path_);
  const std::optional<matrix> undone = inverse(camera_placement_);
  if (now == camera_placement_ || !undone || !inverse(now)) return;
  camera().apply(now * *undone);
  camera_placement_ = now;
}

}  // namespace l3d

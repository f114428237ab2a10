#include <l3d/scene/searching/beam_walk.h>
#include <l3d/scene/showing.h>

#include <algorithm>
#include <cmath>

namespace l3d {

class beam_walk::shown_children final : public showing {
 public:
  shown_children(beam_walk& walk, const step& here, const space& inside)
      : showing{*walk.view_, inside.to_world}, walk_{walk}, here_{here}, inside_{inside} {}

 private:
  space placed_by(const matrix& placement) const {
    return &placement == &to_world() ? inside_ : walk_.space_of(placement);
  }
  void show_all(const matrix& placement) override { walk_.visit_children(here_, placed_by(placement)); }
  void show_child(std::size_t index, const matrix& placement, const sight& /*view*/) override {
    walk_.visit({*here_.at.as_group()->children().at(index), &here_, index}, placed_by(placement));
  }

  beam_walk& walk_;
  const step& here_;
  const space& inside_;
};

void beam_walk::step::write_path(node_path& path) const {
  std::size_t length = 0;
  for (const step* each = this; each != nullptr; each = each->from) ++length;
  path.resize(length);
  for (const step* each = this; each != nullptr; each = each->from) path[--length] = &each->at;
}

std::uint64_t beam_walk::step::first_id() const {
  return from == nullptr ? 1 : from->first_id() + from->at.as_group()->objects_before(index);
}

void beam_walk::run(const node& root) {
  static constexpr matrix identity;
  const space whole{identity, true, path_};
  // A ray that is cast at a world nearly always meets its box.
  if (root.kind() == node_kind::group && is_there(root)) return visit_group({root, nullptr, 0}, whole);
  visit({root, nullptr, 0}, whole);
}

beam_walk::space beam_walk::space_of(const matrix& to_world) const {
  const vector x = x_axis(to_world), y = y_axis(to_world), z = z_axis(to_world);
  const double volume = dot(x, cross(y, z));
  if (!(volume * volume > 1e-12 * dot(x, x) * dot(y, y) * dot(z, z))) return {to_world, false, std::nullopt};

  // The rows of the inverse.
  const vector a = cross(y, z) * (1 / volume), b = cross(z, x) * (1 / volume), c = cross(x, y) * (1 / volume);
  const auto undone = [&](const vector& v) { return vector{dot(a, v), dot(b, v), dot(c, v)}; };
  const auto reach_along = [this](const vector& row) {
    return dot({std::abs(row.x), std::abs(row.y), std::abs(row.z)}, path_.half_size);
  };
  const ray along{point{} + undone(path_.along.origin - origin(to_world)), undone(path_.along.direction)};
  return {to_world, false, beam{along, {reach_along(a), reach_along(b), reach_along(c)}}};
}

bool beam_walk::may_reach(const box& bounds, const space& placed) const {
  if (bounds.empty()) return false;
  const box around = placed.local ? bounds : placed.to_world * bounds;
  const beam& tried = placed.local ? *placed.local : path_;
  const double slack = 1e-8 * (around.size().x + around.size().y + around.size().z);  // As a triangle's edges have.
  double enter = 0, leave = path_.limit;
  const auto narrow = [&](double low, double high, double half_size, double direction) {
    constexpr double steepest = 1e300;  // Finite, as infinity times 0 has no value.
    const double pace = std::clamp(1 / direction, -steepest, steepest);
    const double first = (low - half_size - slack) * pace, second = (high + half_size + slack) * pace;
    enter = std::max(enter, std::min(first, second));
    leave = std::min(leave, std::max(first, second));
  };
  const vector low = around.min - tried.along.origin, high = around.max - tried.along.origin;
  narrow(low.x, high.x, tried.half_size.x, tried.along.direction.x);
  narrow(low.y, high.y, tried.half_size.y, tried.along.direction.y);
  narrow(low.z, high.z, tried.half_size.z, tried.along.direction.z);
  return enter <= leave * (1 + 1e-12);
}

// [search]
void beam_walk::visit(const step& here, const space& placed) {
  if (!is_there(here.at) || !may_reach(here.at.bounds(), placed)) return;
  if (here.at.kind() == node_kind::object) {
    reach(static_cast<const object_node&>(here.at), here, placed);
  } else if (here.at.kind() == node_kind::transform) {
    visit_group(here, space_of(placement_of(here.at, placed.to_world)));
  } else {
    visit_group(here, placed);
  }
}
// [/search]

void beam_walk::visit_group(const step& here, const space& inside) {
  if (view_ == nullptr) return visit_children(here, inside);
  shown_children children{*this, here, inside};
  here.at.as_group()->show(children);
}

void beam_walk::visit_children(const step& here, const space& inside) {
  const group_node& group = *here.at.as_group();
  beam local = inside.local.value_or(beam{});
  local.limit = path_.limit;
  const auto visit_child = [&](std::size_t index) {
    visit({*group.children()[index], &here, index}, inside);
    local.limit = path_.limit;
  };
  if (group.children().size() == 1 && group.children().front()->kind() == node_kind::object) {
    const auto& only = static_cast<const object_node&>(*group.children().front());  // Its box is the group's.
    if (is_there(only)) reach(only, {only, &here, 0}, inside);
    return;
  }
  if (inside.local && group.is_large()) return group.children_along(local, std::cref(visit_child));
  for (std::size_t index = 0; index < group.children().size() && path_.limit >= 0; ++index) visit_child(index);
}

}  // namespace l3d

#include <l3d/error.h>
#include <l3d/scene/sectors.h>
#include <l3d/scene/showing.h>
#include <l3d/spatial/bvh.h>

#include <algorithm>
#include <deque>
#include <unordered_map>

namespace l3d {
namespace {

box_2d shared_window(const box_2d& a, const box_2d& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

void widen(box_2d& window, const box_2d& more) {
  window.include(more.min);
  window.include(more.max);
}

/// Bounds that differ by no more than this are meant to meet.
double seam_of(const box& bounds) { return 1e-5 * length(bounds.size()) + 2e-7 * distance({}, bounds.center()); }

bool holds(const node& room, const point& p) { return grown(room.bounds(), seam_of(room.bounds())).contains(p); }

}  // namespace

class sector_group::network {
 public:
  struct sector;

  struct doorway {
    const portal* opening;
    sector* beyond;
  };

  struct sector {
    std::shared_ptr<const node> contents;  ///< Null for the outside.
    std::vector<doorway> doorways{};
    box_2d window{};  ///< In which it is seen, in the latest search.
  };

  portal& join(const node& one, const node* other, std::span<const point> corners) {
    if (corners.size() < 3 || !std::ranges::all_of(corners, [](const point& p) { return is_finite(p); })) {
      throw error{"portal: it needs three or more corners, all finite"};
    }
    sector &near = sector_for(one), &far = other != nullptr ? sector_for(*other) : outside_;
    portal& opening = portals_.emplace_back(std::vector<point>{corners.begin(), corners.end()});
    near.doorways.push_back({&opening, &far});
    if (other != nullptr) far.doorways.push_back({&opening, &near});
    return opening;
  }

  // [search]
  /// Finds the window of each sector that can be seen. False if the lines of sight do not start in the sectors.
  bool search(const group_node& group, const sight& view, const matrix& to_world) {
    if (!start(group, view, to_world)) return false;
    for (std::size_t next = 0; next < waiting_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
      const sector& room = *waiting_[next];
      for (const auto& [opening, beyond] : room.doorways) {
        if (opening->open) see(*beyond, shared_window(room.window, view.window_of(opening->corners, to_world)));
      }
    }
    return true;
  }

  /// A sector that is seen in two ways gets one window around both, and its doorways are looked through again.
  void see(sector& room, const box_2d& window) {
    if (window.empty() || room.window.contains(window)) return;
    if (room.window.empty()) seen_.push_back(&room);
    widen(room.window, window);
    waiting_.push_back(&room);
  }
  // [/search]

  std::span<sector* const> seen() const { return seen_; }

  void show(const group_node& group, showing& shown) {
    shown_.clear();
    for (const sector* room : seen_) {
      room->contents ? note_what_is_in(*room, group, shown) : note_all_in(room->window, group, shown);
    }
    std::ranges::sort(shown_, {}, &shown_child::index);
    for (auto next = shown_.begin(); next != shown_.end();) {
      shown_child whole = *next;
      for (; next != shown_.end() && next->index == whole.index; ++next) widen(whole.window, next->window);
      shown.child(whole.index, shown.view().narrowed_to(whole.window));
    }
  }

 private:
  struct shown_child {
    std::size_t index;
    box_2d window;
  };

  sector& sector_for(const node& contents) {
    std::shared_ptr<const node> held = contents.weak_from_this().lock();
    if (!held) throw error{"portal: a sector must be a child of the group"};
    return sectors_.try_emplace(&contents, std::move(held)).first->second;
  }

  template <class Visit>
  static void for_each_child_at(const box& place, const group_node& group, const Visit& visit) {
    const auto visit_if_there = [&](std::size_t index) {
      const node& child = *group.children()[index];
      if (overlaps(child.bounds(), place)) visit(index, child);
    };
    group.children_along(beam::standing_in(place), std::cref(visit_if_there));
  }

  /// Lines of sight start on the near plane or on a mirror. That must lie in one sector, or in two at their doorway.
  bool start(const group_node& group, const sight& view, const matrix& to_world) {
    for (sector* room : seen_) room->window = {};
    seen_.clear();
    waiting_.clear();
    const std::optional<matrix> from_world = inverse(to_world);
    if (!from_world || !view.source()) return false;
    const box source = *from_world * *view.source();
    for_each_child_at(grown(source, seam_of(source)), group, [&](std::size_t /*index*/, const node& child) {
      if (const auto found = sectors_.find(&child); found != sectors_.end()) see(found->second, view.window());
    });

    const auto lies_in = [&](const sector& one, const sector& other) {
      return other.contents && std::ranges::all_of(source.corners(), [&](const point& p) {
               return holds(*one.contents, p) || holds(*other.contents, p);
             });
    };
    return std::ranges::any_of(seen_, [&](const sector* room) {
      const auto lies_in_both = [&](const doorway& way) { return lies_in(*room, *way.beyond); };
      return lies_in(*room, *room) || std::ranges::any_of(room->doorways, lies_in_both);
    });
  }

  /// The sector itself, and whatever reaches into it: something that moves about, or a part of another sector.
  void note_what_is_in(const sector& room, const group_node& group, const showing& shown) {
    const box space = room.contents->bounds();
    if (space.empty()) return;
    for_each_child_at(grown(space, seam_of(space)), group, [&](std::size_t index, const node& child) {
      if (&child == room.contents.get()) return shown_.push_back({index, room.window});
      if (sectors_.contains(&child) && !overlaps(child.bounds(), grown(space, -seam_of(space)))) return;
      const box part = common_part(child.bounds(), grown(space, seam_of(space)));
      const box_2d window = shared_window(room.window, shown.view().window_of(part.corners(), shown.to_world()));
      if (!window.empty()) shown_.push_back({index, window});
    });
  }

  void note_all_in(const box_2d& window, const group_node& group, const showing& shown) {
    const auto note = [&](std::size_t index) { shown_.push_back({index, window}); };
    group.children_in(shown.view().narrowed_to(window).volume_before(shown.to_world()), std::cref(note));
  }

  std::unordered_map<const node*, sector> sectors_;
  sector outside_;
  std::deque<portal> portals_;

  // These are kept from search to search, so that a steady frame allocates nothing.
  std::vector<sector*> seen_, waiting_;
  std::vector<shown_child> shown_;
};

sector_group::sector_group() : network_{std::make_unique<network>()} {}

sector_group::~sector_group() = default;

sector_group::portal& sector_group::join(const node& one, const node& other, std::span<const point> corners) {
  return network_->join(one, &other, corners);
}

sector_group::portal& sector_group::open_to_outside(const node& sector, std::span<const point> corners) {
  return network_->join(sector, nullptr, corners);
}

std::vector<sector_group::glimpse> sector_group::glimpses(const sight& view, const matrix& to_world) const {
  std::vector<glimpse> found;
  if (!network_->search(*this, view, to_world)) return found;
  for (const network::sector* room : network_->seen()) {
    if (room->contents) found.push_back({room->contents.get(), room->window});
  }
  return found;
}

void sector_group::show(showing& shown) const {
  network_->search(*this, shown.view(), shown.to_world()) ? network_->show(*this, shown) : shown.all();
}

}  // namespace l3d

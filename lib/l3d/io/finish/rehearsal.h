#pragma once

#include <l3d/scene/actor.h>

#include <memory>
#include <string_view>

namespace l3d::io {

/// The clip of that name, or else of that number from 0. Throws an error that lists them if there is none.
const clip& choose_clip(std::span<const clip> clips, std::string_view name_or_number);

/// Runs a copy of an actor through a clip, to find all the room that it takes.
class rehearsal {
 public:
  rehearsal(const actor& original, const clip& movement);

  /// Around its vertices in each of many poses, when it is placed by `m`.
  box bounds_under(const matrix& m) const;

 private:
  std::shared_ptr<actor> stand_in_;
};

}  // namespace l3d::io

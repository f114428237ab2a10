#pragma once

#include <memory>
#include <memory_resource>
#include <unordered_map>

namespace l3d {

/// What has been worked out from meshes or textures, kept for as long as they live.
template <class Value>
class derived_cache {
 public:
  /// A new entry is default-constructed. The reference is good until `source` dies and is forgotten.
  template <class Source>
  Value& operator[](const Source& source) {
    const std::shared_ptr<const void> identity = source.identity();
    entry& found = entries_[identity.get()];
    // The address of a dead source may be used again.
    if (found.source.expired()) found = {identity, Value{}};
    return found.value;
  }

  /// Hands each dead source's value to `salvage`, and drops it.
  template <class Salvage>
  void forget_dead(Salvage salvage) {
    for (auto each = entries_.begin(); each != entries_.end();) {
      const bool dead = each->second.source.expired();
      if (dead) salvage(each->second.value);
      each = dead ? entries_.erase(each) : std::next(each);
    }
  }
  void forget_dead() {
    forget_dead([](const Value&) {});
  }

 private:
  struct entry {
    std::weak_ptr<const void> source;
    Value value;
  };
  std::pmr::unsynchronized_pool_resource memory_;  ///< So that sources which come and go allocate nothing.
  std::pmr::unordered_map<const void*, entry> entries_{&memory_};
};

}  // namespace l3d

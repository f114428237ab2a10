#include <l3d/io/finish/clips.h>
#include <l3d/io/import/text.h>

#include <format>
#include <map>
#include <ranges>

namespace l3d::io {
namespace {

/// The track whose values start at `first` in each element of `width` numbers.
template <class Make>
auto track_from(const track_entry& source, std::size_t width, std::size_t first, Make value_at) {
  const bool is_cubic = source.interpolation == interpolation::cubic;
  const std::size_t elements = is_cubic ? 3 : 1;  // A slope, the value, and another slope.
  if (source.values.size() != source.times.size() * elements * width) {
    throw error{std::format("a track has {} numbers for {} keys", source.values.size(), source.times.size())};
  }
  const auto element = [&](std::size_t number) { return value_at(&source.values[number * width + first]); };
  track<decltype(element(0))> made{.interpolation = source.interpolation};
  for (std::size_t key = 0; key < source.times.size(); ++key) {
    made.keys.push_back({source.times[key], element(is_cubic ? 3 * key + 1 : key)});
    if (is_cubic) made.slopes.push_back({element(3 * key), element(3 * key + 2)});
  }
  return made;
}

void add_weights(const track_entry& source, std::size_t targets, motion& to) {
  const std::size_t elements = source.times.size() * (source.interpolation == interpolation::cubic ? 3 : 1);
  const std::size_t width = source.values.size() / std::max(elements, 1UZ);
  for (std::size_t i = 0; i < width && source.first_target + i < targets; ++i) {
    to.weights.resize(std::max(to.weights.size(), source.first_target + i + 1));
    to.weights[source.first_target + i] = track_from(source, width, i, [](const float* v) -> double { return *v; });
  }
}

void add_track(const track_entry& source, const transform_node& target, motion& to) {
  const auto triple = [](const float* v) { return vector{v[0], v[1], v[2]}; };
  const auto turn = [](const float* v) { return quaternion{v[3], v[0], v[1], v[2]}; };
  const auto* morphed = dynamic_cast<const deforming_node*>(&target);
  if (source.property == track_entry::translation) to.translation = track_from(source, 3, 0, triple);
  if (source.property == track_entry::rotation) to.rotation = track_from(source, 4, 0, turn);
  if (source.property == track_entry::scale) to.scale = track_from(source, 3, 0, triple);
  if (source.property == track_entry::weights && morphed) add_weights(source, morphed->weights().size(), to);
}

class clip_maker {
 public:
  clip_maker(model_data& data, const std::function<transform_node*(index)>& node_at, player& clips)
      : data_{data}, node_at_{node_at}, player_{clips} {
    for (const node_entry& each : data.nodes) ++uses_of_names_[each.name];
  }

  void add(const clip_entry& source) {
    try {
      player_.add({source.name, motions_of(source), seconds{source.start}});
    } catch (const error& fault) {
      data_.warn(std::format("{}; it moves nothing", fault.what()));
      player_.add({source.name, {}});
    }
  }

 private:
  std::vector<motion> motions_of(const clip_entry& source) try {
    std::map<index, motion> motions;
    for (const track_entry& each : source.tracks) {
      transform_node* target = node_at_(each.node);
      if (target == nullptr) continue;
      add_track(each, *target, motions.try_emplace(each.node, name_for(each.node, *target)).first->second);
    }
    return motions | std::views::values | std::views::as_rvalue | std::ranges::to<std::vector>();
  } catch (const error& fault) {
    throw error{std::format("clip {}: {}", in_quotes(source.name), fault.what())};
  }

  /// A node goes by its own name if it can, so that clips fit the same skeleton in another file.
  const std::string& name_for(index number, transform_node& target) {
    const auto [known, is_new] = names_.try_emplace(number);
    if (!is_new) return known->second;
    const node_entry& source = data_.nodes[number];
    std::string name = source.name;
    while (name.empty() || uses_of_names_[name] > (name == source.name ? 1 : 0)) name += std::format("#{}", number);
    const pose* stated = std::get_if<pose>(&source.placement);
    player_.name_target(name, target, stated ? *stated : pose::of(target.transform()));
    return known->second = name;
  }

  model_data& data_;
  const std::function<transform_node*(index)>& node_at_;
  player& player_;
  std::map<std::string, int> uses_of_names_;
  std::map<index, std::string> names_;
};

}  // namespace

void finish_clips(model_data& data, const std::function<transform_node*(index)>& node_at, player& clips) {
  clip_maker maker{data, node_at, clips};
  for (const clip_entry& each : data.clips) maker.add(each);
}

}  // namespace l3d::io

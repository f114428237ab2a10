#include <l3d/io/import/curves.h>
#include <l3d/io/models/fbx/clips.h>

#include <bit>
#include <ranges>

namespace l3d::io {
namespace {

/// How the keys of a file are written.
struct key_format {
  explicit key_format(const fbx_record& file, bool is_binary) {
    const fbx_record& header = file["FBXHeaderExtension"];
    constexpr double classic_clock = 127, first_with_bits = 7200;
    if (header["OtherFlags"]["TCDefinition"].number(classic_clock) != classic_clock) ticks_per_second = 141'120'000;
    floats_are_bits = !is_binary && header["FBXVersion"].number(first_with_bits) >= first_with_bits;
  }

  float float_of(double number) const {
    const bool is_bits = floats_are_bits && std::abs(number) <= UINT32_MAX && number == std::trunc(number);
    return is_bits ? std::bit_cast<float>(static_cast<std::uint32_t>(static_cast<std::int64_t>(number)))
                   : static_cast<float>(number);
  }

  double ticks_per_second = 46'186'158'000;
  bool floats_are_bits = false;  ///< Text gives a key's slopes as the whole numbers that have their bits.
};

// Bits of a key's flags.
constexpr index constant_key = 0x2, cubic_key = 0x8, automatic_slope = 0x100, tension_slope = 0x200;
constexpr index takes_next_value = 0x100, weighted_out = 0x1000000, weighted_next_in = 0x2000000;

/// For a key that leaves its slope to the reader: that of its neighbours, but not so steep that the curve overshoots.
double slope_from_neighbors(const std::vector<curve::key>& keys, std::size_t i) {
  if (i == 0 || i + 1 == keys.size()) return 0;
  const auto slope = [&](std::size_t a, std::size_t b) {
    return (keys[b].value - keys[a].value) / (keys[b].time - keys[a].time);
  };
  const double before = slope(i - 1, i), after = slope(i, i + 1);
  if (!(before * after > 0)) return 0;
  return std::copysign(std::min({std::abs(slope(i - 1, i + 1)), 3 * std::abs(before), 3 * std::abs(after)}), before);
}

/// Shapes the span after key `i`. `data` is its slope, the next key's, and two 16-bit weights in the bits of a float.
void shape_span(std::vector<curve::key>& keys, std::size_t i, index flags, const std::array<float, 3>& data) {
  curve::key &key = keys[i], &next = keys[i + 1];
  if ((flags & constant_key) != 0) key.onward = (flags & takes_next_value) != 0 ? curve::key::jumps : curve::key::held;
  if ((flags & cubic_key) == 0) return;

  const auto slope = [&](std::size_t at, float stated) {
    const bool is_unstated = (flags & tension_slope) != 0 || ((flags & automatic_slope) != 0 && stated == 0);
    return is_unstated ? slope_from_neighbors(keys, at) : stated;
  };
  const auto reach = [&](index is_weighted, int shift) {
    const double weight = (std::bit_cast<std::uint32_t>(data[2]) >> shift & 0xffff) / 9999.0;
    return (next.time - key.time) * ((flags & is_weighted) != 0 ? weight : 1 / 3.0);
  };
  key.onward = curve::key::bezier;
  key.out = vector_2d{1, slope(i, data[0])} * reach(weighted_out, 0);
  next.in = vector_2d{1, slope(i + 1, data[1])} * -reach(weighted_next_in, 16);
}

curve read_fbx_curve(const fbx_record& source, const key_format& format) {
  curve made;
  for (const auto& [ticks, value] : std::views::zip(source["KeyTime"].numbers, source["KeyValueFloat"].numbers)) {
    made.keys.push_back({ticks / format.ticks_per_second, value});
  }
  std::size_t key = 0;
  for (const auto& [flags, count, data] :
       std::views::zip(source["KeyAttrFlags"].numbers, source["KeyAttrRefCount"].numbers,
                       source["KeyAttrDataFloat"].numbers | std::views::chunk(4))) {
    for (index left = to_index(count); left > 0 && key + 1 < made.keys.size() && data.size() == 4; --left) {
      shape_span(made.keys, key++, to_index(flags),
                 {format.float_of(data[0]), format.float_of(data[1]), format.float_of(data[2])});
    }
  }
  // A curve with no keys has the value that its node states.
  if (!made.keys.empty()) made.require_valid();
  return made;
}

/// The curves that one layer has for a property of one object: for x, y and z, or for a single number.
struct fbx_property {
  bool is_animated() const { return !times.empty(); }
  double at(std::size_t part, double time, double rest) const {
    return parts[part].keys.empty() ? stated[part].value_or(rest) : parts[part].at(time);
  }
  vector at(double time, const vector& rest) const {
    return {at(0, time, rest.x), at(1, time, rest.y), at(2, time, rest.z)};
  }

  std::array<curve, 3> parts{};
  std::array<std::optional<double>, 3> stated{};
  std::vector<double> times{};
};

class layer_reader {
 public:
  layer_reader(import_job& job, const fbx_object& layer, const key_format& format, const fbx_cast& cast)
      : job_{job}, format_{format}, cast_{cast}, own_{std::from_range, layer.linked("AnimationCurveNode")} {}

  void read(clip_entry& made) {
    for (const fbx_cast::model& model : cast_.models) add_model(model, made);
    for (const auto& [node, channel] : cast_.blends) {
      const fbx_property percent = property_of(*channel.object, "DeformPercent");
      for (index i = 0; percent.is_animated() && i < channel.stops.size(); ++i) {
        sample_weight(job_, made, node, channel.first_target + i, percent.times,
                      [&](double time) { return channel.weight_of(i, percent.at(0, time, 0)); });
      }
    }
    start_at_first_key(made);
  }

 private:
  struct model_curves {
    fbx_property offset, angles, scale;
    std::vector<double> scale_times;  ///< Of the scales that it hands on.
  };

  fbx_property property_of(const fbx_object& owner, std::string_view name) const {
    fbx_property made;
    for (const auto& [holder, property] : owner.links) {
      if (property != name || !own_.contains(holder)) continue;
      for (const auto& [part, label] : std::views::enumerate(std::array{"d|X", "d|Y", "d|Z"})) {
        if (const fbx_record& value = (*holder)[label]) made.stated[part] = value.number(0);
      }
      for (const auto& [source, label] : holder->links) {
        curve& part = made.parts[label == "d|Y" ? 1 : label == "d|Z" ? 2 : 0];
        part = read_fbx_curve(*source->record, format_);
        job_.count_keys(part.keys.size());
        part.add_times_to(made.times);
      }
    }
    return made;
  }

  void add_model(const fbx_cast::model& model, clip_entry& made) {
    const fbx_object& source = *model.object;
    curves_.push_back({property_of(source, "Lcl Translation"), property_of(source, "Lcl Rotation"),
                       property_of(source, "Lcl Scaling")});
    model_curves& own = curves_.back();
    std::set<double> scale_times{std::from_range, own.scale.times};
    if (inherits(model)) scale_times.insert_range(curves_[model.parent].scale_times);
    own.scale_times.assign_range(scale_times);

    std::vector<double> times = own.scale_times;
    times.append_range(own.offset.times);
    times.append_range(own.angles.times);
    const index number = curves_.size() - 1;
    const auto transform_at = [&](double time) {
      fbx_placement now = model.placement;
      now.offset = own.offset.at(time, now.offset);
      now.angles = own.angles.at(time, now.angles);
      now.scale = own.scale.at(time, now.scale);
      return now.transform_below(scales_above(number, time));
    };
    if (!times.empty()) sample_poses(job_, made, model.node, std::move(times), transform_at);

    const fbx_property shown = property_of(source, "Visibility");
    const auto differs = [&](double time) { return shown.at(0, time, 1) != source["Visibility"].number(1); };
    if (std::ranges::any_of(shown.times, differs)) {
      job_.warn("clip " + in_quotes(made.name) + ": its showing and hiding of parts is left out");
    }
  }

  static bool inherits(const fbx_cast::model& model) {
    return model.parent != none && model.placement.inherits_scales();
  }

  fbx_scales scales_above(index number, double time) const {
    if (!inherits(cast_.models[number])) return {};
    const index parent = cast_.models[number].parent;
    fbx_placement now = cast_.models[parent].placement;
    now.scale = curves_[parent].scale.at(time, now.scale);
    return now.scales_below(scales_above(parent, time));
  }

  import_job& job_;
  const key_format& format_;
  const fbx_cast& cast_;
  std::set<const fbx_object*> own_;
  std::vector<model_curves> curves_;  ///< For each model so far.
};

}  // namespace

void read_fbx_clips(import_job& job, const fbx_record& file, const std::map<std::int64_t, fbx_object>& objects,
                    const fbx_cast& cast, bool is_binary) {
  const key_format format{file, is_binary};
  const auto has_curves = [](const fbx_object* layer) {
    return std::ranges::any_of(layer->links, [](const fbx_object::link& each) { return !each.object->links.empty(); });
  };
  for (const fbx_record& record : file["Objects"].children) {
    if (record.name != "AnimationStack" || record.ids.empty()) continue;
    const fbx_object& stack = objects.at(record.ids[0]);
    const auto layers =
        stack.linked("AnimationLayer") | std::views::filter(has_curves) | std::ranges::to<std::vector>();
    if (layers.empty()) continue;
    if (layers.size() > 1) job.warn("clip " + in_quotes(stack.name()) + ": all but its first layer are left out");
    add_clip(job, stack.name(), [&](clip_entry& made) { layer_reader{job, *layers.front(), format, cast}.read(made); });
  }
}

}  // namespace l3d::io

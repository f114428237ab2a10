#include <l3d/io/import/curves.h>
#include <l3d/io/models/collada/clips.h>

#include <limits>
#include <ranges>

namespace l3d::io {
namespace {

/// A channel's target, such as "arm/turn.ANGLE" or "weights(2)": an id, perhaps a sid, and the first number it sets.
struct channel_address {
  explicit channel_address(std::string_view text) {
    const std::size_t slash = text.rfind('/');
    const std::size_t end = text.find_first_of(slash == text.npos ? "(" : ".(", slash + 1);
    id = text.substr(0, std::min(text.find('/'), end));
    if (slash != text.npos) sid = text.substr(slash + 1, end - slash - 1);

    std::string_view member = text.substr(std::min(end, text.size()));
    constexpr std::array<std::string_view, 4> names{".X", ".Y", ".Z", ".ANGLE"};
    if (member.starts_with('.')) first = std::ranges::find(names, member) - names.begin();
    for (std::size_t step = 1; member.starts_with('(') && member.contains(')') && step <= 4; step *= 4) {
      first += step * to_index(to_number(member.substr(1, member.find(')') - 1)).value_or(-1));
      member.remove_prefix(member.find(')') + 1);
    }
  }

  std::string_view id, sid;
  std::size_t first = 0;
};

/// A curve for each number that the <sampler> gives.
std::vector<curve> read_collada_curves(import_job& job, const collada_document& document, pugi::xml_node sampler) {
  const auto array = [&](const char* semantic) {
    return numbers_of(document.source_of(sampler, semantic).child("float_array"));
  };
  const std::vector<double> times = array("INPUT"), values = array("OUTPUT");
  const std::vector<double> ins = array("IN_TANGENT"), outs = array("OUT_TANGENT");
  if (times.empty() || values.size() % times.size() != 0) throw error{"a sampler's times and values do not match"};
  job.count_keys(values.size());

  std::vector<curve> curves(values.size() / times.size());
  std::string_view methods = document.source_of(sampler, "INTERPOLATION").child_value("Name_array");
  for (std::size_t k = 0; k < times.size(); ++k) {
    const std::string_view method = take_word(methods);
    const double back = (times[std::max(k, 1UZ) - 1] - times[k]) / 3;
    const double ahead = (times[std::min(k + 1, times.size() - 1)] - times[k]) / 3;
    for (std::size_t at = k * curves.size(); curve& each : curves) {
      curve::key& key = each.keys.emplace_back(times[k], values[at]);
      // A control point has a time and a value or, in old files, only a value. Hermite's is a third of a tangent.
      const auto handle = [&](const std::vector<double>& all, double reach, double sign) {
        if (all.size() != values.size() && all.size() != 2 * values.size()) return vector_2d{reach, 0};
        const bool is_pair = all.size() > values.size();
        const double value = all[is_pair ? 2 * at + 1 : at];
        if (method == "HERMITE") return vector_2d{is_pair ? all[2 * at] * sign / 3 : reach, value * sign / 3};
        return vector_2d{is_pair ? all[2 * at] - key.time : reach, value - key.value};
      };
      key.in = handle(ins, back, -1);
      key.out = handle(outs, ahead, 1);
      if (method == "STEP") key.onward = curve::key::held;
      if ((method == "BEZIER" || method == "HERMITE") && !outs.empty()) key.onward = curve::key::bezier;
      ++at;
    }
  }
  for (const curve& each : curves) each.require_valid();
  return curves;
}

class collada_clip {
 public:
  collada_clip(import_job& job, const collada_document& document, const collada_cast& cast, clip_entry& made)
      : job_{job}, document_{document}, cast_{cast}, made_{made} {}

  /// `holder` is an <animation>, or a library of them.
  void read_channels(pugi::xml_node holder) {
    holder.find_node([this](pugi::xml_node each) {
      if (each.name() == std::string_view{"channel"}) read_channel(each);
      return false;
    });
  }

  /// Only what lies between the two times counts.
  void finish(double start, double end) {
    const auto times_of = [&](auto&& curves) {
      std::vector<double> times;
      for (const curve& each : curves) each.add_times_to(times);
      for (double& time : times) time = std::clamp(time, start, end);
      return times;
    };
    for (const auto& [node, steps] : poses_) {
      const auto curves = steps | std::views::transform(&moving_step::curves) | std::views::join | std::views::values;
      // Mixing matrices number by number would shrink what turns.
      const bool has_whole_matrix =
          std::ranges::any_of(steps, [](const auto& step) { return step.curves.size() >= 12; });
      sample_poses(
          job_, made_, node, times_of(curves), [&](double time) { return transform_at(steps, time); },
          !has_whole_matrix);
    }
    for (const auto& [place, weight] : weights_) {
      sample_weight(job_, made_, place.first, place.second, times_of(std::views::single(weight)),
                    [&](double time) { return weight.at(time); });
    }
    start_at_first_key(made_);
  }

 private:
  struct moving_step {
    pugi::xml_node element;
    std::vector<double> numbers;
    std::map<std::size_t, curve> curves{};  ///< By the number that they set.
  };

  static matrix transform_at(const std::vector<moving_step>& steps, double time) {
    matrix product;
    for (const auto& [element, stated, curves] : steps) {
      std::vector<double> numbers = stated;
      for (const auto& [at, changes] : curves) numbers[at] = changes.at(time);
      product = product * collada_step(element.name(), numbers);
    }
    return product;
  }

  moving_step* step_at(const channel_address& address) {
    const auto node = cast_.nodes.find(document_.find("node", address.id));
    if (node == cast_.nodes.end()) return nullptr;
    std::vector<moving_step>& steps = poses_[node->second];
    if (steps.empty()) {
      constexpr std::array<std::string_view, 6> tags{"matrix", "translate", "rotate", "scale", "skew", "lookat"};
      for (const pugi::xml_node child : node->first) {
        if (std::ranges::contains(tags, child.name())) steps.push_back({child, numbers_of(child, 16)});
      }
    }
    const auto sid_of = [](const moving_step& step) -> std::string_view {
      return step.element.attribute("sid").value();
    };
    const auto found = std::ranges::find(steps, address.sid, sid_of);
    return found == steps.end() ? nullptr : &*found;
  }

  void read_channel(pugi::xml_node channel) {
    const std::string_view target = channel.attribute("target").value();
    const channel_address address{target};
    const pugi::xml_node source = document_.find("source", address.id);
    const auto [first_user, no_user] =
        cast_.weights.equal_range(source ? source : document_.find("float_array", address.id).parent());
    moving_step* const step = step_at(address);
    if (step == nullptr && first_user == no_user) {
      return job_.warn("clip " + in_quotes(made_.name) + ": its changes to " + in_quotes(target) + " are left out");
    }
    const pugi::xml_node sampler = document_.find("sampler", channel.attribute("source").value());
    for (std::size_t at = address.first; curve& each : read_collada_curves(job_, document_, sampler)) {
      for (auto user = first_user; user != no_user; ++user) weights_[{user->second, to_index(at)}] = each;
      if (step != nullptr && at < step->numbers.size()) step->curves[at] = std::move(each);
      ++at;
    }
  }

  import_job& job_;
  const collada_document& document_;
  const collada_cast& cast_;
  clip_entry& made_;
  std::map<index, std::vector<moving_step>> poses_;
  std::map<std::pair<index, index>, curve> weights_;  ///< By node and target.
};

}  // namespace

void read_collada_clips(import_job& job, const collada_document& document, const collada_cast& cast) {
  constexpr double forever = std::numeric_limits<double>::infinity();
  for (const pugi::xml_node source : document.root().child("library_animation_clips").children("animation_clip")) {
    add_clip(job, source.attribute("name").as_string(source.attribute("id").value()), [&](clip_entry& made) {
      collada_clip reader{job, document, cast, made};
      for (const pugi::xml_node part : source.children("instance_animation")) {
        const pugi::xml_node animation = document.find("animation", part.attribute("url").value());
        if (!animation) throw error{"there is no animation " + in_quotes(part.attribute("url").value())};
        reader.read_channels(animation);
      }
      const double start = to_number(source.attribute("start").value()).value_or(-forever);
      const double end = to_number(source.attribute("end").value()).value_or(forever);
      end > start ? reader.finish(start, end) : reader.finish(-forever, forever);
    });
  }
  const pugi::xml_node library = document.root().child("library_animations");
  const auto is_channel = [](pugi::xml_node each) { return each.name() == std::string_view{"channel"}; };
  if (!job.clips.empty() || !library.find_node(is_channel)) return;
  add_clip(job, library.attribute("name").value(), [&](clip_entry& made) {
    collada_clip reader{job, document, cast, made};
    reader.read_channels(library);
    reader.finish(-forever, forever);
  });
}

}  // namespace l3d::io

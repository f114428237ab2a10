#include <l3d/io/models/mtl.h>

namespace l3d::io {
namespace {

/// Takes up to three numbers from the front of `arguments`.
std::vector<double> take_numbers(std::string_view& arguments) {
  std::vector<double> numbers;
  for (std::string_view rest = arguments; numbers.size() < 3; arguments = rest) {
    const std::optional<double> value = to_number(take_word(rest));
    if (!value) break;
    numbers.push_back(*value);
  }
  return numbers;
}

/// Takes the options from a statement such as "map_Kd -s 2 2 wood.png", and leaves the name of the file.
/// The factor is that of a bump map.
material_input take_map_options(std::string_view& arguments) {
  constexpr std::array with_numbers{"-s", "-o", "-t", "-bm", "-mm", "-boost", "-texres"};
  constexpr std::array with_word{"-clamp", "-blendu", "-blendv", "-cc", "-imfchan", "-type", "-colorspace"};
  material_input made{white};
  map_entry& map = made.map;
  for (std::string_view rest = arguments;; arguments = trimmed(rest)) {
    const std::string option = lower_case(take_word(rest));
    if (std::ranges::contains(with_word, option)) {
      const bool is_on = lower_case(take_word(rest)) == "on";
      if (option == "-clamp" && is_on) map.sampler.wrap_u = map.sampler.wrap_v = texture_wrap::clamp;
    } else if (std::ranges::contains(with_numbers, option)) {
      const std::vector<double> numbers = take_numbers(rest);
      if (option == "-bm" && !numbers.empty()) made.set(numbers.front());
      for (std::size_t axis = 0; axis < std::min(numbers.size(), 2UZ); ++axis) {
        if (option == "-s" || option == "-o") map.transform(axis, option == "-s" ? axis : 2) = numbers[axis];
      }
    } else {
      return made;
    }
  }
}

bool names_a_picture(std::string_view keyword) {
  return keyword.starts_with("map_") ||
         std::ranges::contains(std::array{"bump", "norm", "disp", "decal", "refl"}, keyword);
}

}  // namespace

std::string_view name_in(std::string_view arguments) {
  return trimmed(arguments.substr(0, std::min(arguments.find(" # "), arguments.find("\t# "))));
}

void material_library::add(std::string_view names) {
  // The line is one name with spaces in it, or several names.
  if (const auto file = job_.find(job_.folder(), names)) return read(*file);
  bool has_any = false;
  std::string missing;
  for (std::string_view rest = names, name; !(name = take_word(rest)).empty() && !name.starts_with('#');) {
    const auto file = job_.find(job_.folder(), name);
    if (file) read(*file);
    if (!file) missing = name;
    has_any = has_any || file;
  }
  if (missing.empty()) return;
  job_.warn("the material file " + in_quotes(has_any ? missing : names) + " is missing");
  lacks_a_file_ = true;
}

void material_library::read(const std::filesystem::path& file) try {
  if (!files_.insert(file).second) return;
  const std::string text = as_text(job_.read(file));
  line_reader lines{text};
  definition ignored, *open = &ignored;
  for (std::string_view line; !(line = lines.next()).empty();) {
    const std::string keyword = lower_case(take_word(line));
    line = name_in(line);
    if (keyword == "newmtl") {
      const auto [entry, is_new] = definitions_.try_emplace(std::string{line}, file.parent_path());
      open = is_new ? &entry->second : &ignored;
      by_lower_case_.emplace(lower_case(line), &entry->second);
    }
    open->statements[keyword] = line;
    if (!names_a_picture(keyword)) continue;
    take_map_options(line);
    job_.find(file.parent_path(), line);
  }
} catch (const error& failure) {
  job_.warn(about(file, failure.what()));
}

material_entry material_library::convert(const definition& source) {
  const auto value_of = [&](const char* keyword) -> std::optional<rgb> {
    const auto found = source.statements.find(keyword);
    std::string_view arguments = found == source.statements.end() ? std::string_view{} : found->second;
    std::vector<double> v = take_numbers(arguments);
    if (v.empty()) return std::nullopt;
    v.resize(3, v.front());
    return rgb{v[0], v[1], v[2]};
  };
  const auto number_of = [&](const char* keyword, float usual) {
    return value_of(keyword).value_or(rgb{usual, 0.0, 0.0}).r;
  };

  const auto has = [&](const char* keyword) { return source.statements.contains(keyword); };
  material_entry made{.is_physical = std::ranges::any_of(std::array{"pr", "pm", "map_pr", "map_pm"}, has),
                      .maps_replace_numbers = true,
                      .normals_may_be_heights = true,
                      .shininess = number_of("ns", 32)};
  layers_entry layers;
  std::map<std::string_view, material_input*> inputs{{"map_kd", &made.color},
                                                     {"map_d", &made.opacity},
                                                     {"map_ke", &made.emission},
                                                     {"map_ks", &made.specular},
                                                     {"norm", &made.normal}};
  if (!has("norm")) inputs.insert({{"bump", &made.normal}, {"map_bump", &made.normal}, {"map_kn", &made.normal}});
  if (made.is_physical)
    inputs.insert({{"map_pr", &made.roughness}, {"map_pm", &made.metalness}, {"map_ps", &layers.sheen}});
  for (const auto& [keyword, arguments] : source.statements) {
    std::string_view name = arguments;
    if (!names_a_picture(keyword) || name.empty()) continue;
    if (const auto input = inputs.find(keyword); input != inputs.end()) {
      const material_input options = take_map_options(name);
      input->second->map = options.map;
      if (input->second == &made.normal) made.normal.factor = options.factor;
      input->second->map.image = job_.external_image(source.folder, name);
    } else if (keyword != "map_ka") {  // That one repeats map_Kd.
      job_.warn("its " + in_quotes(keyword) + " maps are left out");
    }
  }
  const std::optional<rgb> paint = value_of("kd");
  const bool has_map = source.statements.contains("map_kd");
  made.map_replaces_color = has_map && paint.value_or(black) == rgb{};
  const bool only_glows = made.emission.map.image != none && !job_.images[made.emission.map.image].name.empty();
  if (!made.map_replaces_color) made.color.factor = paint.value_or(only_glows ? black : unpainted);
  made.emission.factor = value_of("ke").value_or(black);
  if (number_of("illum", 2) >= 2) made.specular.factor = value_of("ks").value_or(black);
  made.opacity.set(number_of("d", 1 - number_of("tr", 0)));
  made.settle();
  if (!made.is_physical) return made;

  made.roughness.set(number_of("pr", 0.5));
  made.metalness.set(number_of("pm", 0));
  made.specular.factor = made.specular.map.image == none ? value_of("ks").value_or(rgb{0.5, 0.5, 0.5}) * 2 : rgb{white};
  if (const float ior = number_of("ni", 0); ior > 1) layers.ior = ior;
  layers.sheen.factor = layers.sheen.map.image == none ? value_of("ps").value_or(black) : rgb{white};
  layers.sheen_roughness.set(0.5);
  layers.clearcoat.set(number_of("pc", 0));
  layers.clearcoat_roughness.set(number_of("pcr", 0));
  layers.anisotropy.set(number_of("aniso", 0));
  layers.anisotropy_radians = static_cast<float>((360_deg * number_of("anisor", 0)).in_radians());
  made.layers = append(job_.layers, layers);
  return made;
}

index material_library::find(const std::string& name) {
  if (name.empty()) return none;
  const auto exact = definitions_.find(name);
  const definition* found = exact != definitions_.end() ? &exact->second : by_lower_case_[lower_case(name)];
  if (found == nullptr) found = by_lower_case_[lower_case(trimmed(std::string_view{name}.substr(0, name.find('#'))))];
  if (found != nullptr) return cached(converted_, found, [&] { return append(job_.materials, convert(*found)); });
  if (!lacks_a_file_) job_.warn("there is no material " + in_quotes(name));
  return none;
}

}  // namespace l3d::io

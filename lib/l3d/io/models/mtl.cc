#include <l3d/error.h>
#include <l3d/io/import/surfaces.h>
#include <l3d/io/import/text.h>
#include <l3d/io/models/mtl.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <sstream>

namespace l3d::io {
namespace {

/// Takes up to three numbers from `arguments` and spells out all three. Absent ones are `absent`, or like the first.
std::string three_numbers(std::string_view& arguments, std::string_view absent = {}) {
  std::string numbers;
  for (int i = 0; i < 3; ++i) {
    std::string_view rest = arguments, word = take_word(rest);
    if (to_number(word)) {
      arguments = rest;
      if (absent.empty()) absent = word;
    } else {
      word = absent;
    }
    numbers.append(" ").append(word);
  }
  std::ranges::replace(numbers, ',', '.');
  return numbers;
}

/// tinyobjloader would take the file's name for the third number of "-s 2 2 wood.png".
std::string cleaned_map(std::string_view arguments) {
  std::string cleaned;
  for (std::string_view rest = arguments; !rest.empty();) {
    const std::string_view word = take_word(rest);
    if (word != "-s" && word != "-o" && word != "-t") continue;
    cleaned.append(arguments.begin(), rest.begin()).append(three_numbers(rest, word == "-s" ? "1" : "0"));
    arguments = rest;
  }
  return " " + cleaned.append(arguments);
}

bool names_a_picture(std::string_view keyword) {
  return keyword.starts_with("map_") || keyword == "bump" || keyword == "norm" || keyword == "disp" ||
         keyword == "decal" || keyword == "refl";
}

std::string picture_in(std::string_view arguments) {
  std::string name;
  tinyobj::texture_option_t options;
  tinyobj::ParseTextureNameAndOption(&name, &options, cleaned_map(arguments).c_str());
  return name;
}

/// The statements that we use, spelt as tinyobjloader wants them.
std::string cleaned_mtl(import_job& job, const std::filesystem::path& file) {
  const std::string text = as_text(job.read(file));
  std::string cleaned;
  line_reader lines{text};
  for (std::string_view line; !(line = lines.next()).empty();) {
    const std::string keyword = lower_case(take_word(line));
    const std::string_view name = name_in(line);
    if (names_a_picture(keyword)) job.mention(file.parent_path(), picture_in(name));
    if (keyword == "newmtl") {
      // Defaults that tell what the file leaves unsaid.
      cleaned += "newmtl " + std::string{name} + "\nKd -1 -1 -1\nillum 2\nNs 32\n";
    } else if (keyword.starts_with("map_")) {
      for (const std::string known : {"map_Kd", "map_Ke", "map_d"}) {
        if (keyword == lower_case(known)) cleaned.append(known).append(cleaned_map(name)) += '\n';
      }
    } else if (const std::string numbers = three_numbers(line); !trimmed(numbers).empty()) {
      for (const std::string known : {"Kd", "Ks", "Ke", "Ns", "d", "Tr", "illum"}) {
        if (keyword == lower_case(known)) cleaned.append(known).append(numbers) += '\n';
      }
    }
  }
  return cleaned;
}

mapped_material convert_mtl(const tinyobj::material_t& read) {
  const auto rgb_of = [](const float* channels) { return rgb{channels[0], channels[1], channels[2]}; };
  const tinyobj::texture_option_t& map = read.diffuse_texopt;
  const texture_wrap wrap = map.clamp ? texture_wrap::clamp : texture_wrap::repeat;
  return {{.diffuse = rgb_of(read.diffuse),
           .specular = read.illum >= 2 ? rgb_of(read.specular) : rgb{},
           .shininess = read.shininess,
           .emission = rgb_of(read.emission),
           .sampler = {.wrap_u = wrap, .wrap_v = wrap},
           .opacity = read.dissolve},
          {map.scale[0], 0, map.origin_offset[0], 0, map.scale[1], map.origin_offset[1], 0, 0, 1}};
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
    if (const auto file = job_.find(job_.folder(), name)) {
      read(*file);
      has_any = true;
    } else {
      missing = name;
    }
  }
  if (missing.empty()) return;
  job_.warn("the material file " + in_quotes(has_any ? missing : names) + " is missing");
  lacks_a_file_ = true;
}

void material_library::read(const std::filesystem::path& file) {
  if (!files_.insert(file).second) return;
  std::istringstream text;
  try {
    text.str(cleaned_mtl(job_, file));
  } catch (const error& failure) {
    return job_.warn(about(file, failure.what()));
  }
  std::map<std::string, int> numbers;
  std::vector<tinyobj::material_t> materials;
  std::string remarks;
  tinyobj::LoadMtl(&numbers, &materials, &text, &remarks, &remarks);

  for (const tinyobj::material_t& each : materials) {
    const entry made{convert_mtl(each),     file.parent_path(), each.diffuse_texname,
                     each.emissive_texname, each.alpha_texname, each.diffuse[0] >= 0};
    by_lower_case_.emplace(lower_case(each.name), &entries_.emplace(each.name, made).first->second);
  }
}

void material_library::settle(entry& found) {
  material& look = found.settled.look;
  const auto map = [&](const std::string& name) {
    return name.empty() ? texture{} : job_.external_texture(found.folder, name);
  };
  look.texture = map(found.color_map);
  const bool relies_on_map = !found.has_diffuse || (!found.color_map.empty() && look.diffuse == rgb{});
  if (relies_on_map) look.diffuse = look.texture ? white : plain_material().diffuse;
  if (!found.glow_map.empty()) {
    // A material has one texture. A glow that is confined by another must not cover the whole surface.
    const rgb glow = std::exchange(look.emission, {});
    if (!look.texture && (!found.has_diffuse || is_nearly_black(look.diffuse))) {
      look.texture = map(found.glow_map);
      look.diffuse = glow == rgb{} ? white : glow;
      look.shading = shading::unlit;
    }
  }
  settle_classic_material(job_, look, map(found.opacity_map));
  found.is_settled = true;
}

const mapped_material& material_library::find(const std::string& name) {
  if (name.empty()) return plain_;

  const auto exact = entries_.find(name);
  entry* found = exact != entries_.end() ? &exact->second : by_lower_case_[lower_case(name)];
  if (found == nullptr) found = by_lower_case_[lower_case(trimmed(std::string_view{name}.substr(0, name.find('#'))))];
  if (found == nullptr) {
    if (!lacks_a_file_) job_.warn("there is no material " + in_quotes(name));
    return plain_;
  }
  if (!found->is_settled) settle(*found);
  return found->settled;
}

}  // namespace l3d::io

#include <l3d/raster/opengl/pass_pictures.h>

#include <algorithm>

namespace l3d::opengl {
namespace {

void add_layers(shadow_layer::array& full) {
  const int width = full.size.width, height = full.size.height;
  const auto before = static_cast<int>(full.taken.size()), after = before + before / 2 + 1;
  require_fit(full.size);
  texture_object larger{created(glCreateTextures, GL_TEXTURE_2D_ARRAY)};
  glTextureStorage3D(larger, 1, GL_DEPTH_COMPONENT32F, width, height, after);
  check_calls();
  glTextureParameteri(larger, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTextureParameteri(larger, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTextureParameteri(larger, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTextureParameteri(larger, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glTextureParameteri(larger, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
  if (before > 0) {
    glCopyImageSubData(full.texture, GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, larger, GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, width,
                       height, before);
  }
  full.texture = std::move(larger);
  full.taken.resize(after);
}

}  // namespace

canvas& pass_pictures::canvas_for(const pass& work) {
  std::unique_ptr<canvas>& kept = colors_[work.target].drawn;
  const rectangle bounds = work.target.bounds();
  if (!kept || !kept->suits(bounds, work.list)) kept = std::make_unique<canvas>(programs_, bounds, work.list);
  return *kept;
}

void pass_pictures::begin_shadow_map(const pass& work) {
  kept_layer& kept = entry_for(work.target);
  kept.is_drawn = true;
  glNamedFramebufferTextureLayer(for_shadow_maps_, GL_DEPTH_ATTACHMENT, kept.place.in->texture, 0, kept.place.index);
  aim_at(for_shadow_maps_, work.target.bounds(), work.area);
  constexpr float farthest = 0;
  if (work.list.clear_depth) glClearNamedFramebufferfv(for_shadow_maps_, GL_DEPTH, 0, &farthest);
}

GLuint pass_pictures::colors_of(const pass_picture& picture) {
  kept_colors& kept = colors_[picture];
  if (kept.drawn) return kept.drawn->picture();
  if (kept.uploaded == 0) kept.uploaded = make_texture(GL_RGBA8, picture.bounds());
  upload(kept.uploaded, picture.colors());
  return kept.uploaded;
}

shadow_layer pass_pictures::layer_of(const pass_picture& picture) {
  const auto& [place, is_drawn] = entry_for(picture);
  if (is_drawn) return place;
  const pixel_view<float> texels = picture.nearness();
  glPixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(texels.stride));
  glTextureSubImage3D(place.in->texture, 0, 0, 0, place.index, texels.width, texels.height, 1, GL_DEPTH_COMPONENT,
                      GL_FLOAT, texels.first);
  return place;
}

void pass_pictures::forget_dead() {
  colors_.forget_dead();
  layers_.forget_dead([](const kept_layer& dead) {
    if (dead.place.in != nullptr) dead.place.in->taken[dead.place.index] = false;
  });
  arrays_.remove_if([](const shadow_layer::array& each) { return !std::ranges::contains(each.taken, true); });
}

pass_pictures::kept_layer& pass_pictures::entry_for(const pass_picture& map) {
  kept_layer& kept = layers_[map];
  if (kept.place.in != nullptr) return kept;
  auto array = std::ranges::find(arrays_, map.bounds(), &shadow_layer::array::size);
  if (array == arrays_.end()) array = arrays_.insert(array, {map.bounds()});
  if (!std::ranges::contains(array->taken, false)) add_layers(*array);
  const auto free = std::ranges::find(array->taken, false);
  *free = true;
  kept.place = {&*array, static_cast<int>(free - array->taken.begin())};
  return kept;
}

}  // namespace l3d::opengl

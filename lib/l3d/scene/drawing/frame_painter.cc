#include <l3d/error.h>
#include <l3d/scene/drawing/frame_painter.h>
#include <l3d/scene/drawing/sky.h>

#include <algorithm>
#include <format>
#include <ranges>

namespace l3d {
namespace {

bool overrules_materials(const draw_options& options) {
  return options.shading || options.style || options.cull || options.hidden_surfaces != hidden_surfaces::depth_buffer;
}

material overruled(material look, const draw_options& options) {
  look.shading = options.shading.value_or(look.shading);
  if (options.shading) look.physical.reset();
  look.style = options.style.value_or(look.style);
  look.cull = options.cull.value_or(look.cull);
  if (look.style == surface_style::hidden_line) look.style = surface_style::wireframe;  // Its faces are drawn apart.
  if (options.hidden_surfaces != hidden_surfaces::depth_buffer) look.depth_test = false;
  return look;
}

}  // namespace

/// Draws what one outlook sees: first its shadow maps, then what is opaque, then its mirrors, and last what blends.
class frame_painter::view_painter {
 public:
  /// `through` is the mirror that it is seen in, if there is one, and `depth` how many lie on the way.
  /// `level` counts the passes that it lies within.
  view_painter(frame_painter& frame, const world& scene, rasterizer_3d& rasterizer, const outlook& seen,
               const std::optional<plane>& through = {}, std::size_t depth = 0, std::size_t level = 0)
      : frame_{frame},
        scene_{scene},
        rasterizer_{rasterizer},
        seen_{seen},
        depth_{depth},
        level_{level},
        through_{through},
        lists_{level < frame.views_.size() ? frame.views_[level] : frame.views_.emplace_back()} {
    lists_.cuts = options_.clip_planes;
    if (through) lists_.cuts.push_back(*through);
    lists_.held.clear();
    lists_.mirrors.clear();
    if (through) view_.add_side(*through);
  }

  draw_statistics draw() {
    set_up();
    collect(scene_, view_, [this](const instance& placed) { take(placed); });
    for (held_instance& each : lists_.held) each.geometry = &each.kept;
    if (!lists_.mirrors.empty()) draw_mirror_images();
    if (has_glass_) draw_behind_glass();
    options_.hidden_surfaces == hidden_surfaces::painter ? draw_as_a_painter() : draw_held();
    lists_.held.clear();
    lists_.mirrors.clear();
    rasterizer_.set_clip_planes({});
    rasterizer_.set_reflection({});
    rasterizer_.set_behind_glass({});
    return statistics_;
  }

 private:
  void set_up() {
    rasterizer_.set_clip_planes({});
    rasterizer_.set_fog({});
    rasterizer_.set_lights(frame_.lights_);
    if (options_.sky) draw_sky(rasterizer_, seen_, options_.sky);
    frame_.shadows_.cast(scene_, frame_.lights_, frame_.camera_, seen_, frame_.caps_, rasterizer_);
    rasterizer_.set_view(seen_.view);
    rasterizer_.set_projection(seen_.projection);
    rasterizer_.set_front_face(seen_.front);
    rasterizer_.set_fog(options_.fog);
    rasterizer_.set_environment(options_.environment);
    rasterizer_.set_exposure(options_.exposure);
    rasterizer_.set_clip_planes(lists_.cuts);
  }

  void take(const instance& placed) {
    const bool has_faces = placed.geometry->kind() == primitive::triangles;
    const surface_style style = options_.style.value_or(placed.look->style);
    const bool is_solid = has_faces && style == surface_style::solid;
    const bool is_glass = placed.look->physical && placed.look->physical->transmission > 0 && !options_.shading;
    if (is_glass && without_glass_) return;
    has_glass_ |= is_glass;
    ++statistics_.objects;
    if (has_faces) statistics_.triangles += placed.geometry->primitive_count();
    if (is_solid && options_.caps && !options_.clip_planes.empty()) hold_caps(placed);

    if (is_solid && placed.look->reflectance != rgb{} && std::cmp_less(depth_, options_.mirror_depth)) {
      hold_mirror(placed);
    } else if (is_glass || (placed.look->blends() && style != surface_style::depth_only) ||
               style == surface_style::hidden_line || options_.hidden_surfaces == hidden_surfaces::painter) {
      lists_.held.push_back({placed});
    } else if (overrules_) {
      rasterizer_.draw(*placed.geometry, placed.model, overruled(*placed.look, options_), placed.id);
    } else {
      rasterizer_.draw(*placed.geometry, placed.model, *placed.look, placed.id);
    }
  }

  void hold_caps(const instance& solid) {
    for (const auto& [index, cut] : std::views::enumerate(options_.clip_planes)) {
      if (const auto cap = frame_.caps_.cap_of(solid, cut, options_))
        lists_.held.push_back({*cap, static_cast<int>(index)});
    }
  }

  void hold_mirror(const instance& placed) {
    std::optional<std::vector<flat_face>>& faces = frame_.flat_faces_[*placed.geometry];
    if (!faces) faces = flat_faces_of(*placed.geometry);
    for (const flat_face& face : *faces) {
      const instance part{&face.triangles, placed.look, placed.model, placed.id};
      lists_.held.push_back({part, none, mirror_of(part, face.surface)});
    }
  }

  int mirror_of(const instance& face, const plane& in_mesh) {
    const box bounds = face.model * face.geometry->bounds();
    const rectangle area = area_covered(face.geometry->bounds(), face.model, seen_);
    const vector normal = normal_matrix(face.model) * in_mesh.normal();
    if (area.empty() || !view_.may_see(bounds) || !std::isnormal(length(normal))) return none;

    const point on_it = face.model * in_mesh.nearest_point(face.geometry->bounds().center());
    const bool shows_back = dot(normal, view_.is_parallel() ? view_.forward() : on_it - view_.eye()) > 0;
    if (options_.cull.value_or(face.look->cull) == (shows_back ? culling::back : culling::front)) return none;

    const plane surface{on_it, shows_back ? -normal : normal};
    std::vector<mirror>& known = lists_.mirrors;
    auto same =
        std::ranges::find_if(known, [&](const mirror& each) { return coincide(each.surface, surface, bounds); });
    if (same == known.end()) same = known.insert(same, {surface, bounds, area});
    same->bounds.include(bounds);
    same->area = around(same->area, area);
    return static_cast<int>(same - known.begin());
  }

  static rectangle around(const rectangle& a, const rectangle& b) {
    const int left = std::min(a.x, b.x), top = std::min(a.y, b.y);
    return {left, top, static_cast<int>(std::max(a.right(), b.right()) - left),
            static_cast<int>(std::max(a.bottom(), b.bottom()) - top)};
  }

  // [mirror-images]
  void draw_mirror_images() {
    const rectangle picture = rasterizer_.bounds();
    for (mirror& each : lists_.mirrors) {
      if (depth_ > 0 && frame_.inner_mirrors_left_-- <= 0) return;

      // What lies behind the mirror is cut away, and so is what lies in its own plane.
      const plane& surface = each.surface;
      const double clearance = 1e-4 * std::abs(surface.signed_distance(view_.eye()));
      const plane cut{surface.nearest_point(view_.eye()) + surface.normal() * clearance, surface.normal()};
      const pass_settings settings{picture.width,         picture.height,           pass_kind::colors,
                                   rasterizer_.samples(), rasterizer_.background(), each.area};
      each.image = rasterizer_.draw_pass(settings, [&] {
        rasterizer_.set_viewport(seen_.viewport);
        view_painter{frame_, scene_,     rasterizer_, seen_.reflected(surface, each.bounds, each.area),
                     cut,    depth_ + 1, level_ + 1}
            .draw();
      });
    }
  }
  // [/mirror-images]

  // [behind-glass]
  /// Glass shows a picture of the same view without any glass.
  void draw_behind_glass() {
    constexpr int largest_side = 1024;
    const int width = std::min(seen_.viewport.width, largest_side),
              height = std::min(seen_.viewport.height, largest_side);
    outlook whole = seen_;
    whole.viewport = whole.area = {0, 0, width, height};
    const pass_settings settings{width, height, pass_kind::read_back, 1, rasterizer_.background()};
    const pass_result drawn = rasterizer_.draw_pass(settings, [&] {
      view_painter painter{frame_, scene_, rasterizer_, whole, through_, depth_, level_ + 1};
      painter.without_glass_ = true;
      painter.draw();
    });
    rasterizer_.set_behind_glass(texture{drawn->to_image(), texel_alpha::opacity, texel_encoding::srgb});
  }
  // [/behind-glass]

  void draw_held() {
    // The faces of all hidden-line objects go first, so that each hides the edges of every other.
    for (const held_instance& next : lists_.held) {
      if (options_.style.value_or(next.look->style) != surface_style::hidden_line) continue;
      material faces = overruled(*next.look, options_);
      faces.style = surface_style::depth_only;
      if (faces.depth_test) submit(next, *next.geometry, faces);
    }

    // The rasterizer puts samples in order, but has less to do if objects are roughly so already.
    lists_.order.clear();
    for (const auto& [index, next] : std::views::enumerate(lists_.held)) {
      if (next.look->blends()) {
        const double depth = view_.depth_of(next.model * next.geometry->bounds().center());
        if (!std::isnan(depth)) lists_.order.emplace_back(-depth, index);
      } else {
        submit(next, *next.geometry);
      }
    }
    std::ranges::sort(lists_.order);
    rasterizer_.set_blend_order(blend_order::depth);
    for (const bool depth_test : {true, false}) {
      for (const std::size_t index : lists_.order | std::views::values) {
        const held_instance& next = lists_.held[index];
        if (next.look->depth_test == depth_test) submit(next, *next.geometry);
      }
    }
    rasterizer_.set_blend_order(blend_order::calls);
  }

  void draw_as_a_painter() {
    frame_.unsorted_.assign_range(lists_.held);
    frame_.painters_order_.sort(frame_.unsorted_, view_,
                                [this](const mesh& run, std::size_t owner) { submit(lists_.held[owner], run); });
  }

  void submit(const held_instance& next, const mesh& geometry) {
    const bool is_plain = !overrules_ && next.look->style == surface_style::solid;
    is_plain ? submit(next, geometry, *next.look) : submit(next, geometry, overruled(*next.look, options_));
  }

  void submit(const held_instance& next, const mesh& geometry, const material& look) {
    if (std::exchange(mirror_, next.mirror) != next.mirror) {
      rasterizer_.set_reflection(mirror_ == none ? nullptr : lists_.mirrors[mirror_].image);
    }
    // A cap lies in its own plane, where rounding would cut half of it away.
    if (std::exchange(cap_of_, next.cap_of) != next.cap_of) {
      frame_.other_cuts_ = lists_.cuts;
      if (cap_of_ != none) frame_.other_cuts_.erase(frame_.other_cuts_.begin() + cap_of_);
      rasterizer_.set_clip_planes(frame_.other_cuts_);
    }
    rasterizer_.draw(geometry, next.model, look, next.id);
  }

  frame_painter& frame_;
  const world& scene_;
  const draw_options& options_ = scene_.options();
  rasterizer_3d& rasterizer_;
  const outlook& seen_;
  sight view_{seen_, options_};
  std::size_t depth_, level_;
  std::optional<plane> through_;
  view_lists& lists_;
  bool overrules_ = overrules_materials(options_);
  int mirror_ = none, cap_of_ = none;  ///< What the rasterizer is set for.
  bool has_glass_ = false, without_glass_ = false;
  draw_statistics statistics_;
};

draw_statistics frame_painter::draw(const world& scene, rasterizer_3d& rasterizer, const camera& viewer) {
  const draw_options& options = scene.options();
  if (options.clip_planes.size() > draw_options::most_cuts) {
    throw error{std::format("a world may have at most {} clip planes", draw_options::most_cuts)};
  }
  lights_.clear();
  options.lights ? lights_.assign_range(*options.lights) : collect_lights(scene, lights_, viewer.layers());
  caps_.next_frame();
  flat_faces_.forget_dead();

  // Mirrors that face each other multiply, so only so many are drawn inside others.
  constexpr int most_inner_mirrors = 32;
  inner_mirrors_left_ = most_inner_mirrors;
  camera_ = outlook::of(viewer, rasterizer.viewport());
  return view_painter{*this, scene, rasterizer, camera_}.draw();
}

}  // namespace l3d

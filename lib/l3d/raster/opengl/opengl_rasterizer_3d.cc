#include <l3d/raster/opengl/context.h>
#include <l3d/raster/opengl/opengl.h>
#include <l3d/raster/opengl/painter.h>

#include <format>
#include <optional>

namespace l3d::opengl {
namespace {

/// Holds OpenGL's objects, which must be made and destroyed while their context is current.
template <class Objects>
class within_context {
 public:
  explicit within_context(context& home, auto&... arguments) : home_{home} {
    const context::turn current{home_};
    objects_ = std::make_unique<Objects>(arguments...);
  }
  within_context(const within_context&) = delete;
  within_context& operator=(const within_context&) = delete;
  ~within_context() {
    try {
      const context::turn current{home_};
      objects_.reset();
    } catch (...) {
      // Their names may mean something else to whatever context is current, so they are left to die with their own.
      std::ignore = objects_.release();
    }
  }

  Objects& operator*() const { return *objects_; }
  Objects* operator->() const { return objects_.get(); }

 private:
  context& home_;
  std::unique_ptr<Objects> objects_;
};

struct egl_device final : device, std::enable_shared_from_this<egl_device> {
  egl_device() {
    const context::turn current{gl};
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDepthFunc(GL_GEQUAL);
    glDisable(GL_DITHER);
    glEnable(GL_SCISSOR_TEST);
    const auto text = [](GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); };
    name_and_version = std::format("{}, OpenGL {}", text(GL_RENDERER), text(GL_VERSION));
  }

  std::unique_ptr<rasterizer_3d_imp> make_rasterizer() override;
  std::string description() const override { return name_and_version; }

  context gl;
  within_context<program_cache> programs{gl};
  std::string name_and_version;
};

class opengl_rasterizer_3d final : public rasterizer_3d_imp {
 public:
  explicit opengl_rasterizer_3d(std::shared_ptr<egl_device> shared) : device_{std::move(shared)} {}

  void render(const draw_list& list, pixel_view<std::uint32_t> target) override {
    const context::turn current{device_->gl};
    surfaces_.clear();
    own_->pictures.forget_dead();
    std::optional<canvas>& main = own_->main;
    if (!main || !main->suits(target.bounds(), list)) main.emplace(*device_->programs, target.bounds(), list);
    paint(*main, list, target, target.bounds());
    device_->allowed.skips_read_back ? glFinish() : main->read(target);
    check_calls();
  }

  void render_pass(const pass& work) override {
    const context::turn current{device_->gl};
    own_->pictures.forget_dead();
    if (work.kind == pass_kind::nearness) {
      own_->pictures.begin_shadow_map(work);
      own_->calls.draw(work.list, work.target.bounds(), work.area, false);
    } else {
      canvas& target = own_->pictures.canvas_for(work);
      paint(target, work.list, work.target.colors(), work.area);
      if (work.kind == pass_kind::read_back) target.read(work.target.colors());
    }
    check_calls();
  }

  float nearness_at(pixel p) const override { return surface_at(p).nearness; }
  std::uint32_t id_at(pixel p) const override { return surface_at(p).id; }

 private:
  struct objects {
    explicit objects(program_cache& programs) : pictures{programs}, calls{programs, pictures} {}

    pass_pictures pictures;
    painter calls;
    std::optional<canvas> main;
  };

  void paint(canvas& target, const draw_list& list, pixel_view<std::uint32_t> picture, const rectangle& area) {
    target.begin(list, picture, area);
    own_->calls.draw(list, picture.bounds(), area, !device_->allowed.skips_depth_order);
    target.finish();
  }

  /// The first question after a frame fetches the answers to all, as each trip to a GPU costs a wait.
  const surface_record& surface_at(pixel p) const {
    const canvas& main = own_->main.value();
    if (surfaces_.empty()) {
      const context::turn current{device_->gl};
      surfaces_ = main.read_surfaces();
    }
    return surfaces_[static_cast<std::size_t>(p.y) * main.bounds().width + p.x];
  }

  std::shared_ptr<egl_device> device_;
  within_context<objects> own_{device_->gl, *device_->programs};
  mutable std::vector<surface_record> surfaces_;
};

std::unique_ptr<rasterizer_3d_imp> egl_device::make_rasterizer() {
  return std::make_unique<opengl_rasterizer_3d>(shared_from_this());
}

}  // namespace
}  // namespace l3d::opengl

void l3d_open_opengl(std::shared_ptr<l3d::opengl::device>& opened) {
  opened = std::make_shared<l3d::opengl::egl_device>();
}

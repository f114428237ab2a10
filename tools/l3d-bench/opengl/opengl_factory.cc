#include "tools/l3d-bench/opengl/opengl_factory.h"

#include <l3d/app/factory_registry.h>
#include <l3d/error.h>

#include <algorithm>
#include <optional>

#include "tools/l3d-bench/opengl/buffers.h"
#include "tools/l3d-bench/opengl/framebuffer.h"
#include "tools/l3d-bench/opengl/programs.h"

namespace l3d::bench {
namespace {

void enable_if(bool wanted, GLenum feature) { wanted ? glEnable(feature) : glDisable(feature); }

std::array<matrix_row, 3> upper_rows(const matrix& m) { return {row_of(m, 0), row_of(m, 1), row_of(m, 2)}; }

void set_fixed_state(const draw_batch& batch, const view_state& view, bool clockwise_fronts) {
  const material& look = batch.material;
  glViewport(view.viewport.x, view.viewport.y, view.viewport.width, view.viewport.height);
  glFrontFace(clockwise_fronts ? GL_CCW : GL_CW);  // The picture is upside down to OpenGL.
  enable_if(look.cull != culling::none, GL_CULL_FACE);
  glCullFace(look.cull == culling::front ? GL_FRONT : GL_BACK);
  enable_if(look.depth_test, GL_DEPTH_TEST);
  enable_if(look.blends(), GL_BLEND);
  glDepthMask(!look.blends());
  enable_if(batch.depth_only, GL_POLYGON_OFFSET_FILL);
  glColorMask(!batch.depth_only, !batch.depth_only, !batch.depth_only, !batch.depth_only);
  glLineWidth(look.line_width);
  glPointSize(look.point_size);
}

void clear_as_asked(const draw_list& list) {
  glDepthMask(GL_TRUE);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  const color fill = list.clear_color.value_or(black);
  glClearColor(fill.r / 255.0F, fill.g / 255.0F, fill.b / 255.0F, fill.a / 255.0F);
  glClear((list.clear_color ? GL_COLOR_BUFFER_BIT : 0) | (list.clear_depth ? GL_DEPTH_BUFFER_BIT : 0));
}

class opengl_rasterizer_3d final : public rasterizer_3d_imp {
 public:
  opengl_rasterizer_3d(int threads, std::shared_ptr<opengl_link> link) : context_{threads}, link_{std::move(link)} {
    const auto text = [](GLenum name) { return std::string{reinterpret_cast<const char*>(glGetString(name))}; };
    link_->version = text(GL_RENDERER) + ", OpenGL " + text(GL_VERSION);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glClearDepth(0);
    glDepthFunc(GL_GEQUAL);
    glPolygonOffset(-1, -32);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDisable(GL_DITHER);
  }
  ~opengl_rasterizer_3d() override { context_.make_current(); }

  void render(const draw_list& list, pixel_view<std::uint32_t> target) override {
    context_.make_current();
    if (!frame_ || !frame_->suits(target.bounds(), list.samples)) frame_.emplace(target.bounds(), list.samples);
    if (link_->read_back && !list.clear_color) frame_->write(target);
    clear_as_asked(list);

    buffers_.forget_dead();
    put_in_order(list);
    upload_instances(list);
    for (auto first = order_.begin(); first != order_.end();) {
      const auto last =
          std::find_if(first, order_.end(), [&](const queued_call& next) { return next.key != first->key; });
      draw_instances(list, *first, first - order_.begin(), last - first);
      first = last;
    }

    frame_->resolve();
    glFinish();
    if (link_->read_back) frame_->read(target);
    check_opengl();
  }

  float nearness_at(pixel p) const override {
    context_.make_current();
    return frame_->depth_at(p);
  }
  std::uint32_t id_at(pixel /*p*/) const override { throw error{"the OpenGL rasterizer keeps no ids"}; }

 private:
  struct queued_call {
    std::uint32_t key;  ///< Calls with one key can be one instanced draw: twice the batch, plus 1 for clockwise fronts.
    const draw_call* call;
  };

  /// Brings the calls of a batch together wherever the depth buffer makes their order of no account.
  void put_in_order(const draw_list& list) {
    order_.clear();
    std::size_t first_free = 0;
    const auto sort_free_calls = [&] {
      std::ranges::stable_sort(std::span{order_}.subspan(first_free), {}, &queued_call::key);
    };
    for (const draw_call& call : list.calls) {
      const draw_batch& batch = list.batches[call.batch];
      if (batch.material.blends() || !batch.material.depth_test || batch.depth_only) {
        sort_free_calls();
        first_free = order_.size() + 1;
      }
      order_.push_back({2 * call.batch + fronts_run_clockwise(list.views[batch.view], call.model), &call});
    }
    sort_free_calls();
  }

  void upload_instances(const draw_list& list) {
    instances_.clear();
    for (const queued_call& queued : order_) {
      const matrix model_view = list.views[list.batches[queued.call->batch].view].view * queued.call->model;
      instances_.push_back({upper_rows(model_view), upper_rows(normal_matrix(model_view))});
    }
    buffers_.upload_instances(instances_);
  }

  void draw_instances(const draw_list& list, const queued_call& queued, GLuint first, GLsizei count) {
    const draw_batch& batch = list.batches[queued.call->batch];
    const view_state& view = list.views[batch.view];
    set_fixed_state(batch, view, queued.key % 2 == 1);
    programs_.use(batch, view);
    buffers_.bind(batch.mesh);
    if (batch.material.texture) buffers_.bind(batch.material.texture, batch.material.sampler);

    const mesh_data& data = batch.mesh.data();
    const GLenum mode = std::array{GL_POINTS, GL_LINES, GL_TRIANGLES}[static_cast<int>(data.kind) - 1];
    glDrawElementsInstancedBaseInstance(mode, data.indices.size(), GL_UNSIGNED_INT, nullptr, count, first);
  }

  opengl_context context_;
  std::shared_ptr<opengl_link> link_;
  program_cache programs_;
  buffer_cache buffers_;
  std::optional<framebuffer> frame_;
  std::vector<queued_call> order_;
  std::vector<instance_attributes> instances_;
};

}  // namespace

std::unique_ptr<rasterizer_2d_imp> opengl_factory::create_2d() const {
  return factory_registry{}.find_rasterizer("tiled")->create_2d();
}

std::unique_ptr<rasterizer_3d_imp> opengl_factory::create_3d(int threads) const {
  return std::make_unique<opengl_rasterizer_3d>(threads, link_);
}

}  // namespace l3d::bench

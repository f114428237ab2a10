#include "tools/l3d-bench/opengl/programs.h"

#include <l3d/error.h>
#include <l3d/raster/window_space.h>

#include <algorithm>
#include <array>
#include <variant>

#include "tools/l3d-bench/opengl/glsl.h"
#include "tools/l3d-bench/opengl/opengl_factory.h"

namespace l3d::bench {
namespace {

template <class Kind>
int count_of(const std::vector<light>& lights) {
  return std::ranges::count_if(lights, [](const light& each) { return std::holds_alternative<Kind>(each); });
}

std::string defines_for(const draw_batch& batch, const view_state& view) {
  const material& look = batch.material;
  const mesh_data& data = batch.mesh.data();
  const int lamps = static_cast<int>(view.lights.size()) - count_of<ambient_light>(view.lights);

  std::string text = "#version 450 core\n";
  const auto define = [&text](const std::string& name, int value) {
    text += "#define " + name + " " + std::to_string(value) + "\n";
  };
  define("LAMPS", lamps);
  define("DIRECTIONAL", count_of<directional_light>(view.lights));
  define("SPOTS", count_of<spot_light>(view.lights));
  define("HIGHLIGHTS", look.specular != rgb{});
  define("UNLIT", look.shading == shading::unlit);
  define("GOURAUD", look.shading == shading::gouraud);
  define("FACE_NORMALS", look.shading == shading::flat || data.normals.empty());
  define("BACKS", look.cull != culling::back && data.kind == primitive::triangles);
  define("TEXTURE", static_cast<bool>(look.texture));
  define("TEXTURE_BLEND", look.texture_blend.has_value());
  define("COLORS", !data.colors.empty());
  define("ALPHA_TEST", look.alpha == alpha_mode::test);
  define("BLEND", look.blends());
  define("FOG", view.fog.has_value());
  define("USER_SHADER", look.shader != nullptr);

  // Written out, so that no loop is left for the driver to unroll or not.
  text += "#define ADD_EACH_LAMP";
  for (int i = 0; i < lamps; ++i) text += " add_lamp(sum, " + std::to_string(i) + ", position, normal);";
  text += "\n";

  if (!look.shader) return text;
  const auto* twin = dynamic_cast<const shader_with_glsl*>(look.shader.get());
  if (twin == nullptr) throw error{"OpenGL cannot run a shader that has no GLSL"};
  return text + twin->glsl();
}

GLuint link_program(const std::string& defines) {
  const GLuint program = glCreateProgram();
  std::array<char, 1024> log{};
  const auto attach = [&](GLenum kind, const char* varying, const char* stage) {
    const std::array source{defines.c_str(), varying, glsl_common, stage};
    const GLuint compiled = glCreateShader(kind);
    glShaderSource(compiled, source.size(), source.data(), nullptr);
    glCompileShader(compiled);
    if (log[0] == 0) glGetShaderInfoLog(compiled, log.size(), nullptr, log.data());
    glAttachShader(program, compiled);
  };
  attach(GL_VERTEX_SHADER, "#define VARYING out\n", glsl_vertex_stage);
  attach(GL_FRAGMENT_SHADER, "#define VARYING in\n", glsl_fragment_stage);
  glLinkProgram(program);

  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == 0) throw error{std::string{"a GLSL program does not link: "} + log.data()};
  return program;
}

/// Sets the current program's uniforms by name. One that the program does not use is ignored.
struct uniform_setter {
  GLuint program;

  GLint at(const std::string& name) const { return glGetUniformLocation(program, name.c_str()); }
  void operator()(const std::string& name, double x) const { glUniform1f(at(name), x); }
  void operator()(const std::string& name, const vector_2d& v) const { glUniform2f(at(name), v.x, v.y); }
  void operator()(const std::string& name, const vector& v) const { glUniform3f(at(name), v.x, v.y, v.z); }
  void operator()(const std::string& name, const rgb& c) const { glUniform3f(at(name), c.r, c.g, c.b); }
  void operator()(const std::string& name, const rgb& c, double w) const { glUniform4f(at(name), c.r, c.g, c.b, w); }
  void operator()(const std::string& name, const homogeneous& h) const { glUniform4f(at(name), h.x, h.y, h.z, h.w); }
  void operator()(const std::string& name, const matrix& m) const {
    const std::array rows{row_of(m, 0), row_of(m, 1), row_of(m, 2), row_of(m, 3)};
    glUniformMatrix4fv(at(name), 1, GL_TRUE, &rows[0].x);
  }
};

template <class Kind>
void set_lamps(const uniform_setter& set, const std::vector<light>& lights, int& index) {
  for (const light& each : lights) {
    const Kind* source = std::get_if<Kind>(&each);
    if (source == nullptr) continue;
    const std::string lamp = "lamps[" + std::to_string(index++) + "].";
    set(lamp + "color", source->color);
    if constexpr (requires { source->direction; }) set(lamp + "toward", -normalized(source->direction));
    if constexpr (requires { source->position; }) {
      const auto [constant, linear, quadratic] = source->attenuation;
      set(lamp + "position", source->position - point{});
      set(lamp + "attenuation", vector{constant, linear, quadratic});
    }
    if constexpr (requires { source->angle; }) {
      set(lamp + "cone", vector_2d{(source->angle - source->penumbra).in_radians(), source->angle.in_radians()});
    }
  }
}

void set_lighting(const uniform_setter& set, const material& look, const std::vector<light>& lights) {
  rgb ambient;
  for (const light& each : lights) {
    const auto* source = std::get_if<ambient_light>(&each);
    if (source != nullptr && look.shading != shading::unlit) ambient = ambient + source->color;
  }
  set("ambient_on_base", look.ambient ? rgb{} : ambient);
  set("always_added", look.emission + ambient * look.ambient.value_or(rgb{}));
  set("specular", look.specular);
  set("shininess", look.shininess);

  int index = 0;
  set_lamps<directional_light>(set, lights, index);
  set_lamps<point_light>(set, lights, index);
  set_lamps<spot_light>(set, lights, index);
}

}  // namespace

void program_cache::use(const draw_batch& batch, const view_state& view) {
  const std::string defines = defines_for(batch, view);
  GLuint& program = programs_[defines];
  if (program == 0) program = link_program(defines);
  glUseProgram(program);

  // The first row is the top one, so that OpenGL's fill rule and samples fall as ours do; and depth is nearness.
  constexpr matrix as_in_l3d{1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -0.5, 0.5, 0, 0, 0, 1};
  const material& look = batch.material;
  const uniform_setter set{program};
  set("projection", as_in_l3d * view.projection);
  set("eye", window_view{view, view.viewport}.eye);
  set("diffuse", look.diffuse, look.opacity);
  set("repeats", vector_2d{look.sampler.repeat_u, look.sampler.repeat_v});
  set("texture_blend", look.texture_blend.value_or(0));
  set("alpha_cutoff", look.alpha_cutoff);
  set_lighting(set, look, view.lights);
  if (view.fog) {
    set("fog_color_and_start", view.fog->color, view.fog->start);
    set("fog_length", view.fog->end - view.fog->start);
  }
}

}  // namespace l3d::bench

#include <l3d/error.h>
#include <l3d/raster/opengl/lighting_glsl.h>
#include <l3d/raster/opengl/physical_glsl.h>
#include <l3d/raster/opengl/programs.h>
#include <l3d/raster/opengl/surface_glsl.h>
#include <l3d/raster/opengl/texturing_glsl.h>

#include <algorithm>
#include <array>
#include <format>
#include <initializer_list>
#include <string>

namespace l3d::opengl {
namespace {

constexpr std::string_view covering_triangle = R"(
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }
)";

/// Throws the first line of the log, unless the shader or program has `status`.
void require_status(GLuint name, GLenum status, auto get_number, auto get_log, std::string_view what) {
  GLint succeeded = 0;
  get_number(name, status, &succeeded);
  if (succeeded != 0) return;
  std::array<char, 1024> log{};
  get_log(name, log.size(), nullptr, log.data());
  const std::string_view lines{log.data()};
  const std::size_t start = lines.rfind('\n', lines.find("error")) + 1;
  const std::string_view rest = lines.contains("error") ? lines.substr(start) : lines;
  throw error{std::format("OpenGL cannot compile {}: {}", what, rest.substr(0, rest.find('\n')))};
}

class program_builder {
 public:
  /// `what` is for error messages.
  explicit program_builder(std::string_view what) : what_{what} {}

  void add(GLenum stage, std::initializer_list<std::string_view> parts) {
    std::string text = "#version 450 core\n";
    for (const std::string_view part : parts) text += part;
    const char* source = text.c_str();
    const shader_object compiled{glCreateShader(stage)};
    glShaderSource(compiled, 1, &source, nullptr);
    glCompileShader(compiled);
    require_status(compiled, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, what_);
    glAttachShader(program_, compiled);
  }

  program_object link() {
    glLinkProgram(program_);
    require_status(program_, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, what_);
    return std::move(program_);
  }

 private:
  std::string_view what_;
  program_object program_{glCreateProgram()};
};

program_object compile(const variant& wanted) {
  using namespace glsl;
  const std::string defines = wanted.defines();
  program_builder made{wanted.user_shader.empty() ? "the program for a material and its lights" : "a shader's glsl()"};
  const auto [general_formulas, surface_formulas] = physical_formulas();
  std::string general, physical;
  if (wanted.physical) {
    general = std::format("{}{}", formula_language, general_formulas);
    physical = std::format("{}{}{}", physical_supplies, surface_formulas, physical_lighting);
  }
  made.add(GL_VERTEX_SHADER,
           {defines, "#define VARYING out\n", general, declarations, shadows, lighting, vertex_stage});
  made.add(GL_FRAGMENT_SHADER, {defines, "#define VARYING in\n", general, fragment_type, declarations, shadows,
                                lighting, texturing, cut_outs, physical, fragment_stage});
  // By itself, so that it sees none of our macros and its lines keep their numbers.
  if (!wanted.user_shader.empty()) made.add(GL_FRAGMENT_SHADER, {fragment_type, "#line 1\n", wanted.user_shader});
  return made.link();
}

}  // namespace

GLuint program_cache::program_for(const variant& wanted) {
  auto found = for_surfaces_.find(wanted);
  if (found == for_surfaces_.end()) found = for_surfaces_.emplace(wanted, compile(wanted)).first;
  return found->second;
}

void program_cache::cover_with(std::string_view fragment_shader, int samples) {
  program_object& program = for_covering_[{fragment_shader.data(), samples}];
  if (program == 0) {
    const std::string defines = std::format("#define FIRST_UNIT {}\n#define SAMPLES {}\n#define SAMPLED(type) type{}\n",
                                            std::to_underlying(first_copy_unit), samples, samples > 1 ? "##MS" : "");
    program_builder made{"the program that copies a picture"};
    made.add(GL_VERTEX_SHADER, {covering_triangle});
    made.add(GL_FRAGMENT_SHADER, {defines, fragment_shader});
    program = made.link();
  }
  glUseProgram(program);
  glBindVertexArray(no_vertices_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void program_cache::forget_if_many() {
  constexpr std::size_t most_programs = 512;
  if (for_surfaces_.size() > most_programs) for_surfaces_.clear();
}

}  // namespace l3d::opengl

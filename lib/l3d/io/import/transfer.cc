#include <l3d/error.h>
#include <l3d/geometry/shapes.h>
#include <l3d/io/import/transfer.h>

#include <algorithm>
#include <type_traits>
#include <unordered_map>

namespace l3d::io {
namespace {

/// The stream is a series of these. Each refers to earlier ones of a kind by their number.
enum class record : std::uint8_t { mesh, texture, node, model, failure };

/// Numbered before all meshes, as they are code and not data.
std::vector<shape> curved_shapes() { return {sphere(), cylinder(), cone()}; }

template <class Channel, class Data>
void pass_arrays(Channel& pass, Data& data) {
  pass(data.kind, data.positions, data.normals, data.texture_coordinates, data.colors, data.indices);
}

/// All but the texture, and the shader, which no file has.
template <class Channel, class Material>
void pass_material(Channel& pass, Material& look) {
  pass(look.diffuse, look.ambient, look.specular, look.shininess, look.emission, look.sampler, look.texture_blend,
       look.opacity, look.alpha, look.alpha_cutoff, look.shading, look.style, look.cull, look.backs_lose_ties,
       look.depth_test, look.line_width, look.point_size);
}

template <class Value>
concept plain_bytes = std::is_trivially_copyable_v<Value>;

class model_sender {
 public:
  explicit model_sender(std::FILE* out) : out_{out} {}

  template <class... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }

  void send(const model& loaded) {
    number_of(*loaded.root);
    const std::vector<std::string> files(loaded.files.begin(), loaded.files.end());
    (*this)(record::model, loaded.up, loaded.background, loaded.warnings, files);
  }

 private:
  void write(const void* bytes, std::size_t size) {
    if (size > 0 && std::fwrite(bytes, size, 1, out_) != 1) throw std::bad_alloc{};
  }

  template <class Value>
  void put(const Value& value) {
    if constexpr (plain_bytes<Value>) {
      write(&value, sizeof value);
    } else if constexpr (put(value.size()); plain_bytes<typename Value::value_type>) {
      write(value.data(), value.size() * sizeof value[0]);
    } else {
      for (const auto& element : value) put(element);
    }
  }

  std::size_t number_of(const shape& form) {
    if (form.curved()) return std::ranges::find(curved_, form) - curved_.begin();
    const mesh& fixed = form.standard_mesh();
    const auto [entry, is_new] = meshes_.try_emplace(fixed.identity().get(), curved_.size() + meshes_.size());
    if (is_new) {
      put(record::mesh);
      pass_arrays(*this, fixed.data());
    }
    return entry->second;
  }

  std::size_t number_of(const texture& picture) {
    const auto [entry, is_new] = textures_.try_emplace(picture.identity().get(), textures_.size());
    if (is_new) {
      const auto pixels = picture.levels()[0].true_pixels();
      (*this)(record::texture, pixels.width, pixels.height);
      for (int y = 0; y < pixels.height; ++y) write(pixels.row(y).data(), pixels.row(y).size_bytes());
    }
    return entry->second;
  }

  std::size_t number_of(const node& at) {
    if (const auto known = nodes_.find(&at); known != nodes_.end()) return known->second;
    std::vector<std::size_t> parts;
    if (const group_node* group = at.as_group()) {
      for (const auto& child : group->children()) parts.push_back(number_of(*child));
    } else if (at.kind() == node_kind::object) {
      const auto& drawn = static_cast<const object_node&>(at);
      parts = {number_of(drawn.shape()), number_of(drawn.material().texture)};
    }
    (*this)(record::node, at.kind(), at.name(), parts);
    if (at.kind() == node_kind::transform) put(static_cast<const transform_node&>(at).transform());
    if (at.kind() == node_kind::object) pass_material(*this, static_cast<const object_node&>(at).material());
    if (at.kind() == node_kind::light) put(static_cast<const light_node&>(at).light());
    if (at.kind() == node_kind::camera) put(static_cast<const camera_node&>(at).camera());
    return nodes_.emplace(&at, nodes_.size()).first->second;
  }

  std::FILE* out_;
  std::vector<shape> curved_ = curved_shapes();
  std::unordered_map<const void*, std::size_t> meshes_, nodes_, textures_{{nullptr, 0}};
};

class model_receiver {
 public:
  explicit model_receiver(std::FILE* in) : in_{in} {}

  template <class... Values>
  void operator()(Values&... values) {
    (get(values), ...);
  }

  model receive() {
    for (;;) {
      switch (take<record>()) {
        case record::mesh:
          receive_mesh();
          break;
        case record::texture:
          receive_texture();
          break;
        case record::node:
          receive_node();
          break;
        case record::model:
          return finish();
        default:
          throw error{take<std::string>()};
      }
    }
  }

 private:
  void read(void* bytes, std::size_t size) {
    if (size > 0 && std::fread(bytes, size, 1, in_) != 1) throw std::runtime_error{"the importer gave no result"};
  }

  template <class Value>
  void get(Value& value) {
    if constexpr (plain_bytes<Value>) {
      read(&value, sizeof value);
    } else if constexpr (value.resize(take<std::size_t>()); plain_bytes<typename Value::value_type>) {
      read(value.data(), value.size() * sizeof value[0]);
    } else {
      for (auto& element : value) get(element);
    }
  }

  template <class Value>
  Value take() {
    Value value;
    get(value);
    return value;
  }

  void receive_mesh() {
    mesh_data data;
    pass_arrays(*this, data);
    shapes_.emplace_back(mesh{std::move(data)});
  }

  void receive_texture() {
    image picture{take<int>(), take<int>()};
    const auto pixels = picture.true_pixels();
    for (int y = 0; y < pixels.height; ++y) read(pixels.row(y).data(), pixels.row(y).size_bytes());
    textures_.emplace_back(std::move(picture));
  }

  void receive_node() {
    const auto kind = take<node_kind>();
    auto name = take<std::string>();
    nodes_.push_back(make_node(kind, take<std::vector<std::size_t>>()));
    nodes_.back()->set_name(std::move(name));
  }

  std::shared_ptr<node> make_node(node_kind kind, const std::vector<std::size_t>& parts) {
    if (kind == node_kind::light) return std::make_shared<light_node>(take<light>());
    if (kind == node_kind::camera) return std::make_shared<camera_node>(take<camera>());
    if (kind == node_kind::object) {
      material look{.texture = textures_.at(parts.at(1))};
      pass_material(*this, look);
      return std::make_shared<object_node>(shapes_.at(parts.at(0)), std::move(look));
    }
    const std::shared_ptr<group_node> group = kind == node_kind::transform
                                                  ? std::make_shared<transform_node>(take<matrix>())
                                                  : std::make_shared<group_node>();
    for (const std::size_t child : parts) group->add(nodes_.at(child));
    return group;
  }

  model finish() {
    model loaded{.root = std::dynamic_pointer_cast<group_node>(nodes_.at(nodes_.size() - 1))};
    std::vector<std::string> files;
    (*this)(loaded.up, loaded.background, loaded.warnings, files);
    loaded.files.assign(files.begin(), files.end());
    return loaded;
  }

  std::FILE* in_;
  std::vector<shape> shapes_ = curved_shapes();
  std::vector<texture> textures_{texture{}};
  std::vector<std::shared_ptr<node>> nodes_;
};

}  // namespace

void send_model(std::FILE* out, const model& loaded) { model_sender{out}.send(loaded); }

void send_failure(std::FILE* out, const std::string& message) { model_sender{out}(record::failure, message); }

model receive_model(std::FILE* in) { return model_receiver{in}.receive(); }

}  // namespace l3d::io

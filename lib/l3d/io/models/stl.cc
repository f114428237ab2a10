#include <assimp/scene.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/import/surfaces.h>
#include <l3d/io/models/assimp_import.h>
#include <l3d/io/models/stl_cleaning.h>
#include <l3d/math/transforms.h>

#include <algorithm>
#include <bit>

namespace l3d::io {
namespace {

/// An STL file repeats each vertex about six times, mostly close together. A table that fits in the processor's cache
/// finds those repeats several times as fast as the exact welding that follows.
class rough_welder {
 public:
  void add_corner(const float3& position) {
    std::uint32_t hash = 0;
    for (const float value : {position.x, position.y, position.z})
      hash = (std::rotl(hash, 13) ^ std::bit_cast<std::uint32_t>(value)) * 0x9e3779b1;
    std::uint32_t& slot = recent_[hash >> (32 - slot_bits)];
    if (slot >= data.positions.size() || data.positions[slot] != position) {
      slot = data.positions.size();
      data.positions.push_back(position);
    }
    data.indices.push_back(slot);
  }

  mesh_data data;

 private:
  static constexpr int slot_bits = 16;
  std::vector<std::uint32_t> recent_ = std::vector<std::uint32_t>(1 << slot_bits);
};

bool has_facet_colors(const stl_solid& solid) {
  for (std::size_t end = stl_header_size + stl_facet_size; end <= solid.bytes.size(); end += stl_facet_size) {
    if ((solid.bytes[end - 1] & 0x80) != 0) return true;
  }
  return false;
}

/// A binary STL of some of the facets.
std::string piece_of(const stl_solid& solid, std::size_t first, std::uint32_t count) {
  return std::string(stl_title_size, '\0')
      .append(reinterpret_cast<const char*>(&count), sizeof count)
      .append(solid.bytes, stl_header_size + first * stl_facet_size, count * stl_facet_size);
}

/// assimp needs three times the memory of what it reads, so it is given a piece at a time.
mesh_data bare_triangles(import_job& job, const stl_solid& solid) {
  constexpr std::size_t facets_per_piece = 8192;
  rough_welder welder;
  welder.data.indices.reserve(3 * solid.facet_count());
  for (std::size_t first = 0; first < solid.facet_count(); first += facets_per_piece) {
    const std::size_t count = std::min(facets_per_piece, solid.facet_count() - first);
    const auto scene = read_assimp_scene(job, assimp_format::stl, piece_of(solid, first, count));
    const aiMesh& piece = *scene->mMeshes[0];
    for (const aiVector3D& p : std::span{piece.mVertices, piece.mNumVertices}) welder.add_corner({p.x, p.y, p.z});
  }
  return std::move(welder.data);
}

}  // namespace

void read_stl(import_job& job, std::string bytes) {
  group_node& root = *job.result().root;
  for (stl_solid& solid : cleaned_stl(std::move(bytes), job.file().stem())) {
    const std::string name = solid.name;
    if (has_facet_colors(solid)) {
      import_with_assimp(job, assimp_format::stl, std::move(solid.bytes));
    } else {
      material look = plain_material();
      if (const std::optional<color> own = solid.title_color()) look.diffuse = *own;
      group_node& parent = solid.origin == vector{} ? root : root.add_transform(translation(solid.origin));
      mesh_data triangles = bare_triangles(job, std::exchange(solid, {}));  // Frees its bytes.
      const mesh shape = finished_mesh(job, std::move(triangles));
      parent.add(shape, fitted_to(shape, look));
    }
    root.children().back()->set_name(name);
  }
}

}  // namespace l3d::io

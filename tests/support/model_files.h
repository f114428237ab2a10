#pragma once

// Writers of model files, for tests and benchmarks of the readers. They write positions and triangles only.

#include <l3d/geometry/mesh.h>
#include <l3d/math/angle.h>

#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <string>

namespace l3d::testing {

/// A closed, smooth surface of about that many triangles, with half as many vertices.
inline mesh_data bumpy_ring(int triangles) {
  const auto n = static_cast<std::uint32_t>(std::ceil(std::sqrt(triangles / 2.0)));
  mesh_data ring;
  for (std::uint32_t j = 0; j < n; ++j) {
    for (std::uint32_t i = 0; i < n; ++i) {
      const angle u = 360_deg * i / n, v = 360_deg * j / n;
      const double tube = 0.4 + 0.02 * sin(9 * u) * sin(7 * v), out = 1 + tube * cos(v);
      ring.positions.emplace_back(out * cos(u), tube * sin(v), out * sin(u));
      const std::uint32_t a = j * n + i, b = j * n + (i + 1) % n, c = (b + n) % (n * n), d = (a + n) % (n * n);
      ring.indices.insert(ring.indices.end(), {a, c, b, a, d, c});
    }
  }
  return ring;
}

template <class Value>
std::string bytes_of(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// A space and the shortest exact spelling of each, and then the end of the line.
template <class... Numbers>
std::string line_of_numbers(Numbers... numbers) {
  std::array<char, 128> line{};
  char* end = line.data();
  ((*end = ' ', end = std::to_chars(end + 1, line.end() - 1, numbers).ptr), ...);
  return std::string{line.data(), end} += '\n';
}

inline std::string text_of_position(const float3& p) { return line_of_numbers(p.x, p.y, p.z); }

/// Appends what `write(a, b, c)` gives for the indices of each triangle.
template <class Write>
std::string with_faces(std::string text, const mesh_data& data, Write write) {
  for (std::size_t i = 0; i < data.indices.size(); i += 3)
    text += write(data.indices[i], data.indices[i + 1], data.indices[i + 2]);
  return text;
}

inline std::string as_obj(const mesh_data& data) {
  std::string text;
  for (const float3& p : data.positions) (text += 'v') += text_of_position(p);
  return with_faces(std::move(text), data,
                    [](auto a, auto b, auto c) { return 'f' + line_of_numbers(a + 1, b + 1, c + 1); });
}

inline std::string as_binary_stl(const mesh_data& data) {
  const std::vector<float3>& at = data.positions;
  return with_faces(
      std::string(80, ' ') + bytes_of(static_cast<std::uint32_t>(data.indices.size() / 3)), data,
      [&](auto a, auto b, auto c) { return bytes_of(std::array{float3{}, at[a], at[b], at[c]}).append(2, '\0'); });
}

inline std::string as_text_stl(const mesh_data& data) {
  const auto facet = [&](auto... corners) {
    return "facet normal 0 0 0\n outer loop\n" + (("  vertex" + text_of_position(data.positions[corners])) + ...) +
           " endloop\nendfacet\n";
  };
  return with_faces("solid ring\n", data, facet) + "endsolid ring\n";
}

inline std::string ply_header_for(const mesh_data& data, const std::string& encoding) {
  return "ply\nformat " + encoding + " 1.0\nelement vertex " + std::to_string(data.positions.size()) +
         "\nproperty float x\nproperty float y\nproperty float z\nelement face " +
         std::to_string(data.indices.size() / 3) + "\nproperty list uchar int vertex_indices\nend_header\n";
}

inline std::string as_binary_ply(const mesh_data& data) {
  std::string bytes = ply_header_for(data, "binary_little_endian");
  for (const float3& p : data.positions) bytes += bytes_of(p);
  return with_faces(std::move(bytes), data,
                    [](auto a, auto b, auto c) { return '\3' + bytes_of(std::array{a, b, c}); });
}

inline std::string as_text_ply(const mesh_data& data) {
  std::string text = ply_header_for(data, "ascii");
  for (const float3& p : data.positions) text += text_of_position(p).substr(1);
  return with_faces(std::move(text), data, [](auto a, auto b, auto c) { return '3' + line_of_numbers(a, b, c); });
}

inline std::uint32_t crc_32(const std::string& bytes) {
  constexpr std::uint32_t polynomial = 0xedb88320;
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * polynomial;
  }
  return ~crc;
}

/// An archive of files by their names, uncompressed.
inline std::string as_zip(const std::map<std::string, std::string>& files) {
  const auto two = [](std::size_t value) { return bytes_of(static_cast<std::uint16_t>(value)); };
  const auto four = [](std::size_t value) { return bytes_of(static_cast<std::uint32_t>(value)); };
  std::string body, directory;
  for (const auto& [name, bytes] : files) {
    const std::string facts = two(10) + std::string(8, '\0') + four(crc_32(bytes)) + four(bytes.size()) +
                              four(bytes.size()) + two(name.size()) + two(0);
    directory.append("PK\1\2").append(two(10)).append(facts).append(10, '\0').append(four(body.size())).append(name);
    body.append("PK\3\4").append(facts).append(name).append(bytes);
  }
  return body + directory + "PK\5\6" + four(0) + two(files.size()) + two(files.size()) + four(directory.size()) +
         four(body.size()) + two(0);
}

struct model_format {
  const char* name;  ///< For a file of that format.
  std::string (*encode)(const mesh_data&);
};

inline constexpr std::array<model_format, 5> model_formats{{{"model.obj", as_obj},
                                                            {"binary.stl", as_binary_stl},
                                                            {"binary.ply", as_binary_ply},
                                                            {"text.stl", as_text_stl},
                                                            {"text.ply", as_text_ply}}};

}  // namespace l3d::testing

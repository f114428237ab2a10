#pragma once

#include <l3d/error.h>
#include <l3d/io/import/import_job.h>
#include <l3d/io/import/text.h>
#include <tiny_gltf.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace l3d::io {

/// A glTF or GLB file as tinygltf reads it, with its buffers but without external images. Nothing for version 1.
std::optional<tinygltf::Model> parse_gltf(import_job& job, std::string_view bytes);

/// tinygltf checks none of the numbers by which one part of a file refers to another.
template <class Value>
const Value& checked(const std::vector<Value>& list, int index, const char* things) {
  if (index < 0 || index >= std::ssize(list)) throw error{index_out_of_range(index, list.size(), things)};
  return list[index];
}

/// An extension's value, or a null one.
const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const char* name);

/// `object[key]`, or a null value if either is absent.
const tinygltf::Value& member(const tinygltf::Value& object, const char* key);

double number_or(const tinygltf::Value& value, double fallback);
std::vector<double> numbers_or(const tinygltf::Value& array, std::vector<double> fallback);

}  // namespace l3d::io

#pragma once

#include <cstdio>
#include <stdexcept>
#include <tuple>

namespace l3d::io {

/// Passes values between two processes of one program. `Pass` is `std::fwrite` on one side and `std::fread` on the
/// other.
template <auto Pass, class Value>
void transfer(std::FILE* stream, Value& value) {
  const auto pass_bytes = [stream](void* bytes, std::size_t size) {
    if (size > 0 && Pass(bytes, size, 1, stream) != 1) throw std::runtime_error{"the importer gave no result"};
  };
  if constexpr (std::is_trivially_copyable_v<Value>) {
    pass_bytes(&value, sizeof value);
  } else if constexpr (requires { value.fields(); }) {
    std::apply([stream](auto&... fields) { (transfer<Pass>(stream, fields), ...); }, value.fields());
  } else {
    std::size_t size = value.size();
    transfer<Pass>(stream, size);
    value.resize(size);
    if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
      pass_bytes(value.data(), size * sizeof value[0]);
    } else {
      for (auto& element : value) transfer<Pass>(stream, element);
    }
  }
}

}  // namespace l3d::io

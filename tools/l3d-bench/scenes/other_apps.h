#pragma once

// Apps that reach the rasterizer through the library's other interfaces.

#include <l3d/app/pipeline.h>

#include <cstdint>
#include <filesystem>
#include <memory>

namespace l3d::bench {

/// 5,000 objects that each spin and circle by themselves, in a `pipeline_world`.
std::unique_ptr<pipeline> make_swarm_app(const factory_manager& factories, std::uint32_t seed);

/// 2,000 coloured cubes, given to `immediate_3d` a vertex at a time.
std::unique_ptr<pipeline> make_immediate_app(const factory_manager& factories, std::uint32_t seed);

/// A model file, framed and lit as l3d-render does it.
std::unique_ptr<pipeline> make_model_app(const factory_manager& factories, const std::filesystem::path& file);

}  // namespace l3d::bench

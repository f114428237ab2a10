#pragma once

#include <l3d/app/pipeline.h>

#include <cstdint>
#include <memory>

// Apps that draw frames of several passes, or of many layers, through a world.

namespace l3d::bench {

std::unique_ptr<pipeline> make_sunlit_app(const factory_manager& factories, std::uint32_t seed);
std::unique_ptr<pipeline> make_lamplit_app(const factory_manager& factories, std::uint32_t seed);
std::unique_ptr<pipeline> make_mirror_app(const factory_manager& factories, std::uint32_t seed);
std::unique_ptr<pipeline> make_layers_app(const factory_manager& factories, std::uint32_t seed);

}  // namespace l3d::bench

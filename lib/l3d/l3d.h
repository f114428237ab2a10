#pragma once

// All of l3d but its model and scene files, which are in <l3d/io/io.h>.

#if __cplusplus < 202002L
#error "l3d needs C++20: compile with -std=c++20"
#else

#include <l3d/app/command_line.h>
#include <l3d/app/drag_handles.h>
#include <l3d/app/factories.h>
#include <l3d/app/factory_manager.h>
#include <l3d/app/factory_registry.h>
#include <l3d/app/options.h>
#include <l3d/app/pipeline.h>
#include <l3d/app/pipeline_world.h>
#include <l3d/app/run.h>
#include <l3d/color.h>
#include <l3d/error.h>
#include <l3d/geometry/clipping.h>
#include <l3d/geometry/curves.h>
#include <l3d/geometry/guides.h>
#include <l3d/geometry/mesh.h>
#include <l3d/geometry/mesh_pool.h>
#include <l3d/geometry/normals.h>
#include <l3d/geometry/patches.h>
#include <l3d/geometry/path.h>
#include <l3d/geometry/polygon.h>
#include <l3d/geometry/polyhedra.h>
#include <l3d/geometry/section.h>
#include <l3d/geometry/shape.h>
#include <l3d/geometry/shapes.h>
#include <l3d/geometry/solids.h>
#include <l3d/geometry/stroke.h>
#include <l3d/geometry/surface.h>
#include <l3d/geometry/triangulation.h>
#include <l3d/image/image.h>
#include <l3d/image/image_file.h>
#include <l3d/image/palette.h>
#include <l3d/image/pixel_converter.h>
#include <l3d/image/texture.h>
#include <l3d/math/angle.h>
#include <l3d/math/box.h>
#include <l3d/math/box_2d.h>
#include <l3d/math/frames.h>
#include <l3d/math/matrix.h>
#include <l3d/math/matrix_stack.h>
#include <l3d/math/pixel.h>
#include <l3d/math/plane.h>
#include <l3d/math/point.h>
#include <l3d/math/projections.h>
#include <l3d/math/quaternion.h>
#include <l3d/math/ray.h>
#include <l3d/math/to_string.h>
#include <l3d/math/transforms.h>
#include <l3d/math/transforms_2d.h>
#include <l3d/math/vector.h>
#include <l3d/platform/dispatcher.h>
#include <l3d/platform/event_source.h>
#include <l3d/platform/events.h>
#include <l3d/platform/key.h>
#include <l3d/platform/offscreen.h>
#include <l3d/platform/placement.h>
#include <l3d/platform/real_time_dispatcher.h>
#include <l3d/platform/screen.h>
#include <l3d/platform/stop_signals.h>
#include <l3d/raster/blend.h>
#include <l3d/raster/immediate_2d.h>
#include <l3d/raster/immediate_3d.h>
#include <l3d/raster/rasterizer_2d.h>
#include <l3d/raster/rasterizer_3d.h>
#include <l3d/raster/scan_circle.h>
#include <l3d/raster/scan_line.h>
#include <l3d/scene/camera.h>
#include <l3d/scene/moveable.h>
#include <l3d/scene/node.h>
#include <l3d/scene/paths.h>
#include <l3d/scene/picking.h>
#include <l3d/scene/world.h>
#include <l3d/seconds.h>

#endif

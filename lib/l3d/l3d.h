#pragma once

// All of l3d but its model and scene files, which are in <l3d/io/io.h>.

#include <l3d/color.h>
#include <l3d/error.h>
#include <l3d/geometry/mesh.h>
#include <l3d/geometry/normals.h>
#include <l3d/geometry/shape.h>
#include <l3d/geometry/shapes.h>
#include <l3d/geometry/surface.h>
#include <l3d/image/image.h>
#include <l3d/image/image_file.h>
#include <l3d/image/texture.h>
#include <l3d/math/angle.h>
#include <l3d/math/box.h>
#include <l3d/math/frames.h>
#include <l3d/math/matrix.h>
#include <l3d/math/pixel.h>
#include <l3d/math/plane.h>
#include <l3d/math/point.h>
#include <l3d/math/projections.h>
#include <l3d/math/quaternion.h>
#include <l3d/math/ray.h>
#include <l3d/math/transforms.h>
#include <l3d/math/vector.h>
#include <l3d/raster/rasterizer_2d.h>
#include <l3d/raster/rasterizer_3d.h>
#include <l3d/raster/scan_circle.h>
#include <l3d/raster/scan_line.h>
#include <l3d/scene/camera.h>
#include <l3d/scene/moveable.h>
#include <l3d/scene/node.h>
#include <l3d/scene/paths.h>
#include <l3d/scene/world.h>
#include <l3d/seconds.h>

cmake_minimum_required(VERSION 4.4)
project(uses_l3d CXX)

# The version that the first release's docs ask for.
find_package(l3d 0.1 REQUIRED)

add_executable(sketch sketch/sketch.cc)
target_link_libraries(sketch l3d::l3d)

add_executable(count_triangles model/count_triangles.cc)
target_link_libraries(count_triangles l3d::io)

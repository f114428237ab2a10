#pragma once

#include <vector>

#include "tools/l3d-bench/harness/row.h"

namespace l3d::bench {

// Each file of rows adds its groups. That is quick, for nothing is built until an entrant is created.
void add_scene_rows(std::vector<group>& groups, const settings& chosen);
void add_width_rows(std::vector<group>& groups, const settings& chosen);
void add_physical_rows(std::vector<group>& groups, const settings& chosen);
void add_scaling_rows(std::vector<group>& groups, const settings& chosen);
void add_present_rows(std::vector<group>& groups, const settings& chosen);
void add_flat_rows(std::vector<group>& groups, const settings& chosen);
void add_animation_rows(std::vector<group>& groups, const settings& chosen);
void add_loading_rows(std::vector<group>& groups, const settings& chosen);
void add_space_rows(std::vector<group>& groups, const settings& chosen);

/// In the order of the report.
inline std::vector<group> all_groups(const settings& chosen) {
  std::vector<group> groups;
  add_scene_rows(groups, chosen);
  add_width_rows(groups, chosen);
  add_physical_rows(groups, chosen);
  add_scaling_rows(groups, chosen);
  add_animation_rows(groups, chosen);
  add_present_rows(groups, chosen);
  add_flat_rows(groups, chosen);
  add_loading_rows(groups, chosen);
  add_space_rows(groups, chosen);
  return groups;
}

}  // namespace l3d::bench

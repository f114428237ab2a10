#pragma once

#include <string>

#include "tools/l3d-bench/harness/results.h"

namespace l3d::bench {

// The table is Markdown, padded so that it reads well in a terminal too. Each part is whole lines.

std::string table_head();
std::string table_line(const std::string& group_name, const row_result& row);

/// The group's geometric mean, if it has one.
std::string table_mean_line(const group_result& group);

/// The machine, the peers' versions, and the serial share that each comparison with one thread implies.
std::string table_notes(const results& run);

/// All of the above.
std::string table(const results& run);

/// The name of a peer that is l3d itself on one thread.
inline constexpr const char* one_thread = "1 thread";

}  // namespace l3d::bench

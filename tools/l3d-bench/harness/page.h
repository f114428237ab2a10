#pragma once

#include <filesystem>

#include "tools/l3d-bench/harness/results.h"

namespace l3d::bench {

/// Puts the table between the lines `<!-- results -->` and `<!-- /results -->` of a Markdown page, and draws the chart
/// beside it, as a PNG of the same name.
void rewrite_page(const std::filesystem::path& page, const results& run);

/// Likewise puts one line for each group whose mean has a target between `<!-- headline -->` and its closing line.
void rewrite_headline(const std::filesystem::path& page, const results& run);

}  // namespace l3d::bench

#pragma once

#include <l3d/io/io.h>

#include <string>
#include <vector>

#include "tools/l3d-render/request.h"

namespace l3d::render {

// Each is one line of JSON.

std::string info_report(const std::string& file, const model& loaded);
std::string benchmark_report(const std::string& file, const request& asked, std::vector<double> milliseconds);

}  // namespace l3d::render

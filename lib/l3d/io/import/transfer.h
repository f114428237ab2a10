#pragma once

#include <l3d/io/load.h>

#include <cstdio>
#include <string>

namespace l3d::io {

// A model's passage between two processes of one program. What was shared stays shared.

void send_model(std::FILE* out, const model& loaded);
void send_failure(std::FILE* out, const std::string& message);

/// Throws the failure that was sent, if it was one.
model receive_model(std::FILE* in);

}  // namespace l3d::io

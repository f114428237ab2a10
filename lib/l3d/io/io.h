#pragma once

// Model and scene files. Link with l3d-io as well as l3d.

#include <l3d/compiler.h>

// The rest comes after that check.
#include <l3d/io/load.h>
#include <l3d/io/staging.h>

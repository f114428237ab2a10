// Precompiled for the tests. Every file still includes what it uses.

#include <boost/test/unit_test.hpp>
#include <fstream>
#include <random>

#include "tools/make/standard_headers.h"

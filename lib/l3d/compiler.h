#pragma once

// Stops, in one line, a compiler or a language that is too old. After an #error the compiler would go on, and bury the
// message under hundreds of others; after a file that is missing it does not.

#if __has_include(<version>)
#include <version>
#endif

// It is the library that counts, so clang with GCC 16's will do.
#if !defined(_GLIBCXX_RELEASE) || _GLIBCXX_RELEASE < 16
#include "l3d needs GCC 16 or newer, and this compiler or its standard library is older"
#elif __cplusplus < 202302L
#include "l3d needs C++23, so compile with -std=c++23"
#endif

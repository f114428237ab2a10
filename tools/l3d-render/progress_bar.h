#pragma once

#include <unistd.h>

#include <cstdio>
#include <string>

namespace l3d::render {

/// Shows on standard error if that is a terminal, and wipes itself at the end.
class progress_bar {
 public:
  explicit progress_bar(int total) : total_{total}, is_shown_{total > 1 && isatty(STDERR_FILENO) != 0} { show(0); }
  progress_bar(const progress_bar&) = delete;
  progress_bar& operator=(const progress_bar&) = delete;
  ~progress_bar() {
    if (is_shown_) std::fputs("\r\x1b[K", stderr);
  }

  void show(int done) const {
    constexpr int width = 40;
    if (is_shown_)
      std::fprintf(stderr, "\r[%-*s] %d/%d", width, std::string(done * width / total_, '#').c_str(), done, total_);
  }

 private:
  int total_;
  bool is_shown_;
};

}  // namespace l3d::render

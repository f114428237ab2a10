#pragma once

#include <l3d/error.h>

#include <vector>

namespace l3d {

/// A signal asked the program to stop. It is thrown, so that destructors put back whatever the app has changed.
class interrupted : public error {
 public:
  explicit interrupted(int signal);

  int signal() const { return signal_; }

 private:
  int signal_;
};

/// While this lives, SIGINT, SIGTERM and SIGHUP are noted instead of ending the process. A signal that the program
/// handles or ignores is left alone, and a second SIGINT ends the process at once.
class stop_signals {
 public:
  stop_signals();
  stop_signals(const stop_signals&) = delete;
  stop_signals& operator=(const stop_signals&) = delete;
  ~stop_signals();

  /// Throws `interrupted` if one has been noted.
  static void check();

  /// It can be read once one has been noted, so a sleep that polls it misses none.
  static int descriptor();

 private:
  std::vector<int> taken_over_;
};

}  // namespace l3d

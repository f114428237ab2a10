#include <l3d/app/run.h>
#include <l3d/platform/stop_signals.h>
#include <l3d/printable.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <filesystem>
#include <new>

namespace l3d {
namespace {

void say(const char* program, const char* text) {
  const std::string name = std::filesystem::path{program}.filename();
  std::fprintf(stderr, "%s\n", printable(name + ": " + text).c_str());
}

}  // namespace

void remark_if_endless(const options& chosen, const char* program) {
  if (chosen.screen != "offscreen" || chosen.loop.frames || isatty(STDERR_FILENO) == 0) return;
  say(program, "running with no window until the app quits; --frames N stops it after N frames");
}

int report_exception(const char* program) {
  const auto fail = [program](const char* cause, int status) {
    say(program, cause);
    return status;
  };
  try {
    throw;
  } catch (const text_request& request) {
    std::fputs(request.what(), stdout);
    return 0;
  } catch (const interrupted& stop) {
    // Ending by the signal itself tells a shell that its script is to stop too.
    std::fflush(nullptr);
    std::raise(stop.signal());
    return 128 + stop.signal();
  } catch (const usage_error& mistake) {
    return fail(mistake.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory", 1);
  } catch (const std::exception& failure) {
    return fail(failure.what(), 1);
  } catch (const char* text) {
    return fail(text, 1);
  } catch (const std::string& text) {
    return fail(text.c_str(), 1);
  } catch (...) {
    return fail("something was thrown that is not a std::exception", 1);
  }
}

}  // namespace l3d

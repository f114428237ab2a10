#include <l3d/app/run.h>

#include <cstdio>
#include <filesystem>
#include <new>

namespace l3d {

int report_exception(const char* program) {
  const auto fail = [program](const char* cause, int status) {
    std::fprintf(stderr, "%s: %s\n", std::filesystem::path{program}.filename().c_str(), cause);
    return status;
  };
  try {
    throw;
  } catch (const text_request& request) {
    std::fputs(request.what(), stdout);
    return 0;
  } catch (const usage_error& mistake) {
    return fail(mistake.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory", 1);
  } catch (const std::exception& failure) {
    return fail(failure.what(), 1);
  }
}

}  // namespace l3d

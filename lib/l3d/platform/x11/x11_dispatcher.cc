#include <l3d/error.h>
#include <l3d/platform/real_time_dispatcher.h>

#include "l3d/platform/x11/x11.h"
#include "l3d/platform/x11/x11_screen.h"

namespace l3d::x11 {
namespace {

class x11_dispatcher final : public real_time_dispatcher {
 public:
  explicit x11_dispatcher(const dispatcher_settings& settings) : real_time_dispatcher{settings} {}

 private:
  std::vector<event> wait_for_events(screen& shown, std::optional<seconds> timeout) override {
    auto* const display = dynamic_cast<x11_screen*>(&shown);
    if (display == nullptr) throw error{"the x11 dispatcher needs an x11 screen"};
    if (!display->has_events() && !wait_for_input(display->descriptor(), timeout)) return {};
    return display->take_events();
  }
};

}  // namespace

std::unique_ptr<dispatcher> make_dispatcher(const dispatcher_settings& settings) {
  return std::make_unique<x11_dispatcher>(settings);
}

}  // namespace l3d::x11

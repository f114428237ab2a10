#include <l3d/app/factory_registry.h>

#include <memory>

#include "terminal.h"

// [register]
void l3d_add_factories(l3d::factory_registry& registry) {
  registry.add("terminal", std::make_shared<l3d::screen_factory_for<terminal_screen>>("terminal"));
  registry.add("terminal", std::make_shared<l3d::dispatcher_factory_for<terminal_dispatcher>>("terminal"));
}
// [/register]

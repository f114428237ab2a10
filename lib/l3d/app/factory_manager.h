#pragma once

#include <l3d/app/command_line.h>
#include <l3d/app/factory_registry.h>
#include <l3d/app/options.h>
#include <l3d/standard.h>

#include <memory>

namespace l3d {

/// One screen, rasterizer and dispatcher factory that go together, and the options that they were chosen with.
class factory_manager {
 public:
  /// For an unknown name or a mismatched family, throws an error that lists the choices.
  factory_manager(l3d::options chosen, const factory_registry& registry);

  const l3d::options& options() const { return options_; }

  /// The options take precedence over `settings`.
  std::unique_ptr<screen> create_screen(screen_settings settings) const;
  std::unique_ptr<rasterizer_2d_imp> create_rasterizer_2d() const;
  std::unique_ptr<rasterizer_3d_imp> create_rasterizer_3d() const;
  std::unique_ptr<dispatcher> create_dispatcher() const { return dispatchers_->create(options_.loop); }

 private:
  l3d::options options_;
  std::shared_ptr<const screen_factory> screens_;
  std::shared_ptr<const rasterizer_factory> rasterizers_;
  std::shared_ptr<const dispatcher_factory> dispatchers_;
};

/// What an app can add to or change before its command line is read.
struct setup {
  command_line flags;
  factory_registry factories;
  options defaults;
};

using setup_function = std::function<void(setup&)>;

/// Chooses from code: `choose_factories({.screen = "offscreen"})`.
factory_manager choose_factories(const options& chosen = {}, const factory_registry& registry = {});

/// Chooses from the command line. Throws as `command_line::parse` does.
factory_manager choose_factories(int argc, const char* const* argv, const setup_function& prepare = {});

}  // namespace l3d

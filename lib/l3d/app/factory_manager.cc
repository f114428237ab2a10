#include <l3d/app/factory_manager.h>

#include <utility>

namespace l3d {

factory_manager::factory_manager(l3d::options chosen, const factory_registry& registry)
    : options_{std::move(chosen)},
      screens_{registry.find_screen(options_.screen)},
      rasterizers_{registry.find_rasterizer(options_.rasterizer)},
      dispatchers_{registry.find_dispatcher(options_.dispatcher, options_.screen)} {}

std::unique_ptr<screen> factory_manager::create_screen(screen_settings settings) const {
  if (options_.size) {
    settings.width = options_.size->width;
    settings.height = options_.size->height;
  }
  if (options_.color) settings.color = options_.color;
  if (options_.scale) settings.scale = options_.scale;
  if (options_.fullscreen) settings.fullscreen = true;
  std::unique_ptr<screen> created = screens_->create(settings);
  if (screen_info_indexed* const indexed = created->picture().indexed_info()) indexed->set_dither(options_.dither);
  return created;
}

std::unique_ptr<rasterizer_2d_imp> factory_manager::create_rasterizer_2d() const { return rasterizers_->create_2d(); }

std::unique_ptr<rasterizer_3d_imp> factory_manager::create_rasterizer_3d() const {
  return rasterizers_->create_3d(options_.threads);
}

factory_manager choose_factories(const options& chosen, const factory_registry& registry) { return {chosen, registry}; }

factory_manager choose_factories(int argc, const char* const* argv, const setup_function& prepare) {
  setup app;
  if (prepare) prepare(app);

  std::filesystem::path plugin;
  bool list = false;
  add_common_flags(app.flags, app.defaults);
  app.flags.add("--plugin", plugin, "a shared library that adds factories");
  app.flags.add("--list-factories", list, "print the names of the screens, rasterizers and dispatchers");
  app.flags.parse(argc, argv);

  if (!plugin.empty()) app.factories.add_plugin(plugin);
  if (list) throw text_request{app.factories.list()};
  return {app.defaults, app.factories};
}

}  // namespace l3d

// Shows a model or scene file in a window, and reads it again whenever it changes.

#include <l3d/app/run.h>

#include "tools/l3d-view/viewer.h"

int main(int argc, char** argv) try {
  std::filesystem::path file;
  l3d::view_settings settings;
  std::string samples = "4";
  const l3d::factory_manager factories = l3d::choose_factories(argc, argv, [&](l3d::setup& app) {
    app.flags.describe("Shows a model or scene in a window. Press ? there for the keys.");
    app.flags.add("file", file, "OBJ, STL, PLY, OFF, glTF, GLB, 3MF, Collada, FBX, or a JSON or XML scene");
    l3d::add_view_flags(app.flags, settings);
    app.flags.add("--samples", samples, {"1", "4"}, "for each pixel; 4, the default, smooths edges");
  });
  if (file.empty()) throw l3d::usage_error{"name a file to show"};

  // Read before the window opens, so that a bad file gives only its error.
  l3d::view::source from{file, settings, factories.options().loop};
  l3d::model first = from.read();

  const auto dispatcher = factories.create_dispatcher();
  l3d::view::viewer app{factories, from, std::move(first)};
  app.rasterizer_3d().set_samples(std::stoi(samples));
  dispatcher->start(app);
  return 0;
} catch (...) {
  return l3d::report_exception(argv[0]);
}

#include <dlfcn.h>
#include <l3d/app/factory_registry.h>
#include <l3d/error.h>
#include <l3d/platform/offscreen.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "l3d/platform/x11/x11.h"
#include "l3d/raster/opengl/opengl.h"

namespace l3d {
namespace {

class x11_screen_factory final : public screen_factory {
 public:
  std::string family() const override { return "x11"; }
  std::unique_ptr<screen> create(const screen_settings& settings) const override { return x11::make_screen(settings); }
};

class x11_dispatcher_factory final : public dispatcher_factory {
 public:
  std::string family() const override { return "x11"; }
  std::unique_ptr<dispatcher> create(const dispatcher_settings& settings) const override {
    return x11::make_dispatcher(settings);
  }
};

class tiled_factory final : public rasterizer_factory {
 public:
  std::unique_ptr<rasterizer_2d_imp> create_2d() const override { return make_tiled_rasterizer_2d(); }
  std::unique_ptr<rasterizer_3d_imp> create_3d(int threads) const override { return make_tiled_rasterizer_3d(threads); }
};

class reference_factory final : public rasterizer_factory {
 public:
  std::unique_ptr<rasterizer_2d_imp> create_2d() const override { return make_reference_rasterizer_2d(); }
  std::unique_ptr<rasterizer_3d_imp> create_3d(int /*threads*/) const override {
    return make_reference_rasterizer_3d();
  }
};

/// Loads the library for good. If that fails, the error starts with `complaint`.
template <class Function>
Function* function_in(const std::filesystem::path& library, const char* name, const std::string& complaint) {
  // Absolute, or dlopen would search the system's folders for a bare name.
  void* const loaded = dlopen(std::filesystem::absolute(library).c_str(), RTLD_NOW);
  void* const function = loaded != nullptr ? dlsym(loaded, name) : nullptr;
  if (function == nullptr) throw error{complaint + dlerror()};
  return reinterpret_cast<Function*>(function);
}

std::filesystem::path folder_of_libl3d() {
  Dl_info found{};
  dladdr(reinterpret_cast<void*>(&folder_of_libl3d), &found);
  return std::filesystem::path{found.dli_fname}.parent_path();
}

/// Loads libl3d-opengl for its first 3D rasterizer, so that no other program needs OpenGL or waits for it.
class opengl_factory final : public rasterizer_factory {
 public:
  std::unique_ptr<rasterizer_2d_imp> create_2d() const override { return make_tiled_rasterizer_2d(); }
  std::unique_ptr<rasterizer_3d_imp> create_3d(int /*threads*/) const override {
    const std::scoped_lock lock{opening_};
    if (!device_) {
      function_in<decltype(l3d_open_opengl)>(
          folder_of_libl3d() / "libl3d-opengl.so." L3D_VERSION, "l3d_open_opengl",
          "the rasterizer 'opengl' needs libl3d-opengl, libEGL and libOpenGL (see docs/opengl.md): ")(device_);
    }
    return device_->make_rasterizer();
  }

 private:
  mutable std::mutex opening_;
  mutable std::shared_ptr<opengl::device> device_;
};

template <class Entry>
void put_entry(std::vector<Entry>& entries, Entry added) {
  if (!added.factory) throw error{"the factory '" + added.name + "' is null"};
  const auto taken = std::ranges::find(entries, added.name, &Entry::name);
  (taken != entries.end() ? *taken : entries.emplace_back()) = std::move(added);
}

template <class Entry>
std::string names_of(const std::vector<Entry>& entries) {
  std::string names;
  for (const Entry& entry : entries) names += (names.empty() ? "" : ", ") + entry.name;
  return names;
}

template <class Entry>
auto find_entry(const std::vector<Entry>& entries, const std::string& kind, const std::string& name) {
  const auto found = std::ranges::find(entries, name, &Entry::name);
  if (found == entries.end()) throw error{"there is no " + kind + " '" + name + "'; choose from " + names_of(entries)};
  return found->factory;
}

}  // namespace

factory_registry::factory_registry() {
  add("x11", std::make_shared<x11_screen_factory>());
  add("x11", std::make_shared<x11_dispatcher_factory>());
  add("offscreen", std::make_shared<screen_factory_for<offscreen_screen>>("offscreen"));
  add("batch", std::make_shared<dispatcher_factory_for<batch_dispatcher>>("offscreen"));
  add("tiled", std::make_shared<tiled_factory>());
  add("reference", std::make_shared<reference_factory>());
  add("opengl", std::make_shared<opengl_factory>());
}

void factory_registry::add(const std::string& name, std::shared_ptr<const screen_factory> factory) {
  put_entry(screens_, {name, std::move(factory)});
}

void factory_registry::add(const std::string& name, std::shared_ptr<const rasterizer_factory> factory) {
  put_entry(rasterizers_, {name, std::move(factory)});
}

void factory_registry::add(const std::string& name, std::shared_ptr<const dispatcher_factory> factory) {
  put_entry(dispatchers_, {name, std::move(factory)});
}

void factory_registry::add_plugin(const std::filesystem::path& library) {
  function_in<decltype(l3d_add_factories)>(library, "l3d_add_factories", "cannot load the plugin ")(*this);
}

std::shared_ptr<const screen_factory> factory_registry::find_screen(const std::string& name) const {
  return find_entry(screens_, "screen", name);
}

std::shared_ptr<const rasterizer_factory> factory_registry::find_rasterizer(const std::string& name) const {
  return find_entry(rasterizers_, "rasterizer", name);
}

std::shared_ptr<const dispatcher_factory> factory_registry::find_dispatcher(const std::string& name,
                                                                            const std::string& screen) const {
  const std::string family = find_screen(screen)->family();
  auto matching = dispatchers_;
  std::erase_if(matching, [&](const auto& candidate) { return candidate.factory->family() != family; });
  if (matching.empty()) throw error{"no dispatcher is of the family '" + family + "' of the screen '" + screen + "'"};
  if (name.empty()) return matching.front().factory;

  auto named = find_entry(dispatchers_, "dispatcher", name);
  if (named->family() != family) {
    throw error{"the dispatcher '" + name + "' does not go with the screen '" + screen + "'; choose from " +
                names_of(matching)};
  }
  return named;
}

std::string factory_registry::list() const {
  return "screens: " + names_of(screens_) + "\nrasterizers: " + names_of(rasterizers_) +
         "\ndispatchers: " + names_of(dispatchers_) + "\n";
}

}  // namespace l3d

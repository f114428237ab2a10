#pragma once

#include <l3d/app/factories.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace l3d {

/// The factories that can be chosen by name. A new registry holds those of the library.
class factory_registry {
 public:
  factory_registry();

  /// A name that is taken by a factory of the same kind passes to the new one.
  void add(const std::string& name, std::shared_ptr<const screen_factory> factory);
  void add(const std::string& name, std::shared_ptr<const rasterizer_factory> factory);
  void add(const std::string& name, std::shared_ptr<const dispatcher_factory> factory);

  /// Loads a shared library, for good, and calls its `l3d_add_factories`.
  void add_plugin(const std::filesystem::path& library);

  /// For an unknown name, these throw an error that lists the choices.
  std::shared_ptr<const screen_factory> find_screen(const std::string& name) const;
  std::shared_ptr<const rasterizer_factory> find_rasterizer(const std::string& name) const;

  /// It must be of the named screen's family. An empty name finds the first that is.
  std::shared_ptr<const dispatcher_factory> find_dispatcher(const std::string& name, const std::string& screen) const;

  /// The names, as one line for each kind.
  std::string list() const;

 private:
  template <class Factory>
  struct entry {
    std::string name;
    std::shared_ptr<const Factory> factory;
  };

  std::vector<entry<screen_factory>> screens_;
  std::vector<entry<rasterizer_factory>> rasterizers_;
  std::vector<entry<dispatcher_factory>> dispatchers_;
};

}  // namespace l3d

/// What a plugin defines.
extern "C" void l3d_add_factories(l3d::factory_registry& registry);

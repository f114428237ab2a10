#pragma once

#include <l3d/platform/dispatcher.h>
#include <l3d/platform/screen.h>
#include <l3d/raster/rasterizer_2d_imp.h>
#include <l3d/raster/rasterizer_3d_imp.h>

#include <memory>
#include <string>
#include <utility>

namespace l3d {

/// A screen and a dispatcher work together only if they are of one family.
class screen_factory {
 public:
  virtual ~screen_factory() = default;

  virtual std::string family() const = 0;
  virtual std::unique_ptr<screen> create(const screen_settings& settings) const = 0;
};

class dispatcher_factory {
 public:
  virtual ~dispatcher_factory() = default;

  virtual std::string family() const = 0;
  virtual std::unique_ptr<dispatcher> create(const dispatcher_settings& settings) const = 0;
};

/// Rasterizers draw on any image, so they suit every family.
class rasterizer_factory {
 public:
  virtual ~rasterizer_factory() = default;

  virtual std::unique_ptr<rasterizer_2d_imp> create_2d() const = 0;

  /// 0 threads means `default_thread_count()`.
  virtual std::unique_ptr<rasterizer_3d_imp> create_3d(int threads) const = 0;
};

/// The factory for a screen that needs nothing but its settings.
template <class Screen>
class screen_factory_for final : public screen_factory {
 public:
  explicit screen_factory_for(std::string family) : family_{std::move(family)} {}

  std::string family() const override { return family_; }
  std::unique_ptr<screen> create(const screen_settings& settings) const override {
    return std::make_unique<Screen>(settings);
  }

 private:
  std::string family_;
};

/// The same for a dispatcher.
template <class Dispatcher>
class dispatcher_factory_for final : public dispatcher_factory {
 public:
  explicit dispatcher_factory_for(std::string family) : family_{std::move(family)} {}

  std::string family() const override { return family_; }
  std::unique_ptr<dispatcher> create(const dispatcher_settings& settings) const override {
    return std::make_unique<Dispatcher>(settings);
  }

 private:
  std::string family_;
};

}  // namespace l3d

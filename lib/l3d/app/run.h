#pragma once

#include <l3d/app/factory_manager.h>

#include <type_traits>
#include <utility>

namespace l3d {

/// For the `catch (...)` block of `main`: prints the exception and returns the exit status. That is 0 for a
/// `text_request`; otherwise it prints one line on standard error, and returns 2 for a `usage_error` and 1 for the
/// rest. For `interrupted` it prints nothing, and ends the process by that signal.
int report_exception(const char* program);

/// Says so on standard error, if that is a terminal, when a run has neither a window to close nor a last frame.
void remark_if_endless(const options& chosen, const char* program);

/// All of an app's `main`. `prepare` can declare flags and register factories. `arguments` follow the factories into
/// the pipeline's constructor, by reference, so variables that are bound to flags arrive with their values.
template <class Pipeline, class... Arguments>
int run(int argc, const char* const* argv, const setup_function& prepare = {}, Arguments&&... arguments) try {
  static_assert(std::is_convertible_v<Pipeline*, event_source*>,
                "an app must derive publicly from l3d::pipeline or l3d::pipeline_world");
  static_assert(
      requires(const factory_manager& chosen) { Pipeline{chosen, std::forward<Arguments>(arguments)...}; },
      "an app needs a public constructor that takes a const l3d::factory_manager&, and then whatever follows "
      "the third argument of l3d::run");

  const factory_manager factories = choose_factories(argc, argv, prepare);
  const auto dispatcher = factories.create_dispatcher();
  Pipeline app{factories, std::forward<Arguments>(arguments)...};
  remark_if_endless(factories.options(), argv[0]);
  dispatcher->start(app);
  return 0;
} catch (...) {
  return report_exception(argv[0]);
}

}  // namespace l3d

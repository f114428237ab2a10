#include <l3d/io/finish/nodes.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/import/isolation.h>
#include <l3d/io/load.h>
#include <l3d/printable.h>

#include <algorithm>

namespace l3d {

void model::use_variant(const std::string& name) const {
  const auto chosen = name.empty() ? variants.end() : std::ranges::find(variants, name, &material_variant::name);
  if (chosen == variants.end() && !name.empty()) {
    std::string choices;
    for (const material_variant& each : variants) choices += (choices.empty() ? "" : ", ") + io::in_quotes(each.name);
    throw error{
        printable("there is no variant " + io::in_quotes(name) + "; it has " + (choices.empty() ? "none" : choices))};
  }
  for (const material_variant& each : variants) {
    for (const material_variant::change& made : each.changes) made.object->material() = made.own;
  }
  if (chosen == variants.end()) return;
  for (const material_variant::change& made : chosen->changes) made.object->material() = made.other;
}

model load(const std::filesystem::path& file, const load_options& options) {
  io::model_data data;
  try {
    data = options.isolated ? io::read_in_child(file, options) : io::read_model(file);
    if (!data.failure.empty()) throw error{data.failure};
    model loaded = io::finish_model(data);
    for (const std::string& warning : data.warnings) loaded.warnings.push_back(io::about(file, warning));
    loaded.files.assign(data.files.begin(), data.files.end());
    return loaded;
  } catch (const std::exception&) {
    throw load_error{io::about(file, io::current_failure()), {data.files.begin(), data.files.end()}};
  }
}

}  // namespace l3d

#include <l3d/io/finish/nodes.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/import/isolation.h>
#include <l3d/io/load.h>

namespace l3d {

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

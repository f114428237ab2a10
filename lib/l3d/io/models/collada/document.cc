#include <l3d/files.h>
#include <l3d/io/import/xml.h>
#include <l3d/io/models/collada/document.h>

namespace l3d::io {
namespace {

std::string main_part_in(const zip_reader& archive) {
  if (archive.has("manifest.xml")) {
    const std::string url = parse_xml(as_text(archive.read("manifest.xml"))).child_value("dae_root");
    const std::string part = std::filesystem::path{url.substr(0, url.find('#'))}.lexically_normal();
    if (archive.has(part)) return part;
  }
  for (const std::string& name : archive.names()) {
    if (lower_case_extension(name) == ".dae") return name;
  }
  throw error{"the archive holds no .dae file"};
}

/// In version 1.5 the path is one level down.
std::string path_of(pugi::xml_node picture) {
  const pugi::xml_node holder = picture.child("init_from");
  return holder.child("ref") ? holder.child_value("ref") : holder.child_value();
}

}  // namespace

collada_document::collada_document(import_job& job, std::string bytes) : job_{job} {
  if (bytes.starts_with("PK")) {
    archive_bytes_ = std::move(bytes);
    part_ = main_part_in(archive_.emplace(archive_bytes_));
    bytes = archive_->read(part_.string());
  }
  text_ = as_text(std::move(bytes));
  xml_ = parse_xml(text_);
  if (std::string_view{root().name()} != "COLLADA") throw error{"this is not a Collada file"};
  for (const char* key : {"id", "name"}) {
    root().find_node([&](pugi::xml_node each) {
      if (each.attribute(key)) by_tag_and_id_.try_emplace({each.name(), each.attribute(key).value()}, each);
      return false;
    });
  }
  for (const auto& [key, element] : by_tag_and_id_) {
    if (key.first == "image" && !path_of(element).empty()) job.find(job.folder(), path_of(element));
  }
}

pugi::xml_node collada_document::find(std::string_view tag, std::string_view id) const {
  const auto found = by_tag_and_id_.find({tag, id.substr(id.starts_with('#') ? 1 : 0)});
  return found == by_tag_and_id_.end() ? pugi::xml_node{} : found->second;
}

pugi::xml_node collada_document::source_of(pugi::xml_node holder, const char* semantic) const {
  return find("source", holder.find_child_by_attribute("input", "semantic", semantic).attribute("source").value());
}

index collada_document::image(pugi::xml_node source) {
  return cached(images_, source, [&] {
    std::string path = path_of(source);
    std::ranges::replace(path, '\\', '/');
    for (const std::filesystem::path& end : {std::filesystem::path{path}, std::filesystem::path{path}.filename()}) {
      const std::string part = (part_.parent_path() / end).lexically_normal();
      if (archive_ && archive_->has(part)) return append(job_.images, {part, archive_->read(part)});
    }
    return job_.external_image(job_.folder(), path.empty() ? source.attribute("id").value() : path);
  });
}

void collada_document::fail_at(pugi::xml_node element, const std::string& cause) const {
  fail_at_line(line_at(text_, element.offset_debug()), cause);
}

}  // namespace l3d::io

#pragma once

#include <l3d/io/import/text.h>

#include <pugixml.hpp>

namespace l3d::io {

/// A name without its prefix, which each program chooses for itself.
inline std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

/// Throws an error with the line unless `text` is well formed. The offsets of its nodes are offsets in `text`, and
/// their names have no prefixes.
inline pugi::xml_document parse_xml(const std::string& text) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
  if (!result) fail_at_line(line_at(text, result.offset), std::string{"not well-formed XML: "} + result.description());
  document.find_node([](pugi::xml_node each) {
    if (const std::string_view name = each.name(); name.contains(':'))
      each.set_name(std::string{local_name(name)}.c_str());
    return false;
  });
  return document;
}

}  // namespace l3d::io

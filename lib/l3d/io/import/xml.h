#pragma once

#include <l3d/io/import/text.h>

#include <pugixml.hpp>
#include <string>

namespace l3d::io {

/// Throws an error with the line unless `text` is well formed. The offsets of its nodes are offsets in `text`.
inline pugi::xml_document parse_xml(const std::string& text) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
  if (!result) fail_at_line(line_at(text, result.offset), std::string{"not well-formed XML: "} + result.description());
  return document;
}

}  // namespace l3d::io

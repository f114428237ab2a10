#pragma once

#include <l3d/error.h>
#include <l3d/io/import/text.h>
#include <l3d/io/load.h>

#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

namespace l3d::io {

using json = nlohmann::json;

/// Builds a document as nlohmann's own parser does, but limits its depth and gives errors a line.
class json_builder : public nlohmann::detail::json_sax_dom_parser<json> {
 public:
  /// With `note_offsets`, every object has its place in the text under this key.
  static constexpr const char* offset_key = "@offset";

  static json parse(const std::string& text, bool note_offsets) {
    json document;
    json_builder builder{document, text, note_offsets};
    json::sax_parse(builder.stream_, &builder, json::input_format_t::json, true, /*ignore_comments=*/true);
    return document;
  }

  bool start_object(std::size_t size) {
    enter();
    json_sax_dom_parser::start_object(size);
    std::string name = offset_key;
    return !note_offsets_ || (key(name) && number_unsigned(stream_.tellg()));
  }
  bool start_array(std::size_t size) {
    enter();
    return json_sax_dom_parser::start_array(size);
  }
  bool end_object() {
    --depth_;
    return json_sax_dom_parser::end_object();
  }
  bool end_array() {
    --depth_;
    return json_sax_dom_parser::end_array();
  }

  [[noreturn]] bool parse_error(std::size_t offset, const std::string& /*token*/, const std::exception& failure) {
    const std::string message = failure.what();  // "[json.exception...] parse error at line 1, column 2: cause"
    const std::size_t cause = message.find(": ");
    fail_at_line(line_at(text_, offset - 1), message.substr((cause == message.npos ? message.find("] ") : cause) + 2));
  }

 private:
  json_builder(json& document, const std::string& text, bool note_offsets)
      : json_sax_dom_parser{document}, text_{text}, stream_{text}, note_offsets_{note_offsets} {}

  /// Each group is an object in an array.
  void enter() {
    if (++depth_ <= 2 * load_limits::nesting + 8) return;
    fail_at_line(line_at(text_, stream_.tellg()),
                 "groups are nested more than " + std::to_string(load_limits::nesting) + " deep");
  }

  const std::string& text_;
  std::istringstream stream_;
  bool note_offsets_;
  int depth_ = 0;
};

}  // namespace l3d::io

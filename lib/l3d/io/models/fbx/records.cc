#include <l3d/io/import/bytes.h>
#include <l3d/io/import/import_job.h>
#include <l3d/io/models/fbx/records.h>
#include <zlib.h>

#include <charconv>

namespace l3d::io {
namespace {

constexpr std::size_t most_ids = 2;

void require_version_7(double version) {
  if (version >= 7000) return;
  throw error{"version " + std::to_string(to_index(version)) + " of FBX is too old; export it as FBX 2011 or later"};
}

number_type fbx_number_type(char code) {
  using enum number_type;
  constexpr std::string_view codes = "bcyilfd";
  constexpr std::array types{uint8, uint8, int16, int32, int64, float32, float64};
  const std::size_t found = codes.find(static_cast<char>(code | 0x20));
  if (found == codes.npos) throw error{"the file is corrupt: a value has an unknown type"};
  return types[found];
}

class binary_fbx {
 public:
  explicit binary_fbx(std::string_view bytes) : size_{bytes.size()}, in_{bytes} {
    constexpr std::size_t signature_size = 22;
    in_.take(signature_size);
    in_.is_big_endian = in_.take<std::uint8_t>() != 0;
    version_ = in_.take<std::uint32_t>();
    require_version_7(version_);
  }

  /// A list of records ends at `end`, or with one that is all zeros.
  void read_children(fbx_record& parent, std::uint64_t end) {
    const nesting_level level{depth_};
    while (size_ - in_.rest.size() < end) {
      const std::uint64_t own_end = take_size(), value_count = take_size();
      take_size();
      const std::string_view name = in_.take(in_.take<std::uint8_t>());
      if (own_end == 0) return;
      fbx_record& made = parent.children.emplace_back(std::string{name});
      for (std::uint64_t i = 0; i < value_count; ++i) read_value(made);
      read_children(made, own_end);
      if (own_end < size_ - in_.rest.size())
        throw error{"the file is corrupt: " + in_quotes(name) + " overruns its end"};
      in_.take(own_end - (size_ - in_.rest.size()));
    }
  }

 private:
  std::uint64_t take_size() { return version_ >= 7500 ? in_.take<std::uint64_t>() : in_.take<std::uint32_t>(); }

  void read_value(fbx_record& into) {
    const char code = in_.take<char>();
    if (code == 'S' || code == 'R') {
      into.texts.emplace_back(in_.take(in_.take<std::uint32_t>()));
    } else if (code >= 'a') {
      read_array(fbx_number_type(code), into.numbers);
    } else if (code == 'L' || code == 'I') {
      into.ids.push_back(code == 'L' ? in_.take<std::int64_t>() : in_.take<std::int32_t>());
      into.numbers.push_back(static_cast<double>(into.ids.back()));
    } else {
      into.numbers.push_back(in_.take_number(fbx_number_type(code)));
    }
  }

  void read_array(number_type type, std::vector<double>& numbers) {
    constexpr std::size_t best_ratio = 1032;  // Of deflate.
    const std::size_t count = in_.take<std::uint32_t>();
    const bool is_packed = in_.take<std::uint32_t>() != 0;
    byte_reader values{in_.take(in_.take<std::uint32_t>()), in_.is_big_endian};
    std::string unpacked(std::min(count * size_of(type), is_packed ? best_ratio * values.rest.size() : 0), '\0');
    if (uLongf size = unpacked.size(); size > 0) {
      const auto* const packed = reinterpret_cast<const Bytef*>(values.rest.data());
      const int result = uncompress(reinterpret_cast<Bytef*>(unpacked.data()), &size, packed, values.rest.size());
      if (result != Z_OK) throw error{"the file is corrupt: an array cannot be unpacked"};
      values.rest = {unpacked.data(), size};
    }
    for (std::size_t i = 0; i < count; ++i) numbers.push_back(values.take_number(type));
  }

  std::size_t size_;
  byte_reader in_;
  std::uint32_t version_ = 0;
  int depth_ = 0;
};

/// `Name: value, value { children }`, where an array is `*3 { a: 1,2,3 }`.
class text_fbx {
 public:
  explicit text_fbx(std::string_view text) : text_{text}, rest_{text} {}

  void read_children(fbx_record& parent) {
    const nesting_level level{depth_};
    for (std::string_view token; (token = take_token()) != (depth_ > 1 ? "}" : "");) {
      if (token.empty()) fail("the file is cut off");
      if (token.ends_with(':') && !token.starts_with('"')) {
        parent.children.emplace_back(std::string{token.substr(0, token.size() - 1)});
      } else if (parent.children.empty() || token == "}") {
        fail("this is not an FBX file, or it is corrupt");
      } else if (fbx_record& open = parent.children.back(); token == "{") {
        read_children(open);
        if (!open.children.empty() && open.children[0].name == "a") open.numbers = std::move(open.children[0].numbers);
      } else {
        add_value(token, open);
      }
    }
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    fail_at_line(line_at(text_, text_.size() - rest_.size()), cause);
  }

  std::string_view take_token() {
    while (!rest_.empty() && (is_space(rest_[0]) || rest_[0] == ',' || rest_[0] == ';')) {
      rest_.remove_prefix(rest_[0] == ';' ? std::min(rest_.find_first_of("\r\n"), rest_.size()) : 1);
    }
    const auto ends_word = [](char c) {
      return is_space(c) || c == ',' || c == ':' || c == '{' || c == '}' || c == ';';
    };
    std::size_t size =
        rest_.starts_with('"') ? rest_.find('"', 1) : std::ranges::find_if(rest_, ends_word) - rest_.begin();
    if (size == rest_.npos) fail("the file is cut off");
    if (size < rest_.size() && (size == 0 || rest_[size] == ':' || rest_[size] == '"')) ++size;
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  static void add_value(std::string_view token, fbx_record& into) {
    if (token.starts_with('"')) return into.texts.push_back(std::string{token.substr(1, token.size() - 2)});
    if (token.starts_with('*')) return;
    into.numbers.push_back(to_number(token).value_or(NAN));
    std::int64_t id = 0;
    if (into.numbers.size() <= most_ids && std::from_chars(token.begin(), token.end(), id).ptr == token.end())
      into.ids.push_back(id);
  }

  std::string_view text_, rest_;
  int depth_ = 0;
};

}  // namespace

const fbx_record& fbx_record::operator[](std::string_view child) const {
  static const fbx_record nothing;
  const auto found = std::ranges::find(children, child, &fbx_record::name);
  return found == children.end() ? nothing : *found;
}

bool is_binary_fbx(std::string_view bytes) { return bytes.starts_with("Kaydara FBX Binary"); }

fbx_record parse_fbx(std::string bytes) {
  fbx_record root;
  if (is_binary_fbx(bytes)) {
    binary_fbx{bytes}.read_children(root, UINT64_MAX);
  } else {
    text_fbx{as_text(std::move(bytes))}.read_children(root);
    require_version_7(root["FBXHeaderExtension"]["FBXVersion"].number(7000));
  }
  if (!root["Objects"] || !root["Connections"]) throw error{"the file is cut off, or is not an FBX scene"};
  return root;
}

}  // namespace l3d::io

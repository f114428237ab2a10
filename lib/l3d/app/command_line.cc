#include <l3d/app/command_line.h>
#include <l3d/image/image.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>
#include <utility>

namespace l3d {
namespace {

// All of `text` must be the number.
template <class Number>
std::optional<Number> to_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number{};
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure != std::errc{} || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

template <class Number, class Variable>
auto number_reader(Variable& variable, Number least, Number most) {
  return [&variable, least, most](const std::string& text) {
    const std::optional<Number> number = to_number<Number>(text);
    if (!number) throw error{"'" + text + "' is not a " + (std::is_integral_v<Number> ? "whole number" : "number")};
    const Number allowed = std::clamp(*number, least, most);
    if (allowed != *number) {
      std::ostringstream limit;
      limit << text << (*number < least ? " is less than " : " is more than ") << allowed;
      throw error{limit.str()};
    }
    variable = allowed;
  };
}

picture_size parse_size(const std::string& text) {
  const std::size_t cross = text.find_first_of("xX");
  const int width = to_number<int>(text.substr(0, cross)).value_or(0);
  const int height = cross == std::string::npos ? 0 : to_number<int>(text.substr(cross + 1)).value_or(0);
  if (std::min(width, height) < 1 || std::max(width, height) > image::max_side) {
    throw error{"'" + text + "' is not a size such as 640x480, with sides from 1 to " +
                std::to_string(image::max_side)};
  }
  return {width, height};
}

}  // namespace

struct command_line::parser : CLI::App {};

command_line::command_line() : parser_{std::make_unique<parser>()} {
  parser_->option_defaults()->take_last();
  parser_->get_formatter()->column_width(32);
  parser_->set_help_flag("-h,--help", "print this help");
  parser_->set_version_flag("--version", "l3d " L3D_VERSION, "print the library's version");
}

command_line::~command_line() = default;

void command_line::describe(const std::string& description) { parser_->description(description); }

void command_line::add(const std::string& names, bool& is_given, const std::string& help) {
  parser_->add_flag(names, is_given, help);
}

void command_line::add(const std::string& names, std::string& text, const std::string& help) {
  add(names, "TEXT", [&text](const std::string& given) { text = given; }, help);
}

void command_line::add(const std::string& names, std::filesystem::path& file, const std::string& help) {
  const auto read = [&file](const std::string& given) {
    if (given.empty()) throw error{"the file's name is empty"};
    file = given;
  };
  add(names, "FILE", read, help);
}

void command_line::add(const std::string& names, std::optional<picture_size>& size, const std::string& help) {
  add(names, "WxH", [&size](const std::string& given) { size = parse_size(given); }, help);
}

void command_line::add(const std::string& names, std::string& choice, const std::vector<std::string>& choices,
                       const std::string& help) {
  const std::string form = CLI::detail::join(choices, "|");
  const auto read = [&choice, choices, form](const std::string& given) {
    if (std::ranges::count(choices, given) == 0) throw error{"'" + given + "' is not one of " + form};
    choice = given;
  };
  add(names, form, read, help);
}

void command_line::add(const std::string& names, std::vector<std::string>& texts, const std::string& help) {
  parser_->add_option(names, texts, help)->take_all()->allow_extra_args(!names.starts_with('-'));
}

void command_line::add(const std::string& names, int& number, const std::string& help, int least, int most) {
  add(names, "N", number_reader(number, least, most), help);
}

void command_line::add(const std::string& names, std::optional<int>& number, const std::string& help, int least,
                       int most) {
  add(names, "N", number_reader(number, least, most), help);
}

void command_line::add(const std::string& names, double& number, const std::string& help, double least, double most) {
  add(names, "NUMBER", number_reader(number, least, most), help);
}

void command_line::add(const std::string& names, std::optional<double>& number, const std::string& help, double least,
                       double most) {
  add(names, "NUMBER", number_reader(number, least, most), help);
}

void command_line::add(const std::string& names, const std::string& form, std::function<void(const std::string&)> read,
                       const std::string& help) {
  const auto read_or_blame = [names, read = std::move(read)](const CLI::results_t& given) {
    try {
      read(given.back());
    } catch (const error& refusal) {
      throw usage_error{names + ": " + refusal.what()};
    }
    return true;
  };
  parser_->add_option(names, CLI::callback_t{read_or_blame}, help)->type_name(form);
}

void command_line::require(const std::string& name) { parser_->get_option(name)->required(); }

void command_line::parse(int argc, const char* const* argv) {
  try {
    if (argc > 0) parser_->name(std::filesystem::path{argv[0]}.filename());
    parser_->parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    throw text_request{parser_->help()};
  } catch (const CLI::CallForVersion& version) {
    throw text_request{std::string{version.what()} + "\n"};
  } catch (const CLI::ParseError& mistake) {
    throw usage_error{std::string{mistake.what()} + " (see --help)"};
  }
}

std::vector<double> parse_numbers(const std::string& text, std::size_t count) {
  const std::vector<std::string> parts = CLI::detail::split(text, ',');
  std::vector<double> numbers;
  for (const std::string& part : parts) {
    if (const auto number = to_number<double>(CLI::detail::trim_copy(part))) numbers.push_back(*number);
  }
  if (parts.size() != count || numbers.size() != count) {
    throw error{"'" + text + "' is not " + std::to_string(count) + " numbers with commas between them"};
  }
  return numbers;
}

}  // namespace l3d

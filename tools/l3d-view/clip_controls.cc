#include "tools/l3d-view/clip_controls.h"

#include <l3d/printable.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <format>

namespace l3d::view {
namespace {

constexpr seconds fade_between_clips{0.3}, one_step{1 / 30.0};

std::string as_utf8(const std::u32string& text) { return std::filesystem::path{text}.string(); }

bool mentions(std::string_view name, std::string_view part) {
  const auto folded = [](unsigned char letter) { return std::tolower(letter); };
  return std::ranges::contains_subrange(name, part, {}, folded, folded);
}

}  // namespace

clip_controls::clip_controls(stage& shown, bool paused) : shown_{shown} {
  if (shown.current_clip() == nullptr) return;
  const seconds time = shown.player()->time();
  shown.player()->set_paused(paused);
  if (paused) return;
  shown.player()->play(*shown.current_clip());
  shown.player()->seek(time);
}

std::optional<clip_controls::bookmark> clip_controls::place() const {
  if (shown_.current_clip() == nullptr) return std::nullopt;
  return bookmark{shown_.current_clip()->name(), shown_.player()->time(), shown_.player()->paused()};
}

void clip_controls::resume(const bookmark& earlier) {
  const auto same = std::ranges::find(clips(), earlier.clip, &clip::name);
  if (same == clips().end()) return;
  shown_.play(*same);
  shown_.player()->seek(earlier.time);
  shown_.player()->set_paused(earlier.paused);
}

void clip_controls::choose(const clip& movement) {
  // A fade would never end while it is paused.
  shown_.play(movement, {.fade = is_playing() ? fade_between_clips : seconds{}});
}

void clip_controls::play_or_pause() {
  if (clips().empty()) return;
  if (shown_.current_clip() == nullptr) return choose(clips().front());
  shown_.player()->set_paused(is_playing());
  shown_.player()->play(*shown_.current_clip());
}

void clip_controls::step(int frames) {
  if (clips().empty()) return;
  if (shown_.current_clip() == nullptr) choose(clips().front());
  shown_.player()->set_paused(true);
  shown_.player()->seek(shown_.player()->time() + one_step * frames);
}

void clip_controls::choose_next(int steps) {
  const std::ptrdiff_t count = std::ssize(clips());
  if (count == 0) return;
  const std::ptrdiff_t now = shown_.current_clip() ? shown_.current_clip() - clips().data() : steps > 0 ? -1 : 0;
  choose(clips()[(now + steps + count) % count]);
}

void clip_controls::begin_search() {
  if (!clips().empty()) search_.emplace();
}

/// The first of the shortest names that hold what was typed, so that "idle" can reach "Idle" beside "Jump_Idle".
const clip* clip_controls::best_match() const {
  const std::string typed = as_utf8(search_.value_or(U""));
  const clip* best = nullptr;
  for (const clip& each : clips()) {
    if (mentions(each.name(), typed) && (!best || each.name().size() < best->name().size())) best = &each;
  }
  return best;
}

void clip_controls::type(const key& pressed) {
  if (!search_) return;
  if (pressed.character == U'\n' && best_match() != nullptr) choose(*best_match());
  if (pressed.character == U'\b' && !search_->empty()) search_->pop_back();
  if (pressed.character >= U' ') search_->push_back(pressed.character);
  if (pressed.character == U'\n' || pressed.code == key_code::escape) search_.reset();
}

std::string clip_controls::status() const {
  if (clips().empty()) return {};
  if (search_) {
    const std::string found = best_match() ? "Enter plays " + best_match()->name() : "no clip has that in its name";
    return printable(std::format("find a clip: {}_    {}", as_utf8(*search_), found)) + '\n';
  }
  const clip* now = shown_.current_clip();
  if (now == nullptr) {
    return std::format("{} {}    space: play    [ ]: choose    /: find\n", clips().size(),
                       clips().size() == 1 ? "clip" : "clips");
  }
  return std::format("clip {}: {}    {:.2f} of {:.2f} s{}\n", now - clips().data(), printable(now->name()),
                     shown_.player()->time().count(), now->end().count(), is_playing() ? "" : ", paused");
}

}  // namespace l3d::view

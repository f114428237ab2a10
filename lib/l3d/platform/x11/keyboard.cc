#include "l3d/platform/x11/keyboard.h"

#include <X11/XKBlib.h>
#include <X11/Xutil.h>
#include <xkbcommon/xkbcommon.h>

#include <algorithm>
#include <cstring>
#include <string_view>

namespace l3d::x11 {
namespace {

// Keycodes differ from server to server, but XKB's names for the places do not. These follow the order of key_code.
// clang-format off
constexpr auto place_names = std::to_array<std::string_view>({
    "",
    "TLDE", "AE01", "AE02", "AE03", "AE04", "AE05", "AE06", "AE07", "AE08", "AE09", "AE10", "AE11", "AE12",
    "AD01", "AD02", "AD03", "AD04", "AD05", "AD06", "AD07", "AD08", "AD09", "AD10", "AD11", "AD12", "BKSL",
    "AC01", "AC02", "AC03", "AC04", "AC05", "AC06", "AC07", "AC08", "AC09", "AC10", "AC11",
    "AB01", "AB02", "AB03", "AB04", "AB05", "AB06", "AB07", "AB08", "AB09", "AB10",
    "SPCE", "RTRN", "TAB", "BKSP", "ESC",
    "LEFT", "RGHT", "UP", "DOWN", "HOME", "END", "PGUP", "PGDN", "INS", "DELE",
    "LFSH", "RTSH", "LCTL", "RCTL", "LALT", "RALT", "LWIN", "RWIN", "CAPS",
    "FK01", "FK02", "FK03", "FK04", "FK05", "FK06", "FK07", "FK08", "FK09", "FK10", "FK11", "FK12",
    "KP0", "KP1", "KP2", "KP3", "KP4", "KP5", "KP6", "KP7", "KP8", "KP9",
    "KPDL", "KPAD", "KPSU", "KPMU", "KPDV", "KPEN"});
// clang-format on
static_assert(place_names.size() == static_cast<std::size_t>(key_code::keypad_enter) + 1);

key_code place_named(const XkbKeyNameRec& key_name) {
  const std::string_view name{key_name.name, strnlen(key_name.name, XkbKeyNameLength)};
  const auto* const found = std::ranges::find(place_names, name);
  return found == place_names.end() ? key_code::none : static_cast<key_code>(found - place_names.begin());
}

char32_t character_of(KeySym symbol) {
  if (symbol == XK_Return || symbol == XK_KP_Enter) return U'\n';
  if (symbol == XK_ISO_Left_Tab) return U'\t';
  return symbol == XK_Delete ? 0 : xkb_keysym_to_utf32(symbol);
}

}  // namespace

modifiers modifiers_of(unsigned int state) {
  return {.shift = (state & ShiftMask) != 0,
          .control = (state & ControlMask) != 0,
          .alt = (state & Mod1Mask) != 0,
          .super = (state & Mod4Mask) != 0};
}

keyboard::keyboard(const connection& server) : display_{server.display()} {
  // For this client alone, a repeating key sends presses with no releases between them.
  XkbSetDetectableAutoRepeat(display_, True, nullptr);
  read_key_places();
}

void keyboard::translate(XEvent& happened, std::vector<event>& events) {
  switch (happened.type) {
    case KeyPress: {
      key pressed = key_of(happened.xkey);
      pressed.repeat = is_down_[happened.xkey.keycode];
      is_down_.set(happened.xkey.keycode);
      events.emplace_back(key_press{pressed});
      break;
    }
    case KeyRelease:
      is_down_.reset(happened.xkey.keycode);
      events.emplace_back(key_release{key_of(happened.xkey)});
      break;
    case FocusIn:
      has_focus_ = true;
      break;
    case FocusOut:
      has_focus_ = false;
      is_down_.reset();
      events.emplace_back(state());
      break;
    case KeymapNotify:  // It follows each FocusIn, and each EnterNotify too.
      if (!has_focus_) break;
      for (int i = 8; i < key_count; ++i) is_down_[i] = (happened.xkeymap.key_vector[i / 8] >> i % 8 & 1) != 0;
      events.emplace_back(state());
      break;
    case MappingNotify:
      XRefreshKeyboardMapping(&happened.xmapping);
      read_key_places();
      break;
    default:
      break;
  }
}

void keyboard::read_key_places() {
  const auto free_description = [](XkbDescPtr description) { XkbFreeKeyboard(description, 0, True); };
  const std::unique_ptr<XkbDescRec, decltype(free_description)> map{XkbGetMap(display_, 0, XkbUseCoreKbd)};
  if (!map || XkbGetNames(display_, XkbKeyNamesMask, map.get()) != Success || map->names->keys == nullptr) return;
  for (int i = map->min_key_code; i <= map->max_key_code; ++i) places_[i] = place_named(map->names->keys[i]);
}

key keyboard::key_of(XKeyEvent happened) const {
  const modifiers held = modifiers_of(happened.state);
  happened.state &= ~ControlMask;
  KeySym symbol = NoSymbol;
  XLookupString(&happened, nullptr, 0, &symbol, nullptr);
  return {character_of(symbol), places_[happened.keycode], held};
}

keyboard_state keyboard::state() const {
  keyboard_state now;
  for (int i = 0; i < key_count; ++i) {
    if (is_down_[i]) now.held.push_back(places_[i]);
  }
  return now;
}

}  // namespace l3d::x11

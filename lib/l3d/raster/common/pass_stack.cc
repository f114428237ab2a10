#include <l3d/error.h>
#include <l3d/raster/common/pass_stack.h>

#include <algorithm>
#include <format>

namespace l3d {

void pass_stack::push(const pass_settings& settings) {
  require_valid_samples(settings.samples);
  if (open_ == passes_.size()) passes_.push_back({draw_recorder{plain_}});
  open_pass& work = passes_[open_++];
  work.settings = settings;
  top_ = &work.recorder;
  top_->is_shadow_map = settings.kind == pass_kind::nearness;
  top_->list.samples = top_->is_shadow_map ? 1 : settings.samples;
  top_->list.clear_color = settings.background;
  top_->list.clear_depth = true;
}

void pass_stack::pop() {
  top_->forget_draws();
  top_->forget_settings();
  passes_[--open_].picture.reset();
  top_ = open_ == 0 ? &main_ : &passes_[open_ - 1].recorder;
}

void pass_stack::draw_part() {
  if (!top_->is_shadow_map) return;
  open_pass& work = passes_[open_ - 1];
  if (!work.picture) work.picture = pictures_.take(work.settings, nullptr);
  render(work);
  top_->forget_draws();
  top_->list.clear_depth = false;
}

pass_result pass_stack::finish() {
  open_pass& work = passes_[open_ - 1];
  const draw_list& list = top_->list;
  if (!work.picture) {
    // There is no telling when a shader will cut other holes.
    const auto has_shader = [](const draw_batch& batch) { return batch.material.shader != nullptr; };
    const bool can_be_known =
        top_->is_shadow_map && !work.settings.area && std::ranges::none_of(list.batches, has_shader);
    if (pass_result same = can_be_known ? pictures_.find(work.settings, list) : nullptr) return same;
    work.picture = pictures_.take(work.settings, can_be_known ? &list : nullptr);
  }
  render(work);
  return work.picture;
}

void pass_stack::forget_main_draws() {
  main_.forget_draws();
  plain_.forget_dead();
}

void pass_stack::render(open_pass& work) {
  const rectangle whole = work.picture->bounds();
  imp_.render_pass(
      {work.recorder.list, *work.picture, work.settings.kind, intersection(whole, work.settings.area.value_or(whole))});
}

void require_valid_samples(int samples) {
  if (samples != 1 && samples != 4) throw error{std::format("samples must be 1 or 4, not {}", samples)};
}

}  // namespace l3d

#include "mazekit/draw/notes.hpp"

#include <algorithm>

#include "mazekit/core/unicode.hpp"
#include "mazekit/draw/font.hpp"
#include "mazekit/draw/palette.hpp"

namespace mazekit::draw {
namespace {

constexpr double note_size = 14;
constexpr double note_height = 20;  ///< of a line
constexpr double note_indent = 26;

/// The text is cut short after that many lines.
Scene note_scene(Scene sample, std::string_view text, std::uint32_t colour, double width, std::size_t most_lines) {
    std::vector<std::string> lines = wrap_text(printable(text), note_size, width - note_indent);
    if (lines.size() > most_lines) {
        lines.resize(most_lines);
        lines.back() += "…";
    }
    Scene note;
    note.add(std::move(sample), map::Transform::shift({9, note_height / 2}));
    for (std::string& line : lines) {
        note.area.width = std::max(note.area.width, note_indent + text_width(line, note_size));
        note.add(Label{std::move(line), {note_indent, note.area.height + note_height / 2}, note_size, ink(colour)});
        note.area.height += note_height;
    }
    return note;
}

}  // namespace

void Notes::add_key(Scene sample, std::string_view name) {
    add_block(note_scene(std::move(sample), name, palette::quiet, width_, 1));
}

void Notes::add_sentence(Scene sample, std::string_view text, std::uint32_t colour) {
    constexpr double longest_line = 1100;
    end_row();
    add_block(note_scene(std::move(sample), text, colour, std::min(width_, longest_line), 20));
    end_row();
}

void Notes::add_block(Scene block) {
    constexpr double gap = 18;
    const map::Box size = block.area;
    if (next_.x + size.width > width_) end_row();
    scene_.area = box_round(scene_.area, {next_.x, next_.y, size.width, size.height});
    scene_.add(std::move(block), map::Transform::shift(next_));
    next_.x += size.width + gap;
}

void Notes::end_row() {
    constexpr double gap = 6;
    if (next_.x > 0) next_ = {0, scene_.area.height + gap};
}

Scene Notes::finish() { return std::move(scene_); }

Scene number_badge(std::size_t number, std::uint32_t colour) {
    Scene badge;
    badge.add(dot_at({}, 11, ink(palette::night)));
    badge.add(dot_at({}, 10, ink(colour)));
    badge.add(Label{std::to_string(number), {}, number < 100 ? 12.0 : 9.0, ink(palette::night), true, true});
    return badge;
}

}  // namespace mazekit::draw

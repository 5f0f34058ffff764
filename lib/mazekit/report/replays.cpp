#include "mazekit/report/replays.hpp"

#include <fmt/format.h>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/draw/terminal.hpp"

namespace mazekit::report {
namespace {

std::string choice_text(const sim::Choice& choice) {
    const std::string aim = choice.aim ? fmt::format(", aiming at ({}, {})", choice.aim->x, choice.aim->y) : "";
    return fmt::format("At ({}, {}) it chose {}{}.\n", choice.from.x, choice.from.y, printable(choice.way), aim);
}

}  // namespace

std::string reasons_text(const replay::Reasons& reasons, sim::Tick tick) {
    const std::string brain = reasons.brain.empty() ? "" : ", whose brain is " + reasons.brain;
    std::string text = printable(fmt::format("Tick {}, {}{}", tick, reasons.actor, brain)) + "\n\n";
    if (const std::optional<replay::Thought>& thought = reasons.thought) {
        if (thought->tick != tick)
            text += fmt::format("It was not asked on this tick. It last decided at tick {}:\n\n", thought->tick);
        text += thought->text();
        if (thought->choice) text += '\n' + choice_text(*thought->choice);
    } else {
        text += reasons.has_tree ? "Its brain has not been asked yet.\n"
                                 : "That brain is the game's own code, so it has no tree or guards to show.\n";
    }
    const auto describe = [](const replay::Reasons::Change& change) {
        return fmt::format("{} {}{}", change.field, change.before == change.after ? "" : change.before + " -> ",
                           change.after);
    };
    text += "\nMove: " + join(collect(reasons.move, describe), ", ") + '\n';
    if (!reasons.touch.empty()) text += "Then " + reasons.touch + ".\n";
    return text;
}

Json reasons_json(const replay::Reasons& reasons, sim::Tick tick) {
    Json json = Json::object({{"tick", tick}, {"actor", reasons.actor}, {"brain", reasons.brain}});
    if (const std::optional<replay::Thought>& thought = reasons.thought) {
        json.set("asked_at", thought->tick).set("state", thought->state.empty() ? Json() : Json(thought->state));
        json.set("path", Json::array_of(thought->lines, [](const fsm::Trace::Line& line) {
                     return Json::object({{"depth", line.depth}, {"text", line.text}, {"result", line.result}});
                 }));
        if (thought->choice) json.set("choice", replay::choice_json(*thought->choice));
    }
    if (!reasons.touch.empty()) json.set("touch", reasons.touch);
    return json.set("move", collect(reasons.move, [](const replay::Reasons::Change& change) {
                        return Json::Member{change.field, Json::array({change.before, change.after})};
                    }));
}

std::string parting_text(const std::optional<replay::Parting>& parting) {
    if (!parting) return "They are the same game.\n";
    const auto shown = [](const Json& row) {
        return row.is_null() ? "(has ended)" : printable(shortened(to_text(row), 2000));
    };
    return fmt::format("They part at tick {}: {}\nA: {}\nB: {}\n", parting->tick, printable(parting->describe()),
                       shown(parting->row_a), shown(parting->row_b));
}

std::string boards_text(const replay::Playback& a, const replay::Playback& b, bool colour) {
    if (a.script().level->board().is_null()) return {};
    const draw::Board left_board(*a.script().level);
    const map::Grid& left_grid = left_board.grid;
    std::vector<std::string> left = draw::picture_text(left_board, a.match().picture(), colour);
    std::vector<std::string> right = draw::picture_text(draw::Board(*b.script().level), b.match().picture(), colour);
    left.resize(std::max(left.size(), right.size()), std::string(2 * left_grid.width(), ' '));
    right.resize(left.size());
    std::string text = fmt::format("\n{:{}}  B\n", "A", 2 * left_grid.width());
    for (std::size_t y = 0; y < left.size(); ++y) text += std::string(trim_end(left[y] + "  " + right[y])) + '\n';
    return text;
}

Json parting_json(const std::optional<replay::Parting>& parting) {
    if (!parting) return Json::object({{"same", true}});
    return Json::object({{"same", false},
                         {"tick", parting->tick},
                         {"actor", parting->actor},
                         {"field", parting->field},
                         {"a", parting->a},
                         {"b", parting->b}});
}

}  // namespace mazekit::report

#include "mazekit/why/reasons.hpp"

#include <algorithm>
#include <cmath>

#include "mazekit/core/text.hpp"

namespace mazekit::why {
namespace {

/// Of a decorator that failed without ticking its node.
std::string_view refusal_of(const bt::Item& item) {
    using enum bt::BuiltIn;
    switch (item.built_in()) {
        case none: return item.is_inverted ? "the game said yes" : "the game said no";
        case cooldown: return item.is_inverted ? "it is ready" : "it is still cooling down";
        case random_chance: return "the draw went against it";
        case time_limit: return "its time ran out";
        case is_set: return item.is_inverted ? "its field is set" : "its field is not set";
        default: return {};
    }
}

std::string_view reason_for(const std::vector<fsm::Trace::Line>& lines, std::size_t index) {
    const fsm::Trace::Line& line = lines[index];
    if (line.item == nullptr || (line.result != "success" && line.result != "failure")) return {};
    if (ticked_inside(lines, index)) return {};
    if (line.item->kind == bt::Kind::decorator) return refusal_of(*line.item);
    if (line.item->built_in() == bt::BuiltIn::wait) return "its time was up";
    return line.item->built_in() == bt::BuiltIn::none ? "the game said so" : "";
}

}  // namespace

bool ticked_inside(const std::vector<fsm::Trace::Line>& lines, std::size_t index) {
    for (std::size_t inner = index + 1; inner < lines.size() && lines[inner].depth > lines[index].depth; ++inner) {
        if (lines[inner].result != "halted") return true;
    }
    return false;
}

void add_reasons(std::vector<fsm::Trace::Line>& lines, const std::map<const bt::Item*, std::string>& cooling) {
    for (std::size_t index = 0; index < lines.size(); ++index) {
        std::string reason(reason_for(lines, index));
        if (reason.empty()) continue;
        const bt::Item* item = lines[index].item;
        if (cooling.contains(item) && !item->is_inverted) reason += ": " + cooling.at(item);
        lines[index].text += " [" + reason + ']';
    }
}

std::string value_in_words(const expr::Literal& value) {
    if (!value.is_set()) return "unset";
    if (value.is_text()) return to_text(Json(shortened(value.text(), 80)));
    if (value.is_number() && std::isinf(value.number())) return value.number() > 0 ? "infinity" : "-infinity";
    return value.brief();
}

std::string time_left(double end, bt::Time now) {
    return number_text(std::max(0.0, std::round(end * 1e6) - static_cast<double>(now)) / 1e6) + " s left";
}

}  // namespace mazekit::why

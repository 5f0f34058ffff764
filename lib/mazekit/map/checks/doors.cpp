#include "mazekit/map/checks/doors.hpp"

#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/map/model/rules.hpp"

namespace mazekit::map {
namespace {

std::string plural_of(const std::string& noun) {
    for (const std::string_view hiss : {"s", "x", "ch", "sh"}) {
        if (noun.ends_with(hiss)) return noun + "es";
    }
    const bool has_long_y = noun.size() > 1 && noun.back() == 'y' && !contains("aeou", noun[noun.size() - 2]);
    return has_long_y ? noun.substr(0, noun.size() - 1) + "ies" : noun + 's';
}

/// What follows the name of a key, to tell its kind from others.
std::string particulars_of(const KeyKind& kind) {
    constexpr std::size_t most_characters = 60;
    const Symbol& symbol = *kind.symbol;
    if (!symbol.match) return symbol.describe().substr(symbol.name.size());
    const std::string expression = shortened(symbol.match->text(), most_characters);
    if (kind.match.empty()) return " with " + expression + " unset";
    return " with " + expression + " = " + shortened(kind.match, most_characters);
}

}  // namespace

bool check_doors(const Reporter& reporter) {
    bool are_sound = true;
    const auto has_own_price = [](const Symbol& symbol) { return symbol.own_price.has_value(); };
    reporter.world.each_thing(has_own_price, [&](std::size_t level, const Thing& door) {
        const std::string problem = door.terms().problem;
        if (problem.empty()) return;
        reporter.report(rules::bad_door, level, door, [&] {
            return fmt::format(R"(this {} has no whole number from 0 for "spends": {})", door.symbol->describe(),
                               problem);
        });
        are_sound &= reporter.world.levels()[level]->legend->rule(rules::bad_door).severity != Severity::error;
    });
    return are_sound;
}

std::string describe_key(const KeyKind& kind) { return kind.symbol->name + particulars_of(kind); }

std::string describe_keys(const KeyKind& kind) { return plural_of(kind.symbol->name) + particulars_of(kind); }

std::string describe_lack(const Lock& lock, const KeyKind& kind, int found) {
    if (lock.count == 1) return "needs a " + describe_key(kind);
    return fmt::format("takes {} {}, and {} can be had", grouped(lock.count), describe_keys(kind),
                       found == 0 ? "none" : "only " + grouped(found));
}

}  // namespace mazekit::map

#include "mazekit/pacman/rules.hpp"

#include <type_traits>

namespace mazekit::pacman {
namespace {

template <class Visit>
void each_rule(Rules& rules, Visit visit) {
    constexpr std::int64_t plenty = 1'000'000'000;
    visit("lives", rules.lives, 1, plenty);
    visit("max_ticks", rules.max_ticks, 1, plenty);
    visit("player_speed", rules.player_speed, 0, full_speed);
    visit("ghost_speed", rules.ghost_speed, 0, full_speed);
    visit("frightened_speed", rules.frightened_speed, 0, full_speed);
    visit("frightened_ticks", rules.frightened_ticks, 1, plenty);
    visit("release_caged", rules.release_caged, 0, 1);
    visit("release_ticks", rules.release_ticks, 1, plenty);
    visit("respawn_ticks", rules.respawn_ticks, 1, plenty);
}

}  // namespace

std::vector<sim::RuleSpec> Rules::specs() {
    Rules standard;
    std::vector<sim::RuleSpec> all;
    each_rule(standard, [&](const char* name, auto value, std::int64_t least, std::int64_t most) {
        all.push_back({name, value, least, most});
    });
    return all;
}

Rules Rules::from(const Json& values) {
    Rules rules;
    each_rule(rules, [&]<class Value>(const char* name, Value& value, std::int64_t, std::int64_t) {
        value = std::is_same_v<Value, bool> ? values[name].boolean() : static_cast<Value>(values[name].number());
    });
    return rules;
}

}  // namespace mazekit::pacman

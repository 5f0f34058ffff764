#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/map/init/guesses.hpp"

namespace mazekit::map::init {
namespace {

std::size_t most_in_a_room(const Groups& groups) {
    std::map<std::size_t, std::size_t> counts;
    std::size_t most = 0;
    for (const Group* group : groups) {
        for (const auto& [room, count] : group->counts()) most = std::max(most, counts[room] += count);
    }
    return most;
}

/// Many of a mere "spawn" are monsters', and a layer of tiles that is called "Player" is where the player is drawn.
bool may_be_start(const Group& group, const Groups& all) {
    if (!is_start(group.says())) return false;
    const bool may_be_several = group.says() != Meaning::spawn && group.source == Group::Source::objects &&
                                (!group.test.empty() || group.says() == Meaning::player);
    return may_be_several || std::ranges::all_of(all, [&](const Group* other) {
               const bool is_namesake = lowercase(other->name) == lowercase(group.name) &&
                                        other->source == group.source && other->test.empty() == group.test.empty();
               return !is_namesake || most_in_a_room({other}) == 1;
           });
}

}  // namespace

Groups find_starts(const Evidence& evidence) {
    const Groups all = evidence.groups();
    Groups candidates = all;
    std::erase_if(candidates, [&](const Group* group) { return !may_be_start(*group, all); });
    std::ranges::stable_sort(candidates, {}, [](const Group* group) {
        return std::tuple(group->test.empty(), group->says(), most_in_a_room({group}));
    });

    Groups starts;
    std::set<std::size_t> served;
    for (const Group* group : candidates) {
        // Beside a "Player", a "spawn" in some other room is someone else's, or a place to arrive at.
        if (!starts.empty() && group->says() == Meaning::spawn && starts.front()->says() != Meaning::spawn) continue;
        const std::map<std::size_t, std::size_t> counts = group->counts();
        if (std::ranges::any_of(counts, [&](const auto& each) { return served.contains(each.first); })) continue;
        for (const auto& [room, count] : counts) served.insert(room);
        starts.push_back(group);
    }
    return starts;
}

void guess_start(const Game& game, Draft& draft) {
    if (game.starts.empty()) {
        return draft.ask(
            R"(Where does the player start? If your code says, add this beside "symbols", with its level and tile:)",
            "start", Json::object({{"level", game.evidence.rooms().front().name}, {"x", 0}, {"y", 0}}));
    }
    Json symbol = symbol_for("player", game.evidence.when(game.starts));
    if (const std::size_t most = most_in_a_room(game.starts); most > 1) {
        draft.ask(fmt::format("Are all {} in one level starts? If only one is, say which in place of the guess:", most),
                  "player", symbol_for("player", '(' + symbol["when"].text() + ") && prop.NAME == 'VALUE'"));
        symbol.set("max", most);
    }
    draft.guesses.push_back({"player", symbol, "player"});
}

}  // namespace mazekit::map::init

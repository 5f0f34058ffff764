#include "mazekit/map/moves/locks.hpp"

#include <functional>
#include <map>

#include "mazekit/core/ranges.hpp"
#include "mazekit/map/moves/graph.hpp"

namespace mazekit::map {

Buckets<Id> by_node(const MoveGraph& graph, Buckets<Id>::Entries entries) {
    sort_and_drop_repeats(entries);
    return {graph.size(), entries};
}

Locks::Locks(const MoveGraph& graph) {
    const World& world = graph.world;
    std::map<std::pair<SymbolId, std::string>, Id> numbers;  // of the kinds
    const auto kind_of = [&](SymbolId key, const std::string& match) {
        const auto [known, is_new] = numbers.try_emplace({key, match}, kinds.size());
        if (is_new) kinds.push_back({&world.levels().front()->legend->symbols[key], match});
        return known->second;
    };

    Buckets<Id>::Entries barred;
    std::vector<Id> firsts;  // lock, by group
    for (const Door& door : find_doors(world)) {
        const Symbol& symbol = *door.symbol;
        if (door.group == firsts.size()) {
            firsts.push_back(static_cast<Id>(doors.size()));
            for (const SymbolId key : symbol.needs) {
                doors.push_back({{door.place, &symbol},
                                 kind_of(key, door.terms.match),
                                 door.terms.price,
                                 symbol.spends && door.terms.price > 0,
                                 firsts.back()});
            }
        }
        for (const Node node : graph.barred_by(door)) {
            for (Id i = 0; i < symbol.needs.size(); ++i) barred.emplace_back(node, firsts[door.group] + i);
        }
    }
    doors_at = by_node(graph, std::move(barred));

    Buckets<Id>::Entries found;
    world.each_thing(std::mem_fn(&Symbol::is_key), [&](std::size_t level, const Thing& thing) {
        const auto add_as = [&](SymbolId symbol) {
            const auto kind = numbers.find({symbol, thing.terms().match});
            if (kind == numbers.end()) return;
            for (const Node node : graph.touching(level, thing)) found.emplace_back(node, keys.size());
            keys.push_back(kind->second);
            key_things.emplace_back(level, thing);
        };
        add_as(thing.symbol->id);
        if (thing.symbol->counts_as != thing.symbol->id) add_as(thing.symbol->counts_as);
    });
    keys_at = by_node(graph, std::move(found));
}

}  // namespace mazekit::map

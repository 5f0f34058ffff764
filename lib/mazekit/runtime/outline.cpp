// Items have no ids in their files, so they are told apart by what they are and by where they are. The surest
// likenesses are tried first, and each pair that they find narrows the choice for what is inside it.
#include "outline.hpp"

#include <algorithm>
#include <initializer_list>
#include <map>

#include "bytes.hpp"

namespace mazekit::runtime {
namespace {

using Indices = std::vector<Index>;
using Key = std::uint64_t;

/// What two items of one kind may have in common.
enum class Likeness : std::uint8_t {
    whole,          ///< everything, and so has all that is in them
    shape,          ///< the same, but for numbers
    own,            ///< type, label and properties
    but_numbers,    ///< the same, but for numbers
    title,          ///< type and label
    label,          ///< which they must have
    but_label,      ///< type and properties
    type_and_text,  ///< the same, but for numbers
    type,
};

Key key_of(std::initializer_list<Key> parts) {
    Key key = 0;
    for (const Key part : parts) key = Random::mix(key + part);
    return key;
}

/// One version of the tree.
struct Side {
    explicit Side(std::span<const Identity> all)
        : items(all), inside(all.size()), whole(all.size()), shape(all.size()), partner(all.size(), none) {
        for (Index item = 1; item < items.size(); ++item) inside[items[item].owner].push_back(item);
        for (auto item = static_cast<Index>(items.size()); item-- > 0;) {
            whole[item] = key(item, Likeness::own);
            shape[item] = key(item, Likeness::but_numbers);
            for (const Index inner : inside[item]) {
                whole[item] = key_of({whole[item], whole[inner]});
                shape[item] = key_of({shape[item], shape[inner]});
            }
        }
    }

    /// Equal for items that are alike. It is 0 for one that can be like no other.
    [[nodiscard]] Key key(Index index, Likeness likeness) const {
        const Identity& item = items[index];
        const Key type = key_of({static_cast<Key>(item.kind), checksum(item.type)});
        const Key label = key_of({static_cast<Key>(item.kind), checksum(item.label)});
        switch (likeness) {
            case Likeness::whole: return whole[index];
            case Likeness::shape: return shape[index];
            case Likeness::own: return key_of({type, label, item.others, item.numbers});
            case Likeness::but_numbers: return key_of({type, label, item.others});
            case Likeness::title: return key_of({type, label});
            case Likeness::label: return item.label.empty() ? 0 : label;
            case Likeness::but_label: return key_of({type, item.others, item.numbers});
            case Likeness::type_and_text: return key_of({type, item.others});
            default: return type;
        }
    }

    [[nodiscard]] std::vector<Key> keys(const Indices& list, Likeness likeness) const {
        std::vector<Key> all;
        all.reserve(list.size());
        for (const Index item : list) all.push_back(key(item, likeness));
        return all;
    }

    [[nodiscard]] Indices unmatched(Indices list) const {
        std::erase_if(list, [&](Index item) { return partner[item] != none; });
        return list;
    }

    /// The nodes, or else the decorators and services.
    [[nodiscard]] Indices all(bool are_nodes) const {
        Indices list;
        for (Index item = 0; item < items.size(); ++item) {
            if ((items[item].kind == Identity::Kind::node) == are_nodes) list.push_back(item);
        }
        return list;
    }

    std::span<const Identity> items;
    std::vector<Indices> inside;
    std::vector<Key> whole;
    std::vector<Key> shape;
    Indices partner;
};

class Matcher {
public:
    Matcher(std::span<const Identity> before, std::span<const Identity> after) : old_(before), new_(after) {}

    Indices match() {
        using enum Likeness;
        pair_in_place({0}, {0});
        descend(false);
        for (const Likeness likeness : {whole, shape, own, but_numbers, label, but_label}) {
            pair_alike(old_.all(true), new_.all(true), likeness, true);
            descend(false);
        }
        climb();
        descend(true);
        for (const Likeness likeness : {own, but_numbers}) pair_alike(old_.all(false), new_.all(false), likeness, true);
        return new_.partner;
    }

private:
    void pair(Index before, Index after) {
        if (old_.partner[before] != none || new_.partner[after] != none) return;
        old_.partner[before] = after;
        new_.partner[after] = before;
    }

    /// Pairs those that are alike in their order or, if `only_unique`, where each is the only one of its sort.
    void pair_alike(const Indices& before, const Indices& after, Likeness likeness, bool only_unique) {
        std::map<Key, std::pair<Indices, Indices>> sorts;
        for (const Index item : old_.unmatched(before)) sorts[old_.key(item, likeness)].first.push_back(item);
        for (const Index item : new_.unmatched(after)) sorts[new_.key(item, likeness)].second.push_back(item);
        for (const auto& [key, sort] : sorts) {
            const auto& [olds, news] = sort;
            if (key == 0 || (only_unique && (olds.size() > 1 || news.size() > 1))) continue;
            for (std::size_t at = 0; at < std::min(olds.size(), news.size()); ++at) pair(olds[at], news[at]);
        }
    }

    /// Pairs all if only numbers have changed, and otherwise those at either end that have not changed at all.
    void pair_in_place(const Indices& before, const Indices& after) {
        const std::vector<Key> olds = old_.keys(before, Likeness::whole), news = new_.keys(after, Likeness::whole);
        const auto sorted = [](std::vector<Key> keys) {
            std::ranges::sort(keys);
            return keys;
        };
        const bool is_retuned =
            old_.keys(before, Likeness::shape) == new_.keys(after, Likeness::shape) && sorted(olds) != sorted(news);
        const std::size_t most = std::min(olds.size(), news.size());
        for (std::size_t at = 0; at < most && (is_retuned || olds[at] == news[at]); ++at) pair(before[at], after[at]);
        for (std::size_t back = 1; back <= most && olds[olds.size() - back] == news[news.size() - back]; ++back)
            pair(before[olds.size() - back], after[news.size() - back]);
    }

    /// Pairs what is inside each pair: all that is alike, or only what is sure.
    void descend(bool guesses) {
        using enum Likeness;
        for (Index node = 0; node < old_.items.size(); ++node) {
            if (old_.partner[node] == none) continue;
            const Indices before = old_.unmatched(old_.inside[node]);
            const Indices after = new_.unmatched(new_.inside[old_.partner[node]]);
            if (before.empty() || after.empty()) continue;
            pair_in_place(before, after);
            for (const Likeness likeness : {whole, shape}) pair_alike(before, after, likeness, !guesses);
            if (!guesses) continue;
            for (const Likeness likeness : {own, but_numbers, label, but_label, type_and_text, title, type})
                pair_alike(before, after, likeness, false);
        }
    }

    /// What is left over around a pair is a pair too.
    void climb() {
        for (auto item = static_cast<Index>(old_.items.size()); item-- > 1;) {
            const Index partner = old_.partner[item];
            if (partner != none && partner != 0) pair(old_.items[item].owner, new_.items[partner].owner);
        }
        pair_alike({0}, {0}, Likeness::type, false);
    }

    Side old_;
    Side new_;
};

}  // namespace

bool is_outline(std::span<const Identity> items) {
    for (Index index = 1; index < items.size(); ++index) {
        const Identity& item = items[index];
        if (item.owner >= index || items[item.owner].kind != Identity::Kind::node) return false;
        if (item.kind > Identity::Kind::service) return false;
    }
    return !items.empty() && items[0].kind == Identity::Kind::node && items[0].owner == none;
}

std::vector<Index> match_items(std::span<const Identity> before, std::span<const Identity> after) {
    return Matcher(before, after).match();
}

}  // namespace mazekit::runtime

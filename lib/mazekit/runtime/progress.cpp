#include "progress.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <ranges>

#include "parameters.hpp"

namespace mazekit::runtime {
namespace {

using Turn = Progress::Turn;

/// The offset of the item's word of that number.
Index word_at(const Layout& layout, std::size_t number) {
    return static_cast<Index>(layout.at + number * sizeof(Index));
}

template <class Field>
Field load(const std::uint8_t* bytes, Index at) {
    Field field;
    std::memcpy(&field, bytes + at, sizeof field);
    return field;
}

template <class Field>
void store(std::uint8_t* bytes, Index at, Field field) {
    std::memcpy(bytes + at, &field, sizeof field);
}

bool has_timer(Role role) { return role == Role::wait || role == Role::time_limit || role == Role::service; }

/// What belongs to a node.
struct Family {
    std::vector<Index> layers;  ///< its decorators and services, from the outside in
    std::vector<Index> children;
};

std::vector<Family> families_of(const Tree& tree) {
    std::vector<Family> families(tree.items.size());
    for (Index item = 1; item < tree.items.size(); ++item) {
        Family& family = families[tree.items[item].owner];
        (tree.items[item].kind == Identity::Kind::node ? family.children : family.layers).push_back(item);
    }
    return families;
}

class ProgressReader {
public:
    ProgressReader(const Tree& tree, const std::uint8_t* bytes) : tree_(tree), bytes_(bytes), all_(tree.items.size()) {}

    std::vector<Progress> read(bool is_running) {
        if (is_running) all_[0].turn = Turn::running;
        const std::vector<Family> families = families_of(tree_);
        for (Index node = 0; node < all_.size(); ++node) {
            if (all_[node].turn == Turn::running) read_node(node, families[node]);
        }
        return std::move(all_);
    }

private:
    void read_node(Index node, const Family& family) {
        for (const Index layer : family.layers) {
            read_running(layer);
            const Layout& layout = tree_.layouts[layer];
            if (layout.role != Role::loop) continue;
            all_[layer].count = word(layout, 0);
            if (word(layout, 1) == layout.enter) return;
        }
        read_running(node);
        const Layout& layout = tree_.layouts[node];
        const std::vector<Index>& children = family.children;
        if (layout.role == Role::sequence) read_sequence(word(layout, 0), children);
        if (layout.role == Role::random) read_random(layout, children);
        for (Index place = 0; place < children.size(); ++place) {
            Turn& turn = all_[children[place]].turn;
            if (layout.role == Role::subtree) turn = Turn::running;
            if (layout.role == Role::reactive && word(layout, 0) == place + 1) turn = Turn::running;
            if (layout.role == Role::parallel) turn = turn_of(children[place], word(layout, place + 1));
        }
    }

    void read_running(Index item) {
        const Layout& layout = tree_.layouts[item];
        all_[item].is_running = true;
        if (has_timer(layout.role)) all_[item].due = load<Time>(bytes_, layout.at);
    }

    void read_sequence(Index cursor, const std::vector<Index>& children) {
        // A child that ends at once may have no step of its own, and then shares the next one's first step.
        const auto is_at = [&](Index Layout::* step) {
            return std::ranges::find(children, cursor, [&](Index child) { return tree_.layouts[child].*step; });
        };
        const auto current = is_at(&Layout::enter) != children.end() ? is_at(&Layout::enter) : is_at(&Layout::resume);
        if (current == children.end()) return;
        for (auto child = children.begin(); child != current; ++child) all_[*child].turn = Turn::passed;
        all_[*current].turn = turn_of(*current, cursor);
    }

    void read_random(const Layout& layout, const std::vector<Index>& children) {
        std::multimap<Index, Index> by_first_step;
        for (const Index child : children) by_first_step.emplace(tree_.layouts[child].enter, child);
        const Index drawn = word(layout, 1);
        for (Index place = 0; place < children.size(); ++place) {
            const auto [found, end] = by_first_step.equal_range(word(layout, place + 2));
            if (found == end) continue;
            Progress& child = all_[found->second];
            child.count = place;
            if (place < drawn) child.turn = Turn::passed;
            if (place + 1 == drawn && word(layout, 0) != layout.draw) child.turn = Turn::running;
            by_first_step.erase(found);
        }
    }

    [[nodiscard]] Turn turn_of(Index child, Index cursor) const {
        if (cursor == tree_.layouts[child].enter) return Turn::next;
        return cursor == tree_.layouts[child].resume ? Turn::running : Turn::passed;
    }

    [[nodiscard]] Index word(const Layout& layout, std::size_t number) const {
        return load<Index>(bytes_, word_at(layout, number));
    }

    const Tree& tree_;
    const std::uint8_t* bytes_;
    std::vector<Progress> all_;
};

/// First finds, from the leaves up, what could go on. Then chooses among those from the root down, since a leaf that
/// has moved may now be one of two in a node that runs one child at a time.
class RunningWriter {
public:
    RunningWriter(const Tree& tree, const std::vector<Past>& past, std::uint8_t* bytes, const Blackboard& blackboard)
        : tree_(tree), past_(past), bytes_(bytes), blackboard_(blackboard) {}

    std::vector<bool> write() {
        for (auto item = static_cast<Index>(past_.size()); item-- > 0;) {
            if (tree_.items[item].kind == Identity::Kind::node) find_what_goes_on(item);
        }
        is_chosen_[0] = resumes(0);
        for (Index node = 0; node < past_.size(); ++node) {
            if (is_chosen_[node]) write_node(node);
        }
        return std::move(runs_);
    }

private:
    [[nodiscard]] bool was_running(Index item) const {
        const Past& past = past_[item];
        return past.progress.is_running && past.is_same_type && past.progress.role == tree_.layouts[item].role;
    }

    /// Its turn under the parent that it has now.
    [[nodiscard]] Turn turn_of(Index child) const {
        const Index parent = tree_.items[child].owner;
        // Under another Policy, to have finished means the opposite.
        const bool means_the_same = tree_.layouts[parent].role != Role::parallel || past_[parent].has_same_texts;
        const bool counts = was_running(parent) && past_[child].has_same_owner && means_the_same;
        return counts ? past_[child].progress.turn : Turn::later;
    }

    /// Whether the node, with its decorators, can go on.
    [[nodiscard]] bool resumes(Index node) const {
        const std::vector<Index>& layers = families_[node].layers;
        return goes_on_[layers.empty() ? node : layers[0]];
    }

    /// The first child that can go on, or `none`.
    [[nodiscard]] Index resuming_child(Index node) const {
        const std::vector<Index>& children = families_[node].children;
        const auto found = std::ranges::find_if(children, [&](Index child) { return resumes(child); });
        return found != children.end() ? *found : none;
    }

    /// For a sequence in which no child can go on: the one whose turn it was, or else that after the last that passed.
    [[nodiscard]] Index next_child(Index node) const {
        Index next = none;
        for (const Index child : families_[node].children) {
            if (turn_of(child) >= Turn::next) return child;
            if (next == none) next = child;
            if (turn_of(child) == Turn::passed) next = none;
        }
        return next;
    }

    [[nodiscard]] bool has_passed(Index child) const { return turn_of(child) == Turn::passed && !resumes(child); }

    [[nodiscard]] bool can_go_on(Index node) const {
        const Role role = tree_.layouts[node].role;
        if (role == Role::leaf || role == Role::wait) return was_running(node);
        if (role == Role::plain) return false;
        if (resuming_child(node) != none) return true;
        if (!was_running(node) || role == Role::subtree) return false;
        if (role == Role::sequence) return next_child(node) != none;
        return !std::ranges::all_of(families_[node].children, [&](Index child) { return has_passed(child); });
    }

    void find_what_goes_on(Index node) {
        bool goes_on = goes_on_[node] = can_go_on(node);
        for (const Index layer : std::views::reverse(families_[node].layers)) {
            const Role role = tree_.layouts[layer].role;
            if (role == Role::time_limit && !was_running(layer)) goes_on = false;  // it has no start to count from
            if (role == Role::loop && was_running(layer)) goes_on = true;
            goes_on_[layer] = goes_on;
        }
    }

    /// 0 is for ever. A parameter's count is taken on entry, so a loop that runs keeps even that.
    [[nodiscard]] Index rounds_left(Index loop) const {
        const Layout& layout = tree_.layouts[loop];
        const Index left = was_running(loop) ? past_[loop].progress.count : 0;
        if (layout.rounds_by == none) return left != 0 ? left : layout.rounds;
        return was_running(loop) ? left : count_of(blackboard_[layout.rounds_by]);
    }

    void write_node(Index node) {
        const std::vector<Index>& layers = families_[node].layers;
        for (std::size_t depth = 0; depth < layers.size(); ++depth) {
            const Index layer = layers[depth];
            write_item(layer);
            const Layout& layout = tree_.layouts[layer];
            if (layout.role != Role::loop) continue;
            const bool is_in_round = goes_on_[depth + 1 < layers.size() ? layers[depth + 1] : node];
            set_word(layout, 0, rounds_left(layer));
            set_word(layout, 1, is_in_round ? layout.resume : layout.enter);
            if (!is_in_round) return;
        }
        write_item(node);
        const Role role = tree_.layouts[node].role;
        const Index child = resuming_child(node);
        if (child != none) is_chosen_[child] = true;
        if (role == Role::sequence) write_sequence(node, child);
        if (role == Role::reactive) write_reactive(node, child);
        if (role == Role::parallel) write_parallel(node);
        if (role == Role::random) write_random(node, child);
    }

    void write_item(Index item) {
        const Layout& layout = tree_.layouts[item];
        runs_[item] = true;
        if (layout.running_at != none) bytes_[layout.running_at] = 1;
        if (has_timer(layout.role) && was_running(item)) store(bytes_, layout.at, past_[item].progress.due);
    }

    void write_sequence(Index node, Index child) {
        const Index step = child != none ? tree_.layouts[child].resume : tree_.layouts[next_child(node)].enter;
        set_word(tree_.layouts[node], 0, step);
    }

    void write_reactive(Index node, Index child) {
        const std::vector<Index>& children = families_[node].children;
        if (child != none) set_word(tree_.layouts[node], 0, std::ranges::find(children, child) - children.begin() + 1);
    }

    void write_parallel(Index node) {
        Index unfinished = 0, place = 0;
        for (const Index child : families_[node].children) {
            const Layout& own = tree_.layouts[child];
            is_chosen_[child] = resumes(child);
            if (!has_passed(child)) ++unfinished;
            set_word(tree_.layouts[node], ++place,
                     has_passed(child) ? own.skip
                     : resumes(child)  ? own.resume
                                       : own.enter);
        }
        set_word(tree_.layouts[node], 0, unfinished);
    }

    /// Those that have been tried come first, then the one that is running, then the rest as drawn, and then new ones.
    void write_random(Index node, Index current) {
        const Layout& layout = tree_.layouts[node];
        std::multimap<std::pair<int, Index>, Index> order;
        Index drawn = 0, place = 0;
        for (const Index child : families_[node].children) {
            const int stage = has_passed(child) ? 0 : child == current ? 1 : 2;
            const bool has_place = was_running(node) && past_[child].has_same_owner;
            order.emplace(std::pair(stage, has_place ? past_[child].progress.count : none), child);
            if (stage < 2) ++drawn;
        }
        set_word(layout, 0, current != none ? tree_.layouts[current].resume : layout.draw);
        set_word(layout, 1, drawn);
        for (const auto& [rank, child] : order) set_word(layout, 2 + place++, tree_.layouts[child].enter);
    }

    void set_word(const Layout& layout, std::size_t number, std::size_t value) {
        store(bytes_, word_at(layout, number), static_cast<Index>(value));
    }

    const Tree& tree_;
    const std::vector<Past>& past_;
    std::uint8_t* bytes_;
    const Blackboard& blackboard_;
    std::vector<Family> families_ = families_of(tree_);
    std::vector<bool> goes_on_ = std::vector<bool>(past_.size());    ///< for a node, inside its decorators
    std::vector<bool> is_chosen_ = std::vector<bool>(past_.size());  ///< its parent resumes it
    std::vector<bool> runs_ = std::vector<bool>(past_.size());
};

Time read_cooldown(const Layout& cooldown, const std::uint8_t* bytes, const Blackboard& blackboard) {
    return cooldown.shared != none ? from_seconds(blackboard[cooldown.shared].number())
                                   : load<Time>(bytes, cooldown.at);
}

}  // namespace

std::vector<Progress> read_progress(const Program& program, const Tree& tree, const std::uint8_t* bytes,
                                    const Blackboard& blackboard, bool is_running) {
    std::vector<Progress> all = ProgressReader(tree, bytes).read(is_running);
    for (Index item = 0; item < all.size(); ++item) {
        const Layout& layout = tree.layouts[item];
        all[item].role = layout.role;
        if (layout.role == Role::cooldown) all[item].due = read_cooldown(layout, bytes, blackboard);
        if (layout.shared != none) all[item].shared = program.names[layout.shared].text;
    }
    return all;
}

std::vector<bool> write_running(const Tree& tree, const std::vector<Past>& past, std::uint8_t* bytes,
                                const Blackboard& blackboard) {
    return RunningWriter(tree, past, bytes, blackboard).write();
}

void write_cooldown(const Layout& cooldown, Time due, std::uint8_t* bytes, Blackboard& blackboard) {
    if (due <= read_cooldown(cooldown, bytes, blackboard)) return;
    if (cooldown.shared != none) {
        blackboard[cooldown.shared] = to_seconds(due);
    } else {
        store(bytes, cooldown.at, due);
    }
}

}  // namespace mazekit::runtime

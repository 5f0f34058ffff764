#include "saved_trees.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "brain.hpp"

namespace mazekit::runtime {
namespace {

/// Such as: the Cooldown on "Slam" in the state "Fight".
std::string describe_item(const SavedTree& tree, Index index) {
    const Identity& item = tree.items[index];
    const bool is_node = item.kind == Identity::Kind::node;
    const std::string node = '"' + (is_node ? item : tree.items[item.owner]).title() + '"';
    const std::string state = tree.state.empty() ? "" : " in the state \"" + tree.state + '"';
    return (is_node ? "the node " : "the " + item.title() + " on ") + node + state;
}

std::vector<Past> past_of(const Tree& tree, const SavedTree& saved, const std::vector<Index>& matches) {
    std::vector<Past> past(tree.items.size());
    for (Index item = 0; item < past.size(); ++item) {
        if (matches[item] == none) continue;
        const Identity &now = tree.items[item], &then = saved.items[matches[item]];
        const bool has_same_owner = now.owner != none && then.owner != none && matches[now.owner] == then.owner;
        past[item] = {saved.progress[matches[item]], now.type == then.type, now.others == then.others, has_same_owner};
    }
    return past;
}

class TreeRestorer {
public:
    TreeRestorer(const std::vector<SavedTree>& saved, Agent& agent, std::vector<std::string>& dropped)
        : saved_(saved), agent_(agent), dropped_(dropped) {
        for (const SavedTree& tree : saved) is_kept_.emplace_back(tree.items.size());
    }

    void restore() {
        std::map<std::string_view, Index> by_state;
        for (Index tree = 0; tree < saved_.size(); ++tree) by_state.emplace(saved_[tree].state, tree);
        for (Index state = 0; state < program_.states.size(); ++state) {
            if (program_.states[state].tree == none) continue;
            const auto found = by_state.find(program_.states[state].name);
            restore_state(state, found != by_state.end() ? found->second : none);
        }
        follow_moved_cooldowns();
        for (Index tree = 0; tree < saved_.size(); ++tree) report(tree);
    }

private:
    /// An item of a state's tree, or of a saved tree.
    struct Where {
        Index tree;
        Index item;
    };

    /// Cooldowns that are alike, on nodes that are alike, and that were not found in their own state's tree.
    struct Strays {
        std::vector<Where> before;
        std::vector<Where> after;
    };

    using Sort = std::tuple<std::string_view, std::string_view, Index, std::string_view>;

    static Sort sort_of(const std::vector<Identity>& items, Index cooldown) {
        const Identity& node = items[cooldown > 0 ? items[cooldown].owner : 0];
        return {node.type, node.label, node.others, items[cooldown].title()};
    }

    void restore_state(Index state, Index from) {
        const Tree& tree = tree_of(state);
        const std::vector<Index> matches =
            from != none ? match_items(saved_[from].items, tree.items) : std::vector(tree.items.size(), none);
        for (Index item = 0; item < matches.size(); ++item) {
            if (tree.layouts[item].role != Role::cooldown) continue;
            if (matches[item] != none && saved_[from].progress[matches[item]].role == Role::cooldown) {
                keep_cooldown({from, matches[item]}, {state, item});
            } else {
                strays_[sort_of(tree.items, item)].after.push_back({state, item});
            }
        }
        if (state != agent_.state || from == none || agent_.status) return;

        const std::vector<bool> runs =
            write_running(tree, past_of(tree, saved_[from], matches), memory_of(state), agent_.blackboard);
        for (Index item = 0; item < matches.size(); ++item) {
            if (!runs[item]) continue;
            agent_.status = Status::running;
            const bool is_kept = matches[item] != none && tree.layouts[item].role != Role::cooldown;
            if (is_kept) is_kept_[from][matches[item]] = true;
        }
    }

    void keep_cooldown(Where before, Where after) {
        const Time due = saved_[before.tree].progress[before.item].due;
        write_cooldown(tree_of(after.tree).layouts[after.item], due, memory_of(after.tree), agent_.blackboard);
        is_kept_[before.tree][before.item] = true;
    }

    /// To another state, or with a state that has a new name.
    void follow_moved_cooldowns() {
        for (Index tree = 0; tree < saved_.size(); ++tree) {
            for (Index item = 0; item < saved_[tree].items.size(); ++item) {
                if (saved_[tree].progress[item].role == Role::cooldown && !is_kept_[tree][item])
                    strays_[sort_of(saved_[tree].items, item)].before.push_back({tree, item});
            }
        }
        for (const auto& [sort, strays] : strays_) {
            if (strays.before.size() == 1 && strays.after.size() == 1) keep_cooldown(strays.before[0], strays.after[0]);
        }
    }

    void report(Index tree) {
        for (Index item = 0; item < saved_[tree].items.size(); ++item) {
            const Progress& was = saved_[tree].progress[item];
            if (is_kept_[tree][item]) continue;
            const bool matters = was.role == Role::leaf || was.role == Role::wait || was.role == Role::loop ||
                                 was.role == Role::time_limit;
            if (matters && was.is_running)
                dropped_.push_back(describe_item(saved_[tree], item) + " was running, and does not go on");
            const bool is_still_shared = !was.shared.empty() && program_.find_name(was.shared) != none;
            if (was.role == Role::cooldown && was.due != 0 && !is_still_shared)
                dropped_.push_back(describe_item(saved_[tree], item) + " is gone, with its time");
        }
    }

    [[nodiscard]] const Tree& tree_of(Index state) const { return program_.trees[program_.states[state].tree]; }
    std::uint8_t* memory_of(Index state) { return agent_.memory.data() + agent_.brain->place(state).memory; }

    const std::vector<SavedTree>& saved_;
    Agent& agent_;
    std::vector<std::string>& dropped_;
    const Program& program_ = agent_.brain->program();
    std::vector<std::vector<bool>> is_kept_;  ///< by saved tree and item
    std::map<Sort, Strays> strays_;
};

}  // namespace

std::vector<SavedTree> save_trees(const Agent& agent) {
    const Program& program = agent.brain->program();
    std::vector<SavedTree> saved;
    for (Index state = 0; state < program.states.size(); ++state) {
        if (program.states[state].tree == none) continue;
        const Tree& tree = program.trees[program.states[state].tree];
        const bool is_running = state == agent.state && agent.status == Status::running;
        if (!is_running && std::ranges::count(tree.layouts, Role::cooldown, &Layout::role) == 0) continue;
        const std::uint8_t* memory = agent.memory.data() + agent.brain->place(state).memory;
        saved.push_back({program.states[state].name, tree.items,
                         read_progress(program, tree, memory, agent.blackboard, is_running)});
    }
    return saved;
}

bool read_first_trees(const Agent& agent, std::string_view memory, Index running, std::vector<SavedTree>& trees) {
    const Program& program = agent.brain->program();
    for (Index state = 0; state < program.states.size(); ++state) {
        if (program.states[state].tree == none) continue;
        const Tree& tree = program.trees[program.states[state].tree];
        if (memory.size() < tree.first_memory_size) return false;
        const Tree first{.items = tree.items, .layouts = tree.first_layouts};
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(memory.data());
        trees.push_back({program.states[state].name, tree.items,
                         read_progress(program, first, bytes, agent.blackboard, state == running)});
        memory.remove_prefix(tree.first_memory_size);
    }
    return memory.empty();
}

bool is_valid(const SavedTree& tree) { return is_outline(tree.items) && tree.progress.size() == tree.items.size(); }

void restore_trees(const std::vector<SavedTree>& saved, Agent& agent, std::vector<std::string>& dropped) {
    TreeRestorer(saved, agent, dropped).restore();
}

}  // namespace mazekit::runtime

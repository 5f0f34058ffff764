#pragma once

#include <array>
#include <climits>
#include <cstdint>
#include <functional>
#include <memory>

#include "mazekit/bt/code.hpp"

namespace mazekit::bt {

struct CompileOptions {
    /// Tells the context's observer all that happens. A tree that is not observed pays nothing for this.
    bool observed = false;
    /// If set, the tree is observed, the observer can stub its leaves and conditions, and types need no code. It says
    /// whether a childless composite or a subtree is ever stubbed too; while it is, it is a leaf.
    std::function<bool(const Item&)> is_stubbed;
};

/// A compiled tree, shared by any number of agents and threads. A tick allocates nothing, looks up no string and
/// reads no clock.
class Program {
public:
    /// The tree must be of a forest that linked without errors. If this adds errors, the program must not be ticked.
    /// An observed program points into the tree.
    Program(const Tree& tree, const Registry& registry, expr::Scope& scope, Findings& findings,
            const CompileOptions& options = {});

    /// The bytes that each agent needs, all zero at first.
    [[nodiscard]] std::size_t state_size() const { return code_->state_size; }

    Status tick(std::uint8_t* state, Context& context) const {
        using code::Do;
        const code::Step* step = starts_[state[0]];
        do {
            if (step->what == Do::leaf) {
                step = step->next[static_cast<int>(step->as<Leaf>().tick(context))];
            } else if (const unsigned held = step->run != nullptr ? step->run->test(context.blackboard) : UINT_MAX;
                       held < expr::Intervals::all) {
                step = step->next[1];
            } else {
                step = held == expr::Intervals::all ? step->next[2] : perform(*step, state, context);
            }
        } while (step->what != Do::finish);
        state[0] = step->value == static_cast<int>(Status::running) ? 1 : 0;
        return static_cast<Status>(step->value);
    }

    /// Stops whatever is running, so that the next tick starts afresh.
    void halt(std::uint8_t* state, Context& context) const;

private:
    /// Every kind of step but the commonest, which tick() does itself. Gives the next.
    const code::Step* perform(const code::Step& step, std::uint8_t* state, Context& context) const;

    std::shared_ptr<const code::Code> code_;
    std::array<const code::Step*, 2> starts_{code_->enter, code_->resume};
};

}  // namespace mazekit::bt

#pragma once

#include <string>
#include <vector>

#include "mazekit/fsm/program.hpp"

namespace mazekit::fsm {

/// Writes down, for a person, what happens in one tick of an observed machine or tree.
class Trace : public Observer {
public:
    struct Line {
        std::size_t depth = 0;
        std::string text;
        const bt::Item* item = nullptr;  ///< null for a line about the machine
        std::string result;              ///< such as "success", "halted" or "not taken"
    };

    Trace(const Machine& machine, const expr::Scope& scope) : machine_(machine), scope_(scope) {}

    /// The lines since this was last called.
    std::vector<Line> take();

    /// The state that was last entered, if any was.
    const State* last_entered = nullptr;

    void note(const bt::Item& item, Event event, bool is_leaf) override;
    void testing(const expr::Expression& guard, const expr::Value* blackboard) override;
    void entered(std::size_t state) override;
    void tried(const Transition& transition, const expr::Expression& guard, const expr::Value* blackboard,
               bool held) override;

private:
    [[nodiscard]] std::string describe(const expr::Expression& guard, const expr::Value* blackboard) const;

    const Machine& machine_;
    const expr::Scope& scope_;
    std::vector<Line> lines_;
    std::vector<std::size_t> open_;  ///< lines that have no result yet
};

/// Indented, and safe for a terminal.
std::string trace_text(const std::vector<Trace::Line>& lines, std::size_t indent);

}  // namespace mazekit::fsm

#pragma once

#include <string>
#include <vector>

#include "mazekit/fsm/behaviour.hpp"
#include "mazekit/runtime/observer.hpp"

namespace mazekit::fsm {

/// Writes down, for a person, what happens in one tick of an observed machine or tree.
class Trace : public runtime::Observer {
public:
    struct Line {
        std::size_t depth = 0;
        std::string text;
        const bt::Item* item = nullptr;          ///< null for a line about the machine
        std::string result;                      ///< such as "success", "halted" or "not taken"
        const Transition* transition = nullptr;  ///< the one that was tried
    };

    explicit Trace(const Behaviour& behaviour) : behaviour_(behaviour), machine_(behaviour.machine()) {}

    /// The lines since this was last called.
    std::vector<Line> take();

    /// The state that was last entered, if any was.
    const State* last_entered = nullptr;

    void note(runtime::Index id, Event event, bool is_leaf) override;
    void testing(runtime::Index expression, const expr::Blackboard& blackboard) override;
    void entered(runtime::Index state) override;
    void tried(runtime::Index id, const expr::Blackboard& blackboard, bool held) override;

private:
    [[nodiscard]] std::string describe(runtime::Index expression, const expr::Blackboard& blackboard) const;

    const Behaviour& behaviour_;
    const Machine& machine_;
    std::vector<Line> lines_;
    std::vector<std::size_t> open_;  ///< lines that have no result yet
};

/// Indented, and safe for a terminal.
std::string trace_text(const std::vector<Trace::Line>& lines, std::size_t indent);

}  // namespace mazekit::fsm

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazekit/aitest/always.hpp"
#include "mazekit/aitest/test_file.hpp"
#include "mazekit/fsm/coverage.hpp"
#include "mazekit/fsm/trace.hpp"

namespace mazekit::aitest {

/// How a step went wrong.
struct Miss {
    std::string text;
    std::uint32_t tick = 0;      ///< of its step, from 1
    bool breaks_always = false;  ///< and not an expectation, or the need for a stub
};

/// Stands in for the game: it plays steps on one agent of a compiled tree or machine, and answers for its stubs.
class Player final : public runtime::Observer {
public:
    /// `settings` replace the defaults of parameters. Throws InputError if the machine or an `always` cannot be
    /// compiled.
    Player(const TestFile& file, const fsm::MachinePtr& machine, const Json& settings, fsm::Coverage& coverage);

    /// Begins with a new agent at time 0. If `trace` is given, each tick is added to it.
    void start(std::uint64_t seed, std::string* trace = nullptr);

    /// Plays the next step as far as its first miss. `always` is its case's.
    std::optional<Miss> play(const Step& step, const std::vector<std::size_t>& always);

    /// The innermost active one.
    [[nodiscard]] const fsm::State& state() const { return behaviour_.state(agent_); }
    /// When it entered that.
    [[nodiscard]] bt::Time entered_at() const { return entered_at_; }
    /// Of one of TestFile::names.
    [[nodiscard]] expr::Literal value_of(std::size_t name) const {
        return expr::literal_of(agent_.blackboard[slots_[name]], agent_.blackboard);
    }
    /// Of the last tick, if its step expected any.
    [[nodiscard]] const std::optional<std::vector<std::string>>& events() const { return events_; }

    /// In a run that was started without a trace, keeps the lines of the ticks that follow for take_trace().
    void trace_from_here() { trace_.emplace(behaviour_); }
    std::vector<fsm::Trace::Line> take_trace() { return trace_->take(); }

    /// How often it has heard of an item or a transition, which is a measure of the time that it has taken.
    [[nodiscard]] std::uint64_t work() const { return work_; }
    /// The blackboard names that the tree or machine itself has.
    [[nodiscard]] const std::vector<std::string>& own_names() const { return own_names_; }

private:
    void note(runtime::Index id, Event event, bool is_leaf) override;
    void testing(runtime::Index expression, const expr::Blackboard& blackboard) override;
    void tried(runtime::Index transition, const expr::Blackboard& blackboard, bool held) override;
    void entered(runtime::Index state) override;
    void exited(runtime::Index state) override;
    std::optional<bt::Status> stub(runtime::Index id, bool has_code) override;

    void tick();
    [[nodiscard]] std::optional<bt::Status> stub_of(std::size_t item) const;
    [[nodiscard]] std::string unmet(const Expectation& expect) const;

    const TestFile& file_;
    const fsm::Machine& machine_;
    fsm::Coverage& coverage_;
    fsm::Behaviour behaviour_;
    std::vector<std::string> own_names_;
    std::vector<expr::Slot> slots_;                     ///< by TestFile::names
    std::vector<std::vector<std::size_t>> item_stubs_;  ///< by item: the stubs of its label, and then of its type
    Always always_;
    std::uint64_t work_ = 0;

    bt::Agent agent_;
    std::vector<std::optional<bt::Status>> stubs_;  ///< by TestFile::stubs
    std::size_t steps_ = 0;
    double ticks_ = 0;
    bt::Time now_ = 0;
    bt::Time entered_at_ = 0;
    std::optional<bt::Status> status_;
    std::optional<std::vector<std::string>> events_;  ///< of this tick; kept only while they are expected
    std::string problem_;
    std::optional<fsm::Trace> trace_;
    std::string* trace_text_ = nullptr;
};

}  // namespace mazekit::aitest

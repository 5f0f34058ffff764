#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/fsm/trace.hpp"
#include "mazekit/why/recorded.hpp"

namespace mazekit::why {

/// One tick of a recording, or one halt, as the sources play it. It points into their machine.
struct Moment {
    struct Answer {
        const bt::Item* item = nullptr;
        bt::Status status = bt::Status::success;
    };

    std::uint64_t tick = 0;  ///< from 0, when the game began to record
    bt::Time time = 0;
    bool is_halt = false;
    bool is_unfinished = false;  ///< the recording was taken inside it, and `lines` end there

    const fsm::State* from = nullptr;             ///< the innermost state before it; null in a lone tree or a new agent
    bt::Time time_in_from = 0;                    ///< how long that had been active
    const fsm::State* state = nullptr;            ///< the innermost afterwards; null in a lone tree
    const fsm::Transition* transition = nullptr;  ///< the one that fired
    std::optional<bt::Status> status;

    /// Every transition tried and every item ticked, each with its reason. An item that was cut off by the end of the
    /// recording has no result.
    std::vector<fsm::Trace::Line> lines;
    std::vector<Answer> answers;   ///< of the game's leaves and conditions, and of each RandomChance
    std::vector<expr::Slot> read;  ///< by its guards and conditions

    /// These go by Rerun::names(). `after` still has the events that the tick used up.
    std::vector<expr::Literal> before;
    std::vector<expr::Literal> after;

    /// How the sources first act otherwise than the game's brain did. If it is not empty, no moment follows.
    std::string difference;
};

/// Plays a recording on a machine or tree, with the recorded answers in place of the game's code:
///
///     for (Rerun rerun(recorded); const std::optional<Moment> moment = rerun.next();) ...
class Rerun final : private runtime::Observer {
public:
    /// `recorded` must outlive this. Throws InputError if the sources cannot be compiled, or the start is damaged.
    explicit Rerun(const Recorded& recorded);
    Rerun(const Rerun&) = delete;
    Rerun& operator=(const Rerun&) = delete;
    ~Rerun() override = default;

    /// Nothing after the last, or after one that has a difference.
    std::optional<Moment> next();

    /// The blackboard's, by slot.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    /// Whether the brain itself gives that slot its values, by a `set`, a SetValue or as it does `state_time`.
    [[nodiscard]] bool is_brains(expr::Slot slot) const { return is_assigned_[slot] || is_clock(slot); }
    /// Whether the runtime keeps it, as it does `state_time`, `succeeded` and a named cooldown.
    [[nodiscard]] bool is_clock(expr::Slot slot) const;
    /// Whether it holds a parameter, or what the game set one to.
    [[nodiscard]] bool is_parameter(expr::Slot slot) const;

    /// A sentence for each thing at the recording's start that the sources have no place for.
    [[nodiscard]] const std::vector<std::string>& dropped() const { return dropped_; }

    [[nodiscard]] const fsm::Behaviour& behaviour() const { return behaviour_; }
    [[nodiscard]] const bt::Agent& agent() const { return agent_; }

private:
    using Call = runtime::Recording::Call;
    using Answer = runtime::Recording::Answer;

    void note(runtime::Index id, Event event, bool is_leaf) override;
    void testing(runtime::Index expression, const expr::Blackboard& blackboard) override;
    void tried(runtime::Index transition, const expr::Blackboard& blackboard, bool held) override;
    void entered(runtime::Index state) override;
    std::optional<bt::Status> stub(runtime::Index id, bool has_code) override;

    fsm::Registry state_code();
    void note_cooldown(const bt::Item& item);
    void note_reads(runtime::Index expression);
    void apply(const std::vector<runtime::Recording::Write>& writes);
    const Answer* take_answer(const Call& call, Answer::Part part);
    bt::Status require_answer(const Call& call);
    void stop();
    [[nodiscard]] std::vector<expr::Literal> values() const;
    [[nodiscard]] std::string difference() const;
    [[nodiscard]] std::string difference_in_values() const;

    const runtime::Recording& recording_;
    const fsm::Machine& machine_;
    fsm::Behaviour behaviour_;
    std::vector<expr::Slot> slots_;  ///< by Recording::names
    std::vector<std::string> names_;
    std::vector<bool> is_assigned_;
    bt::Agent agent_;
    std::vector<std::string> dropped_;
    std::size_t played_ = 0;

    const runtime::Recording::Tick* tick_ = nullptr;
    std::size_t answered_ = 0;
    std::optional<fsm::Trace> trace_;                 ///< none once the tick has gone past what was recorded
    std::string unanswered_;                          ///< the first call that the recording has no answer to
    std::map<const bt::Item*, std::string> cooling_;  ///< how long each named Cooldown had left when it was reached
    Moment moment_;
};

}  // namespace mazekit::why

#include "mazekit/batch/play/runner.hpp"

#include <fmt/format.h>

#include <cassert>
#include <deque>
#include <map>
#include <utility>

#include "mazekit/batch/play/chunk_queue.hpp"
#include "mazekit/batch/play/recheck.hpp"
#include "mazekit/batch/results.hpp"
#include "mazekit/batch/rows/row_writer.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/parallel.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit::batch {
namespace {

/// What threads share of a task: the first to need its level loads it, and the last to leave hands on the tally.
struct TaskState {
    std::mutex mutex;
    bool is_loaded = false;
    sim::LevelPtr level;
    Findings findings;
    stats::Tally tally;
};

/// Any other was thrown by a game's code, and does not say which game that was.
bool is_our_error(const std::exception& error) {
    return dynamic_cast<const UsageError*>(&error) != nullptr || dynamic_cast<const InputError*>(&error) != nullptr ||
           dynamic_cast<const Interrupted*>(&error) != nullptr || dynamic_cast<const GameFailure*>(&error) != nullptr;
}

/// One thread's part of a workload.
class Job final : public sim::Watcher {
public:
    Job(const Workload& workload, const Control& control, std::deque<TaskState>& states)
        : coverage(collect(workload.covered, [](const fsm::MachinePtr& machine) { return fsm::Coverage(*machine); })),
          workload_(workload),
          control_(control),
          states_(states),
          result_(blank_result(workload.info)) {}

    std::vector<fsm::Coverage> coverage;
    std::optional<PlayedGame> first;

    void work(ChunkQueue& queue) {
        while (const std::optional<Chunk> chunk = queue.take()) {
            try {
                if (chunk->task != task_) enter(chunk->task);
                std::string rows = match_ ? play_chunk(*chunk, queue) : "";
                keep_new_rows();
                queue.finish(*chunk, std::move(rows));
            } catch (...) {
                keep_new_rows();
                return queue.fail(*chunk);
            }
        }
        leave();
    }

    fsm::Observer* observe(std::size_t /*actor*/, const fsm::Behaviour& brain, const bt::Agent& /*agent*/) override {
        const auto position =
            index_of(workload_.covered, &brain.machine(), [](const fsm::MachinePtr& each) { return each.get(); });
        return position ? &coverage[*position] : nullptr;
    }

    [[nodiscard]] bool wants_places() const override { return workload_.wants_places; }

    void mark(std::string_view what, std::uint32_t tile) override {
        auto map = tally_.heat.find(what);
        if (map == tally_.heat.end()) map = tally_.heat.emplace(what, stats::HeatMap()).first;
        ++map->second[tile];
    }

private:
    void keep_new_rows() {
        if (workload_.rows != nullptr) workload_.rows->journal().add(std::exchange(new_rows_, {}));
    }

    /// Gives its rows.
    std::string play_chunk(const Chunk& chunk, const ChunkQueue& queue) {
        const std::size_t level = workload_.tasks[task_].level;
        std::map<std::uint64_t, sim::Result> kept;
        if (workload_.rows != nullptr) kept = workload_.rows->kept(level, chunk.from, chunk.to);
        std::vector<std::uint64_t> to_play;
        for (std::uint64_t game = chunk.from; game < chunk.to; ++game) {
            if (!kept.contains(game)) to_play.push_back(game);
        }
        match_->look_ahead(workload_.seed, to_play);
        std::string rows;
        for (std::uint64_t game = chunk.from; game < chunk.to && !queue.follows_a_failure(chunk); ++game) {
            const bool is_new = !kept.contains(game);
            if (is_new) {
                play_game(game);
                if (!first) first = {level, game, result_};
            } else {
                result_ = kept.at(game);
            }
            tally_.add(result_, game);
            if (workload_.recheck != nullptr) workload_.recheck->offer(level, game, result_);
            if (workload_.rows == nullptr) continue;
            if (is_new) new_rows_ += workload_.rows->json_row(level, game, result_);
            rows += workload_.rows->row(level, game, result_);
        }
        return rows;
    }

    void play_game(std::uint64_t game) try {
        constexpr sim::Tick between_looks = 4096;
        match_->start(workload_.seed, game);
        sim::Tick until = 0;
        do {
            if (control_.stop != nullptr && control_.stop->load(std::memory_order_relaxed)) throw Interrupted();
        } while (match_->advance(until += between_looks));
        take_result(*match_, workload_.info, result_);
    } catch (const std::exception& error) {
        if (is_our_error(error)) throw;
        const Task& task = workload_.tasks[task_];
        throw GameFailure(fmt::format("game {} of seed {} on {} failed: {}{}", game, workload_.seed,
                                      printable(task.name), printable(error.what()),
                                      task.rerun ? "\n  to run it again: " + printable(task.rerun(game)) : ""));
    }

    void enter(std::size_t task) {
        leave();
        task_ = task;
        TaskState& state = states_[task];
        const std::scoped_lock lock(state.mutex);
        if (!std::exchange(state.is_loaded, true)) state.level = workload_.tasks[task].load(state.findings);
        tally_ = stats::Tally(workload_.info.outcomes.size());
        if (!state.level) return;
        match_ = workload_.tasks[task].make_match(state.level);
        if (!workload_.covered.empty() || workload_.wants_places) match_->watcher = this;
    }

    void leave() {
        if (!std::exchange(match_, nullptr)) return;
        const Task& task = workload_.tasks[task_];
        TaskState& state = states_[task_];
        const std::scoped_lock lock(state.mutex);
        state.tally.outcomes.resize(tally_.outcomes.size());
        state.tally.merge(tally_);
        assert(state.tally.games() <= task.to - task.from);
        if (state.tally.games() < task.to - task.from) return;
        workload_.finish(task.level, *std::exchange(state.level, nullptr), std::move(state.tally));
    }

    const Workload& workload_;
    const Control& control_;
    std::deque<TaskState>& states_;
    std::size_t task_ = SIZE_MAX;
    std::unique_ptr<sim::Match> match_;
    std::string new_rows_;  ///< for the journal
    stats::Tally tally_;
    sim::Result result_;
};

}  // namespace

std::optional<PlayedGame> play(const Workload& workload, const Control& control, Findings& findings) {
    ChunkQueue queue(workload, control);
    std::deque<TaskState> states(workload.tasks.size());
    std::optional<PlayedGame> first;
    const auto order = [](const PlayedGame& each) { return std::pair(each.level, each.game); };
    std::mutex mutex;
    parallel_for(control.jobs, control.jobs, [&](std::size_t) {
        Job job(workload, control, states);
        job.work(queue);
        const std::scoped_lock lock(mutex);
        if (job.first && (!first || order(*job.first) < order(*first))) first = job.first;
        for (std::size_t i = 0; i < workload.covered.size(); ++i)
            workload.coverage->add(*workload.covered[i], job.coverage[i].counts);
    });
    queue.throw_failure();
    for (const TaskState& state : states) {
        if (state.findings.errors() > 0) findings.merge(state.findings);
    }
    return first;
}

}  // namespace mazekit::batch

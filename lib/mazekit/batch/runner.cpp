#include "mazekit/batch/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include "mazekit/core/error.hpp"
#include "mazekit/core/parallel.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/fsm/coverage.hpp"

namespace mazekit::batch {
namespace {

/// Some games of one level.
struct Chunk {
    std::uint64_t number;
    std::size_t level;
    std::uint64_t from;
    std::uint64_t to;
};

/// Deals out chunks in order and takes their rows back in order. Its lock is held only between chunks.
class Dealer {
public:
    Dealer(const Run& run, const Control& control)
        : run_(run), control_(control), next_game_(run.games.stretch(0).first) {
        for (std::size_t level = 0; level < run.levels.size(); ++level) {
            total_ += run.games.stretch(level).second - run.games.stretch(level).first;
        }
        chunk_size_ = std::clamp<std::uint64_t>(total_ / (256 * control.jobs), 1, 1024);
    }

    /// A level with no games in this shard still gets a chunk, so that it is loaded.
    std::optional<Chunk> deal() {
        std::unique_lock lock(mutex_);
        // Rows wait for those before them, so nobody may get far ahead of a slow chunk.
        room_.wait(lock, [&] { return !run_.write_rows || failure_ || dealt_ < written_ + 16 * control_.jobs; });
        if (failure_ || level_ == run_.levels.size()) return std::nullopt;
        const std::uint64_t end = run_.games.stretch(level_).second;
        const Chunk chunk{dealt_++, level_, next_game_, std::min(end, next_game_ + chunk_size_)};
        next_game_ = chunk.to < end ? chunk.to : run_.games.stretch(++level_).first;
        return chunk;
    }

    void finish(const Chunk& chunk, std::string rows) {
        const std::scoped_lock lock(mutex_);
        done_ += chunk.to - chunk.from;
        if (control_.progress) control_.progress(done_, total_);
        if (!run_.write_rows) return;
        waiting_.emplace(chunk.number, std::move(rows));
        for (; waiting_.contains(written_); ++written_) run_.write_rows(waiting_.extract(written_).mapped());
        room_.notify_all();
    }

    void fail(const Chunk& chunk) {
        const std::scoped_lock lock(mutex_);
        if (chunk.number < failed_chunk_) failure_ = std::current_exception();
        failed_chunk_ = std::min(failed_chunk_.load(), chunk.number);
        room_.notify_all();
    }

    [[nodiscard]] bool is_moot(const Chunk& chunk) const {
        return chunk.number > failed_chunk_.load(std::memory_order_relaxed);
    }

    void throw_failure() const {
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    const Run& run_;
    const Control& control_;
    std::mutex mutex_;
    std::condition_variable room_;
    std::size_t level_ = 0;
    std::uint64_t next_game_;
    std::uint64_t chunk_size_ = 1, dealt_ = 0, written_ = 0, done_ = 0, total_ = 0;
    std::map<std::uint64_t, std::string> waiting_;
    std::exception_ptr failure_;
    std::atomic<std::uint64_t> failed_chunk_ = UINT64_MAX;
};

/// A level while it is in play: the first worker to need it loads it, and the last to leave it hands on its tally.
struct Venue {
    std::mutex mutex;
    bool is_loaded = false;
    sim::LevelPtr level;
    Findings findings;
    std::optional<stats::Tally> tally;
};

/// Whether it is one of ours, which need no game's number.
bool says_all(const std::exception& error) {
    return dynamic_cast<const UsageError*>(&error) != nullptr || dynamic_cast<const InputError*>(&error) != nullptr ||
           dynamic_cast<const Interrupted*>(&error) != nullptr || dynamic_cast<const GameFailure*>(&error) != nullptr;
}

class Worker final : public sim::Watcher {
public:
    Worker(const Run& run, const Control& control, std::deque<Venue>& venues)
        : coverage(collect(run.covered, [](const fsm::MachinePtr& machine) { return fsm::Coverage(*machine); })),
          run_(run),
          control_(control),
          venues_(venues),
          result_(blank_result(run.info)) {}

    std::vector<fsm::Coverage> coverage;

    void work(Dealer& dealer) {
        while (const std::optional<Chunk> chunk = dealer.deal()) {
            try {
                if (chunk->level != level_) enter(chunk->level);
                std::string rows;
                for (std::uint64_t game = chunk->from; match_ && game < chunk->to && !dealer.is_moot(*chunk); ++game) {
                    play_one(game);
                    if (run_.add_row) run_.add_row(rows, level_, game, result_);
                }
                dealer.finish(*chunk, std::move(rows));
            } catch (...) {
                return dealer.fail(*chunk);
            }
        }
        leave();
    }

    fsm::Observer* observe(std::size_t /*actor*/, const fsm::Behaviour& brain, const bt::Agent& /*agent*/) override {
        const auto position =
            index_of(run_.covered, &brain.machine(), [](const fsm::MachinePtr& each) { return each.get(); });
        return position ? &coverage[*position] : nullptr;
    }

    [[nodiscard]] bool wants_places() const override { return run_.wants_places; }

    void mark(std::string_view what, std::uint32_t tile) override {
        auto map = tally_.heat.find(what);
        if (map == tally_.heat.end()) map = tally_.heat.emplace(what, stats::HeatMap()).first;
        ++map->second[tile];
    }

private:
    void play_one(std::uint64_t game) try {
        constexpr sim::Tick between_looks = 4096;
        match_->start(run_.games.seed, game);
        sim::Tick until = 0;
        do {
            if (control_.stop != nullptr && control_.stop->load(std::memory_order_relaxed)) throw Interrupted();
        } while (match_->advance(until += between_looks));
        take_result(*match_, run_.info, result_);
        tally_.add(result_, game);
    } catch (const std::exception& error) {
        if (says_all(error)) throw;
        throw GameFailure(fmt::format("game {} of seed {} on {} failed: {}", game, run_.games.seed,
                                      printable(run_.levels[level_].name), printable(error.what())));
    }

    void enter(std::size_t level) {
        leave();
        Venue& venue = venues_[level_ = level];
        const std::scoped_lock lock(venue.mutex);
        if (!std::exchange(venue.is_loaded, true)) venue.level = run_.levels[level].load(venue.findings);
        tally_ = stats::Tally(run_.info.outcomes.size());
        if (!venue.level) return;
        match_ = run_.make_match(venue.level);
        if (!run_.covered.empty() || run_.wants_places) match_->watcher = this;
    }

    void leave() {
        if (!std::exchange(match_, nullptr)) return;
        Venue& venue = venues_[level_];
        const std::scoped_lock lock(venue.mutex);
        venue.tally ? venue.tally->merge(tally_) : static_cast<void>(venue.tally = std::move(tally_));
        const auto [from, to] = run_.games.stretch(level_);
        if (venue.tally->games() < to - from) return;
        run_.finish_level(level_, *std::exchange(venue.level, nullptr), *std::exchange(venue.tally, std::nullopt));
    }

    const Run& run_;
    const Control& control_;
    std::deque<Venue>& venues_;
    std::size_t level_ = SIZE_MAX;
    std::unique_ptr<sim::Match> match_;
    stats::Tally tally_;
    sim::Result result_;
};

}  // namespace

std::pair<std::uint64_t, std::uint64_t> Games::stretch(std::size_t level) const {
    const std::uint64_t share = (shard.index - 1 + level) % shard.count;
    const auto start_of = [&](std::uint64_t each) {
        return first + static_cast<std::uint64_t>(stats::Unsigned128{count} * each / shard.count);
    };
    return {start_of(share), start_of(share + 1)};
}

Json seed_json(std::uint64_t seed) { return seed < std::uint64_t{1} << 53 ? Json(seed) : Json(std::to_string(seed)); }

std::optional<std::uint64_t> read_seed(const Json& written) {
    if (!written.is_number()) return parse_integer<std::uint64_t>(written.text());
    if (const auto exact = parse_integer<std::uint64_t>(written.spelling())) return exact;
    return written.number() < 0x1p53 ? parse_integer<std::uint64_t>(number_text(written.number())) : std::nullopt;
}

sim::Result blank_result(const sim::GameInfo& info) {
    return {0, collect(info.metrics, [](const std::string& name) { return sim::Metric{name}; })};
}

void take_result(const sim::Match& match, const sim::GameInfo& info, sim::Result& result) {
    result.outcome = 0;
    if (result.metrics.size() < info.metrics.size()) result = blank_result(info);
    result.metrics.resize(info.metrics.size());
    for (sim::Metric& metric : result.metrics) metric.millionths = 0;
    match.report(result);
    if (result.outcome >= info.outcomes.size()) throw std::out_of_range("its outcome is not one of the game's");
}

std::vector<std::vector<std::uint64_t>> play(const Run& run, const Control& control, Findings& findings) {
    Dealer dealer(run, control);
    std::deque<Venue> venues(run.levels.size());
    std::vector<std::vector<std::uint64_t>> counts(run.covered.size());
    std::mutex mutex;
    parallel_for(control.jobs, control.jobs, [&](std::size_t) {
        Worker worker(run, control, venues);
        worker.work(dealer);
        const std::scoped_lock lock(mutex);
        for (std::size_t machine = 0; machine < counts.size(); ++machine) {
            const std::vector<std::uint64_t>& own = worker.coverage[machine].counts;
            counts[machine].resize(own.size());
            std::ranges::transform(own, counts[machine], counts[machine].begin(), std::plus{});
        }
    });
    dealer.throw_failure();
    for (const Venue& venue : venues) {
        if (venue.findings.errors() > 0) findings.merge(venue.findings);
    }
    return counts;
}

}  // namespace mazekit::batch

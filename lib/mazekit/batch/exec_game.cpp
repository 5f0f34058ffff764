#include "mazekit/batch/exec_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "mazekit/batch/runner.hpp"
#include "mazekit/batch/transcript.hpp"
#include "mazekit/bt/description.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/input.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/process/child.hpp"

namespace mazekit::batch {
namespace {

struct ExecLevel final : sim::Level {
    explicit ExecLevel(std::string given) : path(std::move(given)) {}

    std::string path;
};

class ExecMatch final : public sim::Match {
public:
    ExecMatch(const ExecGame& game, sim::LevelPtr level)
        : game_(game), level_(std::static_pointer_cast<const ExecLevel>(std::move(level))) {}

    void start(std::uint64_t seed, std::uint64_t game) override {
        number_ = game;
        seed_ = ExecCommand::seed_of(seed, game);
        result_.reset();
        unreadable_.clear();
        transcript_ = {};
        transcript_.on_result = [this](const Json& result) {
            result_ = result;
            unreadable_.clear();
        };
        transcript_.on_unreadable = [this](std::string_view text, std::string_view why) {
            // A log may quote the result.
            const std::size_t open = std::min(text.find('{'), text.size());
            if (!result_ || parse_json(std::string(text.substr(open, text.rfind('}') + 1 - open))) != result_)
                unreadable_ = why;
        };
    }

    bool advance(sim::Tick /*until*/) override {
        const std::vector<std::string> words = game_.command.filled(seed_, level_->path);
        try {
            const process::Ending ending =
                process::run({words, game_.command.folder, process::Seconds(game_.limit_seconds),
                              [&](std::string_view bytes) { transcript_.add_output(bytes); },
                              [&](std::string_view bytes) { transcript_.add_errors(bytes); }, game_.stop});
            const bool hung = ending.how == process::Ending::How::timed_out;
            if (!ending.is_clean())
                fail(ending.describe() +
                     (hung ? fmt::format(" (--timeout {} s)", number_text(game_.limit_seconds)) : ""));
        } catch (const std::system_error& error) {
            throw UsageError(fmt::format(
                "cannot run {}: {}{}", quote(words[0]), error.code().message(),
                words[0].find('/') == std::string::npos ? "; a name with no ./ is looked for on PATH" : ""));
        }
        transcript_.finish();
        return false;
    }

    void report(sim::Result& result) const override {
        if (!unreadable_.empty()) fail("printed a last result that " + unreadable_);
        if (!result_)
            fail("printed no result: one line of JSON, such as " +
                 to_text(Json::object({{"outcome", game_.info().outcomes[0]}, {"score", 10}})));
        const Json& outcome = (*result_)["outcome"];
        const std::optional<std::size_t> known = index_of(game_.info().outcomes, bt::shown(outcome));
        if (!known)
            fail(fmt::format("ended in {}, which --outcomes does not declare{}", brief(outcome),
                             suggest(outcome.text(), game_.info().outcomes)));
        result = {*known, {}};
        for (const auto& [name, value] : result_->members()) {
            if (!value.is_number() || name == "outcome") continue;
            const std::optional<std::int64_t> millionths = stats::to_millionths(value);
            if (!millionths)
                fail(fmt::format("gave {} = {}, which is past the limit of 9e12 on a metric", quote(name),
                                 brief(value)));
            result.metrics.push_back({name, *millionths});
        }
    }

private:
    [[noreturn]] void fail(const std::string& how) const {
        throw GameFailure(fmt::format("game {}, with seed {}, {}\n  to run it again: {}{}", number_, seed_,
                                      printable(how), printable(game_.command.shell_line(seed_, level_->path)),
                                      transcript_.tail()));
    }

    const ExecGame& game_;
    std::shared_ptr<const ExecLevel> level_;
    std::uint64_t number_ = 0;
    std::uint32_t seed_ = 0;
    Transcript transcript_;
    std::optional<Json> result_;
    std::string unreadable_;  ///< why, if what followed the result was meant to replace it
};

}  // namespace

ExecGame::ExecGame(ExecCommand to_run, std::vector<std::string> outcomes, double limit,
                   const std::atomic<bool>* stop_flag)
    : command(std::move(to_run)),
      limit_seconds(limit),
      stop(stop_flag),
      info_{std::string(name_of(command.words[0])), std::move(outcomes)} {
    for (const std::string& word : command.words) note_input(path_in(command.folder, word));
}

std::vector<sim::LevelSource> ExecGame::find_levels(const sim::LevelQuery& query, Findings& /*findings*/) const {
    std::vector<std::string> paths = query.selection.paths.empty() ? std::vector{info_.name} : query.selection.paths;
    std::ranges::sort(paths);
    std::vector<sim::LevelSource> levels;
    for (const std::string& path : paths) {
        note_input(path);
        levels.push_back({path, [level = std::make_shared<ExecLevel>(path)](Findings&) { return level; }});
    }
    return levels;
}

sim::MatchMaker ExecGame::prepare(const sim::Setup& /*setup*/) const {
    return [this](const sim::LevelPtr& level) { return std::make_unique<ExecMatch>(*this, level); };
}

}  // namespace mazekit::batch

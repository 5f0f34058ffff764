#include "mazekit/sim/exec_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "mazekit/bt/description.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/input.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/process/child.hpp"
#include "mazekit/sim/runner.hpp"

namespace mazekit::sim {
namespace {

/// Keeps the last result and the last few lines of a program's output, however much it prints.
class Transcript {
public:
    std::optional<Json> result;
    bool last_is_spoilt = false;  ///< a later line was meant as the result, but cannot be read

    void add_output(std::string_view bytes) {
        add_errors(bytes);
        while (!bytes.empty()) {
            const bool ends_line = bytes.find('\n') != std::string_view::npos;
            line_ += take_until(bytes, '\n').substr(0, longest_line - line_.size());
            if (ends_line) end_line();
        }
    }

    void add_errors(std::string_view bytes) {
        constexpr std::size_t kept = 2000;
        tail_ += bytes.substr(bytes.size() - std::min(bytes.size(), kept));
        tail_.erase(0, tail_.size() - std::min(tail_.size(), kept));
    }

    void end_line() {
        if (holds("\"outcome\"")) {
            std::optional<Json> parsed = parse_json(line_);
            const bool is_result = parsed && parsed->has("outcome");
            const bool is_spoilt = !parsed && line_.starts_with('{') &&
                                   (line_.size() == longest_line || holds("NaN") || holds("Infinity"));
            if (is_result) result = std::move(parsed);
            if (is_result || is_spoilt) last_is_spoilt = is_spoilt;
        }
        line_.clear();
    }

    [[nodiscard]] std::string tail() const {
        constexpr std::size_t most_lines = 10;
        const std::vector<std::string> lines = split(trim_end(tail_, "\r\n"), '\n');
        std::string text = lines.empty() ? "\n  it printed nothing" : "\n  its last output:";
        for (std::size_t i = lines.size() - std::min(lines.size(), most_lines); i < lines.size(); ++i) {
            text += "\n    | " + printable(trim_end(lines[i], "\r"));
        }
        return text;
    }

private:
    static constexpr std::size_t longest_line = 1 << 20;

    [[nodiscard]] bool holds(std::string_view text) const { return line_.find(text) != std::string::npos; }

    std::string line_;
    std::string tail_;
};

struct ExecLevel final : Level {
    ExecLevel(std::size_t at, std::string given) : index(at), path(std::move(given)) {}

    std::size_t index;
    std::string path;
};

class ExecMatch final : public Match {
public:
    ExecMatch(const ExecGame& game, LevelPtr level)
        : game_(game), level_(std::static_pointer_cast<const ExecLevel>(std::move(level))) {}

    void start(std::uint64_t seed, std::uint64_t game) override {
        number_ = game;
        seed_ = game_.command.seed_of(seed, level_->index, game);
        transcript_ = {};
    }

    bool advance(Tick /*until*/) override {
        const std::vector<std::string> words = game_.command.filled(seed_, level_->path);
        try {
            const process::Ending ending = process::run(
                {words, game_.command.folder, process::Seconds(game_.limit_seconds),
                 [&](std::string_view bytes) { transcript_.add_output(bytes); },
                 [&](std::string_view bytes) { transcript_.add_errors(bytes); }, game_.stop, game_.family.mark()});
            const bool hung = ending.how == process::Ending::How::timed_out;
            if (!ending.is_clean())
                fail(ending.describe() +
                     (hung ? fmt::format(" (--timeout {} s)", number_text(game_.limit_seconds)) : ""));
        } catch (const std::system_error& error) {
            throw UsageError(fmt::format(
                "cannot run {}: {}{}", quote(words[0]), error.code().message(),
                words[0].find('/') == std::string::npos ? "; a name with no ./ is looked for on PATH" : ""));
        }
        transcript_.end_line();
        return false;
    }

    void report(Result& result) const override {
        if (transcript_.last_is_spoilt)
            fail("printed a result that is over 1 MiB, or has NaN or Infinity, which JSON lacks");
        if (!transcript_.result)
            fail("printed no result: one line of JSON, such as " +
                 to_text(Json::object({{"outcome", game_.info().outcomes[0]}, {"score", 10}})));
        const Json& outcome = (*transcript_.result)["outcome"];
        const std::optional<std::size_t> known = index_of(game_.info().outcomes, bt::shown(outcome));
        if (!known)
            fail(fmt::format("ended in {}, which --outcomes does not declare{}", brief(outcome),
                             suggest(outcome.text(), game_.info().outcomes)));
        result = {*known, {}};
        for (const auto& [name, value] : transcript_.result->members()) {
            if (!value.is_number() || name == "outcome") continue;
            const std::optional<std::int64_t> millionths = to_millionths(value);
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

std::vector<LevelSource> ExecGame::find_levels(const LevelQuery& query, Findings& /*findings*/) const {
    // A level's seeds follow from its place, which must not depend on the order in which the levels were given.
    std::vector<std::string> paths = query.selection.paths.empty() ? std::vector{info_.name} : query.selection.paths;
    std::ranges::sort(paths);
    std::vector<LevelSource> levels;
    for (const std::string& path : paths) {
        note_input(path);
        levels.push_back(
            {path, [level = std::make_shared<ExecLevel>(levels.size(), path)](Findings&) { return level; }});
    }
    return levels;
}

MatchMaker ExecGame::prepare(const Setup& /*setup*/) const {
    return [this](const LevelPtr& level) { return std::make_unique<ExecMatch>(*this, level); };
}

}  // namespace mazekit::sim

#include "mazekit/replay/replay_suite.hpp"

#include <fmt/format.h>

#include <mutex>
#include <utility>

#include "mazekit/bt/description.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/parallel.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/replay/replay.hpp"
#include "mazekit/sim/setup.hpp"

namespace mazekit::replay {
namespace {

/// Reads today's files for many replays, each brain once.
class Today {
public:
    explicit Today(const batch::Session& session) : game_(session.game), brains_(session.game, session.workspace) {}

    /// Throws NotFound if a file or parameter is gone, and InputError if one has errors.
    Script script(Script stored) {
        if (!stored.level_path.empty()) {
            Findings findings;
            const std::vector<sim::LevelSource> found =
                game_.find_levels({{{stored.level_path}}, stored.legend}, findings);
            stored.level = found.size() == 1 ? found[0].load(findings) : nullptr;
            throw_if_errors(findings);
            if (!stored.level) throw NotFound(stored.level_path + " is not one level");
        }
        const std::scoped_lock lock(mutex_);
        const auto refresh = [&](sim::Brain& brain) { brain = brain.machine ? brains_.read(brain.name) : brain; };
        refresh(stored.setup.player);
        std::ranges::for_each(stored.setup.others, refresh);
        const Json params = std::exchange(stored.setup.params, Json::object());
        for (const auto& [name, value] : params.members())
            sim::apply_setting(game_, name, bt::shown(value), stored.setup);
        return stored;
    }

private:
    const sim::Game& game_;
    std::mutex mutex_;
    sim::BrainReader brains_;
};

/// Says whether it recorded the game anew.
bool verify_current(const batch::Session& session, const Replay& replay, Today& today, bool update,
                    Findings& findings) {
    const Script current = today.script(replay.script);
    const sim::Tick last = replay.document.root["result"].is_null() ? replay.ticks : INT64_MAX;
    Findings changes;
    if (verify(session.game, replay, changes)) {
        Playback before(session.game, replay.script), after(session.game, current);
        const std::optional<Parting> parting = find_parting(before, after, last);
        if (!parting) return false;
        changes.add(rules::replay_diverged, replay.document.at(replay.document.root["result"]),
                    fmt::format("with today's files, the game first differs at tick {} ({}); --update accepts that",
                                parting->tick, parting->describe()));
    }
    if (!update) {
        findings.merge(changes);
        return false;
    }
    Playback anew(session.game, current);
    play_out(anew, session.control.stop, last);
    write_file(replay.document.path(), replay_text(anew, replay.document.path()), Replace::anything);
    return true;
}

}  // namespace

Verified verify_replays(const batch::Session& session, const Selection& selection, const VerifyOptions& options,
                        Findings& findings) {
    constexpr Rule missing_source{"replay-source-missing", Severity::error, "What a replay was recorded from is gone."};
    Verified verified{find_files(selection, ".replay.json", findings), {}};
    std::vector<char> updated(verified.paths.size());
    Today today(session);
    parallel_for(updated.size(), session.control.jobs, findings, [&](std::size_t i, Findings& found) {
        if (session.control.stop != nullptr && *session.control.stop) throw Interrupted();
        const std::optional<Replay> replay = read_replay(session.game, verified.paths[i], found);
        if (!replay) return;
        if (!options.current && !options.update) return static_cast<void>(verify(session.game, *replay, found));
        try {
            updated[i] = static_cast<char>(verify_current(session, *replay, today, options.update, found));
        } catch (const InputError& error) {
            found.merge(error.findings());
        } catch (const NotFound& error) {
            found.add(
                missing_source, replay->document.at(replay->document.root),
                fmt::format("--current cannot play it, so put that back or record the game anew: {}", error.what()));
        }
    });
    for (std::size_t i = 0; i < updated.size(); ++i) {
        if (updated[i] != 0) verified.updated.push_back(verified.paths[i]);
    }
    return verified;
}

std::vector<SavedReplay> save_replays(const batch::Plan& plan, const batch::Batch& batch, const std::string& folder,
                                      bool force, const batch::Control& control) {
    std::vector<SavedReplay> saved;
    std::vector<std::pair<std::size_t, std::uint64_t>> games;
    for (std::size_t outcome = 0; outcome < batch.outcomes.size(); ++outcome) {
        const std::size_t enough = saved.size() + stats::OutcomeCount::most_examples;
        for (std::size_t rank = 0; rank < stats::OutcomeCount::most_examples; ++rank) {
            for (const batch::LevelResult& level : batch.levels) {
                const std::vector<std::uint64_t>& examples = level.outcomes[outcome].examples;
                if (rank >= examples.size() || saved.size() == enough) continue;
                std::string path = path_in(folder, fmt::format("{}-{}-{}.replay.json", stem_of(level.path),
                                                               batch.outcomes[outcome], examples[rank]));
                if (contains(saved, path, &SavedReplay::path))
                    path.insert(path.size() - name_of(path).size(), fmt::format("{}-", level.index + 1));
                if (!force && path_exists(path)) throw UsageError(path + " already exists; --force replaces it");
                saved.push_back({path, level.rerun.line(level.path, examples[rank])});
                games.emplace_back(level.index, examples[rank]);
            }
        }
    }
    make_folder(folder);
    parallel_for(saved.size(), control.jobs, [&](std::size_t i) {
        Playback playback(*plan.game, script_of(plan, games[i].first, games[i].second));
        play_out(playback, control.stop);
        write_file(saved[i].path, replay_text(playback, saved[i].path));
    });
    return saved;
}

}  // namespace mazekit::replay

#include "mazekit/batch/batch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/batch/game_rows.hpp"
#include "mazekit/core/hash.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/sim/setup.hpp"

namespace mazekit::batch {
namespace {

constexpr std::string_view falling = ":desc";

std::string sort_name(const std::string& by, const Figures& figures) {
    const std::string name = by.substr(0, by.size() - (by.ends_with(falling) ? falling.size() : 0));
    return figures.contains(name + ".mean") ? name + ".mean" : name;
}

void add_with_interval(Figures& figures, const std::string& name, const std::string& stem, const Figure& figure) {
    const auto end = [&](double stats::Interval::* which) {
        return Figure{figure.interval ? expr::Value(*figure.interval.*which) : expr::Value(),
                      {},
                      figure.low_game,
                      figure.high_game};
    };
    figures[name] = figure;
    figures[stem + ".low"] = end(&stats::Interval::low);
    figures[stem + ".high"] = end(&stats::Interval::high);
}

Batch empty_batch(const Plan& plan) {
    return {.scenario = plan.settings["scenario"].text(),
            .varied = plan.settings["varied"],
            .outcomes = plan.game->info().outcomes,
            .metrics = plan.game->info().metrics,
            .games = plan.games,
            .gates = collect(plan.gates, &Gate::text),
            .rerun = plan.rerun,
            .shows_coverage = plan.shows_coverage};
}

std::vector<fsm::MachinePtr> covered_machines(const Plan& plan) {
    return plan.setup.observed ? sim::machines_of(plan.setup) : std::vector<fsm::MachinePtr>();
}

std::vector<owl::PackedTree> trees_to_draw(const std::vector<fsm::MachinePtr>& machines) {
    constexpr std::size_t most_items = 2000;  // Past this, a page would be too heavy to open.
    std::vector<owl::PackedTree> trees;
    for (const fsm::MachinePtr& machine : machines) {
        if (machine->forest.items().size() > most_items) continue;
        for (const auto& tree : machine->forest.trees()) {
            if (!contains(trees, tree->path(), &owl::PackedTree::path)) trees.push_back(owl::pack(*tree));
        }
    }
    return trees;
}

std::string fingerprint_of(const Plan& plan) {
    Json all = Json::array({plan.game->info().name, plan.setup.rules, sim::save_brain(plan.setup.player)});
    for (const sim::Brain& brain : plan.setup.others) all.push(sim::save_brain(brain));
    return hex(hash(to_text(all)));
}

}  // namespace

void LevelResult::summarise(const stats::Tally& from, const std::vector<std::string>& declared) {
    games = from.games();
    outcomes = from.outcomes;
    metrics = collect(from.metrics, [](const auto& each) { return std::pair(each.first, each.second.summary()); });
    std::ranges::sort(metrics, {}, [&](const auto& each) {
        return std::pair<std::size_t, std::string_view>(index_of(declared, each.first).value_or(SIZE_MAX), each.first);
    });
}

const stats::Summary* LevelResult::metric(const std::string& wanted) const {
    const auto found = std::ranges::find_if(metrics, [&](const auto& each) { return each.first == wanted; });
    return found == metrics.end() ? nullptr : &found->second;
}

Figures Batch::figures(const LevelResult& level) const {
    require_distinct(outcomes);
    require_distinct(collect(level.metrics, [](const auto& each) { return each.first; }));
    Figures all{{"games", {level.games}}};
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        const stats::OutcomeCount& own = level.outcomes[i];
        Figure rate{static_cast<double>(own.games) / static_cast<double>(level.games),
                    stats::rate_interval(own.games, level.games)};
        if (!own.examples.empty()) rate.high_game = own.examples[0];
        for (const stats::OutcomeCount& other : level.outcomes) {
            if (&other != &own && !other.examples.empty())
                rate.low_game = std::min(rate.low_game.value_or(UINT64_MAX), other.examples[0]);
        }
        const std::string name = figure_name(outcomes[i]) + "_rate";
        add_with_interval(all, name, name, rate);
    }
    for (const auto& named : level.metrics) {
        const stats::Summary& summary = named.second;
        const std::string stem = figure_name(named.first);
        add_with_interval(all, stem + ".mean", stem,
                          {summary.mean, summary.interval, summary.min.game, summary.max.game});
        const auto add = [&](const char* part, stats::Int128 millionths) {
            all[stem + part] = {stats::from_millionths(millionths).number(), {}, summary.min.game, summary.max.game};
        };
        add(".sum", summary.sum);
        add(".min", summary.min.millionths);
        add(".max", summary.max.millionths);
        add(".p50", summary.p50);
        add(".p95", summary.p95);
    }
    return all;
}

Figures Batch::coverage_figures() const {
    if (!shows_coverage) return {};
    const auto never = static_cast<double>(std::ranges::count(coverage, 0U, &fsm::Covered::count));
    Figures all, of_items;
    for (const fsm::Covered& part : coverage) {
        std::string name = part.name;
        if (const std::size_t arrow = name.find(" -> "); part.kind == "transition" && arrow != std::string::npos)
            name.replace(arrow, 4, ".to.");
        const bool is_item = part.kind != "state" && part.kind != "transition";
        expr::Value& count = (is_item ? of_items : all)["coverage." + figure_name(name)].value;
        count = count.number() + static_cast<double>(part.count);
    }
    all.merge(of_items);  // A leaf that is called what a state is must not count for it.
    if (coverage.empty()) return all;
    all["coverage"].value = 1 - never / static_cast<double>(coverage.size());
    all["coverage.never"].value = never;
    return all;
}

void Batch::judge() {
    const Figures covered = coverage_figures();
    for (const std::string& text : gates) {
        const Gate gate(text);
        for (LevelResult& level : levels) {
            Figures all = figures(level);
            all.insert(covered.begin(), covered.end());
            GateResult& result = level.gates.emplace_back(gate.judge(all));
            if (result.telling_game) result.rerun = rerun.line(level.index, level.name, *result.telling_game);
        }
    }
}

void Batch::sort(const std::string& by) {
    if (by.empty() || by == "level") return;
    std::map<std::size_t, double> keys;
    for (const LevelResult& level : levels) {
        const Figures all = figures(level);
        keys[level.index] =
            find_figure(all, sort_name(by, all), "--sort").value.number() * (by.ends_with(falling) ? -1 : 1);
    }
    std::ranges::stable_sort(levels, {}, [&](const LevelResult& level) { return keys[level.index]; });
}

bool Batch::failed() const {
    const auto fails = [](const LevelResult& level) { return contains(level.gates, false, &GateResult::passed); };
    return !unplayed.empty() || std::ranges::any_of(levels, fails);
}

std::vector<std::string> Batch::warnings() const {
    constexpr std::size_t most_listed = 10;
    std::vector<std::string> lines;
    const std::optional<std::size_t> timeout = index_of(outcomes, "timeout");
    for (const LevelResult& level : levels) {
        if (timeout && 20 * level.outcomes[*timeout].games > level.games) {
            lines.push_back(
                fmt::format("{}: {} of {} timed out, so its figures say more about the time limit than the game",
                            level.name, grouped(level.outcomes[*timeout].games), counted(level.games, "game")));
        }
        for (const auto& [name, summary] : level.metrics) {
            if (summary.count == level.games) continue;
            lines.push_back(fmt::format("{}: only {} of {} gave {}, and its figures are of those alone", level.name,
                                        grouped(summary.count), counted(level.games, "game"), quote(name)));
        }
        const auto is_constant = [](const auto& each) {
            return each.second.min.millionths == each.second.max.millionths;
        };
        if (level.games > 1 && contains(level.outcomes, level.games, &stats::OutcomeCount::games) &&
            std::ranges::all_of(level.metrics, is_constant)) {
            lines.push_back(fmt::format("{}: all {} came out the same, so the seed may not matter to them", level.name,
                                        counted(level.games, "game")));
        }
    }
    if (lines.size() <= most_listed) return lines;
    lines[most_listed] = fmt::format("and {} more like these", grouped(lines.size() - most_listed));
    lines.resize(most_listed + 1);
    return lines;
}

void check_names(const Plan& plan, const std::string& sort) {
    Batch sample = empty_batch(plan);
    stats::Tally tally(sample.outcomes.size());
    tally.add(blank_result(plan.game->info()), 0);
    sample.levels.emplace_back().summarise(tally, sample.metrics);
    fsm::CoverageSum nothing_ran;
    for (const fsm::MachinePtr& machine : covered_machines(plan))
        nothing_ran.add(*machine, fsm::Coverage(*machine).counts);
    sample.coverage = nothing_ran.rows();
    Figures known = sample.figures(sample.levels[0]);
    known.merge(sample.coverage_figures());

    // Somebody's own game declares its outcomes, but its metrics are known only once it has played.
    const bool is_open = plan.rerun.exec.has_value();
    for (const Gate& gate : plan.gates) {
        for (const std::string& name : gate.names()) {
            if (is_open && name.find('.') != std::string::npos) known.try_emplace(name);
        }
        if (!is_open ||
            std::ranges::any_of(gate.names(), [](const std::string& name) { return name.ends_with("_rate"); }))
            gate.require_names(known);
    }
    if (!is_open) sample.sort(sort);
}

Batch run_batch(const Plan& plan, const Control& control, GameRows* rows, Findings& findings) {
    Batch batch = empty_batch(plan);
    const bool is_shard = plan.settings.has("shard"), is_reported = plan.settings.has("report");
    if (is_shard) batch.fingerprint = fingerprint_of(plan);

    std::vector<std::optional<LevelResult>> results(plan.levels.size());
    const auto finish_level = [&](std::size_t index, const sim::Level& level, stats::Tally tally) {
        LevelResult& result = results[index].emplace(LevelResult{plan.levels[index].name, index});
        result.summarise(tally, batch.metrics);
        if (is_shard) result.fingerprint = hex(hash(to_text(level.save())));
        if (is_reported) result.board = level.board();
        if (is_shard || is_reported) result.tally = std::move(tally);
    };
    Run run{plan.game->info(), plan.levels, plan.make_match, plan.games, finish_level};
    run.covered = covered_machines(plan);
    run.wants_places = is_reported;
    if (rows != nullptr)
        rows->attach(run, [&](std::uint64_t game) {
            return plan.rerun.exec ? ExecCommand::seed_of(plan.games.seed, game) : plan.games.seed;
        });

    Findings own;
    const std::vector<std::vector<std::uint64_t>> counts = play(run, control, own);
    findings.merge(own);
    batch.unplayed = files_with_errors(own);
    fsm::CoverageSum sum;
    for (std::size_t i = 0; i < counts.size(); ++i) sum.add(*run.covered[i], counts[i]);
    batch.coverage = sum.rows();
    if (is_reported) batch.trees = trees_to_draw(run.covered);
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (results[i]) {
            batch.levels.push_back(std::move(*results[i]));
        } else if (own.errors() == 0) {
            batch.unplayed.push_back({plan.levels[i].name, "the game refused it"});
        }
    }
    return batch;
}

}  // namespace mazekit::batch

#include "fuzz/targets.hpp"

#include "mazekit/aitest/runner.hpp"
#include "mazekit/batch/row_reader.hpp"
#include "mazekit/batch/settings.hpp"
#include "mazekit/batch/shards.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/hash.hpp"
#include "mazekit/core/output.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/draw/level.hpp"
#include "mazekit/draw/machine.hpp"
#include "mazekit/draw/terminal.hpp"
#include "mazekit/draw/tree.hpp"
#include "mazekit/fsm/check.hpp"
#include "mazekit/map/stats.hpp"
#include "mazekit/owl/check_project.hpp"
#include "mazekit/owl/explain.hpp"
#include "mazekit/owl/resolve.hpp"
#include "mazekit/owl/tree_files.hpp"
#include "mazekit/pacman/game.hpp"
#include "mazekit/replay/replay.hpp"
#include "mazekit/report/batch.hpp"
#include "mazekit/report/findings.hpp"
#include "mazekit/report/page.hpp"

namespace mazekit::fuzz {
namespace {

std::string saved_as(const std::string& path, const std::string& bytes) {
    make_folder(folder_of(path));
    write_file(path, bytes, Replace::anything);
    return path;
}

void show(const Findings& findings) {
    for (const std::string_view format : report::verdict_formats)
        render(report::Verdict{.diagnostics = findings.sorted()}, format);
}

void play(const std::string& level, const std::string& brain) {
    const owl::Workspace workspace;
    Findings findings;
    const Json settings = Json::object({{"levels", saved_as("level.txt", level)},
                                        {"games", 2},
                                        {"player", brain},
                                        {"ghosts", Json::array({brain, "random"})},
                                        {"set", Json::object({{"max_ticks", "60"}})}});
    batch::run_batch(batch::Plan(settings, {pacman::game(), workspace}, findings), {}, nullptr, findings);
}

void play_with(const std::string& brain) { play("#######\n_@.*.._\n#.#$#&#\n#...%.#\n#######\n", brain); }

void read_with(const map::LegendPtr& legend, const std::string& text, Findings& findings) {
    const auto level =
        legend ? map::read_level(make_source("level1.txt", text, findings), legend, findings) : std::nullopt;
    if (level) {
        std::vector<map::Mark> marks;
        map::check_level(*level, findings, &marks);
        map::measure(*level);
        draw::level_svg(*level, marks);
        draw::level_text(*level, marks, true);
    }
    show(findings);
}

void level(const std::string& bytes) {
    Findings findings;
    for (const std::string_view name : map::built_in_legends) read_with(map::built_in_legend(name), bytes, findings);
    play(bytes, "careful");
}

/// A legend, a form feed, and a level.
void legend(const std::string& bytes) {
    Findings findings;
    const auto document =
        parse_document(make_source("legend.json", bytes.substr(0, bytes.find('\f')), findings), findings);
    read_with(document ? map::read_legend(*document, findings) : nullptr, bytes.substr(bytes.find('\f') + 1), findings);
}

void project(const std::string& bytes) {
    Findings findings;
    if (const owl::ProjectPtr read = owl::read_project(saved_as("project.json", bytes), findings)) {
        owl::check_project(*read, owl::Catalogue(read, {}).values, findings);
        for (const owl::TypeList& list : read->lists) {
            for (const owl::Type& type : list.types) owl::explain(list, type);
        }
        const Json flat = owl::flatten(*read);
        const owl::ProjectPtr again = owl::read_project(made_document("flat", flat), findings);
        if (!again || owl::flatten(*again) != flat) throw std::logic_error("flattening twice differs from once");
    }
    show(findings);
}

/// In a project of the built-ins and the game's leaves.
void tree(const std::string& bytes) {
    Json types = embedded_document("owl/starter.json").root;
    for (const std::string& leaf : pacman::game().registry().names(bt::Kind::node))
        types.set("nodes", Json(types["nodes"]).push(Json::object({{"name", leaf}})));
    saved_as("own/owl-bt.json", to_text(types));
    owl::Workspace workspace;
    Findings findings;
    if (const auto read = workspace.tree(saved_as("own/tree.json", bytes), findings)) {
        draw::tree_svg(*read);
        draw::tree_outline(*read);
    }
    owl::resolve(owl::read_whole_tree("own/tree.json", workspace), true);
    play_with("own/tree.json");
}

void expression(const std::string& bytes) {
    Findings findings;
    if (!make_source("", bytes, findings)) return;
    expr::Scope scope;
    const expr::Expression compiled(expr::read_formula(bytes, whole_file(""), expr::Origin::source, findings), scope);
    for (const expr::Literal& value : std::vector<expr::Literal>{{}, 2.0, -0.0, true, std::string("a")}) {
        expr::Blackboard all = scope.blackboard();
        for (expr::Slot slot = 0; slot < all.size(); ++slot) expr::write(all, slot, value);
        const runtime::Range range = compiled.range();
        const bool holds =
            range.slot != runtime::none && value.is_number() ? range.has(all[range.slot]) : compiled.holds(all);
        if (holds != compiled.evaluate(all).truth()) throw std::logic_error("the ways to test it disagree");
    }
    static_cast<void>(batch::Gate(bytes).judge({{"a", {1, stats::Interval{0, 2}, 1, 2}}, {"b", {}}}));
}

void machine(const std::string& bytes) {
    owl::Workspace workspace;
    Findings findings;
    if (const auto read = fsm::read_machine(saved_as("a.fsm.json", bytes), workspace, findings)) {
        fsm::check_machine(*read, findings);
        draw::machine_mermaid(*read);
    }
    play_with("a.fsm.json");
}

void test_file(const std::string& bytes) {
    show(aitest::run_tests({{saved_as("tests/a.test.json", bytes)}}, {}).findings);
}

/// It is planned on a level of ours and never played, so nothing that it names is walked, run or written.
void scenario(const std::string& bytes) {
    const owl::Workspace workspace;
    Findings findings;
    Json settings = batch::read_scenario(saved_as("a.sim.json", bytes), pacman::game().info());
    settings.set("levels", Json::array({saved_as("level.txt", "@.")}));
    batch::check_names(batch::Plan(settings, {pacman::game(), workspace}, findings), settings["sort"].text());
}

void keys(const std::string& bytes) {
    Findings findings;
    replay::read_keys(make_source("keys", bytes, findings), pacman::game().info(), findings);
    show(findings);
}

void replay(const std::string& bytes) { replay::require_replay(pacman::game(), saved_as("a.replay.json", bytes)); }

/// The checksum is put right, or nothing would get past it.
void shard(const std::string& bytes) {
    Json saved = parse_json(bytes).value_or(Json());
    saved.set("checksum", hex(hash(to_text(saved.erase("checksum")))));
    batch::Merged merged = batch::merge_shards({saved_as("shard.json", to_text(saved))});
    for (batch::Batch& batch : merged.batches) {
        batch.judge();
        batch.sort(merged.sort);
    }
    for (const std::string_view format : report::batch_formats) report::render(merged.batches, format);
    report::page(merged.batches);
}

void rows(const std::string& bytes) {
    batch::GameRow row;
    for (batch::RowReader reader(saved_as(bytes.starts_with('{') ? "a.jsonl" : "a.csv", bytes)); reader.next(row);) {
    }
}

}  // namespace

const std::map<std::string, Target>& targets() {
    static const std::map<std::string, Target> all{
        {"level", level},     {"legend", legend},  {"project", project},   {"tree", tree}, {"expression", expression},
        {"machine", machine}, {"test", test_file}, {"scenario", scenario}, {"keys", keys}, {"replay", replay},
        {"shard", shard},     {"rows", rows}};
    return all;
}

void try_target(Target target, const std::string& bytes) {
    try {
        target(bytes);
    } catch (const InputError& error) {
        show(error.findings());
    } catch (const UsageError&) {
        return;
    }
}

}  // namespace mazekit::fuzz

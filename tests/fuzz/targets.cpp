#include "fuzz/targets.hpp"

#include <mazekit/runtime.h>

#include "mazekit/aitest/runner.hpp"
#include "mazekit/batch/play/shards.hpp"
#include "mazekit/batch/rows/row_reader.hpp"
#include "mazekit/batch/settings.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/hash.hpp"
#include "mazekit/core/output.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/draw/level.hpp"
#include "mazekit/draw/machine.hpp"
#include "mazekit/draw/terminal.hpp"
#include "mazekit/draw/tree.hpp"
#include "mazekit/fsm/check.hpp"
#include "mazekit/map/formats/text.hpp"
#include "mazekit/map/legend/reader.hpp"
#include "mazekit/map/stats.hpp"
#include "mazekit/map/world/atlas.hpp"
#include "mazekit/map/world/each_world.hpp"
#include "mazekit/owl/check_project.hpp"
#include "mazekit/owl/explain.hpp"
#include "mazekit/owl/resolve.hpp"
#include "mazekit/owl/tree_files.hpp"
#include "mazekit/pacman/game.hpp"
#include "mazekit/replay/replay.hpp"
#include "mazekit/report/batch.hpp"
#include "mazekit/report/findings.hpp"
#include "mazekit/runtime/bytes.hpp"
#include "mazekit/runtime/random.hpp"
#include "mazekit/why/story.hpp"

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
    const batch::Settings settings{.levels = {{saved_as("level.txt", level)}},
                                   .games = 2,
                                   .player = brain,
                                   .others = {brain, "random"},
                                   .set = Json::object({{"max_ticks", 60}})};
    batch::run_batch(batch::Plan(settings, {pacman::game(), workspace}, findings), {}, nullptr, findings);
}

void play_with(const std::string& brain) { play("#######\n_@.*.._\n#.#$#&#\n#...%.#\n#######\n", brain); }

void read_with(const map::LegendPtr& legend, const std::string& text, Findings& findings) {
    const auto level =
        legend ? map::read_level(make_source("level1.txt", text, findings), legend, findings) : std::nullopt;
    if (level) {
        std::vector<map::Mark> marks;
        const map::World world = map::world_of(std::make_shared<map::Level>(*level));
        map::check_world(world, findings, &marks);
        map::measure(world);
        draw::world_picture(world, marks, {});
        draw::world_text(world, marks, {}, true);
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

/// Under a legend that has a use for everything.
void check_map(const std::string& name, const std::string& bytes) {
    saved_as("maps/dungeon.tsx", R"(<tileset tilewidth="16" tileheight="16" tilecount="8"><tile id="2" type="Start"/>
        <tile id="5" type="Chest"/><tile id="6" type="Stairs"/></tileset>)");
    saved_as("maps/legend.json", R"({"files": "none", "symbols": {"wall": {"role": "wall", "when": "layer == 'Solid'"},
        "hero": {"role": "player", "when": "class == 'Start'"},
        "stairs": {"role": "link", "when": "class == 'Stairs'", "to": {"object": "prop.arrive"}},
        "chest": {"role": "goal", "when": "x > -9", "beside": true, "require": {"gold": "prop.gold > 0"}}}})");
    Findings findings;
    const std::vector<map::LevelFile> files = map::find_levels({{{saved_as("maps/" + name, bytes)}}}, findings).files;
    map::each_world(files, 1, findings, [](std::size_t, const map::World& world, Findings& found) {
        std::vector<map::Mark> marks;
        map::check_world(world, found, &marks);
        if (world.size() > 10'000) return;
        map::measure(world);
        draw::world_picture(world, marks, {});
    });
    show(findings);
}

void tiled(const std::string& bytes) { check_map("map.tmx", bytes); }
void ldtk(const std::string& bytes) { check_map("game.ldtk", bytes); }

/// A level, and then, after a form feed each, the scene, tile set, script and project file that it may use.
void godot(const std::string& bytes) {
    std::string_view rest = bytes;
    const std::string scene(take_until(rest, '\f'));
    for (const std::string name : {"part.tscn", "tiles.tres", "part.gd", "project.godot"})
        saved_as("maps/" + name, std::string(take_until(rest, '\f')));
    check_map("level.tscn", scene);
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
    batch::Settings settings = batch::read_scenario(saved_as("a.sim.json", bytes), pacman::game().info());
    settings.levels.resize(1);
    settings.levels[0].path = saved_as("level.txt", "@.");
    batch::check_names(batch::Plan(settings, {pacman::game(), workspace}, findings));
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

/// Runs whatever loads, restores whatever it can of `saved`, and saves and restores the agent as it goes.
void run_brain(const std::string& file, const std::string& saved) {
    const std::unique_ptr<mazekit_brain, decltype(&mazekit_free_brain)> loaded(
        mazekit_load(file.data(), file.size(), nullptr), mazekit_free_brain);
    if (!loaded) return;
    const mazekit_callback any_result = [](void* host, int, void*) {
        return static_cast<int>(static_cast<Random*>(host)->pick(3));
    };
    const mazekit_code whole{any_result, any_result, any_result}, only_tick{.tick = any_result, .is_pure = 1};
    for (const mazekit_kind kind : {MAZEKIT_LEAF, MAZEKIT_CONDITION, MAZEKIT_SERVICE, MAZEKIT_STATE}) {
        for (int index = 0; const char* name = mazekit_name(loaded.get(), kind, index); ++index) {
            const bool is_whole = (kind == MAZEKIT_LEAF || kind == MAZEKIT_STATE) && index % 2 == 0;
            mazekit_bind(loaded.get(), kind, name, is_whole ? &whole : &only_tick, nullptr);
        }
    }
    Random random;
    const std::unique_ptr<mazekit_agent, decltype(&mazekit_free_agent)> agent(
        mazekit_new_agent(loaded.get(), 1, &random, nullptr), mazekit_free_agent);
    if (!agent) return;
    mazekit_restore(agent.get(), saved.data(), saved.size(), nullptr);
    mazekit_record(agent.get(), 2, 4096);
    for (std::int64_t tick = 0; tick < 30; ++tick) {
        const mazekit_value value{static_cast<int>(random.pick(4)), static_cast<double>(random.pick(12)), "text"};
        mazekit_set(agent.get(), static_cast<int>(random.pick(6)), &value);
        mazekit_tick(agent.get(), tick * 400'000);
        mazekit_sleep(agent.get(), tick * 400'000);
        if (tick % 10 != 9) continue;
        mazekit_recording(agent.get(), nullptr, 0);
        std::string bytes(mazekit_save(agent.get(), nullptr, 0), '\0');
        mazekit_save(agent.get(), bytes.data(), bytes.size());
        mazekit_restore(agent.get(), bytes.data(), bytes.size(), nullptr);
    }
}

/// With its checksum made right, since a forger would.
std::string resealed(const std::string& bytes) {
    return runtime::with_checksum(bytes.substr(0, bytes.size() - std::min(bytes.size(), runtime::checksum_size)));
}

/// A brain, and perhaps a saved agent after it.
void brain(const std::string& bytes) {
    const std::size_t split = std::min(bytes.find("mazekit agent\n"), bytes.size());
    run_brain(resealed(bytes.substr(0, split)), resealed(bytes.substr(split)));
}

/// Whatever is read is played on a machine that has the names of the kept recording.
void recording(const std::string& bytes) {
    saved_as("sentry/owl-bt.json", R"({"nodes": [{"name": "A"}], "decorators": [{"name": "Flag"}]})");
    saved_as("sentry/watch.json", R"({"type": "A", "decorators": [{"type": "Flag"}]})");
    const std::string machine = saved_as("sentry/sentry.fsm.json", R"({"inputs": ["mood"], "events": ["hit"],
        "params": {"Limit": 2}, "set": {"hits": "0"}, "initial": "Watch", "states": {"Down": {}, "Watch": {
        "tree": "watch.json", "transitions": [{"to": "Down", "when": "hits >= Limit"},
                                              {"to": "Watch", "when": "hit", "set": {"hits": "hits + 1"}}]}}})");
    const why::Recorded recorded = why::read_recorded(saved_as("sentry.recording", resealed(bytes)), {machine});
    why::tell(recorded, why::Choice().tick_in(recorded));
}

}  // namespace

const std::map<std::string, Target>& targets() {
    static const std::map<std::string, Target> all{
        {"level", level},    {"legend", legend},         {"project", project},
        {"tree", tree},      {"expression", expression}, {"machine", machine},
        {"test", test_file}, {"scenario", scenario},     {"keys", keys},
        {"replay", replay},  {"shard", shard},           {"rows", rows},
        {"brain", brain},    {"tiled", tiled},           {"ldtk", ldtk},
        {"godot", godot},    {"recording", recording}};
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

#include <fmt/format.h>

#include "mazekit/runtime/observer.hpp"
#include "plain_game.hpp"
#include "table.hpp"

namespace mazekit::test {
namespace {

/// Noise rather than a maze, so that it has pockets, one-sided tunnels, boxed-in actors and spawns anywhere.
Texts any_rows(Random& random) {
    const std::uint32_t width = 2 + random.pick(9), height = 1 + random.pick(8);
    std::string tiles;
    while (tiles.size() < width * height) tiles += "#######......___*&%$"[random.pick(20)];
    const std::uint32_t player = random.pick(tiles.size());
    tiles[player] = '@';
    tiles[(player + 1 + random.pick(tiles.size() - 1)) % tiles.size()] = '.';
    Texts rows;
    for (std::size_t start = 0; start < tiles.size(); start += width) rows.push_back(tiles.substr(start, width));
    return rows;
}

Json any_rules(Random& random) {
    const auto speed = [&] { return random.pick(2) == 0 ? 100 : random.pick(101); };
    return Json::object({{"lives", 1 + random.pick(20)},
                         {"max_ticks", 1 + random.pick(300)},
                         {"player_speed", speed()},
                         {"ghost_speed", speed()},
                         {"frightened_speed", speed()},
                         {"frightened_ticks", 1 + random.pick(60)},
                         {"release_caged", random.pick(4) > 0},
                         {"release_ticks", 1 + random.pick(30)},
                         {"respawn_ticks", 1 + random.pick(20)}});
}

TEST_CASE("every tick, and every long stride, is what the plain rules give") {
    std::map<std::string, int> outcomes;
    for (std::uint64_t game = 0; std::cmp_less(game, rounds(700)); ++game) {
        Random random{game};
        const Texts rows = any_rows(random);
        const Json rules = any_rules(random);
        const bool wraps = random.pick(3) > 0, as_trees = random.pick(3) == 0;
        const std::string brains{"rgk"[random.pick(3)], "rrg"[random.pick(3)], 'r'};
        INFO(join(rows, "\n"), "\n", to_text(rules), " ", brains, " game ", game);
        Table table(rows, "random", {"random", "random"}, rules, wraps);
        for (std::size_t actor = 0; actor < brains.size(); ++actor) {
            sim::Brain& brain = actor == 0 ? table.setup.player : table.setup.others[actor - 1];
            brain = {brains[actor] == 'k' ? "keys" : brains[actor] == 'g' ? "greedy" : "random"};
            if (as_trees && brains[actor] != 'k') brain = brain_of(brains[actor] == 'g' ? "SeekPellet" : "Wander");
        }
        PlainGame plain(rows, wraps, pacman::Rules::from(table.setup.rules), brains, 1, game);
        const auto ticking = table.start(game), striding = table.start(game);
        while (plain.outcome.empty()) {
            if (const std::uint32_t key = random.pick(12); key < 4 && brains[0] == 'k') {
                striding->advance(plain.tick);
                plain.press(static_cast<int>(key));
                for (sim::Match* match : {ticking.get(), striding.get()}) match->press(key);
            }
            plain.step();
            REQUIRE(ticking->advance(plain.tick) == plain.outcome.empty());
            REQUIRE(ticking->trace_row() == plain.trace_row());
        }
        REQUIRE(result_of(*striding) == fmt::format("{} {} {} {} {} {}", plain.outcome, plain.tick, plain.score,
                                                    plain.pellets, plain.deaths, plain.ghosts_eaten));
        REQUIRE(state_of(*striding) == state_of(*ticking));
        ++outcomes[plain.outcome];
    }
    for (const char* outcome : {"win", "loss", "timeout"}) CHECK(outcomes[outcome] > rounds(50));
}

sim::Brain any_brain(Random& random) {
    const auto any_guard = [&] {
        const std::array names{"distance", "distance", "prey_distance",   "time",        "state_time", "life_time",
                               "x",        "lives",    "frightened_time", "pellets_left"};
        const std::array signs{"<", "<=", ">", ">=", "==", "!="};
        if (random.pick(5) == 0) return std::string(random.pick(2) == 0 ? "frightened" : "!frightened");
        const char* name = names[random.pick(names.size())];
        const char* sign = signs[random.pick(signs.size())];
        return fmt::format("{} {} {}", name, sign, random.pick(20) / 2.0);
    };
    const auto any_leaf = [&] {
        const std::array leaves{"Wander", "Wander", "AimAtCorner", "AimAtPlayer", "AimAtPlayer", "AimPincer",
                                "Chase",  "Flee",   "Reverse",     "Succeed",     "Wait"};
        return Sketch(leaves[random.pick(leaves.size())]).with("Corner", "TopRight").with("Seconds", 0.5);
    };
    Json states = Json::object();
    std::vector<Sketch> trees;
    for (const auto& [name, next] : {std::pair("A", "B"), std::pair("B", "A")}) {
        const Sketch first = random.pick(2) == 0 ? any_leaf() : any_leaf().under(when(any_guard()));
        const Json transition = Json::object({{"to", next}, {"when", any_guard()}});
        states.set(name,
                   Json::object({{"tree", std::to_string(trees.size())}, {"transitions", Json::array({transition})}}));
        trees.emplace_back(random.pick(4) == 0 ? "Sequence" : "Selector", std::vector{first, any_leaf()});
    }
    Json machine = json(
        R"({"inputs": ["distance", "prey_distance", "time", "life_time", "x", "lives", "frightened",
                       "frightened_time", "pellets_left"], "initial": "A"})");
    return {"machine", false, machine_of(trees, machine.set("states", states), pacman::game().registry())};
}

TEST_CASE("brains that sleep play the same games as brains that are observed, and so are ticked at every tile") {
    struct : sim::Watcher, fsm::Observer {
        fsm::Observer* observe(std::size_t, const fsm::Behaviour&, const bt::Agent&) override { return this; }
    } watcher;
    for (std::uint64_t game = 0; std::cmp_less(game, rounds(800)); ++game) {
        Random random{game};
        INFO(game);
        const Texts rows = game % 4 == 0 ? sample_rows(1 + static_cast<int>(game % 5)) : any_rows(random);
        Table table(rows, "random", {}, any_rules(random));
        if (random.pick(2) == 0) table.setup.player = random.pick(3) > 0 ? any_brain(random) : sim::Brain{"greedy"};
        table.setup.others = {any_brain(random), any_brain(random)};
        const auto sleeping = table.start(game);
        table.setup.observed = true;
        const auto awake = pacman::game().prepare(table.setup)(table.level);
        awake->watcher = &watcher;
        awake->start(1, game);
        for (sim::Tick tick = 1; awake->advance(tick); tick += 1 + random.pick(60)) {
            sleeping->advance(tick);
            REQUIRE(state_of(*sleeping) == state_of(*awake));
        }
        REQUIRE(result_of(*sleeping) == result_of(*awake));
    }
}

TEST_CASE("a tile takes four ticks, and the last pellet wins before a touch can kill") {
    CHECK(result_of(*Table({"#.@#"}, "greedy", {}, {}, false).start()) == "win 4 10 1 0 0");
    CHECK(result_of(*Table({"#&.@#"}, "greedy", {}, json(R"({"ghost_speed": 50, "lives": 1})"), false).start()) ==
          "win 4 10 1 0 0");
    CHECK(result_of(*Table({"#.&_@#"}, "greedy", {}, json(R"({"ghost_speed": 0, "lives": 2})"), false).start()) ==
          "loss 12 0 0 2 0");
}

TEST_CASE("frightened ghosts give 200, 400, 800 and then 1600 each") {
    CHECK(result_of(*Table({"#.&&&&&*@#"}, "greedy", {}, json(R"({"ghost_speed": 0, "frightened_speed": 0})"), false)
                         .start()) == "win 28 4660 2 0 5");
}

TEST_CASE(
    "on the sample levels, with real brains, strides equal ticks, and a match plays each game as if it were new") {
    const std::string brains = source_path("samples/pacman/brains/");
    const Texts arcade{brains + "chaser.fsm.json", brains + "ambusher.fsm.json", brains + "flanker.fsm.json",
                       brains + "shy.fsm.json"};
    for (int level = 1; level <= 5; ++level) {
        for (const Texts& ghosts : {arcade, Texts{"random", brains + "enemy.fsm.json"}, Texts{"random"}}) {
            const Table table(sample_rows(level), level % 2 == 0 ? "random" : "careful", ghosts,
                              Json::object({{"ghost_speed", 105 - 5 * level}}));
            const auto reused = table.start(7), fresh = table.start(level);
            reused->advance(INT64_MAX);
            reused->start(1, level);
            for (sim::Tick tick = 1; fresh->advance(tick); ++tick) {
            }
            CHECK(result_of(*reused) == result_of(*fresh));
            CHECK(state_of(*reused) == state_of(*fresh));
        }
    }
}

TEST_CASE("a world that is copied in mid-game plays on the same as the original") {
    const Table table(sample_rows(2), "careful", {source_path("samples/pacman/brains/shy.fsm.json"), "random"});
    const auto match = table.start();
    const auto states_from_here = [&] {
        std::vector<std::vector<std::int64_t>> states;
        for (sim::Tick tick = 334; match->advance(tick); ++tick) states.push_back(state_of(*match));
        return states;
    };
    REQUIRE(match->advance(333));
    pacman::World& world = dynamic_cast<pacman::Match&>(*match).world();
    const pacman::World copy = world;
    const auto original = states_from_here();
    world = copy;
    CHECK(original.size() > 100);
    CHECK(states_from_here() == original);
}

}  // namespace
}  // namespace mazekit::test

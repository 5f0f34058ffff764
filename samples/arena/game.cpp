#include "game.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include "world.hpp"

namespace arena {
namespace {

namespace sim = mazekit::sim;
using mazekit::Random;
using mazekit::bt::Context;

enum Outcome : std::uint8_t { escaped, slain, timeout, undecided };

class Match final : public sim::Match {
public:
    Match(std::shared_ptr<const std::vector<Brain>> brains, mazekit::Json rules)
        : brains_(std::move(brains)), rules_(std::move(rules)) {}

    void start(std::uint64_t seed, std::uint64_t game) override {
        scene_ = Scene();
        world().add<Hero>(Health{rule("hero_health")});
        for (int actor = 1; actor <= rule("enemies"); ++actor) {
            const Brain& brain = (*brains_)[(actor - 1) % brains_->size()];
            Mind mind{&brain, actor, brain.behaviour.agent(Random::of(seed, game, actor))};
            const auto anywhere = [&] { return static_cast<int>(4 + mind.agent.random.pick(field_size - 4)); };
            const Position at{anywhere(), anywhere()};
            world().add<Enemy>(at, Health{rule("enemy_health")}, std::move(mind));
        }
        outcome_ = undecided;
    }

    bool advance(Tick until) override {
        for (Tick& tick = world().singleton<Progress>().tick; outcome_ == undecided && tick < until;) {
            ++tick;
            scene_.update(watcher);
            const auto hero = world().first<Hero>();
            health_ = std::max(get<Health>(hero).points, 0);
            if (tick == max_ticks_) outcome_ = timeout;
            if (get<Position>(hero).distance_to(way_out) == 0) outcome_ = escaped;
            if (health_ == 0) outcome_ = slain;
        }
        return outcome_ == undecided;
    }

    void report(sim::Result& result) const override {
        const auto& progress = scene_.world.singleton<Progress>();
        result.outcome = outcome_;
        result.set({progress.tick, health_, progress.kills});
    }

    void describe(std::vector<sim::Field>& fields) override {
        fields.push_back({sim::Field::whole_game, "kills", world().singleton<Progress>().kills});
        world().each<Position, Health>([&](ecs::Entity entity, const Position& at, const Health& health) {
            const Mind* mind = world().find<Mind>(entity);
            const int actor = mind != nullptr ? mind->actor : 0;
            fields.insert(fields.end(), {{actor, "x", at.x}, {actor, "y", at.y}, {actor, "health", health.points}});
            if (mind != nullptr)
                fields.push_back({actor, "luck", static_cast<std::int64_t>(mind->agent.random.state()), true});
        });
    }

private:
    World& world() { return scene_.world; }
    [[nodiscard]] int rule(std::string_view name) const { return static_cast<int>(rules_[name].number()); }

    std::shared_ptr<const std::vector<Brain>> brains_;
    mazekit::Json rules_;
    Tick max_ticks_ = rule("max_ticks");
    Scene scene_;
    Outcome outcome_ = undecided;
    int health_ = 0;
};

}  // namespace

const sim::GameInfo& Game::info() const {
    static const sim::GameInfo info{
        .name = "arena",
        .outcomes = {"escaped", "slain", "timeout"},
        .metrics = {"ticks", "health", "kills"},
        .rules = {{"enemies", 6, 0, 1000}, {"hero_health", 12, 1}, {"enemy_health", 12, 1}, {"max_ticks", 1000, 1}},
        .brains = {{
            "enemy",
#include "enemy.inc"
        }},
        .default_others = "enemy",
        .other_noun = "enemy",
    };
    return info;
}

/// The State pattern: the machine's file says when each state begins, and this says what it does.
const mazekit::fsm::Registry& Game::registry() const {
    const auto chase = [](Context& context) {
        const auto& encounter = context.as<Encounter>();
        if (context.random->pick(4) > 0) encounter.enemy.step_towards(encounter.hero);
    };
    const auto charge = [](Context& context) {
        const auto& encounter = context.as<Encounter>();
        encounter.enemy.step_towards(encounter.hero);
    };
    const auto attack = [](Context& context) {
        context.as<Encounter>().hero_health.points -= static_cast<int>(context.random->pick(2));
    };
    const auto strike = [](mazekit::bt::Binding& node) {
        return [damage = static_cast<int>(node.whole("Damage", 0, 100))](Context& context) {
            context.as<Encounter>().hero_health.points -= damage;
            return mazekit::bt::Status::success;
        };
    };
    static const auto code = [&] {
        mazekit::fsm::Registry made;
        made.optional_state("Chase", {.update = chase}).optional_state("Attack", {.update = attack});
        made.optional_state("Charge", {.update = charge}).leaf("Strike", strike);
        return made;
    }();
    return code;
}

sim::MatchMaker Game::prepare(const sim::Setup& setup) const {
    auto brains = std::make_shared<std::vector<Brain>>();
    for (const sim::Brain& brain : setup.others) {
        brains->push_back({setup.compile(brain, registry())});
        brains->back().behaviour.require_names({"distance", "health", "hit"});
    }
    return [brains, rules = setup.rules](const sim::LevelPtr& /*level*/) {
        return std::make_unique<Match>(brains, rules);
    };
}

}  // namespace arena

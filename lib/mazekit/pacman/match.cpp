#include "mazekit/pacman/match.hpp"

#include "mazekit/pacman/leaves.hpp"

namespace mazekit::pacman {

Cast::Cast(const sim::Setup& setup) : rules(Rules::from(setup.rules)) {
    using enum Mind::Kind;
    for (std::size_t actor = 0; actor <= setup.others.size(); ++actor) {
        const sim::Brain& brain = setup.brain_of(actor);
        Mind& mind = dealt_.emplace_back();
        mind.kind = brain.machine ? scripted : brain.name == "greedy" ? greedy : brain.name == "keys" ? keys : random;
        // The player's own eating is all that its `greedy` depends on.
        mind.sees_board = mind.kind != random && (mind.kind != greedy || actor != 0);
        if (!brain.machine) continue;
        std::shared_ptr<const Script>& script = scripts_[brain.machine.get()];
        if (!script) script = std::make_shared<Script>(setup.compile(brain, leaves()));
        mind.script = script.get();
    }
}

std::vector<Mind> Cast::minds(std::size_t ghosts) const {
    std::vector<Mind> all{dealt_[0]};
    for (std::uint32_t actor = 1; actor <= ghosts; ++actor)
        all.emplace_back(dealt_[1 + (actor - 1) % (dealt_.size() - 1)]).actor = actor;
    return all;
}

Match::Match(std::shared_ptr<const Cast> cast, std::shared_ptr<const Maze> maze)
    : world(make_world(*maze, cast->minds(maze->ghost_starts.size()))),
      cast_(std::move(cast)),
      maze_(std::move(maze)),
      stage_{*maze_, cast_->rules} {}

void Match::start(std::uint64_t seed, std::uint64_t game) {
    stage_.watcher = watcher;
    eaten_hash_ = eaten_hashed_ = 0;
    start_game(world, stage_, seed, game);
}

bool Match::advance(Tick until) { return play(world, stage_, until); }

void Match::report(sim::Result& result) const {
    const auto& score = world.singleton<Score>();
    const auto& board = world.singleton<Board>();
    result.outcome = static_cast<std::size_t>(score.outcome);
    result.set({world.singleton<Clock>().tick, points(world), board.pellets_eaten, score.deaths, score.ghosts_eaten});
    if (watcher == nullptr || !watcher->wants_places() || score.outcome == Outcome::win) return;
    for (Tile tile = 0; tile < board.food.size(); ++tile) {
        if (board.food[tile] != Food::none) watcher->mark("Which pellets are left", tile);
    }
}

void Match::describe(std::vector<sim::Field>& fields) {
    const auto& score = world.singleton<Score>();
    const auto& board = world.singleton<Board>();
    const Tick now = world.singleton<Clock>().tick;
    for (; eaten_hashed_ < board.pellets_eaten; ++eaten_hashed_) {
        const map::Point at = maze_->grid.point(board.eaten[eaten_hashed_]);
        eaten_hash_ += Random::mix(static_cast<std::uint64_t>(at.y) << 32 | static_cast<std::uint64_t>(at.x));
    }
    constexpr int game = sim::Field::whole_game;
    fields.insert(fields.end(), {{game, "score", points(world)},
                                 {game, "lives", cast_->rules.lives - score.deaths},
                                 {game, "pellets left", maze_->pellets - board.pellets_eaten},
                                 {game, "pellets eaten (a hash)", static_cast<std::int64_t>(eaten_hash_)},
                                 {game, "streak", score.streak}});
    world.each_of<Player, Ghost>([&]<class Row>(const Row& row) {
        const auto actor = static_cast<int>(get<Mind>(row).actor);
        fields.insert(fields.end(),
                      {{actor, "x", get<Position>(row).x},
                       {actor, "y", get<Position>(row).y},
                       {actor, "heading", map::index(get<Motion>(row).leg.heading()), false, map::direction_names},
                       {actor, "progress", get<Motion>(row).progress},
                       {actor, "random stream", static_cast<std::int64_t>(get<Random>(row).state), true}});
        if constexpr (Row::Class::template has<Timers>) {
            const Timers& timers = get<Timers>(row);
            const auto left = [&](Tick until) {
                return until == Timers::for_ever ? -1 : std::max<Tick>(until - now, 0);
            };
            fields.insert(fields.end(), {{actor, "frightened", left(timers.frightened_until)},
                                         {actor, "wait", left(timers.waits_until)}});
        } else {
            fields.push_back({actor, "wanted", map::index(get<Mind>(row).wanted), false, map::direction_names});
        }
    });
}

Json Match::trace_row() {
    const auto pair = [](const Position& at) { return Json::array({at.x, at.y}); };
    Json ghosts = Json::array();
    world.each_of<Ghost>([&](const auto& ghost) { ghosts.push(pair(get<Position>(ghost))); });
    return Json::object({{"score", points(world)},
                         {"deaths", world.singleton<Score>().deaths},
                         {"player", pair(get<Position>(world.first<Player>()))},
                         {"ghosts", ghosts}});
}

void Match::press(std::size_t key) { get<Mind>(world.first<Player>()).wanted = map::directions[key]; }

sim::Picture Match::picture() const {
    using Look = sim::Picture::Look;
    const auto& board = world.singleton<Board>();
    sim::Picture picture{{},
                         {board.eaten.data(), board.pellets_eaten},
                         points(world),
                         cast_->rules.lives - world.singleton<Score>().deaths};
    world.each<Position, Motion>([&](ecs::Entity entity, const Position& at, const Motion& motion) {
        const auto* timers = world.find<Timers>(entity);
        const Look look = timers == nullptr               ? Look::player
                          : timers->waits_until != 0      ? Look::waiting
                          : timers->frightened_until != 0 ? Look::frightened
                                                          : Look::ghost;
        picture.sprites.push_back({at.x, at.y, static_cast<int>(map::index(motion.leg.heading())), look});
    });
    return picture;
}

}  // namespace mazekit::pacman

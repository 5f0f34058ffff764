#include <map>
#include <optional>
#include <utility>

#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/draw/grid_svg.hpp"
#include "mazekit/draw/mind_data.hpp"
#include "mazekit/draw/replay_page.hpp"
#include "mazekit/draw/svg.hpp"
#include "mazekit/sim/setup.hpp"

namespace mazekit::draw {
namespace {

Json or_null(const std::optional<std::size_t>& number) { return number ? Json(*number) : Json(); }

/// Keeps a frame for each tick that is shown.
class Film final : public replay::ThoughtReader {
public:
    Film(const sim::Game& game, const replay::Script& script) : playback(game, script, this) {}

    void killed(std::size_t killer) override {
        killer_ = killer;
        sprites_at_kill_ = playback.match().picture().sprites;
    }

    void defeated(std::size_t actor) override { defeated_.push_back(actor); }

    /// Call it at tick 0, and after each step.
    void add_tick(bool is_shown) {
        sim::Picture picture = playback.match().picture();
        const std::optional<std::size_t> killer = std::exchange(killer_, std::nullopt);
        // By the end of a death's tick everybody may be placed anew, which shows nothing of what happened.
        if (killer) picture.sprites = sprites_at_kill_;
        const bool has_died = picture.lives < std::exchange(lives_, picture.lives) || killer;
        latest_.resize(picture.sprites.size());
        for (const auto& [actor, thought] : take(playback.tick()))
            latest_.at(actor) = {thoughts.position_of(thought), thought.tick, thought.choice};
        // One that is placed anew is no longer going the way that it chose.
        for (const std::size_t actor : std::exchange(defeated_, {})) latest_.at(actor).choice.reset();
        if (is_shown && has_died) deaths.push(Json::object({{"tick", playback.tick()}, {"killer", or_null(killer)}}));
        if (is_shown) add_frame(picture);
        if (!has_died) return;
        for (Latest& latest : latest_) latest.choice.reset();
    }

    Json choices = Json::array();
    Json frames = Json::array();
    Json deaths = Json::array();
    ThoughtTable thoughts;
    replay::Playback playback;

private:
    /// What an actor last decided.
    struct Latest {
        std::size_t thought = 0;
        sim::Tick tick = 0;
        std::optional<sim::Choice> choice;
        std::optional<std::size_t> choice_position;  ///< once a frame has needed it
    };

    void add_frame(const sim::Picture& picture) {
        Json sprites = Json::array();
        for (std::size_t actor = 0; actor < picture.sprites.size(); ++actor) {
            const auto& [x, y, look] = picture.sprites[actor];
            Latest& latest = latest_[actor];
            sprites.push(Json::array({x, y, look, latest.thought, latest.tick, or_null(position_of_choice(latest))}));
        }
        frames.push(Json::array({picture.score, picture.lives, picture.cleared.size(), sprites}));
    }

    std::optional<std::size_t> position_of_choice(Latest& latest) {
        if (!latest.choice) return std::nullopt;
        if (latest.choice_position) return latest.choice_position;
        const Json json = replay::choice_json(*latest.choice);
        const auto [known, is_new] = choice_positions_.emplace(to_text(json), choice_positions_.size());
        if (is_new) choices.push(json);
        latest.choice_position = known->second;
        return latest.choice_position;
    }

    std::vector<Latest> latest_;  ///< by actor
    std::map<std::string, std::size_t> choice_positions_;
    std::vector<std::size_t> defeated_;
    std::optional<std::size_t> killer_;
    std::vector<sim::Picture::Sprite> sprites_at_kill_;
    std::int64_t lives_ = INT64_MIN;
};

Json actors_data(const replay::Playback& playback) {
    const sim::Setup& setup = playback.script().setup;
    const std::vector<fsm::MachinePtr> machines = machines_of(setup);
    Json actors = Json::array();
    for (std::size_t actor = 0, count = playback.match().picture().sprites.size(); actor < count; ++actor) {
        const sim::Brain& brain = setup.brain_of(actor);
        actors.push(Json::object({{"name", playback.actor_name(static_cast<int>(actor))},
                                  {"brainName", name_of(brain.name)},
                                  {"brain", or_null(index_of(machines, brain.machine))}}));
    }
    return actors;
}

Json pieces_data(const Board& board) {
    Json pieces = Json::array();
    for (map::Tile tile = 0; tile < board.grid.size(); ++tile) {
        if (const sim::Look* look = board.look(tile)) pieces.push(Json::array({tile, look - board.looks.data()}));
    }
    return pieces;
}

}  // namespace

Json replay_data(const sim::Game& game, const replay::Replay& replay, const Board& board, Excerpt excerpt,
                 const std::string& actor) {
    constexpr sim::Tick most_sprites = 1'000'000;
    Film film(game, replay.script);
    replay::Playback& playback = film.playback;
    const std::size_t chosen = parse_actor(actor, playback);
    const sim::Tick last = std::min(excerpt.to, replay.ticks);
    if ((last - excerpt.from) * std::ssize(playback.match().picture().sprites) > most_sprites)
        throw UsageError(
            "the ticks times the actors are over a page's limit of 1,000,000; choose some with --from and --to");
    film.add_tick(excerpt.from == 0);
    while (playback.tick() < last) {
        playback.step();
        film.add_tick(playback.tick() >= excerpt.from);
    }
    return Json::object(
        {{"first", excerpt.from},
         {"start", excerpt.from},
         {"width", board.grid.width()},
         {"height", board.grid.height()},
         {"tileSize", tile_size},
         {"outcome", playback.result()["outcome"]},
         {"actor", chosen},
         {"actors", actors_data(playback)},
         {"states", Json::array_of(machines_of(replay.script.setup), states_data)},
         {"pieces", pieces_data(board)},
         {"cleared", Json::array_of(playback.match().picture().cleared)},
         {"deaths", film.deaths},
         {"thoughts", film.thoughts.data()},
         {"choices", film.choices},
         {"colours", Json::array_of(board.looks, [](const sim::Look& look) { return css_colour(look.colour); })},
         {"frames", film.frames}});
}

}  // namespace mazekit::draw

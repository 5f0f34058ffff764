#include "mazekit/map/init/player_script.hpp"

#include <fmt/format.h>

#include <cmath>

#include "mazekit/core/text.hpp"

namespace mazekit::map::init {
namespace {

constexpr std::string_view run_names =
    "speed movespeed movementspeed runspeed walkspeed maxspeed walkmaxspeed topspeed normalspeed basespeed";
constexpr std::string_view jump_names =
    "jump jumpvelocity jumpvel jumpspeed jumpforce jumpstrength jumppower jumpimpulse";

/// What a script may say when its player has more to it than a run and a jump, and what the movement then needs.
struct FurtherMove {
    std::string_view words;
    std::string_view key;
    std::string_view example;
};

constexpr FurtherMove further_moves[]{
    {"double jumps jump_count jumpcount air_jump", "air_jumps", "1"},
    {"wall", "wall_jump", R"(["SIDEWAYS", "UP"])"},
    {"dash", "dash", R"({"speed": "SPEED", "seconds": "TIME"})"},
    {"coyote", "coyote_time", R"("TIME")"},
    {"accel", "acceleration", R"("RATE")"},
    {"fall_grav", "fall_gravity", R"("PULL")"},
    {"sprint", "run_speed", R"("SPEED")"},
    {"drop", "drop_through", "true"},
};

bool has_form(std::string_view line, std::string form, const std::string& name) {
    form.replace(form.find('@'), 1, name);
    const std::size_t gap = form.find('?');
    if (gap == std::string::npos) return line == form;
    if (line.size() < form.size() || !line.starts_with(form.substr(0, gap)) || !line.ends_with(form.substr(gap + 1)))
        return false;
    const std::string_view other = line.substr(gap, line.size() - form.size() + 1);
    return std::ranges::all_of(other, [](char letter) { return is_alphanumeric_or(letter, "_."); });
}

}  // namespace

PlayerScript::PlayerScript(std::string name, std::string_view text, Json values)
    : name_(std::move(name)), values_(std::move(values)) {
    while (!text.empty()) {
        std::string_view whole = take_until(text, '\n');
        std::string line(take_until(whole, '#'));
        std::erase_if(line, [](char letter) { return letter == ' ' || letter == '\t' || letter == ';'; });
        if (!line.empty()) lines_.push_back(std::move(line));
    }
}

bool PlayerScript::mentions(std::string_view text) const {
    return std::ranges::any_of(lines_,
                               [&](const std::string& line) { return lowercase(line).find(text) != line.npos; });
}

bool PlayerScript::is_steered() const {
    return (mentions("input.get_") || mentions("input.is_")) && mentions("move_and_");
}

bool PlayerScript::is_side_on() const { return mentions("is_on_floor") || mentions("gravity"); }

bool PlayerScript::spares_the_floor() const {
    const auto is_guarded_pull = [](const std::string& test, const std::string& step) {
        return test.find("is_on_floor") != std::string::npos && lowercase(step).find("grav") != std::string::npos;
    };
    return std::ranges::adjacent_find(lines_, is_guarded_pull) != lines_.end();
}

void PlayerScript::override_with(const Json& properties) {
    for (const auto& [key, value] : properties.members()) {
        if (values_.has(key)) values_.set(key, value);
    }
}

PlayerScript::Number PlayerScript::number_in(const std::vector<std::string>& forms,
                                             std::string_view usual_names) const {
    const auto is_in_any = [&](const std::vector<std::string>& wanted, const std::string& name) {
        return std::ranges::any_of(lines_, [&](const std::string& line) {
            return std::ranges::any_of(wanted, [&](const std::string& form) { return has_form(line, form, name); });
        });
    };
    const auto is_changed = [&](const std::string& name) {
        return std::ranges::any_of(lines_, [&](const std::string& line) {
            return line.starts_with(name) && line.find('=', name.size()) <= name.size() + 1;
        });
    };
    const std::vector<std::string> usual = split(usual_names, ' ');
    std::map<std::pair<bool, bool>, std::vector<Number>> by_signs;
    for (const auto& [name, value] : values_.members()) {
        if (std::abs(value.number()) < 1) continue;
        const std::pair signs(contains(usual, join(words_in(name), "")), is_in_any(forms, name));
        if (signs.first || signs.second)
            by_signs[signs].push_back({name, value.number(), signs.first && signs.second && !is_changed(name)});
    }
    if (by_signs.empty()) return {};
    const std::vector<Number>& likeliest = by_signs.rbegin()->second;
    Number number = std::ranges::max(likeliest, {}, [](const Number& each) { return std::abs(each.value); });
    number.is_sure &= likeliest.size() == 1;
    return number;
}

PlayerScript::Number PlayerScript::gravity(double of_project) const {
    Number own = number_in({"velocity.y+=@*delta", "velocity.y+=delta*@"}, "gravity grav");
    if (!own.name.empty()) {
        constexpr double frames = 60;
        if (contains(lines_, "velocity.y+=" + own.name)) own.value *= frames;
        return own;
    }
    // The template has had both.
    const bool is_asked_for = contains(lines_, "velocity+=get_gravity()*delta");
    const bool is_kept = contains(lines_, "velocity.y+=gravity*delta") && mentions("physics/2d/default_gravity\")") &&
                         !mentions("default_gravity\")*");
    return {"the project's gravity", of_project, is_asked_for || is_kept};
}

void PlayerScript::guess_movement(const Game& game, double project_gravity, Draft& draft) const {
    const std::optional<Corner> size = start_size(game);
    if (!is_side_on() && size && game.evidence.rooms().front().tiling == Tiling::square) {
        draft.settings.set("movement", sized_movement("top-down", *size));
        return;
    }
    const Number run = number_in({"velocity.x=?*@", "velocity.x=@*?"}, run_names);
    const Number jump = number_in({"velocity.y=@", "velocity.y=-@", "velocity.y+=@", "velocity.y-=@"}, jump_names);
    const Number pull = gravity(project_gravity);
    constexpr double most_seconds_up = 10;
    if (run.name.empty() || jump.name.empty() || std::abs(jump.value) > most_seconds_up * std::abs(pull.value))
        return init::guess_movement(game, draft);

    Json movement = sized_movement("platformer", size.value_or(usual_size(game)));
    movement.set("run_speed", run.value).set("gravity", pull.value).set("jump_speed", jump.value);
    movement.set("gravity_on_takeoff", false);
    draft.settings.set("movement", movement);
    draft.movement_source = fmt::format("{}, {} and {}, from {}", run.name, jump.name, pull.name, name_);

    for (const auto& [key, number] : {std::pair("run_speed", run), {"gravity", pull}, {"jump_speed", jump}}) {
        if (number.is_sure) continue;
        draft.ask(fmt::format("Is this right, in pixels and seconds? {} does not use {} as Godot's template does. "
                              R"(If not, correct it in "movement":)",
                              name_, number.name),
                  key, number.value);
    }
    if (!spares_the_floor()) {
        draft.ask(R"(Does gravity act between a jump and its first move? If so, correct this in "movement":)",
                  "gravity_on_takeoff", true);
    }
    if (!size)
        draft.ask(R"(How large is the player's shape? This is made up, so correct it in "movement":)", "size",
                  movement["size"]);
    ask_about_moves(draft);
}

void PlayerScript::ask_about_moves(Draft& draft) const {
    for (const auto& [words, key, example] : further_moves) {
        const std::vector<std::string> signs = split(words, ' ');
        const auto sign = std::ranges::find_if(signs, [&](const std::string& word) { return mentions(word); });
        if (sign == signs.end()) continue;
        draft.questions.push_back(
            {fmt::format(R"({} speaks of "{}". If that is how the player moves, put this in "movement":)", name_,
                         *sign),
             fmt::format(R"("{}": {})", key, example)});
    }
}

}  // namespace mazekit::map::init

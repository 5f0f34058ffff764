#pragma once

#include "mazekit/map/init/guesses.hpp"

namespace mazekit::map::init {

/// A Godot script that may be the player's.
class PlayerScript {
public:
    /// `values` are its literal constants and variables.
    PlayerScript(std::string name, std::string_view text, Json values);

    /// Whether it moves a body as keys are pressed.
    [[nodiscard]] bool is_steered() const;
    [[nodiscard]] bool is_side_on() const;

    /// Takes the values that a scene gives the script's node.
    void override_with(const Json& properties);

    /// A number is trusted only where the script uses it as Godot's template does. The rest are asked about.
    void guess_movement(const Game& game, double project_gravity, Draft& draft) const;

private:
    struct Number {
        std::string name;  ///< empty if there is none
        double value = 0;
        bool is_sure = false;
    };

    /// The largest of those that have a usual name and are used in a line of such a form, or failing that one of the
    /// two. In a form, "@" stands for it and "?" for any name.
    [[nodiscard]] Number number_in(const std::vector<std::string>& forms, std::string_view usual_names) const;
    [[nodiscard]] Number gravity(double of_project) const;
    [[nodiscard]] bool mentions(std::string_view text) const;
    /// Whether gravity acts only in the air.
    [[nodiscard]] bool spares_the_floor() const;
    void ask_about_moves(Draft& draft) const;

    std::string name_;
    std::vector<std::string> lines_;  ///< with no comments or blanks
    Json values_;
};

}  // namespace mazekit::map::init

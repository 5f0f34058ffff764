#pragma once

#include <string>
#include <vector>

#include "mazekit/core/json.hpp"

namespace mazekit::map::init {

/// One of a legend's symbols.
struct Guess {
    std::string key;
    Json symbol;
    std::string in_words;    ///< what its things are taken for
    bool goes_last = false;  ///< it is for what the others leave
};

/// Something that the levels do not tell.
struct OpenQuestion {
    std::string text;  ///< with what to do about it
    std::string line;  ///< of the legend
};

/// A legend while it is being guessed.
struct Draft {
    Json settings = Json::object();  ///< all its keys but `symbols`
    std::vector<Guess> guesses;      ///< the surest first
    std::vector<OpenQuestion> questions;
    std::string movement_source;  ///< where the movement's numbers were read, if anywhere

    /// `name` as a symbol's key, which no guess has yet.
    [[nodiscard]] std::string free_key(const std::string& name) const;
    [[nodiscard]] bool has_role(std::string_view role) const;

    void ask(std::string question, const std::string& key, const Json& value);

    [[nodiscard]] Json legend() const;
    /// The legend, with a line for each setting and symbol.
    [[nodiscard]] std::string text() const;
    /// The guesses and then the questions, for a person to go over.
    [[nodiscard]] std::vector<std::string> report() const;
};

Json symbol_for(std::string_view role, const std::string& when);

}  // namespace mazekit::map::init

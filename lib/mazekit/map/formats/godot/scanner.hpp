#pragma once

#include "mazekit/map/formats/godot/text.hpp"

namespace mazekit::map::godot {

/// Steps through a part of a file's text. It throws BadMap at whatever Godot's own parser would refuse.
class Scanner {
public:
    Scanner(const File& file, std::string_view part) : file_(file), rest_(part) {}

    /// Passes blanks and comments, and gives what comes next, or NUL at the end.
    char peek();
    /// Passes that character if it is next.
    bool take(char wanted);
    void expect(char wanted, std::string_view what);

    /// The text up to any of `ends`, without blanks round it.
    std::string_view word(std::string_view ends);
    /// What stands before a line's `=`.
    std::string_view key();
    Value value();

    [[nodiscard]] Spot spot() const;

private:
    void pass_value(std::size_t depth, bool may_be_word);
    void pass_string();
    void pass_construct(std::string_view name, std::size_t depth);
    void pass_items(char close, std::size_t depth, bool may_be_words);
    [[noreturn]] void fail(std::string_view wanted) const;

    const File& file_;
    std::string_view rest_;
};

}  // namespace mazekit::map::godot

#include "mazekit/map/formats/godot/scanner.hpp"

#include <fmt/format.h>

#include "mazekit/core/limits.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/map_file.hpp"

namespace mazekit::map::godot {
namespace {

bool is_word_character(char byte) {
    return is_alphanumeric_or(byte, "") || byte == '_' || byte == '.' || byte == '-' || byte == '+' || byte == '#';
}

/// A number, a colour or a keyword.
bool stands_alone(std::string_view word) {
    constexpr std::array keywords{"true", "false", "null", "nil", "inf", "-inf", "inf_neg", "nan"};
    return is_digit(word.front()) || contains(std::string_view("-.#"), word.front()) || contains(keywords, word);
}

}  // namespace

char Scanner::peek() {
    while (!rest_.empty()) {
        if (rest_.front() == ';') {
            take_until(rest_, '\n');
        } else if (static_cast<unsigned char>(rest_.front()) <= ' ') {
            rest_.remove_prefix(1);
        } else {
            return rest_.front();
        }
    }
    return '\0';
}

bool Scanner::take(char wanted) {
    if (peek() != wanted) return false;
    rest_.remove_prefix(1);
    return true;
}

void Scanner::expect(char wanted, std::string_view what) {
    if (!take(wanted)) fail(what);
}

std::string_view Scanner::word(std::string_view ends) {
    peek();
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(ends));
    rest_.remove_prefix(taken.size());
    return trim(taken);
}

std::string_view Scanner::key() {
    const bool is_quoted = peek() == '"';
    const std::string_view line = rest_;
    if (is_quoted) pass_string();
    const std::string_view name = is_quoted ? line.substr(1, line.size() - rest_.size() - 2) : word("=\n");
    if (!name.empty() && take('=')) return name;
    rest_ = line;
    fail("a [heading] or a key with =");
}

Value Scanner::value() {
    peek();
    const std::string_view start = rest_;
    pass_value(0, false);
    return {file_, start.substr(0, start.size() - rest_.size())};
}

Spot Scanner::spot() const {
    return {file_.source, static_cast<std::size_t>(rest_.data() - file_.source->text.data())};
}

void Scanner::pass_value(std::size_t depth, bool may_be_word) {
    if (depth > limits::map_depth)
        throw BadMap(spot(), "values are nested past the limit of 64 deep", rules::too_large);
    const char first = peek();
    if (first == '"') return pass_string();
    if (take('&') || take('^') || take('@')) return pass_string();
    if (take('[')) return pass_items(']', depth, may_be_word);
    if (take('{')) return pass_items('}', depth, false);

    const std::string_view name(rest_.begin(), std::ranges::find_if_not(rest_, is_word_character));
    if (name.empty()) fail("a value");
    const std::string_view after = trim(rest_.substr(name.size(), 8));
    const bool is_construct = !stands_alone(name) && (after.starts_with('(') || after.starts_with('['));
    if (!is_construct && !stands_alone(name) && !may_be_word) fail("a value");
    rest_.remove_prefix(name.size());
    if (is_construct) pass_construct(name, depth);
}

void Scanner::pass_string() {
    if (!rest_.starts_with('"')) fail("a text in quotes");
    const std::size_t end = closing_quote(rest_);
    if (end == std::string_view::npos) throw BadMap(spot(), "this text has no closing quote");
    rest_.remove_prefix(end + 1);
}

void Scanner::pass_construct(std::string_view name, std::size_t depth) {
    const std::string_view start(name.begin(), rest_.end());
    if (take('[')) pass_items(']', depth, true);  // the types of a typed array or dictionary
    expect('(', "(");
    pass_items(')', depth, name == "Object");
    if (name != "ExtResource" && name != "SubResource") return;
    const Value use(file_, start.substr(0, start.size() - rest_.size()));
    std::ignore = file_.declaration(use);
}

void Scanner::pass_items(char close, std::size_t depth, bool may_be_words) {
    while (!take(close)) {
        pass_value(depth + 1, may_be_words);
        if (close == '}') expect(':', "a colon");
        if (close == '}' || (may_be_words && take(':'))) pass_value(depth + 1, false);
        if (!take(',') && peek() != close) fail(fmt::format("a comma or {}", close));
    }
}

void Scanner::fail(std::string_view wanted) const {
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    throw BadMap(spot(), rest_.empty() ? fmt::format("the file ends where {} should be", wanted)
                                       : fmt::format("{} should be here, not {}", wanted, quote(shortened(line, 30))));
}

}  // namespace mazekit::map::godot

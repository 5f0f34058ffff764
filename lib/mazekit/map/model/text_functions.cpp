#include "mazekit/map/model/text_functions.hpp"

#include <algorithm>

#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit::map {
namespace {

/// A `replace` inside another can multiply a text's length, so a result may be only this long.
constexpr std::size_t longest_result = 1U << 20U;

std::string text_of(const Json& value) { return value.is_string() ? value.text() : to_text(value); }

Json number_in(const Json& value) {
    if (!value.is_string()) return value;
    const std::optional<double> number = parse_number(trim(value.text()));
    return number ? Json(*number) : Json();
}

/// Blanks that separate count as one, and as none beside another separator. So "a, b" has two pieces, and "a,,b" three.
Json part_of(std::string_view text, std::string_view separators, double wanted) {
    const std::string_view blank = separators.find(' ') != std::string_view::npos ? " " : "";
    const auto skip_blanks = [&] { text.remove_prefix(std::min(text.size(), text.find_first_not_of(blank))); };
    const auto is_at_separator = [&] { return separators.find(first_grapheme(text)) != std::string_view::npos; };
    text = trim(text, blank);
    for (std::size_t number = 1;; ++number) {
        std::string piece;
        while (!text.empty() && !is_at_separator()) {
            piece += first_grapheme(text);
            text.remove_prefix(first_grapheme(text).size());
        }
        if (static_cast<double>(number) == wanted) return piece;
        if (text.empty()) return {};
        skip_blanks();
        if (is_at_separator()) text.remove_prefix(first_grapheme(text).size());
        skip_blanks();
    }
}

Json with_replaced(std::string_view text, std::string_view old, std::string_view with) {
    if (old.empty()) return text;
    std::string result;
    for (std::size_t at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
        result.append(text.substr(0, at)).append(with);
        text.remove_prefix(at + old.size());
        if (result.size() > longest_result) return {};
    }
    return result.append(text);
}

}  // namespace

Json call_function(expr::TextCall::Function function, std::span<const Json> arguments) {
    using Function = expr::TextCall::Function;
    if (std::ranges::any_of(arguments, &Json::is_null)) return {};
    const auto text = [&](std::size_t i) { return text_of(arguments[i]); };
    switch (function) {
        case Function::number: return number_in(arguments[0]);
        case Function::part: return part_of(text(0), text(1), arguments[2].number());
        case Function::contains: return text(0).find(text(1)) != std::string::npos;
        case Function::replace: return with_replaced(text(0), text(1), text(2));
    }
    return {};
}

}  // namespace mazekit::map

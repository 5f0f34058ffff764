#include "mazekit/bt/description.hpp"

#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit::bt {
namespace {

bool is_bare_name(std::string_view text, std::string_view marks) {
    if (text.empty() || is_digit(text[0]) || text == "true" || text == "false" || text == "null") return false;
    for (; !text.empty(); text.remove_prefix(first_grapheme(text).size())) {
        if (!is_alphanumeric_or(text[0], marks) && !is_letter(text)) return false;
    }
    return true;
}

}  // namespace

std::string shown(const Json& value) {
    if (value.is_number()) return number_text(value.number());
    return value.is_string() || value.is_null() ? value.text() : to_text(value);
}

std::string_view placeholder_in(std::string_view text) {
    text = trim(text);
    if (!text.starts_with("{{") || !text.ends_with("}}")) return {};
    const std::string_view name = trim(text.substr(2, text.size() - 4));
    return is_bare_name(name, "_.") ? name : std::string_view();
}

std::string fill_placeholders(std::string_view description, const std::function<std::string(std::string_view)>& fill) {
    std::string out;
    while (true) {
        const std::size_t open = description.find("{{");
        const std::size_t close = open == std::string_view::npos ? open : description.find("}}", open + 2);
        if (close == std::string_view::npos) return out.append(description);
        const std::string_view name = trim(description.substr(open + 2, close - open - 2));
        const bool is_placeholder = is_bare_name(name, "_$");
        out += description.substr(0, is_placeholder ? open : close + 2);
        if (is_placeholder) out += fill(name);
        description.remove_prefix(close + 2);
    }
}

}  // namespace mazekit::bt

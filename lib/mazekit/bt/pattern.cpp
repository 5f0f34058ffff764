#include "mazekit/bt/pattern.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>
#include <optional>

namespace mazekit::bt {
namespace {

constexpr std::string_view spaces = R"(\s\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff)";

bool starts_with_class_escape(std::string_view text) {
    return text.size() > 1 && text[0] == '\\' && std::string_view("dDwWsS").find(text[1]) != std::string_view::npos;
}

std::string translate_escape(char letter, bool in_class) {
    if (letter == 's') return in_class ? std::string(spaces) : "[" + std::string(spaces) + "]";
    if (letter == 'S' && !in_class) return "[^" + std::string(spaces) + "]";
    if (letter == 'v') return "\\x0b";
    // To JavaScript these are plain letters, and to PCRE2 anchors and classes.
    if (std::string_view("aAeEGhHKNQRVXzZCgoLlU").find(letter) != std::string_view::npos) return {letter};
    return {'\\', letter};
}

/// Whether this begins with what only PCRE2 reads: a verb, flags, another kind of group, or a possessive repeat.
bool is_foreign(std::string_view rest) {
    if (rest.starts_with("(?")) return rest.find_first_of(":=!<", 2) != 2;
    return rest.starts_with("(*") || (rest.find_first_of("*+?") == 0 && rest.substr(1).starts_with('+'));
}

/// Rewrites what the two dialects read differently. Nothing if the pattern is not JavaScript's.
std::optional<std::string> translate(std::string_view pattern) {
    std::string out;
    bool in_class = false;
    bool after_class_escape = false;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const char byte = pattern[i];
        const bool is_class_escape = starts_with_class_escape(pattern.substr(i));
        if (byte == '\\' && i + 1 < pattern.size()) {
            out += translate_escape(pattern[++i], in_class);
        } else if (!in_class) {
            if (is_foreign(pattern.substr(i, 3))) return std::nullopt;
            out += byte == '.' ? std::string(R"([^\n\r\u2028\u2029])") : std::string{byte};
            in_class = byte == '[';
        } else {
            const bool is_no_range =
                byte == '-' && (after_class_escape || starts_with_class_escape(pattern.substr(i + 1)));
            if (is_no_range || byte == '[' || byte == ':' || byte == '.' || byte == '=') out += '\\';
            out += byte;
            in_class = byte != ']';
        }
        after_class_escape = is_class_escape;
    }
    return out;
}

PCRE2_SPTR units(std::string_view text) { return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data()); }

}  // namespace

Pattern::Pattern(std::string_view javascript) {
    constexpr std::uint32_t options = PCRE2_UTF | PCRE2_ANCHORED | PCRE2_ENDANCHORED | PCRE2_ALT_BSUX |
                                      PCRE2_ALLOW_EMPTY_CLASS | PCRE2_MATCH_UNSET_BACKREF | PCRE2_DOLLAR_ENDONLY;
    const std::unique_ptr<pcre2_compile_context, void (*)(pcre2_compile_context*)> context(
        pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
    pcre2_set_compile_extra_options(context.get(), PCRE2_EXTRA_BAD_ESCAPE_IS_LITERAL);
    const std::optional<std::string> pattern = translate(javascript);
    if (!pattern) {
        error_ = "JavaScript has no flags inside a pattern, verbs, atomic groups or possessive repeats";
        return;
    }
    int error = 0;
    PCRE2_SIZE offset = 0;
    code_.reset(pcre2_compile(units(*pattern), pattern->size(), options, &error, &offset, context.get()),
                pcre2_code_free);
    if (code_) return;
    std::array<PCRE2_UCHAR, 256> message{};
    pcre2_get_error_message(error, message.data(), message.size());
    error_ = reinterpret_cast<const char*>(message.data());
}

Pattern::Match Pattern::match(std::string_view value) const {
    constexpr std::uint32_t most_steps = 200'000, steps_a_byte = 8, most_kibibytes = 256 << 10;
    const std::unique_ptr<pcre2_match_context, void (*)(pcre2_match_context*)> context(
        pcre2_match_context_create(nullptr), pcre2_match_context_free);
    pcre2_set_match_limit(context.get(), most_steps + steps_a_byte * value.size());
    pcre2_set_heap_limit(context.get(), most_kibibytes);
    const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data(pcre2_match_data_create(1, nullptr),
                                                                              pcre2_match_data_free);
    const int result = pcre2_match(static_cast<const pcre2_code*>(code_.get()), units(value), value.size(), 0, 0,
                                   data.get(), context.get());
    return result >= 0 ? Match::yes : result == PCRE2_ERROR_NOMATCH ? Match::no : Match::gave_up;
}

}  // namespace mazekit::bt

#include "mazekit/map/model/legend.hpp"

#include <algorithm>
#include <cmath>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit::map {
namespace {

SymbolId find_in_ranges(const std::vector<Legend::Range>& ranges, bool of_characters, std::int64_t value) {
    const auto after = std::ranges::upper_bound(ranges, std::pair(of_characters, value), {}, &Legend::Range::start);
    if (after == ranges.begin()) return Legend::nothing;
    const Legend::Range& range = *(after - 1);
    return range.of_characters == of_characters && value <= range.last ? range.symbol : Legend::nothing;
}

}  // namespace

std::string plain_number(std::string_view text) {
    const std::optional<double> number = parse_number(text.substr(text.starts_with('+') ? 1 : 0));
    const bool is_whole = number && std::abs(*number) < 0x1p53 && *number == std::floor(*number);
    return is_whole ? std::to_string(static_cast<std::int64_t>(*number)) : std::string(text);
}

std::string Symbol::describe() const { return when || text.empty() ? name : name + ' ' + quote(text); }

SymbolId Legend::find(std::string_view text) const {
    if (const auto found = by_text.find(text); found != by_text.end()) return found->second;
    if (const auto number = parse_integer<std::int64_t>(text)) {
        if (const SymbolId symbol = find_in_ranges(ranges, false, *number); symbol != nothing) return symbol;
    }
    if (const std::string plain = plain_number(text); plain != text) return find(plain);
    const int point = only_code_point(text);
    if (const SymbolId symbol = find_in_ranges(ranges, true, point); symbol != nothing || is_ascii(text)) return symbol;
    const std::string usual = normalized(text);
    return usual == text ? nothing : find(usual);
}

const Symbol* Legend::with_role(Roles any) const {
    const auto found =
        std::find_if(symbols.begin() + 1, symbols.end(), [&](const Symbol& symbol) { return symbol.roles.has(any); });
    return found == symbols.end() ? nullptr : &*found;
}

std::optional<std::vector<SymbolId>> Legend::counted_as(std::string_view word) const {
    std::vector<SymbolId> named, with_role;
    const std::optional<std::size_t> role = index_of(role_names, word);
    for (const Symbol& symbol : symbols) {
        if (symbol.id == nothing || symbol.counts_as != symbol.id) continue;
        if (symbol.text == word || (symbol.has_own_name && symbol.name == word)) named.push_back(symbol.id);
        if (role && symbol.roles.has(static_cast<Role>(*role))) with_role.push_back(symbol.id);
    }
    if (!named.empty()) return named;
    return role ? std::optional(with_role) : std::nullopt;
}

Rule Legend::rule(const Rule& standard) const {
    const auto found = severities.find(standard.id);
    return found == severities.end() ? standard : standard.at(found->second);
}

}  // namespace mazekit::map

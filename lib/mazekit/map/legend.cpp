#include "mazekit/map/legend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/schema.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/map/rules.hpp"

namespace mazekit::map {
namespace {

auto start_of(const Legend::Range& range) { return std::pair(range.of_characters, range.first); }

SymbolId find_in_ranges(const std::vector<Legend::Range>& ranges, bool of_characters, std::int64_t value) {
    const auto after = std::ranges::upper_bound(ranges, std::pair(of_characters, value), {}, start_of);
    if (after == ranges.begin()) return Legend::filler;
    const Legend::Range& range = *(after - 1);
    return range.of_characters == of_characters && value <= range.last ? range.symbol : Legend::filler;
}

std::optional<Legend::Range> parse_range(std::string_view text, SymbolId symbol) {
    const std::size_t dots = text.find("..", 1);
    if (dots == std::string_view::npos) return std::nullopt;
    const std::string_view low = text.substr(0, dots), high = text.substr(dots + 2);
    const auto first = parse_integer<std::int64_t>(low), last = parse_integer<std::int64_t>(high);
    if (first && last) return Legend::Range{false, *first, *last, symbol};
    if (only_code_point(low) < 0 || only_code_point(high) < 0) return std::nullopt;
    return Legend::Range{true, only_code_point(low), only_code_point(high), symbol};
}

/// Turns a document of the right shape into a Legend.
class LegendReader {
public:
    LegendReader(const Document& document, Findings& findings) : document_(document), findings_(findings) {}

    Legend read() {
        const Json& root = document_.root;
        legend_.name = document_.path();
        legend_.files = root.has("files") ? root["files"].texts() : std::vector<std::string>{"*.txt"};
        legend_.wrap = root["wrap"].boolean();
        legend_.exact_rows = root["exact_rows"].boolean();
        legend_.separator = root["separator"].text();
        legend_.comment = root["comment"].text();
        legend_.skip_first = static_cast<std::size_t>(root["skip_first"].number());
        legend_.skip_last = static_cast<std::size_t>(root["skip_last"].number());
        legend_.width = read_bounds(root["width"]);
        legend_.height = read_bounds(root["height"]);
        read_symbols(root["symbols"]);
        if (!legend_.comment.empty() && legend_.by_text.contains(legend_.comment))
            report(root["comment"], quote(legend_.comment) +
                                        " is a symbol too, so rows that start with it would be dropped; use another");
        legend_.pads_rows = legend_.separator.empty() && legend_.find(" ") != Legend::filler && !root["trim"].boolean();
        for (const auto& [roles, bounds] : root["counts"].members()) read_count(roles, bounds);
        for (const auto& [rule, severity] : root["rules"].members()) read_severity(rule, severity);
        return std::move(legend_);
    }

private:
    void read_symbols(const Json& symbols) {
        if (symbols.members().empty()) report(symbols, R"(there are no symbols; add some, such as "#": "wall")");
        legend_.symbols.emplace_back();
        for (const auto& [text, meaning] : symbols.members()) read_symbol(text, meaning);
        std::ranges::sort(legend_.ranges, {}, start_of);
        const auto meaning_of = [&](SymbolId symbol) -> const Json& { return symbols.members()[symbol - 1].value; };
        for (std::size_t i = 1; i < legend_.ranges.size(); ++i) {
            const Legend::Range &before = legend_.ranges[i - 1], &range = legend_.ranges[i];
            if (before.of_characters != range.of_characters || before.last < range.first) continue;
            report(meaning_of(range.symbol),
                   fmt::format("{} overlaps {}; narrow one of them", quote(legend_.symbols[range.symbol].text),
                               quote(legend_.symbols[before.symbol].text)));
        }
        for (std::size_t symbol = 1; symbol <= symbols.members().size(); ++symbol) {
            if (const Json* needs = meaning_of(symbol).find("needs")) read_needs(symbol, *needs);
        }
        for (Symbol& symbol : legend_.symbols) symbol.needs = legend_.symbols[symbol.counts_as].needs;
        for (std::size_t code = 0; code < legend_.by_ascii.size(); ++code) {
            legend_.by_ascii[code] = legend_.find(std::string(1, static_cast<char>(code)));
        }
    }

    void read_symbol(const std::string& written, const Json& meaning) {
        const auto id = static_cast<SymbolId>(legend_.symbols.size());
        const std::string text = normalized(legend_.separator.empty() ? written : trim(written));
        const std::string& role = (meaning.is_string() ? meaning : meaning["role"]).text();
        const std::string standard_name = role == "power" ? "power pellet" : role == "caged" ? "caged ghost" : role;
        legend_.symbols.push_back({.text = text,
                                   .name = meaning.has("name") ? meaning["name"].text() : standard_name,
                                   .has_own_name = meaning.has("name"),
                                   .role = static_cast<Role>(*index_of(role_names, role)),
                                   .edge = meaning["edge"].boolean(),
                                   .bounds = read_bounds(meaning),
                                   .counts_as = id});
        const auto range = parse_range(text, id);
        const bool fits_a_character = range ? range->of_characters || (range->first >= 0 && range->last <= 9)
                                            : !text.empty() && first_grapheme(text) == text;
        if (legend_.separator.empty() && !fits_a_character) {
            report(meaning, quote(text) + R"( is not one character; longer symbols need a "separator", such as ",")");
        } else if (range && range->first > range->last) {
            report(meaning, fmt::format("the range {} runs backwards; put the lower end first", quote(text)));
        } else if (range) {
            legend_.ranges.push_back(*range);
        } else if (!legend_.by_text.emplace(text, id).second) {
            report(meaning, quote(text) + " is given twice, in spellings that look the same; remove one");
        }
    }

    void read_needs(SymbolId door, const Json& needs) {
        const std::string text = normalized(needs.text());
        std::optional<std::size_t> key = index_of(legend_.symbols, text, &Symbol::text);
        if (const SymbolId range = legend_.find(text); !key && range != Legend::filler) {
            key = legend_.symbols.size();
            legend_.by_text.emplace(text, *key);
            legend_.symbols.push_back(legend_.symbols[range]);
            legend_.symbols.back().text = text;
        }
        if (!key || *key == Legend::filler) {
            report(needs, fmt::format("{} is not a symbol of this legend; add it to \"symbols\"", quote(text)));
        } else if (*key == door || !can_enter(legend_.symbols[*key].role)) {
            report(needs, fmt::format("{} can never be reached first; name a symbol that can", quote(text)));
        } else if (!can_enter(legend_.symbols[door].role)) {
            report(needs, R"(this symbol's role can never be entered; give a door the role "floor")");
        } else {
            legend_.symbols[door].needs = *key;
        }
    }

    void read_count(const std::string& roles, const Json& bounds) {
        RoleCount& count = legend_.counts.emplace_back(RoleCount{roles, {}, read_bounds(bounds)});
        for (const std::string& name : split(roles, '+')) {
            if (const auto role = index_of(role_names, trim(name))) {
                count.roles.push_back(static_cast<Role>(*role));
            } else {
                report(bounds, quote(name) + " is not a role" + suggest(name, {role_names.begin(), role_names.end()}));
            }
        }
    }

    void read_severity(const std::string& id, const Json& severity) {
        const auto rule = index_of(rules::of_levels, id, &Rule::id);
        if (!rule) {
            const auto ids = collect(rules::of_levels, [](const Rule& each) { return std::string(each.id); });
            return report(severity, quote(id) + " is not a rule of levels" + suggest(id, ids));
        }
        for (const Severity level : {Severity::off, Severity::warning, Severity::error}) {
            if (to_string(level) == severity.text()) legend_.severities[rules::of_levels[*rule].id] = level;
        }
    }

    Bounds read_bounds(const Json& object) {
        Bounds bounds{.min = static_cast<std::size_t>(object["min"].number()),
                      .given = object.has("min") || object.has("max")};
        if (object.has("max")) bounds.max = static_cast<std::size_t>(object["max"].number());
        if (bounds.min > bounds.max) {
            report(object["min"], fmt::format(R"("min" {} is above "max" {}; swap them)", bounds.min, bounds.max));
        }
        return bounds;
    }

    void report(const Json& value, std::string message) {
        findings_.add(rules::bad_legend, document_.at(value), std::move(message));
    }

    const Document& document_;
    Findings& findings_;
    Legend legend_;
};

LegendPtr read_built_in(std::string_view name) {
    Findings findings;
    Legend legend = LegendReader(embedded_document(fmt::format("map/legends/{}.json", name)), findings).read();
    legend.name = name;
    legend.is_built_in = true;
    return std::make_shared<Legend>(std::move(legend));
}

}  // namespace

std::string plain_number(std::string_view text) {
    const std::optional<double> number = parse_number(text.substr(text.starts_with('+') ? 1 : 0));
    const bool is_whole = number && std::abs(*number) < 0x1p53 && *number == std::floor(*number);
    return is_whole ? std::to_string(static_cast<std::int64_t>(*number)) : std::string(text);
}

std::string Symbol::describe() const { return fmt::format("{} {}", name, quote(text)); }

SymbolId Legend::find(std::string_view text) const {
    if (const auto found = by_text.find(text); found != by_text.end()) return found->second;
    if (const auto number = parse_integer<std::int64_t>(text)) {
        if (const SymbolId symbol = find_in_ranges(ranges, false, *number); symbol != filler) return symbol;
    }
    if (const std::string plain = plain_number(text); plain != text) return find(plain);
    const int point = only_code_point(text);
    if (const SymbolId symbol = find_in_ranges(ranges, true, point); symbol != filler || is_ascii(text)) return symbol;
    const std::string usual = normalized(text);
    return usual == text ? filler : find(usual);
}

const Symbol* Legend::with_role(Role role) const {
    const auto found =
        std::find_if(symbols.begin() + 1, symbols.end(), [&](const Symbol& s) { return s.role == role; });
    return found == symbols.end() ? nullptr : &*found;
}

Rule Legend::rule(const Rule& standard) const {
    const auto found = severities.find(standard.id);
    return found == severities.end() ? standard : standard.at(found->second);
}

LegendPtr built_in_legend(std::string_view name) {
    static const std::vector<LegendPtr> legends = collect(built_in_legends, read_built_in);
    return legends[index_of(built_in_legends, name).value()];
}

LegendPtr read_legend(const Document& document, Findings& findings) {
    static const Schema schema("map/legend.schema.json");
    if (!schema.check(document, findings)) return nullptr;
    const std::size_t before = findings.errors();
    auto legend = std::make_shared<Legend>(LegendReader(document, findings).read());
    return findings.errors() == before ? legend : nullptr;
}

}  // namespace mazekit::map

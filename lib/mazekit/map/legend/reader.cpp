#include "mazekit/map/legend/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <span>

#include "mazekit/core/limits.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/schema.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/map/formats/formats.hpp"
#include "mazekit/map/legend/movement_reader.hpp"
#include "mazekit/map/model/rules.hpp"
#include "mazekit/map/model/traits.hpp"

namespace mazekit::map {
namespace {

/// A value in one of the legends that make up this one.
struct Setting {
    const Document& document;
    const Json& value;

    Setting operator[](std::string_view key) const { return {document, value[key]}; }
};

std::optional<Legend::Range> parse_range(std::string_view text, SymbolId symbol) {
    const std::size_t dots = text.find("..", 1);
    if (dots == std::string_view::npos) return std::nullopt;
    const std::string_view low = text.substr(0, dots), high = text.substr(dots + 2);
    const auto first = parse_integer<std::int64_t>(low), last = parse_integer<std::int64_t>(high);
    if (first && last) return Legend::Range{false, *first, *last, symbol};
    if (only_code_point(low) < 0 || only_code_point(high) < 0) return std::nullopt;
    return Legend::Range{true, only_code_point(low), only_code_point(high), symbol};
}

std::vector<std::string> map_globs() {
    return collect(map_extensions(), [](const std::string& extension) { return '*' + extension; });
}

std::string standard_name(const std::string& role) {
    if (role == "power") return "power pellet";
    return role == "caged" ? "caged ghost" : role;
}

/// Turns documents of the right shape, each of which extends the next, into a Legend.
class LegendReader {
public:
    LegendReader(const std::vector<Document>& chain, Findings& findings) : chain_(chain), findings_(findings) {}

    Legend read() {
        legend_.name = chain_.front().path();
        legend_.wrap = setting("wrap").value.boolean();
        legend_.is_collection = setting("collection").value.boolean();
        legend_.exact_rows = setting("exact_rows").value.boolean();
        legend_.separator = setting("separator").value.text();
        legend_.comment = setting("comment").value.text();
        legend_.skip_first = static_cast<std::size_t>(setting("skip_first").value.number());
        legend_.skip_last = static_cast<std::size_t>(setting("skip_last").value.number());
        legend_.width = read_bounds(setting("width"));
        legend_.height = read_bounds(setting("height"));
        legend_.files = setting("files").value.texts();
        legend_.is_for_maps = !legend_.files.empty() && std::ranges::all_of(legend_.files, has_map_extension);
        const Setting movement = setting("movement");
        legend_.movement = read_movement(movement.document, movement.value, findings_);
        legend_.tile_size = movement.value["tile_size"].number(setting("tile_size").value.number(legend_.tile_size));
        if (legend_.wrap && legend_.movement.kind != Movement::Kind::grid)
            report(movement, R"("wrap" needs the movement "grid"; join the edges with links instead)");
        read_symbols();
        if (const Setting start = setting("start"); start.value.is_object()) read_start(start);
        if (legend_.files.empty())
            legend_.files = legend_.is_for_maps ? map_globs() : std::vector<std::string>{"*.txt"};
        if (!legend_.comment.empty() && legend_.by_text.contains(legend_.comment))
            report(
                setting("comment"),
                quote(legend_.comment) + " is a symbol too, so rows that start with it would be dropped; use another");
        legend_.pads_rows =
            legend_.separator.empty() && legend_.find(" ") != Legend::nothing && !setting("trim").value.boolean();

        const Setting counts = setting("counts");
        for (const auto& [roles, bounds] : counts.value.members()) read_count(roles, {counts.document, bounds});
        for (const auto& [sentence, test] : merged("require"))
            legend_.requirements.push_back({sentence, read_query(test, level_names, true)});
        for (const auto& [rule, severity] : merged("rules")) read_severity(rule, severity);
        for (const Document& document : chain_) {
            for (const Json& entry : document.root["accept"].items()) read_acceptance({document, entry});
        }
        return std::move(legend_);
    }

private:
    [[nodiscard]] Setting setting(std::string_view key) const {
        const auto giver = std::ranges::find_if(chain_, [&](const Document& each) { return each.root.has(key); });
        const Document& document = giver == chain_.end() ? chain_.front() : *giver;
        return {document, document.root[key]};
    }

    /// The members that all the legends give under a key. One that is given again keeps its first place.
    [[nodiscard]] std::vector<std::pair<std::string, Setting>> merged(std::string_view key) const {
        ObjectBuilder givers;
        for (std::size_t i = chain_.size(); i-- > 0;) {
            std::size_t position = 0;
            for (const auto& member : chain_[i].root[key].members()) givers[member.key] = Json::array({i, position++});
        }
        return collect(givers.take(), [&](const Json::Member& giver) {
            const auto item = [&](int i) { return static_cast<std::size_t>(giver.value.items()[i].number()); };
            const Document& document = chain_[item(0)];
            return std::pair(giver.key, Setting{document, document.root[key].members()[item(1)].value});
        });
    }

    void read_symbols() {
        constexpr std::size_t most_symbols = 10'000;
        const auto meanings = merged("symbols");
        if (meanings.empty() && !legend_.is_for_maps)
            report(setting("symbols"), R"(there are no symbols; add some, such as "#": "wall")");
        if (meanings.size() > most_symbols)
            return report(setting("symbols"), "there are over 10,000 symbols; use ranges");
        for (const auto& [text, meaning] : meanings) read_symbol(text, meaning);
        for (std::size_t i = 0; i < meanings.size(); ++i) check_fits_crates(legend_.symbols[i + 1], meanings[i].second);
        check_ranges();
        for (std::size_t i = 0; i < meanings.size(); ++i) read_references(i + 1, meanings[i].second);
        for (std::size_t i = 0; i < meanings.size(); ++i) check_match(legend_.symbols[i + 1], meanings[i].second);
        for (Symbol& symbol : legend_.symbols) {
            if (symbol.counts_as == symbol.id) continue;
            Symbol member = legend_.symbols[symbol.counts_as];
            std::tie(member.id, member.text) = std::tie(symbol.id, symbol.text);
            member.is_key |= symbol.is_key;
            member.is_prerequisite |= symbol.is_prerequisite;
            symbol = std::move(member);
        }
        for (std::size_t code = 0; code < legend_.by_ascii.size(); ++code) {
            legend_.by_ascii[code] = legend_.find(std::string(1, static_cast<char>(code)));
        }
    }

    void read_symbol(const std::string& written, const Setting& meaning) {
        const Json& keys = meaning.value;
        const std::vector<std::string> roles = (keys.is_object() ? keys["role"] : keys).texts();
        const auto id = static_cast<SymbolId>(legend_.symbols.size());
        Symbol symbol{.id = id,
                      .counts_as = id,
                      .text = normalized(legend_.separator.empty() ? written : trim(written)),
                      .name = join(collect(roles, standard_name), " on a "),
                      .has_own_name = keys.has("name") || keys.has("when"),
                      .spot = meaning.document.at(keys),
                      .roles = {},
                      .beside = keys["beside"].boolean(),
                      .opens_walls = keys["opens"].boolean(),
                      .edge = keys["edge"].boolean(),
                      .is_optional = keys["optional"].boolean(),
                      .launch = std::abs(keys["launch"].number()),
                      .bounds = read_bounds(meaning)};
        if (symbol.has_own_name) symbol.name = keys.has("name") ? keys["name"].text() : symbol.text;
        for (const std::string& role : roles)
            symbol.roles |= with_general_role(static_cast<Role>(*index_of(role_names, role)));
        if (keys.has("one_way")) symbol.one_way = directions[*index_of(direction_names, keys["one_way"].text())];
        if (keys.has("when")) symbol.when = read_query(meaning["when"], thing_names, false);
        if (keys.has("gives")) symbol.gives = read_gift(legend_.movement, meaning.document, keys["gives"], findings_);
        if (keys["travels"].has("x")) symbol.travels_x = read_query(meaning["travels"]["x"], thing_names, false);
        if (keys["travels"].has("y")) symbol.travels_y = read_query(meaning["travels"]["y"], thing_names, false);
        if (keys.has("match")) symbol.match = read_key_query(symbol, meaning, "match");
        if (keys.has("spends")) read_spends(symbol, meaning);
        check_fits_movement(symbol, meaning);
        legend_.is_for_maps |= keys.has("when");
        legend_.symbols.push_back(std::move(symbol));
        index_text(legend_.symbols.back(), meaning);
    }

    void check_fits_movement(const Symbol& symbol, const Setting& meaning) {
        const Movement& movement = legend_.movement;
        const bool is_grid = movement.kind == Movement::Kind::grid;
        const bool is_platformer = movement.kind == Movement::Kind::platformer;
        const bool has_diagonals = movement.directions == 8 || (symbol.gives && symbol.gives->directions == 8);
        constexpr Roles for_four_ways{Role::crate, Role::target, Role::pellet, Role::power,
                                      Role::ghost, Role::caged,  Role::spawn};
        if (symbol.roles.has(for_four_ways) && (!is_grid || has_diagonals))
            report(meaning, R"(crates and Pac-Man's roles need the movement "grid", with four directions)");
        if (symbol.roles.has(Role::ice) && !is_grid) report(meaning, R"(the role "ice" needs the movement "grid")");
        if (symbol.one_way != Direction::none && is_platformer)
            report(meaning["one_way"], R"(in a platformer, give what can be passed only upwards the role "platform")");
        if (symbol.roles.has(Role::spring) && symbol.launch == 0 && is_platformer)
            report(meaning, R"(a spring needs "launch", the speed at which it throws the player up)");
        if (symbol.launch != 0 && !symbol.roles.has(Role::spring))
            report(meaning["launch"], R"("launch" is for a spring; add the role "spring")");
        if (meaning.value.has("travels") && !symbol.roles.has(Role::platform))
            report(meaning["travels"], R"("travels" is for a platform; add the role "platform")");
        if (symbol.is_optional && !symbol.roles.has(Role::goal))
            report(meaning["optional"], R"("optional" is for a goal; add the role "goal")");
    }

    void check_fits_crates(const Symbol& symbol, const Setting& meaning) {
        if ((symbol.gives || symbol.roles.has({Role::ice, Role::hazard})) &&
            legend_.with_role({Role::crate, Role::target}) != nullptr)
            report(
                meaning,
                R"(there are no rules for crates together with ice, a hazard or "gives"; take out one or the other)");
    }

    void index_text(const Symbol& symbol, const Setting& meaning) {
        const std::string& text = symbol.text;
        const auto range = symbol.when ? std::nullopt : parse_range(text, symbol.id);
        const bool fits_a_character = range ? range->of_characters || (range->first >= 0 && range->last <= 9)
                                            : !text.empty() && first_grapheme(text) == text;
        if (legend_.separator.empty() && !fits_a_character && !symbol.when) {
            report(meaning, quote(text) + R"( is not one character; longer symbols need a "separator", such as ",", )"
                                          R"(or in an editor's maps a "when")");
        } else if (range && range->first > range->last) {
            report(meaning, fmt::format("the range {} runs backwards; put the lower end first", quote(text)));
        } else if (range) {
            legend_.ranges.push_back(*range);
        } else if (!legend_.by_text.emplace(text, symbol.id).second) {
            report(meaning, quote(text) + " is given twice, in spellings that look the same; remove one");
        }
    }

    void check_ranges() {
        std::ranges::sort(legend_.ranges, {}, &Legend::Range::start);
        for (std::size_t i = 1; i < legend_.ranges.size(); ++i) {
            const Legend::Range &before = legend_.ranges[i - 1], &range = legend_.ranges[i];
            if (before.of_characters != range.of_characters || before.last < range.first) continue;
            const Symbol& symbol = legend_.symbols[range.symbol];
            findings_.add(rules::bad_legend, symbol.spot,
                          fmt::format("{} overlaps {}; narrow one of them", quote(symbol.text),
                                      quote(legend_.symbols[before.symbol].text)));
        }
    }

    /// The keys that can name other symbols.
    void read_references(SymbolId id, const Setting& meaning) {
        const Json& keys = meaning.value;
        if (keys.has("needs")) read_needs(id, meaning["needs"]);
        if (keys.has("after")) read_after(id, meaning["after"]);
        if (keys.has("to") != legend_.symbols[id].roles.has(Role::link)) {
            report(meaning, keys.has("to") ? R"("to" is for a link; add the role "link")"
                                           : R"(a link needs a "to", which says where it leads)");
        } else if (keys.has("to")) {
            LinkRule to = read_link(legend_.symbols[id].when.has_value(), meaning["to"]);
            legend_.symbols[id].to = std::move(to);
        }
        for (const auto& [sentence, test] : keys["require"].members())
            legend_.symbols[id].requirements.push_back(
                {sentence, read_query({meaning.document, test}, thing_names, true)});
    }

    /// One that is in a range becomes a symbol of its own.
    std::optional<SymbolId> find_symbol(const Setting& name) {
        const std::string text = normalized(name.value.text());
        if (const auto own = index_of(legend_.symbols, text, &Symbol::text); own > Legend::nothing) return *own;
        const SymbolId range = legend_.find(text);
        if (range == Legend::nothing) {
            report(name, fmt::format("{} is not a symbol of this legend; add it to \"symbols\"", quote(text)));
            return std::nullopt;
        }
        Symbol member = legend_.symbols[range];
        member.id = static_cast<SymbolId>(legend_.symbols.size());
        member.text = text;
        legend_.by_text.emplace(text, member.id);
        return legend_.symbols.emplace_back(std::move(member)).id;
    }

    void read_needs(SymbolId door, const Setting& needs) {
        if (legend_.symbols[door].roles.has(solid))
            return report(needs, R"(this symbol's role can never be entered; give a door the role "floor")");
        if (needs.value.is_string()) return add_need(door, needs);
        for (const Json& name : needs.value.items()) add_need(door, {needs.document, name});
    }

    void add_need(SymbolId door, const Setting& name) {
        const std::optional<SymbolId> id = find_symbol(name);
        if (!id) return;
        Symbol& key = legend_.symbols[*id];
        if (*id == door || (key.roles.has(solid) && !key.beside)) {
            report(name, fmt::format("{} can never be reached first; name a symbol that can", quote(key.text)));
        } else if (contains(legend_.symbols[door].needs, *id)) {
            report(name, quote(key.text) + R"( is needed twice; name it once, and say how many with "spends")");
        } else {
            legend_.symbols[door].needs.push_back(*id);
            key.is_key = true;
        }
    }

    void read_spends(Symbol& door, const Setting& meaning) {
        const Json& spends = meaning.value["spends"];
        door.spends = !spends.is_boolean() || spends.boolean();
        door.price = static_cast<int>(spends.number(1));
        if (spends.is_string()) door.own_price = read_key_query(door, meaning, "spends");
        if (door.spends && !meaning.value.has("needs"))
            report(meaning["spends"], R"("spends" uses up a key; say which with "needs")");
    }

    /// Only the things of a map have values of their own.
    std::optional<Query> read_key_query(const Symbol& symbol, const Setting& meaning, std::string_view key) {
        if (symbol.when) return read_query(meaning[key], thing_names, false);
        report(meaning[key], fmt::format(R"(an expression for "{}" needs a map's things; in text, {})", key,
                                         key == "match" ? "give each kind of key a symbol" : "write a number"));
        return std::nullopt;
    }

    void check_match(const Symbol& symbol, const Setting& meaning) {
        if (symbol.match && !symbol.is_key && !meaning.value.has("needs"))
            report(meaning["match"], R"("match" is for a key and its door; join them with "needs")");
        for (const SymbolId id : symbol.needs) {
            const Symbol& key = legend_.symbols[id];
            if (key.match.has_value() == symbol.match.has_value()) continue;
            const auto [with, without] = key.match ? std::pair(&key, &symbol) : std::pair(&symbol, &key);
            report(meaning["needs"], fmt::format(R"({} has a "match" and {} has none; give one to both, or to neither)",
                                                 quote(with->text), quote(without->text)));
        }
    }

    void read_after(SymbolId later, const Setting& after) {
        const std::optional<SymbolId> earlier = find_symbol(after);
        if (earlier == later) report(after, "nothing can come after itself; name another symbol");
        if (!earlier) return;
        legend_.symbols[later].after = earlier;
        legend_.symbols[*earlier].is_prerequisite = true;
    }

    LinkRule read_link(bool is_in_a_map, const Setting& to) {
        const Json& keys = to.value;
        if (keys.is_object() != is_in_a_map) {
            report(to, is_in_a_map
                           ? R"(in a map, "to" holds expressions, such as {"level": "prop.map", "object": "prop.door"})"
                           : R"(in text, "to" is the symbol of the tile that the link leads to)");
            return {};
        }
        if (!is_in_a_map) return {.symbol = find_symbol(to)};
        if (keys.members().empty() || keys.has("x") != keys.has("y") || (keys.has("x") && keys.has("object")))
            report(to, R"("to" takes a "level", a place in it, or both; a place is "x" and "y", or "object")");
        std::vector<std::string_view> tile_names(thing_names.begin(), thing_names.end());
        tile_names.insert(tile_names.end(), arrival_names.begin(), arrival_names.end());
        const auto part = [&](std::string_view key, std::span<const std::string_view> names) {
            return keys.has(key) ? std::optional(read_query(to[key], names, false)) : std::nullopt;
        };
        return {
            {}, part("level", thing_names), part("x", tile_names), part("y", tile_names), part("object", thing_names)};
    }

    Query read_query(const Setting& text, std::span<const std::string_view> names, bool may_count) {
        Query query(text.document, text.value, findings_);
        for (const std::string& name : query.names()) {
            if (contains(names, name) || name.starts_with(property_prefix)) continue;
            if (name.starts_with(tag_prefix) && contains(names, "layer")) continue;
            const bool is_count = may_count && name.starts_with(count_prefix);
            if (is_count && legend_.counted_as(name.substr(count_prefix.size()))) continue;
            std::vector<std::string> known(names.begin(), names.end());
            if (is_count) {
                known =
                    collect(role_names, [](std::string_view role) { return std::string(count_prefix).append(role); });
                for (const Symbol& symbol : legend_.symbols) known.push_back(std::string(count_prefix) + symbol.name);
            }
            report(text,
                   closest(name, known) != nullptr || is_count
                       ? fmt::format("{} is not a name here{}", quote(name), suggest(name, known))
                       : fmt::format("{0} is not a name here; write '{1}' for a text, and prop.{1} for a property",
                                     quote(name), name));
        }
        return query;
    }

    void read_count(const std::string& roles, const Setting& bounds) {
        RoleCount& count = legend_.counts.emplace_back(RoleCount{roles, {}, read_bounds(bounds)});
        for (const std::string& name : split(roles, '+')) {
            if (const auto role = index_of(role_names, trim(name))) {
                count.roles |= static_cast<Role>(*role);
            } else {
                report(bounds, quote(name) + " is not a role" + suggest(name, {role_names.begin(), role_names.end()}));
            }
        }
    }

    /// It is the one thing of a symbol of its own.
    void read_start(const Setting& start) {
        if (!legend_.is_for_maps)
            return report(start, R"("start" is for maps; in text, give a symbol the role "player")");
        const Json& keys = start.value;
        const auto id = static_cast<SymbolId>(legend_.symbols.size());
        legend_.symbols.push_back({.id = id,
                                   .counts_as = id,
                                   .name = "start",
                                   .has_own_name = true,
                                   .spot = start.document.at(keys),
                                   .roles = Role::player});
        legend_.start = {keys["level"].text(), {keys["x"].number(), keys["y"].number()}, id};
    }

    void read_acceptance(const Setting& entry) {
        const Json& keys = entry.value;
        const Rule* rule = find_rule(keys["rule"].text(), entry["rule"]);
        if (trim(keys["why"].text()).empty()) report(entry["why"], "say why this finding is meant");
        if (rule == nullptr) return;
        const auto coordinate = [&](std::string_view key) {
            return keys.has(key) ? std::optional(static_cast<int>(keys[key].number())) : std::nullopt;
        };
        legend_.accepted.push_back(
            {rule->id, keys["level"].text(), coordinate("x"), coordinate("y"), entry.document.at(keys)});
    }

    /// Null, with a finding, if there is none.
    const Rule* find_rule(const std::string& id, const Setting& at) {
        if (const auto rule = index_of(rules::of_levels, id, &Rule::id)) return &rules::of_levels[*rule];
        const auto ids = collect(rules::of_levels, [](const Rule& each) { return std::string(each.id); });
        report(at, quote(id) + " is not a rule of levels" + suggest(id, ids));
        return nullptr;
    }

    void read_severity(const std::string& id, const Setting& severity) {
        const Rule* rule = find_rule(id, severity);
        if (rule == nullptr) return;
        for (const Severity level : {Severity::off, Severity::warning, Severity::error}) {
            if (to_string(level) == severity.value.text()) legend_.severities[rule->id] = level;
        }
    }

    Bounds read_bounds(const Setting& limits) {
        const Json& keys = limits.value;
        Bounds bounds{.min = static_cast<std::size_t>(keys["min"].number()),
                      .given = keys.has("min") || keys.has("max")};
        if (keys.has("max")) bounds.max = static_cast<std::size_t>(keys["max"].number());
        if (bounds.min > bounds.max) {
            report(limits["min"], fmt::format(R"("min" {} is above "max" {}; swap them)", bounds.min, bounds.max));
        }
        return bounds;
    }

    void report(const Setting& at, std::string message) {
        findings_.add(rules::bad_legend, at.document.at(at.value), std::move(message));
    }

    const std::vector<Document>& chain_;
    Findings& findings_;
    Legend legend_;
};

Document built_in_document(std::string_view name) {
    return embedded_document(fmt::format("map/legends/{}.json", name));
}

/// The legend that the last of `chain` extends.
std::optional<Document> read_base(const std::vector<Document>& chain, Findings& findings) {
    const Json& name = chain.back().root["extends"];
    if (chain.size() == limits::legend_chain) {
        findings.add(rules::too_large, chain.back().at(name), "legends extend one another past the limit of 16 deep");
        return std::nullopt;
    }
    if (contains(built_in_legends, name.text())) return built_in_document(name.text());
    const std::string path = path_in(folder_of(chain.back().path()), name.text());
    const auto identity = [](const Document& document) { return file_identity(document.path()); };
    std::string problem;
    if (file_identity(path).empty()) {
        problem = " is neither a file nor a built-in legend" +
                  suggest(name.text(), {built_in_legends.begin(), built_in_legends.end()});
    } else if (contains(chain, file_identity(path), identity)) {
        problem = " comes round to extend itself; take this out";
    } else {
        return read_document(path, findings);
    }
    findings.add(rules::bad_legend, chain.back().at(name), quote(name.text()) + problem);
    return std::nullopt;
}

LegendPtr read_built_in(std::string_view name) {
    Findings findings;
    const std::vector chain{built_in_document(name)};
    Legend legend = LegendReader(chain, findings).read();
    assert(findings.empty());
    legend.name = name;
    legend.is_built_in = true;
    return std::make_shared<Legend>(std::move(legend));
}

}  // namespace

LegendPtr built_in_legend(std::string_view name) {
    static const std::vector<LegendPtr> legends = collect(built_in_legends, read_built_in);
    return legends[index_of(built_in_legends, name).value()];
}

LegendPtr no_legend() {
    static const LegendPtr none =
        std::make_shared<Legend>(Legend{.is_built_in = true, .is_for_maps = true, .files = map_globs()});
    return none;
}

LegendPtr read_legend(const Document& document, Findings& findings) {
    static const Schema schema("map/legend.schema.json");
    std::vector<Document> chain;
    for (std::optional<Document> next = document;; next = read_base(chain, findings)) {
        if (!next || !schema.check(*next, findings)) return nullptr;
        chain.push_back(std::move(*next));
        if (!chain.back().root.has("extends")) break;
    }
    if (!chain.back().root.has("symbols") && chain.size() == 1) {
        findings.add(rules::bad_shape, document.at(document.root), R"(a legend needs "symbols", or "extends")");
        return nullptr;
    }
    const std::size_t before = findings.errors();
    auto legend = std::make_shared<Legend>(LegendReader(chain, findings).read());
    return findings.errors() == before ? legend : nullptr;
}

}  // namespace mazekit::map

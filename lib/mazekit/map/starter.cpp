#include "mazekit/map/starter.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/map/formats/assets.hpp"
#include "mazekit/map/formats/editor_level.hpp"
#include "mazekit/map/formats/ldtk.hpp"
#include "mazekit/map/formats/unknown_symbols.hpp"
#include "mazekit/map/level_files.hpp"

namespace mazekit::map {
namespace {

/// The words that games use for each kind of thing. The first kind with a word of a name wins.
constexpr std::array<std::pair<std::string_view, std::string_view>, 12> words_by_kind{{
    {"enemy", "enemy mob monster slime bat skeleton zombie guard boss ghost"},
    {"player", "player hero start spawn spawnpoint"},
    {"wall", "wall solid collision collide collider block blocked blocking obstacle rock"},
    {"passage", "secret hidden fake breakable"},
    {"key", "key"},
    {"link", "stair stairs ladder portal warp teleport teleporter door doorway gate exit entrance"},
    {"exit", "exit finish goal end"},
    {"goal", "chest coin gem treasure pickup collectible item star diamond"},
    {"crate", "crate"},
    {"target", "target plate"},
    {"bridge", "bridge"},
    {"ladder", "ladder"},
}};

/// "PlayerStart_2" is "player" and "start".
std::vector<std::string> words_in(const std::string& name) {
    std::vector<std::string> words{""};
    bool after_small = false;
    for (const char byte : name) {
        const bool is_small = byte >= 'a' && byte <= 'z', is_capital = byte >= 'A' && byte <= 'Z';
        if (!is_small && (after_small || !is_capital)) words.emplace_back();
        if (is_small || is_capital) words.back() += lowercase({&byte, 1});
        after_small = is_small;
    }
    return words;
}

bool sounds_like(const std::string& name, std::string_view kind) {
    const std::vector<std::string> usual = split(
        words_by_kind[index_of(words_by_kind, kind, [](const auto& each) { return each.first; }).value()].second, ' ');
    return std::ranges::any_of(words_in(name), [&](const std::string& word) {
        return contains(usual, word) || (word.ends_with('s') && contains(usual, word.substr(0, word.size() - 1)));
    });
}

/// Things that one `when` picks out.
struct Sort {
    std::string name;
    std::size_t count = 0;  ///< of objects
    std::size_t most_in_a_level = 0;
    Json properties;  ///< of one that has the most
};

class MapGuesser {
public:
    void add(const EditorLevel& level) {
        level_names_.insert({level.identifier, std::string(name_of(level.name)), std::string(stem_of(level.name))});
        for (const EditorLayer& layer : level.layers) {
            std::set<std::uint32_t> numbers;
            for (const Patch& patch : layer.patches)
                numbers.insert(patch.numbers.values.begin(), patch.numbers.values.end());
            for (const std::uint32_t number : numbers) {
                if (const Traits* traits = number == 0 ? nullptr : layer.kind_of(number).traits)
                    add_thing(*traits, layer.name, false);
            }
        }
        in_this_level_.clear();
        for (const EditorObject& object : level.objects) {
            add_thing(*object.traits, object.traits->layer, !object.id.empty() || !object.traits->tile);
            object_names_.insert(object.traits->name);
        }
    }

    Starter finish(const std::set<std::string>& globs) {
        level_names_.erase("");
        object_names_.erase("");
        for (const auto& [when, sort] : sorts_) add_symbol(when, sort);
        add_walls();
        for (const auto& [key, symbol] : Json::Object(symbols_.members())) {
            if (key_.empty() || symbol["role"].text() != "floor" || key == key_) continue;
            if (contains(words_in(key), "door") || contains(words_in(key), "gate"))
                symbols_.set(key, Json(symbol).set("needs", key_).set("spends", true));
        }
        Starter starter{"{\n  \"files\": " + to_text(Json::array_of(globs)) + ",\n  \"symbols\": {"};
        for (const auto& [key, symbol] : symbols_.members()) {
            starter.text +=
                fmt::format("{}\n    {}: {}", starter.guesses.empty() ? "" : ",", to_text(key), to_text(symbol));
            std::string role = symbol.has("opens") ? "a way through walls" : symbol["role"].text();
            if (key == key_) role = "a key";
            if (symbol.has("needs")) role = "a door that uses up a " + key_;
            starter.guesses.push_back(fmt::format("{}: {}", symbol["when"].text(),
                                                  role == "floor" ? "floor, until you give it a role" : role));
        }
        starter.text += "\n  }\n}\n";
        if (!symbols_.has("wall")) {
            starter.guesses.push_back(
                R"(no wall was guessed; add "wall": {"role": "wall", "when": "layer == 'NAME'"} with one of the layers )" +
                shortened(join({layers_.begin(), layers_.end()}, ", "), 300));
        }
        return starter;
    }

private:
    static std::string is(std::string_view name, const std::string& text) {
        return fmt::format("{} == '{}'", name, text);
    }
    static bool can_quote(const std::string& text) {
        return !text.empty() && text.size() < 100 && text.find('\'') == std::string::npos;
    }

    void add_thing(const Traits& traits, const std::string& layer, bool is_object) {
        layers_.insert(layer);
        if (traits.collides) walls_.insert("collides");
        for (const auto& [key, value] : traits.properties.members()) {
            if (value.boolean() && sounds_like(key, "wall")) walls_.insert(std::string(property_prefix) + as_name(key));
        }
        const bool has_class = can_quote(traits.class_name);
        if (has_class && sounds_like(traits.class_name, "wall") && !sounds_like(traits.class_name, "passage")) {
            walls_.insert(is("class", traits.class_name));
        } else if (has_class || (can_quote(traits.name) && sounds_like(traits.name, "player"))) {
            const std::string& name = has_class ? traits.class_name : traits.name;
            Sort& sort = sorts_.try_emplace(is(has_class ? "class" : "name", name), Sort{name}).first->second;
            sort.count += is_object ? 1 : 0;
            sort.most_in_a_level = std::max(sort.most_in_a_level, ++in_this_level_[name]);
            if (traits.properties.members().size() >= sort.properties.members().size())
                sort.properties = traits.properties;
        } else if (can_quote(layer) && sounds_like(layer, "wall")) {
            const bool may_be_art = lowercase(layer).find("wall") != std::string::npos;
            (may_be_art ? drawn_walls_ : walls_).insert(is("layer", layer) + " && class == ''");
        }
    }

    /// Out of a thing's properties that name a level or an object, or null.
    [[nodiscard]] Json guess_destination(const Json& properties) const {
        Json to;
        for (const auto& [key, value] : properties.members()) {
            const std::string name = std::string(property_prefix) + as_name(key);
            const std::vector<std::string> words = words_in(key);
            const bool is_reference = !to.has("level") && std::ranges::count(value.text(), '-') == 8 &&
                                      value.text().find('/') != std::string::npos;
            if (level_names_.contains(std::string(name_of(value.text())))) {
                to.set("level", name);
            } else if (is_reference || object_names_.contains(value.text())) {
                to.set("object", name);
            } else if (contains(words, "x") || contains(words, "y")) {
                to.set(contains(words, "x") ? "x" : "y", value.is_string() ? "number(" + name + ')' : name);
            }
        }
        if (to.has("object") || !to.has("x") || !to.has("y")) to.erase("x").erase("y");
        return to;
    }

    void add_symbol(const std::string& when, const Sort& sort) {
        constexpr std::size_t most_symbols = 60;
        const Json to = guess_destination(sort.properties);
        Json symbol = Json::object({{"role", "floor"}, {"when", when}});
        for (const auto& [kind, words] : words_by_kind) {
            if (!sounds_like(sort.name, kind) || sort.count == 0 || (kind == "link" && to.members().empty())) continue;
            if (kind == "player" && (has_player_ || sort.most_in_a_level > 1)) break;
            has_player_ |= kind == "player";
            if (kind == "passage" || kind == "wall" || kind == "bridge" || kind == "ladder") break;
            if (kind == "key") key_ = key_for(sort.name);
            if (kind != "key") symbol.set("role", kind);
            if (kind == "link") symbol.set("to", to);
            if (kind == "link" || kind == "goal") symbol.set("beside", true);
            break;
        }
        // A ladder often ends under the floor that it leads through.
        if (symbol["role"].text() == "floor" && sounds_like(sort.name, "ladder"))
            symbol.set("opens", true).set("beside", true);
        if (sounds_like(sort.name, "bridge")) symbol.set("opens", true);
        if (symbols_.members().size() < most_symbols || symbol["role"].text() != "floor")
            symbols_.set(key_for(sort.name), symbol);
    }

    [[nodiscard]] std::string key_for(const std::string& name) const {
        std::string key = as_name(lowercase(name));
        while (symbols_.has(key) || key == "wall") key += '_';
        return key;
    }

    /// Last, so that a thing with a role of its own keeps that where its tile is solid too.
    void add_walls() {
        if (walls_.empty()) walls_ = drawn_walls_;
        if (walls_.empty()) return;
        std::string when;
        for (const std::string& each : walls_) when += when.size() > 3000 ? "" : (when.empty() ? "" : " || ") + each;
        symbols_.set("wall", Json::object({{"role", "wall"}, {"when", when}}));
    }

    std::map<std::string, Sort> sorts_;  ///< by `when`
    std::map<std::string, std::size_t> in_this_level_;
    std::set<std::string> walls_, layers_, level_names_, object_names_;
    std::set<std::string> drawn_walls_;  ///< layers that are taken for walls only if nothing else is
    Json symbols_ = Json::object();
    std::string key_;
    bool has_player_ = false;
};

/// From the files of the commonest extension that are rectangles.
Starter guess_from_text(const std::vector<FoundFile>& files, const std::string& folder) {
    const Legend plain;
    std::map<std::string, std::vector<SourcePtr>> grids;
    for (const FoundFile& file : files) {
        const std::string extension(extension_of(file.path));
        Findings ignored;
        const bool may_be_level =
            contains(std::array{".txt", ".csv", ".map", ".lvl", ".level", ".dat", ".lay"}, lowercase(extension));
        const SourcePtr source = may_be_level ? read_source(file.path, ignored) : nullptr;
        const Rows rows = source ? RowFinder(source->text, plain).next() : Rows();
        const auto is_alike = [&](std::string_view row) {
            return 2 * row.size() > rows[0].size() && row.size() < 2 * rows[0].size();
        };
        if (rows.size() > 2 && std::ranges::all_of(rows, is_alike)) grids[extension].push_back(source);
    }
    if (grids.empty()) throw UsageError(folder + ": found no Tiled or LDtk map, and no grid of text");
    const auto& [extension, sources] =
        *std::ranges::max_element(grids, {}, [](const auto& each) { return each.second.size(); });
    Rows rows;
    for (const SourcePtr& source : sources)
        std::ranges::copy(RowFinder(source->text, plain).next(), std::back_inserter(rows));
    Json legend = starter_legend(rows, extension), symbols = legend["symbols"];
    for (const char* usual : {"@", "P", "S"}) {
        if (symbols[usual].text() != "floor") continue;
        legend.set("symbols", symbols.set(usual, "player"));
        break;
    }
    return {to_text(legend, json_style::pretty) + '\n', collect(symbols.members(), [](const Json::Member& symbol) {
                return quote(symbol.key) + ": " +
                       (symbol.value.text() == "floor" ? "floor, until you give it a role" : symbol.value.text());
            })};
}

}  // namespace

Starter guess_legend(const Selection& folder, Findings& findings) {
    const std::vector<FoundFile> files = walk(folder, findings);
    Assets assets(no_legend());
    MapGuesser guesser;
    std::set<std::string> globs;
    Findings of_maps;
    for (const FoundFile& each : files) {
        const LevelFile file{each.path, no_legend(), false, format_of(each.path, Legend())};
        const bool is_map =
            has_map_extension(file.path) || contains(std::array{".json", ".xml"}, extension_of(file.path));
        if (!is_map || file.format == Format::text || file.path.ends_with(".ldtkl") || is_ldtk_backup(file.path))
            continue;
        const auto take = [&](const EditorLevel& level) {
            guesser.add(level);
            globs.insert('*' + std::string(extension_of(file.path)));
        };
        if (!file.read_editor_levels(take, assets, of_maps))
            findings.note(file.path + " has errors, and was left out; check shows them");
    }
    if (!globs.empty()) return guesser.finish(globs);
    throw_if_errors(of_maps);
    return guess_from_text(files, folder.paths.front());
}

}  // namespace mazekit::map

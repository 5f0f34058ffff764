#include "mazekit/map/init/words.hpp"

#include <map>
#include <optional>

#include "mazekit/core/text.hpp"

namespace mazekit::map::init {
namespace {

using enum Meaning;

/// Those under `none` add nothing to a name, so "CollisionLayer" is "Collision".
constexpr std::pair<Meaning, std::string_view> words_by_meaning[]{
    {none,
     "layer tile object obj entity grid int intgrid map level main point pos position location marker area zone "
     "box rect line shape mask data is has the prefab one left right"},
    {solid,
     "solid collision collide collider collidable colision colission blocker blocked blocking impassable "
     "unwalkable barrier boundary boundaries"},
    {wall, "wall obstacle"},
    {ground, "ground terrain floor land earth dirt stone rock brick block slope"},
    {ledge, "platform ledge"},
    {one_way, "oneway jumpthrough jumpthru passthrough semisolid movingplatform"},
    {foreground, "foreground front fg"},
    {scenery,
     "shadow shade background bg back backdrop parallax decor deco decoration decorative detail overlay art "
     "visual texture light above over below fringe camera stopper"},
    {passage, "secret hidden fake false breakable destructible non no not"},
    {player, "player hero"},
    {start, "start starting"},
    {spawn, "spawn spawner"},
    {enemy, "enemy enemies mob monster slime bat skeleton zombie guard boss ghost"},
    {key, "key"},
    {door, "door doorway gate"},
    {link, "stair portal warp teleport teleporter entrance transition mapchange levelchange"},
    {exit, "exit finish goal end flag win victory"},
    {goal, "chest treasure pickup collectible collectable item"},
    {trinket, "coin gem star diamond fruit"},
    {crate, "crate"},
    {target, "target plate"},
    {bridge, "bridge"},
    {ladder, "ladder climbable"},
    {spring, "spring trampoline jumppad"},
    {hazard, "hazard spike lava death deadly lethal kill"},
    {water, "water"},
};

/// Nothing for a word that is not listed, nor the plural of one.
std::optional<Meaning> look_up(const std::string& word) {
    static const std::map<std::string, Meaning> meanings = [] {
        std::map<std::string, Meaning> all;
        for (const auto& [meaning, words] : words_by_meaning) {
            for (const std::string& each : split(words, ' ')) all.insert({{each, meaning}, {each + 's', meaning}});
        }
        return all;
    }();
    const auto found = meanings.find(word);
    return found != meanings.end() ? std::optional(found->second) : std::nullopt;
}

bool is_small(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

/// Cuts at all that is no letter, and where the case shows a new word, as twice in "mainNPCSpawn".
std::vector<std::string> cut_by_spelling(std::string_view name) {
    std::vector<std::string> words{""};
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool is_letter = is_small(name[i]) || is_capital(name[i]);
        const bool is_by_small = (i > 0 && is_small(name[i - 1])) || (i + 1 < name.size() && is_small(name[i + 1]));
        if (!is_letter || (is_capital(name[i]) && is_by_small)) words.emplace_back();
        if (is_letter) words.back() += lowercase(name.substr(i, 1));
    }
    std::erase(words, "");
    return words;
}

/// Where a word that is not known falls into two that are, or 0.
std::size_t seam_of(const std::string& word) {
    constexpr std::size_t shortest = 3, longest = 30;
    if (word.size() > longest || look_up(word)) return 0;
    for (std::size_t at = shortest; at + shortest <= word.size(); ++at) {
        if (look_up(word.substr(0, at)) && look_up(word.substr(at))) return at;
    }
    return 0;
}

bool blocks(Meaning meaning) { return meaning == solid || meaning == wall || meaning == ground || meaning == ledge; }

/// Of the words that add something to a name. One that is not known is `none`.
std::vector<Meaning> meanings_in(std::string_view name) {
    std::vector<Meaning> meanings;
    std::vector<std::string> words = words_in(name);
    // A "LightWall" is pale, where a "LightBlocker" stops only light.
    if (words.size() > 1 && words[0] == "light" && (look_up(words[1]) == wall || look_up(words[1]) == ground))
        words.erase(words.begin());
    for (const std::string& word : words) {
        const std::optional<Meaning> meaning = look_up(word);
        if (meaning != none) meanings.push_back(meaning.value_or(none));
    }
    return meanings;
}

}  // namespace

std::vector<std::string> words_in(std::string_view name) {
    std::vector<std::string> words;
    for (const std::string& word : cut_by_spelling(name)) {
        if (!words.empty() && look_up(words.back() + word)) {
            words.back() += word;
        } else if (const std::size_t seam = seam_of(word); seam != 0) {
            words.insert(words.end(), {word.substr(0, seam), word.substr(seam)});
        } else {
            words.push_back(word);
        }
    }
    return words;
}

Meaning meaning_of(std::string_view name) {
    std::vector<Meaning> meanings = meanings_in(name);
    if (meanings.empty()) return none;
    if (std::ranges::all_of(meanings, is_start)) return std::ranges::min(meanings);
    for (const Meaning overriding : {scenery, one_way}) {
        if (contains(meanings, overriding)) return overriding;
    }

    // An "EnemySpawn" is an enemy, and a "PlayerBlocker" blocks.
    std::erase_if(meanings, is_start);
    if (blocks(meanings.back())) {
        if (contains(meanings, passage)) return passage;
        // "EnemyWalls" stop only enemies, and a "SpikeBlock" is spikes.
        if (contains(meanings, enemy)) return scenery;
        const auto other = std::ranges::find_if(meanings, [](Meaning each) { return each != none && !blocks(each); });
        if (other != meanings.end()) return *other;
        return contains(meanings, solid) ? solid : meanings.back();
    }

    // A "KeyRed" is a key, but a "WallTorch" is no wall.
    std::erase_if(meanings, [](Meaning each) { return each == none || blocks(each); });
    return meanings.empty() ? none : meanings.back();
}

bool is_start(Meaning meaning) { return meaning == player || meaning == start || meaning == spawn; }

bool is_type(std::string_view class_name) { return class_name.ends_with("2D") || class_name == "Node"; }

}  // namespace mazekit::map::init

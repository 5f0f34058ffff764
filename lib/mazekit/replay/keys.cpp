#include "mazekit/replay/keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::replay {

std::optional<Key> parse_key(std::string_view line, const sim::GameInfo& info) {
    const std::size_t gap = std::min(line.find_first_of(" \t"), line.size());
    const auto tick = parse_integer<sim::Tick>(line.substr(0, gap));
    const auto key = index_of(info.keys, lowercase(trim(line.substr(gap))), lowercase);
    return tick && *tick >= 1 && key ? std::optional(Key{*tick, *key}) : std::nullopt;
}

std::string key_text(const Key& key, const sim::GameInfo& info) {
    return fmt::format("{} {}", key.tick, info.keys[key.key]);
}

std::vector<Key> read_keys(const SourcePtr& source, const sim::GameInfo& info, Findings& findings) {
    constexpr Rule bad_key{"bad-key", Severity::error, "A line of a keys file is not a tick and a key."};
    std::vector<Key> keys;
    for (std::string_view rest = source ? std::string_view(source->text) : ""; !rest.empty();) {
        std::string_view whole_line = take_until(rest, '\n');
        const std::string_view line = trim(take_until(whole_line, '#'));
        if (const std::optional<Key> key = parse_key(line, info)) {
            keys.push_back(*key);
        } else if (!line.empty()) {
            findings.add(bad_key, {source, static_cast<std::size_t>(line.data() - source->text.data())},
                         fmt::format("{} is not a key; write a tick from 1, a space and one of {}", quote(line),
                                     join(info.keys, " ")));
        }
    }
    std::ranges::stable_sort(keys, {}, &Key::tick);
    return keys;
}

}  // namespace mazekit::replay

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazekit/sim/game.hpp"

namespace mazekit::replay {

struct Key {
    sim::Tick tick = 1;
    std::size_t key = 0;  ///< in GameInfo::keys
};

/// "17 U". The key may be in lower case.
std::optional<Key> parse_key(std::string_view line, const sim::GameInfo& info);
std::string key_text(const Key& key, const sim::GameInfo& info);

/// A key a line, sorted by tick. Blank lines and whatever follows a # are skipped.
std::vector<Key> read_keys(const SourcePtr& source, const sim::GameInfo& info, Findings& findings);

}  // namespace mazekit::replay

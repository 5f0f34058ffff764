#pragma once

#include "mazekit/map/checks/reporter.hpp"

namespace mazekit::map {

/// Reports each door whose `spends` gives no number of keys. False if there is one, and that is an error.
bool check_doors(const Reporter& reporter);

/// For messages: `key "k"`, or `key with prop.colour = "blue"`.
std::string describe_key(const KeyKind& kind);
std::string describe_keys(const KeyKind& kind);

/// What a lock lacks where that many keys can be had: "needs a key", or "takes 3 keys, and only 2 can be had".
std::string describe_lack(const Lock& lock, const KeyKind& kind, int found);

}  // namespace mazekit::map

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "program.hpp"

/// An agent as bytes, for a player's saved game. Every version of them must stay readable for ever.
namespace mazekit::runtime {

/// `fingerprint` tells the agent's brain from any other, as the checksum of its file does.
std::string save_agent(const Agent& agent, std::uint64_t fingerprint);

struct Restored {
    const char* error = nullptr;  ///< if there is one, the agent is as it was
    /// If not, the brain has changed. The agent has kept its blackboard, its states and their history by name, and its
    /// running nodes, timers and cooldowns wherever their items are still there.
    bool is_exact = false;
    std::vector<std::string> dropped;  ///< a sentence for each thing that it has not kept
};

/// Replaces the agent, which stays its brain's. None of the game's code is called. The brain may be compiled in
/// another way than the one that saved it, such as to be observed. If there are `settings`, one for each parameter,
/// they replace those of the brain that it was saved on.
Restored restore_agent(std::string_view bytes, std::uint64_t fingerprint, Agent& agent,
                       std::span<const Setting> settings = {});

}  // namespace mazekit::runtime

#pragma once

#include <map>
#include <string>

#include "mazekit/replay/thoughts.hpp"

/// The part of a page's data that is about brains, which replays and recordings share. replay_page.js describes it.
namespace mazekit::draw {

/// Thoughts repeat, so each different one is stored once. The first place is for no thought.
class ThoughtTable {
public:
    std::size_t position_of(const replay::Thought& thought);

    [[nodiscard]] Json data() const { return thoughts_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    Json::Array thoughts_{Json()};
    std::map<std::string, std::size_t> positions_;
    std::size_t bytes_ = 0;
};

Json states_data(const fsm::MachinePtr& machine);

}  // namespace mazekit::draw

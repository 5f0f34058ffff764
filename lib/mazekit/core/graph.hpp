#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace mazekit {

/// For each node, the nodes that it depends on.
using Graph = std::vector<std::vector<std::size_t>>;

struct Cycle {
    std::vector<std::size_t> nodes;  ///< each depends on the next, and the last on the first
    std::size_t closing_edge;        ///< which of the last node's edges leads back

    /// "A -> B -> A", with the middle of a long one left out.
    [[nodiscard]] std::string spell(const std::function<std::string(std::size_t)>& name) const;
};

/// Every node, after those that it depends on. It does not recurse, so chains can be of any length. `cycles` gets
/// cycles that share no node.
std::vector<std::size_t> dependencies_first(const Graph& graph, std::vector<Cycle>& cycles);

}  // namespace mazekit

#include "mazekit/core/graph.hpp"

#include <algorithm>
#include <cstdint>

#include "mazekit/core/text.hpp"

namespace mazekit {

std::string Cycle::spell(const std::function<std::string(std::size_t)>& name) const {
    constexpr std::size_t most_named = 20;
    std::string text;
    for (std::size_t i = 0; i < std::min(nodes.size(), most_named); ++i) text += name(nodes[i]) + " -> ";
    if (nodes.size() > most_named) text += "(" + grouped(nodes.size() - most_named) + " more) -> ";
    return text + name(nodes.front());
}

std::vector<std::size_t> dependencies_first(const Graph& graph, std::vector<Cycle>& cycles) {
    constexpr std::size_t unseen = SIZE_MAX, done = SIZE_MAX - 1;
    std::vector<std::size_t> order, path, next_edge(graph.size()), depth(graph.size(), unseen);
    std::size_t spoken_for = 0;  // the path up to this depth ends in a cycle that was already given
    for (std::size_t root = 0; root < graph.size(); ++root) {
        if (depth[root] != unseen) continue;
        depth[root] = 0;
        for (path.push_back(root); !path.empty();) {
            const std::size_t node = path.back();
            if (next_edge[node] == graph[node].size()) {
                depth[node] = done;
                order.push_back(node);
                path.pop_back();
                spoken_for = std::min(spoken_for, path.size());
            } else if (const std::size_t next = graph[node][next_edge[node]++]; depth[next] == unseen) {
                depth[next] = path.size();
                path.push_back(next);
            } else if (depth[next] != done && depth[next] >= spoken_for) {
                cycles.push_back(
                    {{path.begin() + static_cast<std::ptrdiff_t>(depth[next]), path.end()}, next_edge[node] - 1});
                spoken_for = path.size();
            }
        }
    }
    return order;
}

}  // namespace mazekit

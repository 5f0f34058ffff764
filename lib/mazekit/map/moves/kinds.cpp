#include "mazekit/map/moves/kinds.hpp"

#include <cctype>

namespace mazekit::map {

std::unique_ptr<MoveGraph> make_graph(const World& world, const Effort& effort) {
    std::unique_ptr<MoveGraph> graph;
    if (world.levels().front()->legend->movement.kind != Movement::Kind::grid) {
        graph = make_shape_graph(world, effort);
    } else {
        for (const auto make : {make_square_graph, make_compass_graph}) {
            if (!graph) graph = make(world);
        }
    }
    if (!graph || (world.has({Role::crate, Role::target}) && !graph->can_push())) return nullptr;
    graph->find_locks();
    return graph;
}

void MoveGraph::find_locks() {
    // A player who comes by a link from some other world may have any key.
    if (world.entry == World::Entry::player) locks = Locks(*this);
}

std::string letters_of(const std::vector<Step>& steps) {
    std::string letters;
    for (const Step& step : steps) {
        if (step.name.empty()) {
            letters += step.pushes ? static_cast<char>(std::toupper(step.letter)) : step.letter;
        } else {
            letters.append(letters.empty() ? "" : ", ").append(step.name);
        }
    }
    return letters;
}

}  // namespace mazekit::map

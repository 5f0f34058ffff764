#include "mazekit/sim/match.hpp"

namespace mazekit::sim {

Json Match::trace_row() {
    std::vector<Field> fields;
    describe(fields);
    Json row = Json::object();
    Json::Array actors;
    for (const Field& field : fields) {
        if (field.is_luck) continue;
        actors.resize(std::max<std::size_t>(actors.size(), field.actor + 1));
        (field.actor == Field::whole_game ? row : actors[field.actor]).set(field.name, field.value);
    }
    return row.set("actors", std::move(actors));
}

}  // namespace mazekit::sim

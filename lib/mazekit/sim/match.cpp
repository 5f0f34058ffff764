#include "mazekit/sim/match.hpp"

#include <stdexcept>

namespace mazekit::sim {

void Result::set(std::initializer_list<std::int64_t> values) {
    if (values.size() > metrics.size()) throw std::out_of_range("there are more values than the game has metrics");
    Metric* metric = metrics.data();
    for (const std::int64_t value : values) {
        if (value < -largest_metric || value > largest_metric)
            throw std::out_of_range(metric->name + " is past the limit of 9e12");
        (metric++)->millionths = value * million;
    }
}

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

#include "mazekit/map/each_world.hpp"

#include "mazekit/core/parallel.hpp"
#include "mazekit/map/atlas.hpp"

namespace mazekit::map {

std::vector<bool> each_world(const std::vector<LevelFile>& files, unsigned jobs, Findings& findings,
                             const VisitWorld& visit) {
    std::vector<std::uint8_t> were_read(files.size());
    parallel_for(files.size(), jobs, findings, [&](std::size_t i, Findings& found) {
        const LevelSink sink{
            [&](const LevelInfo& level) { return files[i].wants(level); },
            [&](Level level) { visit(i, world_of(std::make_shared<Level>(std::move(level))), found); }};
        were_read[i] = files[i].read(sink, found) ? 1 : 0;
    });
    return {were_read.begin(), were_read.end()};
}

}  // namespace mazekit::map

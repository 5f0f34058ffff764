#pragma once

#include <mutex>

#include "mazekit/map/legend/census.hpp"

namespace mazekit::map {

/// All that came of reading one of a legend's maps.
struct ReadMap {
    std::vector<LevelPtr> levels;
    Census census;
    Findings findings;  ///< by level
    bool is_whole = true;
};

/// Maps that have been read, by path. Any thread may use it.
class MapCache {
public:
    /// Null if it is not there.
    [[nodiscard]] std::shared_ptr<const ReadMap> find(const std::string& path) {
        const std::scoped_lock lock(mutex_);
        return maps_[path];
    }
    void add(const std::string& path, ReadMap map) {
        const std::scoped_lock lock(mutex_);
        maps_[path] = std::make_shared<ReadMap>(std::move(map));
    }

private:
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<const ReadMap>> maps_;
};

}  // namespace mazekit::map

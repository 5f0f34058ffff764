#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <typeindex>

#include "mazekit/core/image.hpp"
#include "mazekit/map/model/legend.hpp"

namespace mazekit::map {

/// A path that is written in a file of one folder, as a file of another would write it.
std::string rebased(const std::string& written, const std::string& from, const std::string& to);

/// The files that maps name. Each is looked for and read once, however many maps name it, so what is wrong in it is
/// reported once, to the first who asks. Any thread may use it.
class Assets {
public:
    explicit Assets(LegendPtr of_legend) : legend(std::move(of_legend)) {}

    /// Checks a path that is written at `spot`, from that file's folder, and that the map can be read without. `what`
    /// is such as "image".
    void check(const Spot& spot, const std::string& written, std::string_view what, Findings& findings);
    /// The same, from another folder.
    void check(const Spot& spot, const std::string& folder, const std::string& written, std::string_view what,
               Findings& findings);

    /// The same for a file that must be read, whatever the legend's rules say. Gives its path if it is there.
    std::optional<std::string> find(const Spot& spot, const std::string& written, std::string_view what,
                                    Findings& findings);
    std::optional<std::string> find(const Spot& spot, const std::string& folder, const std::string& written,
                                    std::string_view what, Findings& findings);

    /// What `load` gave when it was first called for that type and key.
    template <class Asset, class Load>
    std::shared_ptr<const Asset> once(const std::string& key, Load load) {
        const std::scoped_lock lock(mutex_);
        const auto [known, is_new] = loaded_.try_emplace({typeid(Asset), key});
        if (is_new) known->second = std::shared_ptr<const Asset>(load());
        return std::static_pointer_cast<const Asset>(known->second);
    }

    /// Nothing if it cannot be read.
    std::optional<ImageSize> image_size(const std::string& path);

    /// The names in a folder.
    std::shared_ptr<const std::set<std::string>> listing(const std::string& folder);

    const LegendPtr legend;
    std::vector<std::string> worlds;  ///< Tiled's .world files that may place a map, besides those above it
    bool wants_things = legend->symbols.size() > 1;  ///< or else a reader may leave a level's objects out
    bool wants_art = false;

private:
    struct Lookup {
        std::string path;
        bool is_there = false;
        bool is_file = false;
        std::string right_spelling;  ///< if it is there in another letter case, or with other slashes
    };

    std::shared_ptr<const Lookup> look_up(const Spot& spot, const std::string& folder, const std::string& written,
                                          std::string_view what, const Rule& missing, Findings& findings);
    std::optional<std::string> respell(const std::string& folder, const std::string& written);

    std::recursive_mutex mutex_;
    std::map<std::pair<std::type_index, std::string>, std::shared_ptr<const void>> loaded_;
};

}  // namespace mazekit::map

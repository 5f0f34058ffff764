#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace mazekit::map {

/// The names of some levels or objects, for links to look up.
class Names {
public:
    explicit Names(std::vector<std::string> names);

    [[nodiscard]] const std::vector<std::string>& all() const { return all_; }
    /// The positions of those with that name, in order.
    [[nodiscard]] std::span<const std::size_t> find(std::string_view name) const;

private:
    std::vector<std::string> all_;
    std::vector<std::size_t> by_name_;
};

/// A name that is not among those known. To guess what was meant is slow, so that waits until a finding is shown.
struct Misspelling {
    std::string name;
    std::shared_ptr<const Names> known;  ///< null if no name was misspelt
    std::string own;                     ///< that of the link's own level, which is not suggested

    /// The end of a sentence, or nothing.
    [[nodiscard]] std::string suggestion() const;

    /// It is only a part of a message, so the names that are known do not count.
    bool operator==(const Misspelling& other) const { return name == other.name; }
};

}  // namespace mazekit::map

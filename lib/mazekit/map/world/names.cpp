#include "mazekit/map/world/names.hpp"

#include <algorithm>
#include <numeric>

#include "mazekit/core/text.hpp"

namespace mazekit::map {

Names::Names(std::vector<std::string> names) : all_(std::move(names)), by_name_(all_.size()) {
    std::iota(by_name_.begin(), by_name_.end(), 0);
    std::ranges::stable_sort(by_name_, {}, [&](std::size_t at) { return std::string_view(all_[at]); });
}

std::span<const std::size_t> Names::find(std::string_view name) const {
    const auto found =
        std::ranges::equal_range(by_name_, name, {}, [&](std::size_t at) { return std::string_view(all_[at]); });
    return {found.begin(), found.end()};
}

std::string Misspelling::suggestion() const {
    const std::string* near = known ? closest(name, known->all()) : nullptr;
    std::vector<std::string> others;
    if (near != nullptr && *near == own) {
        others = known->all();
        std::erase(others, own);
        near = closest(name, others);
    }
    return near == nullptr ? "" : "; did you mean " + quote(*near) + '?';
}

}  // namespace mazekit::map

#pragma once

#include <string>
#include <vector>

#include "mazekit/owl/project.hpp"

namespace mazekit::owl {

/// Where one value of a resolved type came from.
struct Origin {
    struct Writer {
        const Type* type;
        Json value;
    };

    std::string property;  ///< empty for a key of the type itself
    std::string key;
    std::vector<Writer> writers;  ///< the first gave the value, and overrode the others
};

/// The type's own keys, then each property's, in the order of the resolved type.
std::vector<Origin> explain(const TypeList& list, const Type& type);

}  // namespace mazekit::owl

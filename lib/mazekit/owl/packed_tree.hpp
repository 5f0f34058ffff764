#pragma once

#include <memory>
#include <string>

#include "mazekit/bt/tree.hpp"

namespace mazekit::owl {

/// A tree as it was written, with all that is needed to draw it where its files are not at hand.
struct PackedTree {
    std::string path;
    std::string text;
    std::string project;  ///< flat, and only the types that the tree uses
};

PackedTree pack(const bt::Tree& tree);

/// Without its subtrees. Null if it is damaged.
std::unique_ptr<bt::Tree> unpack(const PackedTree& packed);

}  // namespace mazekit::owl

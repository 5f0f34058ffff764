#pragma once

#include "mazekit/bt/tree.hpp"

/// What the library works out, as the JSON that page/types.js describes.
namespace mazekit::edit {

/// Every type, after inheritance.
Json types_view(const bt::Catalogue& catalogue);

Json layout_view(const bt::Tree& tree);

/// Those in `edited` keep the part of it that they are about; those in other files say where they are.
Json findings_view(const Findings& findings, const std::string& edited = {});

}  // namespace mazekit::edit

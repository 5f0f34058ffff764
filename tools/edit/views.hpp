#pragma once

#include "mazekit/owl/catalogue.hpp"
#include "project_folder.hpp"

/// What the library works out, as the JSON that page/types.js describes.
namespace mazekit::edit {

/// Every type, after inheritance.
Json types_view(const owl::Catalogue& catalogue);

/// The nodes at the `folded` addresses are drawn without their children.
Json layout_view(const bt::Tree& tree, const std::vector<std::string>& folded);

/// For each item, in the order of Item::each(), and folded or not: all that it shows, and what it includes.
Json items_view(const bt::Tree& tree, const ProjectFolder& project);

/// Each names its file, but for those in `edited`.
Json findings_view(const Findings& findings, const ProjectFolder& project, const std::string& edited = {});

}  // namespace mazekit::edit

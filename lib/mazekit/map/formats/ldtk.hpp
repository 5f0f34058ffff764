#pragma once

#include "mazekit/map/formats/assets.hpp"
#include "mazekit/map/formats/editor_level.hpp"

namespace mazekit::map {

/// Reads an LDtk project, and applies the rules that need no legend. It gives each level that can be read, and says
/// whether they all could.
bool read_ldtk(const SourcePtr& source, Assets& assets, const TakeEditorLevel& take, Findings& findings);

/// LDtk keeps each in a folder that is named for its time.
bool is_ldtk_backup(const std::string& path);

}  // namespace mazekit::map

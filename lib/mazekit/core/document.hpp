#pragma once

#include <optional>
#include <string>

#include "mazekit/core/findings.hpp"
#include "mazekit/core/json.hpp"
#include "mazekit/runtime/api.hpp"

namespace mazekit {

/// A parsed JSON file.
struct Document {
    SourcePtr source;
    Json root;

    [[nodiscard]] const std::string& path() const { return source->path; }
    [[nodiscard]] Spot at(const Json& value) const { return {source, value.offset()}; }
};

/// Nothing, with a finding, if the source is not JSON or is past a limit. A null source gives nothing.
MAZEKIT_API std::optional<Document> parse_document(const SourcePtr& source, Findings& findings);

/// The same for a file, which may also be unreadable.
MAZEKIT_API std::optional<Document> read_document(const std::string& path, Findings& findings);

/// One of the library's own files; see embedded().
MAZEKIT_API Document embedded_document(std::string_view name);

/// For JSON that a program made in place of the file's own. A finding in it is at line 1, and gives the way to its
/// value: `root.childNodes[2].type`.
MAZEKIT_API Document made_document(std::string path, const Json& value);

/// For text that may well not be JSON, where nobody needs to be told why.
MAZEKIT_API std::optional<Json> parse_json(std::string text);

}  // namespace mazekit

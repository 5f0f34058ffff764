#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "mazekit/core/document.hpp"

namespace mazekit {

/// The shape of a kind of file. The JSON Schema that editors complete from is also what the tools check against, so
/// the two cannot drift apart. It knows the keywords that our schemas use: type, enum, properties, required,
/// additionalProperties, items, minItems, minimum, maximum, if a type then, and $ref into the same file.
class Schema {
public:
    /// `name` is an embedded file.
    explicit Schema(std::string_view name);

    /// Reports each `bad-shape` in a value of the document, and says whether there was none.
    bool check(const Document& document, const Json& value, Findings& findings) const;
    bool check(const Document& document, Findings& findings) const { return check(document, document.root, findings); }

    /// The file, if it is JSON of this shape.
    std::optional<Document> read(const std::string& path, Findings& findings) const;

    struct Shapes;

private:
    std::shared_ptr<const Shapes> shapes_;
};

}  // namespace mazekit

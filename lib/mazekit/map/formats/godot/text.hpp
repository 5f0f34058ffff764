#pragma once

#include <deque>
#include <map>

#include "mazekit/core/source.hpp"
#include "mazekit/map/model/transform.hpp"

/// The syntax of Godot's text files: scenes, resources, and settings such as project.godot.
namespace mazekit::map::godot {

struct File;

/// A value as it is written, such as `Vector2(4, 8)`. It points into its file. Reading one as another kind throws
/// BadMap, and reading one that is not set gives `otherwise`, or nothing.
class Value {
public:
    enum class Kind : std::uint8_t { null, boolean, number, text, list, dictionary, construct };

    Value() = default;
    Value(const File& file, std::string_view written) : file_(&file), written_(written) {}

    [[nodiscard]] Kind kind() const;
    [[nodiscard]] bool is_set() const { return kind() != Kind::null; }
    /// A construct's name, such as "Vector2", or else empty.
    [[nodiscard]] std::string_view type() const;

    /// Whether a list or a construct begins with a text.
    [[nodiscard]] bool holds_text() const { return contents().starts_with('"'); }

    [[nodiscard]] bool boolean(bool otherwise = false) const;
    [[nodiscard]] double number(double otherwise = 0) const;
    [[nodiscard]] int integer(int otherwise = 0) const;
    /// A string, a StringName or a NodePath.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] Corner vector(Corner otherwise = {}) const;
    [[nodiscard]] std::vector<Corner> points() const;
    [[nodiscard]] Transform transform() const;
    /// One that is not set has no size.
    [[nodiscard]] Box rectangle() const;
    /// A list's items, a construct's arguments, or a dictionary's keys and values in turn.
    [[nodiscard]] std::vector<Value> items() const;
    /// The same, for those that hold only numbers.
    [[nodiscard]] std::vector<double> numbers() const;
    /// What a dictionary has for a key that is a text.
    Value operator[](std::string_view key) const;

    // It must be in a file for these.
    [[nodiscard]] const File& file() const { return *file_; }
    [[nodiscard]] Spot spot() const;
    /// Throws BadMap, saying that it should have been what is `wanted`.
    [[noreturn]] void refuse(std::string_view wanted) const;

private:
    /// What is between its brackets.
    [[nodiscard]] std::string_view contents() const;

    const File* file_ = nullptr;
    std::string_view written_;
};

struct Entry {
    std::string_view key;
    Value value;
};

/// A heading such as `[node name="Hero"]`, with the `key = value` lines under it.
struct Section {
    std::string_view tag;
    Spot spot;
    std::vector<Entry> attributes;
    std::vector<Entry> entries;

    [[nodiscard]] Value attribute(std::string_view key) const;
    Value operator[](std::string_view key) const;
};

struct File {
    /// Throws BadMap. What comes before the first heading is a section with no tag.
    explicit File(SourcePtr of_source);
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    /// The last section with that tag, or an empty one.
    const Section& operator[](std::string_view tag) const;
    /// The section that an `ExtResource` or a `SubResource` names.
    [[nodiscard]] const Section& declaration(const Value& use) const;

    SourcePtr source;
    std::deque<Section> sections;
    /// By the construct that names them, and their id.
    std::map<std::pair<std::string_view, std::string>, const Section*> declared;
};

/// What is between a text's quotes, with its backslashes worked out.
std::string unescaped(std::string_view written);
/// For a text that begins with a quote: where the one that ends it is, or npos.
std::size_t closing_quote(std::string_view text);

/// Takes the number and the slash that follow `prefix` off a key such as "layer_2/name". Nothing, and the key is left,
/// if it does not begin so.
std::optional<int> take_index(std::string_view& key, std::string_view prefix);

}  // namespace mazekit::map::godot

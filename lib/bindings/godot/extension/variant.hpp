#pragma once

#include <mazekit/runtime.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine.hpp"

namespace mazekit::godot {

/// Godot's StringName. Its address is what Godot's functions take.
class Name {
public:
    explicit Name(const char* text) { engine.string_name_new_with_utf8_chars(this, text); }
    Name(const Name&) = delete;
    Name& operator=(const Name&) = delete;
    ~Name() { engine.destroy_string_name(this); }

private:
    [[maybe_unused]] void* opaque_;
};

/// Godot's Variant. Its address is what Godot's functions take.
class Variant {
public:
    Variant() { engine.variant_new_nil(this); }
    Variant(bool truth) : Variant(GDEXTENSION_VARIANT_TYPE_BOOL, &truth) {}
    Variant(int integer) : Variant(std::int64_t{integer}) {}
    Variant(std::int64_t integer) : Variant(GDEXTENSION_VARIANT_TYPE_INT, &integer) {}
    Variant(double number) : Variant(GDEXTENSION_VARIANT_TYPE_FLOAT, &number) {}
    /// Null gives Godot's null.
    Variant(const char* text);
    Variant(const Variant& other) { engine.variant_new_copy(this, &other); }
    Variant& operator=(const Variant&) = delete;
    ~Variant() { engine.variant_destroy(this); }

    static Variant of_value(const mazekit_value& value);
    static Variant of_object(GDExtensionObjectPtr object) {
        return {GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<void*>(&object)};
    }
    static Variant of_bytes(std::string_view bytes);

    [[nodiscard]] GDExtensionVariantType type() const { return engine.variant_get_type(this); }

    /// False for an object that has been freed, too.
    [[nodiscard]] bool truth() const { return engine.variant_booleanize(this) != 0; }
    [[nodiscard]] std::int64_t integer() const { return unwrapped<std::int64_t>(GDEXTENSION_VARIANT_TYPE_INT); }
    [[nodiscard]] double number() const { return unwrapped<double>(GDEXTENSION_VARIANT_TYPE_FLOAT); }
    [[nodiscard]] std::string text() const;

    /// Empty for anything but a PackedByteArray. They last as long as this does.
    [[nodiscard]] std::span<char> bytes() const;

    /// Nothing unless a blackboard can hold it. A text is kept in `storage`.
    [[nodiscard]] std::optional<mazekit_value> value(std::string& storage) const;

    /// Nothing if it has no such method, or none that takes those arguments.
    std::optional<Variant> call(const Name& method, std::span<const Variant* const> arguments = {}) const;

private:
    Variant(GDExtensionVariantType type, void* contents) { engine.wrap[type](this, contents); }

    template <class Contents>
    [[nodiscard]] Contents unwrapped(GDExtensionVariantType type) const {
        Contents contents{};
        engine.unwrap[type](static_cast<void*>(&contents), const_cast<Variant*>(this));
        return contents;
    }

    /// As large as in a Godot that is built for double precision.
    [[maybe_unused]] std::array<std::uint64_t, 5> opaque_;
};

}  // namespace mazekit::godot

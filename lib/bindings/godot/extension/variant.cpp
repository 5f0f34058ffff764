#include "variant.hpp"

#include <algorithm>

namespace mazekit::godot {

Variant::Variant(const char* text) : Variant() {
    if (text == nullptr) return;
    void* string = nullptr;
    engine.string_new_with_utf8_chars(static_cast<void*>(&string), text);
    engine.wrap[GDEXTENSION_VARIANT_TYPE_STRING](this, static_cast<void*>(&string));
    engine.destroy_string(static_cast<void*>(&string));
}

Variant Variant::of_value(const mazekit_value& value) {
    switch (value.type) {
        case MAZEKIT_BOOLEAN: return value.number != 0;
        case MAZEKIT_NUMBER: return value.number;
        case MAZEKIT_TEXT: return value.text;
        default: return {};
    }
}

Variant Variant::of_bytes(std::string_view bytes) {
    Variant array;
    GDExtensionCallError error{};
    engine.variant_construct(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, &array, nullptr, 0, &error);
    const Variant size(static_cast<std::int64_t>(bytes.size()));
    array.call(Name("resize"), std::array{&size});
    std::ranges::copy(bytes, array.bytes().begin());
    return array;
}

std::string Variant::text() const {
    void* string = unwrapped<void*>(GDEXTENSION_VARIANT_TYPE_STRING);
    std::string text(engine.string_to_utf8_chars(static_cast<void*>(&string), nullptr, 0), '\0');
    engine.string_to_utf8_chars(static_cast<void*>(&string), text.data(), std::ssize(text));
    engine.destroy_string(static_cast<void*>(&string));
    return text;
}

std::span<char> Variant::bytes() const {
    if (type() != GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY || !truth()) return {};
    void* array = engine.bytes_in_variant(const_cast<Variant*>(this));
    const auto size = static_cast<std::size_t>(call(Name("size"))->integer());
    return {reinterpret_cast<char*>(engine.packed_byte_array_operator_index(array, 0)), size};
}

std::optional<mazekit_value> Variant::value(std::string& storage) const {
    switch (type()) {
        case GDEXTENSION_VARIANT_TYPE_NIL: return mazekit_value{MAZEKIT_UNSET};
        case GDEXTENSION_VARIANT_TYPE_BOOL: return mazekit_value{MAZEKIT_BOOLEAN, number()};
        case GDEXTENSION_VARIANT_TYPE_INT:
        case GDEXTENSION_VARIANT_TYPE_FLOAT: return mazekit_value{MAZEKIT_NUMBER, number()};
        case GDEXTENSION_VARIANT_TYPE_STRING:
        case GDEXTENSION_VARIANT_TYPE_STRING_NAME:
            storage = text();
            return mazekit_value{MAZEKIT_TEXT, 0, storage.c_str()};
        default: return std::nullopt;
    }
}

std::optional<Variant> Variant::call(const Name& method, std::span<const Variant* const> arguments) const {
    std::optional<Variant> result(std::in_place);
    GDExtensionCallError error{};
    engine.variant_call(const_cast<Variant*>(this), &method,
                        reinterpret_cast<const GDExtensionConstVariantPtr*>(arguments.data()), std::ssize(arguments),
                        &*result, &error);
    if (error.error != GDEXTENSION_CALL_OK) result.reset();
    return result;
}

}  // namespace mazekit::godot

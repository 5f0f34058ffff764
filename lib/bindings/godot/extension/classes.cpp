#include "classes.hpp"

namespace mazekit::godot {

void add_method(const char* class_name, const char* name, GDExtensionClassMethodCall call) {
    constexpr std::uint32_t nil_is_variant = 1U << 17U;  // PROPERTY_USAGE_NIL_IS_VARIANT
    Name owner(class_name), own_name(name), no_name("");
    void* empty_string = nullptr;
    GDExtensionPropertyInfo result{.name = &no_name,
                                   .class_name = &no_name,
                                   .hint_string = static_cast<void*>(&empty_string),
                                   .usage = nil_is_variant};
    const GDExtensionClassMethodInfo info{.name = &own_name,
                                          .call_func = call,
                                          .method_flags = GDEXTENSION_METHOD_FLAG_VARARG,
                                          .has_return_value = 1,
                                          .return_value_info = &result};
    engine.classdb_register_extension_class_method(engine.library, &owner, &info);
}

}  // namespace mazekit::godot

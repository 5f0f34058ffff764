#pragma once

#include <memory>
#include <utility>

#include "variant.hpp"

/// Shows a C++ class to GDScript, as a RefCounted by its `class_name`. Its methods take and give Variants.
namespace mazekit::godot {

/// A new object of Godot's, which owns the instance.
template <class Class>
GDExtensionObjectPtr make_object(std::unique_ptr<Class> instance) {
    const Name base("RefCounted"), name(Class::class_name);
    GDExtensionObjectPtr object = engine.classdb_construct_object2(&base);
    engine.object_set_instance(object, &name, instance.release());
    return object;
}

/// GDScript can make one with ClassDB.instantiate() if it has a default constructor. It is not exposed by name, since
/// Godot 4.6 crashes at the end of a project's first `--import` if it has such a class to write help for.
template <class Class>
void add_class() {
    GDExtensionClassCreationInfo4 info{};
    if constexpr (std::is_default_constructible_v<Class>) {
        info.create_instance_func = [](void*, GDExtensionBool) { return make_object(std::make_unique<Class>()); };
    } else {
        info.is_abstract = 1;
    }
    info.free_instance_func = [](void*, void* instance) { delete static_cast<Class*>(instance); };
    const Name base("RefCounted"), name(Class::class_name);
    engine.classdb_register_extension_class4(engine.library, &name, &base, &info);
}

template <class Class>
void remove_class() {
    const Name name(Class::class_name);
    engine.classdb_unregister_extension_class(engine.library, &name);
}

void add_method(const char* class_name, const char* name, GDExtensionClassMethodCall call);

template <auto method>
struct Method;

template <class Class, class... Arguments, Variant (Class::*method)(Arguments...)>
struct Method<method> {
    static void add(const char* name) { add_method(Class::class_name, name, call); }

private:
    static void call(void* /*data*/, void* instance, const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
                     GDExtensionVariantPtr result, GDExtensionCallError* error) {
        constexpr int expected = sizeof...(Arguments);
        if (count != expected) {
            const bool has_more = count > expected;
            *error = {has_more ? GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS,
                      0, expected};
            return;
        }
        const auto call_with = [&]<std::size_t... index>(std::index_sequence<index...>) {
            return (static_cast<Class*>(instance)->*method)(*static_cast<const Variant*>(arguments[index])...);
        };
        const Variant given = call_with(std::index_sequence_for<Arguments...>());
        engine.variant_new_copy(result, &given);
    }
};

}  // namespace mazekit::godot

#include "engine.hpp"

namespace mazekit::godot {

Engine::Engine(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr own_library) : library(own_library) {
    const auto load = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(find(name));
    };
    load(variant_new_nil, "variant_new_nil");
    load(variant_new_copy, "variant_new_copy");
    load(variant_construct, "variant_construct");
    load(variant_destroy, "variant_destroy");
    load(variant_get_type, "variant_get_type");
    load(variant_booleanize, "variant_booleanize");
    load(variant_call, "variant_call");
    load(string_new_with_utf8_chars, "string_new_with_utf8_chars");
    load(string_to_utf8_chars, "string_to_utf8_chars");
    load(string_name_new_with_utf8_chars, "string_name_new_with_utf8_chars");
    load(packed_byte_array_operator_index, "packed_byte_array_operator_index");
    load(object_set_instance, "object_set_instance");
    load(classdb_construct_object2, "classdb_construct_object2");
    load(classdb_register_extension_class4, "classdb_register_extension_class4");
    load(classdb_register_extension_class_method, "classdb_register_extension_class_method");
    load(classdb_unregister_extension_class, "classdb_unregister_extension_class");

    GDExtensionInterfaceGetVariantFromTypeConstructor find_wrap = nullptr;
    GDExtensionInterfaceGetVariantToTypeConstructor find_unwrap = nullptr;
    GDExtensionInterfaceVariantGetPtrDestructor find_destructor = nullptr;
    GDExtensionInterfaceGetVariantGetInternalPtrFunc find_contents = nullptr;
    load(find_wrap, "get_variant_from_type_constructor");
    load(find_unwrap, "get_variant_to_type_constructor");
    load(find_destructor, "variant_get_ptr_destructor");
    load(find_contents, "variant_get_ptr_internal_getter");
    for (int type = GDEXTENSION_VARIANT_TYPE_BOOL; type <= GDEXTENSION_VARIANT_TYPE_OBJECT; ++type) {
        wrap[type] = find_wrap(static_cast<GDExtensionVariantType>(type));
        unwrap[type] = find_unwrap(static_cast<GDExtensionVariantType>(type));
    }
    destroy_string = find_destructor(GDEXTENSION_VARIANT_TYPE_STRING);
    destroy_string_name = find_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME);
    bytes_in_variant = find_contents(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
}

}  // namespace mazekit::godot

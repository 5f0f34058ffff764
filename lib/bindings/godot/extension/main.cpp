// What Godot calls when it loads the extension.
#include "agent.hpp"
#include "classes.hpp"
#include "pipe.hpp"

namespace mazekit::godot {
namespace {

void add_classes(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    add_class<Brain>();
    Method<&Brain::load>::add("load");
    Method<&Brain::name>::add("name");
    Method<&Brain::runs_as>::add("runs_as");
    Method<&Brain::property_name>::add("property_name");
    Method<&Brain::property>::add("property");
    Method<&Brain::slot>::add("slot");
    Method<&Brain::parameter_default>::add("parameter_default");
    Method<&Brain::set_parameter>::add("set_parameter");
    Method<&Brain::bind>::add("bind");
    Method<&Brain::set_call>::add("set_call");
    Method<&Brain::new_agent>::add("new_agent");

    add_class<Agent>();
    Method<&Agent::set_value>::add("set_value");
    Method<&Agent::get_value>::add("get_value");
    Method<&Agent::send>::add("send");
    Method<&Agent::set_parameter>::add("set_parameter");
    Method<&Agent::state>::add("state");
    Method<&Agent::random>::add("random");
    Method<&Agent::tick>::add("tick");
    Method<&Agent::halt>::add("halt");
    Method<&Agent::record>::add("record");
    Method<&Agent::recording>::add("recording");
    Method<&Agent::save>::add("save");
    Method<&Agent::restore>::add("restore");
    Method<&Agent::dropped>::add("dropped");

    add_class<Pipe>();
    Method<&Pipe::read_line>::add("read_line");
    Method<&Pipe::write>::add("write");
}

void remove_classes(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    remove_class<Pipe>();
    remove_class<Agent>();
    remove_class<Brain>();
}

}  // namespace
}  // namespace mazekit::godot

#if defined(_WIN32)
#define MAZEKIT_ENTRY __declspec(dllexport)
#else
#define MAZEKIT_ENTRY __attribute__((visibility("default")))
#endif

extern "C" MAZEKIT_ENTRY GDExtensionBool mazekit_start_extension(GDExtensionInterfaceGetProcAddress find,
                                                                 GDExtensionClassLibraryPtr library,
                                                                 GDExtensionInitialization* initialization) {
    using namespace mazekit::godot;
    engine = Engine(find, library);
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, add_classes, remove_classes};
    return 1;
}

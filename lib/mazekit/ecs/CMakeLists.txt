# A project that wants the ECS alone can add just this folder, and then needs no other library.
add_library(mazekit-ecs INTERFACE)
target_include_directories(mazekit-ecs INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/../..>)
target_compile_features(mazekit-ecs INTERFACE cxx_std_20)
set_target_properties(mazekit-ecs PROPERTIES EXPORT_NAME ecs)
add_library(mazekit::ecs ALIAS mazekit-ecs)

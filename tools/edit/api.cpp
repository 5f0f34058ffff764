#include "mazekit/core/markup.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "routes.hpp"
#include "views.hpp"

namespace mazekit::edit {
namespace {

/// Of one rule: enough to mark every item of a large tree.
constexpr std::size_t most_findings = 2'000;

Json body_of(const Request& request) {
    std::optional<Json> tree = parse_json(request.body);
    if (!tree) throw Refusal(status::bad_request, "the tree is not JSON, or is past the limits on JSON");
    return std::move(*tree);
}

/// What follows the port in a command that starts this editor again, from any folder.
std::string restart_arguments(const ProjectFolder& project) {
    using Choice = bt::PluginPolicy::Choice;
    const bt::PluginPolicy& plugins = project.plugins();
    std::string flags;
    if (plugins.choice == Choice::run) flags += "--plugins ";
    if (plugins.choice == Choice::ignore || project.is_read_only()) flags += "--no-plugins ";
    if (plugins.limit_seconds != bt::PluginPolicy().limit_seconds)
        flags += "--plugin-timeout " + number_text(plugins.limit_seconds) + ' ';
    return flags + shell_word(real_path(project.folder()));
}

Json describe_project(const ProjectFolder& project) {
    return Json::object({{"folder", real_path(project.folder())},
                         {"stamp", project.stamp()},
                         {"restartArguments", restart_arguments(project)},
                         {"runsPlugin", project.runs_plugin()},
                         {"isReadOnly", project.is_read_only()},
                         {"types", types_view(project.catalogue())},
                         {"findings", findings_view(project.findings(), project)}});
}

Json open_tree(ProjectFolder& project, const std::string& name) {
    // The version is taken first, so that a change in between is a conflict later and never lost.
    const std::string version = project.version_of(name);
    const Document written = project.read(name);
    const Json root = project.load(written);
    return Json::object(
        {{"version", version}, {"written", written.root}, {"root", root}, {"plugin", project.plugin_version()}});
}

Json read_with_plugin(ProjectFolder& project, const std::string& name, const Json& written) {
    const Json root = project.load(name, written);
    return Json::object({{"root", root}, {"plugin", project.plugin_version()}, {"process", project.plugin_process()}});
}

Json save_tree(ProjectFolder& project, const std::string& name, const Request& request) {
    const Json tree = body_of(request);
    if (request.parameter("process") != project.plugin_process())
        throw Refusal(status::conflict, "the plugin has been started again since it read " + quote(name));
    const std::string text = project.save(name, tree, request.parameter("version"));
    return Json::object({{"version", version_of_text(text)}, {"written", parse_json(text).value_or(tree)}});
}

Json view_draft(ProjectFolder& project, const std::string& name, const Json& draft) {
    Findings findings(most_findings);
    const bt::Forest forest = project.check(name, draft["root"], findings);
    const bt::Tree& edited = *forest.trees().front();
    return Json::object({{"layout", layout_view(edited, draft["folded"].texts())},
                         {"items", items_view(edited, project)},
                         {"findings", findings_view(findings, project, edited.path())}});
}

Json route(ProjectFolder& project, const Request& request) {
    const std::string asked = request.method + ' ' + request.path;
    const std::string name = request.parameter("tree");
    if (asked == "GET /api/project") return describe_project(project);
    if (asked == "GET /api/trees") return Json::array_of(project.tree_names());
    if (asked == "GET /api/tree") return open_tree(project, name);
    if (asked == "PUT /api/tree") return save_tree(project, name, request);
    if (asked == "POST /api/tree") {
        project.create(name);
        return project.adopt(path_in(project.folder(), name));
    }
    if (asked == "POST /api/reading") return read_with_plugin(project, name, body_of(request));
    if (asked == "POST /api/view") return view_draft(project, name, body_of(request));
    if (asked == "GET /api/disk")
        return Json::object({{"stamp", project.stamp()}, {"version", project.version_of(name)}});
    throw Refusal(status::not_found, "the editor has no such request");
}

}  // namespace

Response api_response(ProjectFolder& project, const Request& request) {
    project.refresh();
    // Respelled, so that the page can tell a number that JavaScript would round by its spelling alone.
    return {"application/json", to_text(route(project, request), {.indent = "", .respell_numbers = true})};
}

}  // namespace mazekit::edit

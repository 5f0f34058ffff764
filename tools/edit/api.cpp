#include "api.hpp"

#include "mazekit/core/paths.hpp"
#include "views.hpp"

namespace mazekit::edit {
namespace {

/// Of one rule: enough to mark every item of a large tree.
constexpr std::size_t most_findings = 2'000;

Json tree_in(const Request& request) {
    std::optional<Json> tree = parse_json(request.body);
    if (!tree) throw Refusal(status::bad_request, "the tree is not JSON, or is past the limits on JSON");
    return std::move(*tree);
}

}  // namespace

Response Api::answer(const Request& request) {
    const std::scoped_lock lock(mutex_);
    project_.refresh();
    return {"application/json", to_text(route(request))};
}

Json Api::route(const Request& request) {
    const std::string route = request.method + ' ' + request.path;
    const std::string name = request.parameter("tree");
    if (route == "GET /api/project") return describe_project();
    if (route == "GET /api/trees") return Json::array_of(project_.tree_names());
    if (route == "GET /api/tree") return open(name);
    if (route == "PUT /api/tree") return project_.save(name, tree_in(request), request.parameter("version"));
    if (route == "POST /api/view") return view(name, tree_in(request));
    if (route == "GET /api/disk")
        return Json::object({{"stamp", project_.stamp()}, {"version", project_.version_of(name)}});
    throw Refusal(status::not_found, "the editor has no such request");
}

Json Api::describe_project() const {
    return Json::object({{"folder", real_path(project_.folder())},
                         {"stamp", project_.stamp()},
                         {"plugin", project_.plugin_version()},
                         {"isReadOnly", project_.is_read_only()},
                         {"types", types_view(project_.catalogue())},
                         {"findings", findings_view(project_.findings())}});
}

Json Api::open(const std::string& name) {
    // The version is taken first, so that a change in between is a conflict later and never lost.
    const std::string version = project_.version_of(name);
    return Json::object({{"version", version}, {"root", project_.load(name)}});
}

Json Api::view(const std::string& name, const Json& tree) {
    Findings findings(most_findings);
    const bt::Forest forest = project_.check(name, tree, findings);
    const bt::Tree& edited = *forest.trees().front();
    return Json::object({{"layout", layout_view(edited)}, {"findings", findings_view(findings, edited.path())}});
}

}  // namespace mazekit::edit

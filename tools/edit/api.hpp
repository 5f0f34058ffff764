#pragma once

#include <mutex>

#include "http.hpp"
#include "project_folder.hpp"

namespace mazekit::edit {

/// Answers the page's requests for data, one at a time. The page holds the tree being edited; nothing here does.
class Api {
public:
    explicit Api(ProjectFolder& project) : project_(project) {}

    Response answer(const Request& request);

private:
    Json route(const Request& request);
    [[nodiscard]] Json describe_project() const;
    Json open(const std::string& name);
    Json reading(const std::string& name, const Json& written);
    Json save(const std::string& name, const Request& request);
    Json view(const std::string& name, const Json& draft);

    ProjectFolder& project_;
    std::mutex mutex_;
};

}  // namespace mazekit::edit

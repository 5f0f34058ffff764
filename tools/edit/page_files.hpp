#pragma once

#include <string>

#include "http.hpp"

namespace mazekit::edit {

/// A file of the page or, under /icons/, of Font Awesome. Throws Refusal if there is none.
Response page_file(const std::string& url_path);

}  // namespace mazekit::edit

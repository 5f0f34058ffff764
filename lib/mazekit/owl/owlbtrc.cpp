#include "mazekit/owl/owlbtrc.hpp"

#include <algorithm>

#include "mazekit/core/document.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::owl {
namespace {

/// Spaces take their place, so that all else keeps its line.
std::string without_comments(std::string text) {
    bool in_text = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool is_block = text.compare(i, 2, "/*") == 0;
        if (in_text && text[i] == '\\') {
            ++i;
        } else if (text[i] == '"') {
            in_text = !in_text;
        } else if (!in_text && (is_block || text.compare(i, 2, "//") == 0)) {
            const std::size_t last = std::min(text.find(is_block ? "*/" : "\n", i + 2), text.size());
            const std::size_t end = std::min(last + (is_block ? 2 : 0), text.size());
            for (std::size_t each = i; each < end; ++each) text[each] = text[each] == '\n' ? '\n' : ' ';
        }
    }
    return text;
}

Json read_lines(std::string_view text) {
    Json settings = Json::object();
    while (!text.empty() && !text.starts_with('[')) {  // What is under a [section] is not ours.
        std::string_view line = take_until(text, '\n');
        line = line.substr(0, line.find_first_of(";#"));
        const std::string_view name = trim(take_until(line, '='));
        if (!name.empty()) settings.set(name, trim(line, " \t\"'"));
    }
    return settings;
}

}  // namespace

Json read_owlbtrc(const std::string& path) {
    Findings findings;
    const SourcePtr source = read_source(path, findings);
    throw_if_errors(findings);
    std::string text = without_comments(source->text);
    if (!trim(text, " \t\n").starts_with('{')) return read_lines(text);
    const std::optional<Document> document = parse_document(make_source(path, std::move(text), findings), findings);
    throw_if_errors(findings);
    return document.value().root;
}

}  // namespace mazekit::owl

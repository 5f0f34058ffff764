#include "mazekit/report/changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mazekit/core/error.hpp"
#include "mazekit/core/markup.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/report/table.hpp"

namespace mazekit::report {
namespace {

std::string headline(const bt::Change& change) {
    std::set<const bt::Tree*> trees;
    for (const bt::Item* item : change.items) trees.insert(item->tree);
    const std::string items = counted(change.items.size(), noun(change.items[0]->kind));
    if (change.is_whole_tree) return fmt::format("{} {}", counted(trees.size(), "tree"), change.what);
    return fmt::format("{}{} {} in {}", change.what, change.is_from_project ? " changes" : ":", items,
                       counted(trees.size(), "tree"));
}

Json change_json(const bt::Change& change, LineCounter& lines) {
    const auto place = [&](const bt::Item* item) {
        return Json::object(
            {{"file", item->tree->path()}, {"line", lines.line_of(item->spot())}, {"name", item->title()}});
    };
    return Json::object({{"change", change.what},
                         {"from", change.is_from_project ? "project" : "tree"},
                         {"items", Json::array_of(change.items, place)}});
}

Json origins_json(const bt::Project& project, const std::vector<bt::Origin>& origins, LineCounter& lines) {
    const auto writer_json = [&](const bt::Origin::Writer& writer) {
        return Json::object({{"value", writer.value},
                             {"from", writer.type->name()},
                             {"file", project.document.path()},
                             {"line", lines.line_of(project.document.at(writer.value))}});
    };
    return Json::array_of(origins, [&](const bt::Origin& origin) {
        return writer_json(origin.writers[0])
            .set("key", origin.property.empty() ? origin.key : origin.property + '.' + origin.key)
            .set("overrides", Json::array_of(std::span(origin.writers).subspan(1), writer_json));
    });
}

Table origins_table(const Json& origins) {
    constexpr std::size_t most_overrides = 10;
    const auto where = [](const Json& writer) {
        return fmt::format("{}:{}", writer["file"].text(), writer["line"].spelling());
    };
    Table table{{"key", "value", "from", "at", "overrides"}, {}, 5};
    for (const Json& origin : origins.items()) {
        std::vector<std::string> overridden;
        for (const Json& each : origin["overrides"].items()) {
            if (overridden.size() > most_overrides) break;
            overridden.push_back(
                overridden.size() == most_overrides
                    ? "…"
                    : fmt::format("{} from {} ({})", brief(each["value"]), each["from"].text(), where(each)));
        }
        table.rows.push_back({origin["key"].text(), brief(origin["value"]), origin["from"].text(), where(origin),
                              join(overridden, ", ")});
    }
    return table;
}

}  // namespace

std::string render(const std::vector<bt::Change>& changes, std::string_view format) {
    LineCounter lines;
    if (format == "json") {
        const Json all = Json::array_of(changes, [&](const bt::Change& change) { return change_json(change, lines); });
        return to_text(Json::object({{"changes", all}}), json_style::pretty) + '\n';
    }
    const bool as_markdown = format == "markdown";
    const auto plain = as_markdown ? markdown_text : printable;
    std::string text = changes.empty() ? "No resolved tree changes.\n" : "";
    for (const bt::Change& change : changes) {
        if (&change == changes.data() || (&change - 1)->is_from_project != change.is_from_project) {
            text += fmt::format("{}{}{}\n\n", text.empty() ? "" : "\n", as_markdown ? "### " : "",
                                change.is_from_project ? "From the project, in trees whose files may not have changed:"
                                                       : "From edits to the trees:");
        }
        text += as_markdown ? "- **" + plain(headline(change)) + "**\n" : plain(headline(change)) + '\n';
        for (const bt::Item* item : change.items) {
            text += (as_markdown ? "  - " : "    ") +
                    plain(fmt::format("{}:{}: {}", item->tree->path(), lines.line_of(item->spot()), item->title())) +
                    '\n';
        }
    }
    return text;
}

std::string explanation(const bt::Project& project, const std::string& type, std::string_view format, bool colour) {
    LineCounter lines;
    Json found = Json::array();
    std::vector<std::string> names, sections;
    for (const bt::Kind kind : bt::kinds) {
        std::ranges::move(project.list(kind).names(), std::back_inserter(names));
        const bt::Type* own = project.list(kind).find(type);
        if (own == nullptr) continue;
        const Json origins = origins_json(project, bt::explain(project.list(kind), *own), lines);
        found.push(Json::object({{"kind", noun(kind)}, {"resolved", own->resolved}, {"origins", origins}}));
        sections.push_back(
            printable(
                fmt::format("The {} {} ({})", noun(kind), quote(type), project.document.at(own->written).brief())) +
            (origins.items().empty() ? " has nothing but its name.\n" : "\n\n" + origins_table(origins).text(colour)));
    }
    if (sections.empty())
        throw NotFound(
            fmt::format("{} is not a type of {}{}", quote(type), project.document.path(), suggest(type, names)));
    return format == "json" ? to_text(Json::object({{"types", found}}), json_style::pretty) + '\n'
                            : join(sections, "\n");
}

}  // namespace mazekit::report

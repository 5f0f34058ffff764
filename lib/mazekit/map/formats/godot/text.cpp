#include "mazekit/map/formats/godot/text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ranges>

#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/godot/scanner.hpp"
#include "mazekit/map/formats/map_file.hpp"

namespace mazekit::map::godot {
namespace {

Value last_with(const std::vector<Entry>& entries, std::string_view key) {
    const auto found = std::ranges::find(entries.rbegin(), entries.rend(), key, &Entry::key);
    return found == entries.rend() ? Value() : found->value;
}

/// Old files give a resource's id as a number.
std::string id_in(const Value& id) { return id.kind() == Value::Kind::number ? number_text(id.number()) : id.text(); }

void read_heading(Scanner& scanner, Section& section) {
    const bool has_attributes = contains(
        std::array{"gd_scene", "gd_resource", "ext_resource", "sub_resource", "node", "connection", "editable"},
        section.tag = scanner.word(" ]\n"));
    // The heading of some settings is any text.
    if (!has_attributes) scanner.word("]\n");
    while (has_attributes && scanner.peek() != ']') {
        const std::string_view key = scanner.word(" =]\n");
        scanner.expect('=', "the heading's ], or a key with =");
        section.attributes.push_back({key, scanner.value()});
    }
    scanner.expect(']', "]");
}

}  // namespace

Value::Kind Value::kind() const {
    if (written_.empty() || written_ == "null" || written_ == "nil") return Kind::null;
    if (written_ == "true" || written_ == "false") return Kind::boolean;
    if (written_.ends_with('"') || type() == "NodePath") return Kind::text;
    if (written_.starts_with('[') || type() == "Array") return Kind::list;
    if (written_.starts_with('{') || type() == "Dictionary") return Kind::dictionary;
    return written_.ends_with(')') ? Kind::construct : Kind::number;
}

std::string_view Value::type() const {
    return written_.ends_with(')') ? written_.substr(0, written_.find_first_of(" [(")) : "";
}

bool Value::boolean(bool otherwise) const {
    if (!is_set()) return otherwise;
    return kind() == Kind::boolean ? written_ == "true" : number() != 0;
}

double Value::number(double otherwise) const {
    if (const auto whole = parse_integer<std::int64_t>(written_)) return static_cast<double>(*whole);
    if (!is_set()) return otherwise;
    if (const auto number = parse_number(written_)) return *number;
    if (written_ == "nan") return NAN;
    if (written_ == "inf") return INFINITY;
    if (written_ == "-inf" || written_ == "inf_neg") return -INFINITY;
    refuse("a number");
}

int Value::integer(int otherwise) const {
    const double value = number(otherwise);
    if (value != std::floor(value) || std::abs(value) > INT32_MAX) refuse("a whole number");
    return static_cast<int>(value);
}

std::string Value::text() const {
    if (!is_set()) return "";
    const std::string_view quoted = type() == "NodePath" ? contents() : written_;
    if (!quoted.ends_with('"')) refuse("a text");
    const std::size_t first = quoted.find('"') + 1;
    return unescaped(quoted.substr(first, quoted.size() - 1 - first));
}

Corner Value::vector(Corner otherwise) const {
    if (!is_set()) return otherwise;
    const std::vector<Corner> all = type().starts_with("Vector2") ? points() : std::vector<Corner>();
    if (all.size() != 1) refuse("a Vector2");
    return all.front();
}

std::vector<Corner> Value::points() const {
    const std::vector<double> all = numbers();
    if (all.size() % 2 != 0) refuse("pairs of numbers");
    std::vector<Corner> pairs;
    for (std::size_t i = 0; i < all.size(); i += 2) pairs.push_back({all[i], all[i + 1]});
    return pairs;
}

Transform Value::transform() const {
    if (!is_set()) return {};
    const std::vector<Corner> columns = points();
    if (columns.size() != 3) refuse("a Transform2D");
    return {columns[0], columns[1], columns[2]};
}

Box Value::rectangle() const {
    if (!is_set()) return {0, 0, 0, 0};
    const std::vector<double> all = numbers();
    if (all.size() != 4) refuse("a Rect2");
    return {all[0], all[1], all[2], all[3]};
}

std::string_view Value::contents() const {
    if (!is_set()) return "";
    if (!contains(std::string_view(")]}"), written_.back())) refuse("a list");
    std::size_t open = type().empty() ? 0 : written_.find('(');
    // The types of a typed array or dictionary may hold brackets too.
    const bool is_typed = type() == "Array" || type() == "Dictionary";
    if (is_typed && written_.find('[') < open) open = written_.find('(', written_.find(']'));
    if (open == std::string_view::npos) refuse("a list");
    const std::string_view within = trim(written_.substr(open + 1, written_.size() - open - 2), " \t\n");
    return is_typed ? Value(*file_, within).contents() : within;
}

std::vector<Value> Value::items() const {
    std::vector<Value> all;
    if (!is_set()) return all;
    Scanner scanner(*file_, contents());
    while (scanner.peek() != '\0') {
        all.push_back(scanner.value());
        if (!scanner.take(',')) scanner.take(':');
    }
    return all;
}

std::vector<double> Value::numbers() const {
    std::vector<double> all;
    for (std::string_view rest = contents(); !rest.empty();)
        all.push_back(Value(*file_, trim(take_until(rest, ','), " \t\n")).number());
    return all;
}

Value Value::operator[](std::string_view key) const {
    if (is_set() && kind() != Kind::dictionary) refuse("a dictionary");
    const std::vector<Value> all = items();
    for (std::size_t i = 0; i + 1 < all.size(); i += 2) {
        if (all[i].kind() == Kind::text && all[i].text() == key) return all[i + 1];
    }
    return {};
}

Spot Value::spot() const { return Scanner(*file_, written_).spot(); }

void Value::refuse(std::string_view wanted) const {
    throw BadMap(spot(), fmt::format("this should be {}, not {}", wanted,
                                     shortened(written_.substr(0, written_.find('\n')), 40)));
}

Value Section::attribute(std::string_view key) const { return last_with(attributes, key); }

Value Section::operator[](std::string_view key) const { return last_with(entries, key); }

File::File(SourcePtr of_source) : source(std::move(of_source)) {
    Scanner scanner(*this, source->text);
    sections.push_back({.spot = {source}});
    while (scanner.peek() != '\0') {
        const Spot spot = scanner.spot();
        if (!scanner.take('[')) {
            const std::string_view key = scanner.key();
            sections.back().entries.push_back({key, scanner.value()});
            continue;
        }
        Section& section = sections.emplace_back(Section{.spot = spot});
        read_heading(scanner, section);
        if (section.tag == "ext_resource") declared[{"ExtResource", id_in(section.attribute("id"))}] = &section;
        if (section.tag == "sub_resource") declared[{"SubResource", id_in(section.attribute("id"))}] = &section;
    }
}

const Section& File::operator[](std::string_view tag) const {
    static const Section none;
    const auto found = std::ranges::find(sections.rbegin(), sections.rend(), tag, &Section::tag);
    return found == sections.rend() ? none : *found;
}

const Section& File::declaration(const Value& use) const {
    const std::vector<Value> arguments = use.items();
    if (arguments.size() != 1) use.refuse("a resource with one id");
    const auto found = declared.find({use.type(), id_in(arguments.front())});
    if (found != declared.end()) return *found->second;
    throw BadMap(use.spot(), fmt::format("no [{}] above has the id {}; a merge may have lost its line",
                                         use.type() == "ExtResource" ? "ext_resource" : "sub_resource",
                                         quote(id_in(arguments.front()))));
}

std::string unescaped(std::string_view written) {
    constexpr std::string_view letters = "bfnrt", controls = "\b\f\n\r\t";
    std::string text;
    while (!written.empty()) {
        text += take_until(written, '\\');
        if (written.empty()) break;
        const std::size_t letter = letters.find(written.front());
        text += letter == std::string_view::npos ? written.front() : controls[letter];
        written.remove_prefix(1);
    }
    return text;
}

std::size_t closing_quote(std::string_view text) {
    for (std::size_t end = text.find(text.front(), 1); end != std::string_view::npos;
         end = text.find(text.front(), end + 1)) {
        const std::size_t backslashes = end - 1 - text.find_last_not_of('\\', end - 1);
        if (backslashes % 2 == 0) return end;
    }
    return std::string_view::npos;
}

std::optional<int> take_index(std::string_view& key, std::string_view prefix) {
    if (!key.starts_with(prefix)) return std::nullopt;
    std::string_view rest = key.substr(prefix.size());
    const std::optional<int> index = parse_integer<int>(take_until(rest, '/'));
    if (index) key = rest;
    return index;
}

}  // namespace mazekit::map::godot

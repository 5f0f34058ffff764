#include "mazekit/map/formats/godot/script.hpp"

#include "mazekit/core/limits.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::map::godot {
namespace {

constexpr std::string_view script_blanks = " \t\n";

/// Takes a name or a number off the front.
std::string_view take_token(std::string_view& text) {
    text = trim(text, script_blanks);
    const auto is_part = [](char byte) { return is_alphanumeric_or(byte, "_.") || (byte & 0x80) != 0; };
    const std::string_view token(text.begin(), std::ranges::find_if_not(text, is_part));
    text = trim(text.substr(token.size()), script_blanks);
    return token;
}

/// Takes a text in quotes off the front, if there is one.
std::optional<std::string> take_quoted(std::string_view& text) {
    if (text.starts_with('&') || text.starts_with('^')) text.remove_prefix(1);
    if (!text.starts_with('"') && !text.starts_with('\'')) return std::nullopt;
    const std::size_t end = closing_quote(text);
    if (end == std::string_view::npos) return std::nullopt;
    const std::string_view within = text.substr(1, end - 1);
    text.remove_prefix(end + 1);
    return unescaped(within);
}

/// It may be in hexadecimal or binary.
std::optional<double> script_number(std::string digits) {
    std::erase(digits, '_');
    if (!digits.starts_with("0x") && !digits.starts_with("0b")) return parse_number(digits);
    std::uint32_t number = 0;
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data() + 2, end, number, digits[1] == 'x' ? 16 : 2);
    return error == std::errc() && stop == end ? std::optional<double>(number) : std::nullopt;
}

/// Takes `(...)` off the front, and gives what is in it.
std::string_view take_arguments(std::string_view& text) {
    if (!text.starts_with('(')) return "";
    text.remove_prefix(1);
    return trim(take_until(text, ')'));
}

ScriptPtr load_script_file(const std::string& path, Loader& loader, std::size_t depth);

/// Reads the declarations that are not indented.
class ScriptReader {
public:
    ScriptReader(const Source& in, Loader& loader, std::size_t depth) : in_(in), loader_(loader), depth_(depth) {}

    ScriptPtr read(std::string_view text) {
        for (rest_ = text; !rest_.empty();) {
            const std::string_view line = take_until(rest_, '\n');
            if (!line.starts_with('\t') && !line.starts_with(' ')) read_line(line);
        }
        for (const auto& [name, value] : literals_.take()) add_last(script_.literals, name, value);
        for (const auto& [name, value] : exports_.take()) add_last(script_.exports, name, value);
        return std::make_shared<Script>(std::move(script_));
    }

private:
    static void add_last(Json& holder, const std::string& name, const Json& value) {
        if (!value.is_null() && holder.members().size() < limits::json_keys) holder.set(name, value);
    }

    void read_line(std::string_view line) {
        while (line.starts_with('@')) {
            line.remove_prefix(1);
            const std::string_view annotation = take_token(line);
            const bool is_heading = annotation.ends_with("group") || annotation.ends_with("category");
            is_exported_ |= annotation.starts_with("export") && !is_heading;
            take_arguments(line);
            line = trim(line);
        }
        std::string_view keyword = take_token(line);
        if (keyword == "class_name") {
            script_.class_name = take_token(line);
            keyword = take_token(line);
        }
        if (keyword == "extends") inherit(line);
        if (keyword == "enum") read_enum(line);
        if (keyword == "const" || keyword == "var") read_variable(line);
        if (keyword == "extends" && line.find("class_name ") != std::string_view::npos)
            read_line(line.substr(line.find("class_name ")));
        if (!keyword.empty()) is_exported_ = false;
    }

    void inherit(std::string_view base) {
        const std::optional<std::string> written = take_quoted(base);
        const std::string path = written ? loader_.path_of(*written, in_)
                                         : loader_.project.script_of(std::string(take_token(base)), loader_.assets);
        const ScriptPtr inherited = load_script_file(path, loader_, depth_ + 1);
        for (const auto& [name, value] : inherited->literals.members()) literals_[name] = value;
        for (const auto& [name, value] : inherited->exports.members()) exports_[name] = value;
    }

    /// It may go on for several lines.
    void read_enum(std::string_view line) {
        const std::string name(take_token(line));
        if (!line.starts_with('{')) return;
        std::string members(line.substr(1, line.find('#') - 1));
        while (members.find('}') == std::string::npos && !rest_.empty()) {
            std::string_view next = take_until(rest_, '\n');
            members += take_until(next, '#');
        }
        Json number = 0;
        for (const std::string& member : split(members.substr(0, members.find('}')), ',')) {
            std::string_view text = member;
            const std::string own(take_token(text));
            if (text.starts_with('=')) number = literal(text.substr(1));
            if (own.empty() || !number.is_number()) break;
            first_values_.emplace(name, number);
            literals_[name.empty() ? own : name + '.' + own] = number;
            number = number.number() + 1;
        }
    }

    void read_variable(std::string_view line) {
        const std::string name(take_token(line));
        if (line.starts_with(':')) line.remove_prefix(1);
        const auto type = first_values_.find(take_token(line));
        Json value = type != first_values_.end() ? type->second : Json();
        if (line.starts_with('=')) value = literal(line.substr(1));
        literals_[name] = value;
        if (is_exported_) exports_[name] = value;
    }

    /// Null if the text is more than a literal.
    Json literal(std::string_view text) {
        text = trim(text, script_blanks);
        const Json value = take_literal(text);
        text = trim(text, script_blanks);
        return text.empty() || contains(std::string_view("#:;"), text.front()) ? value : Json();
    }

    Json take_literal(std::string_view& text) {
        if (std::optional<std::string> quoted = take_quoted(text)) return *quoted;
        const double sign = text.starts_with('-') ? -1 : 1;
        if (sign < 0) text.remove_prefix(1);
        const std::string token(take_token(text));
        if (token == "true" || token == "false") return token == "true";
        std::string_view arguments = take_arguments(text);
        if (token == "Vector2" || token == "Vector2i") {
            const Json x = literal(take_until(arguments, ',')), y = literal(arguments);
            return x.is_number() && y.is_number() ? Json::object({{"x", sign * x.number()}, {"y", sign * y.number()}})
                                                  : Json();
        }
        if (const auto path = token == "preload" ? take_quoted(arguments) : std::nullopt)
            return std::string(project_prefix) + loader_.path_of(*path, in_);
        if (token.empty() || (!is_digit(token.front()) && token.front() != '.')) {
            const Json known = literals_[token];
            return known.is_number() ? Json(sign * known.number()) : known;
        }
        const std::optional<double> number = script_number(token);
        return number ? Json(sign * *number) : Json();
    }

    const Source& in_;
    Loader& loader_;
    std::size_t depth_;  ///< how many scripts that extend it are being read
    std::string_view rest_;
    bool is_exported_ = false;  ///< the next declaration is
    Script script_;
    ObjectBuilder literals_;
    ObjectBuilder exports_;
    /// By type: what a variable holds if it is given nothing.
    std::map<std::string, Json, std::less<>> first_values_{{"bool", false}, {"int", 0}, {"float", 0}, {"String", ""}};
};

ScriptPtr load_script_file(const std::string& path, Loader& loader, std::size_t depth) {
    static const ScriptPtr unknown = std::make_shared<Script>();
    if (depth > limits::map_depth || !has_extension(path, {".gd"})) return unknown;
    const ScriptPtr script = loader.assets.once<Script>(loader.on_disk(path), [&] {
        const SourcePtr source = peek_source(loader.on_disk(path));
        return source ? ScriptReader(*source, loader, depth).read(source->text) : nullptr;
    });
    return script ? script : unknown;
}

}  // namespace

ScriptPtr load_script(const std::string& path, Loader& loader) { return load_script_file(path, loader, 0); }

ScriptPtr load_script(const Value& use, Loader& loader) {
    if (use.type() != "SubResource") return load_script(use.type() == "ExtResource" ? loader.path_of(use) : "", loader);
    return ScriptReader(*use.file().source, loader, 0).read((*loader.resource(use))["script/source"].text());
}

}  // namespace mazekit::map::godot

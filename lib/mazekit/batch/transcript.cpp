#include "mazekit/batch/transcript.hpp"

#include <algorithm>
#include <array>

#include "mazekit/batch/results.hpp"
#include "mazekit/core/document.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit::batch {
namespace {

constexpr std::size_t longest_result = 1 << 20;

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// Whether the text has `outcome` as a key, in JSON or as Python, JavaScript or Lua prints one.
bool has_outcome_key(std::string_view text) {
    return std::ranges::any_of(std::array{"outcome\"", "outcome'", "outcome:", "outcome ="},
                               [&](const char* key) { return holds(text, key); });
}

/// Takes out what a terminal would not show: a byte-order mark, colours and cursor movements.
void erase_invisible(std::string& line) {
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    std::size_t kept = line.find("\x1b[");
    if (kept == std::string::npos) return;
    for (std::size_t at = kept; at < line.size(); ++at) {
        if (line.compare(at, 2, "\x1b[") == 0) {
            at = std::min(line.find_first_not_of("0123456789;?", at + 2), line.size());
        } else {
            line[kept++] = line[at];
        }
    }
    line.resize(kept);
}

/// How many more braces the line opens than it closes, outside its strings.
int braces_opened(std::string_view line) {
    int opened = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '\\') {
            ++i;
        } else if (line[i] == '"') {
            in_string = !in_string;
        } else if (!in_string && (line[i] == '{' || line[i] == '}')) {
            opened += line[i] == '{' ? 1 : -1;
        }
    }
    return opened;
}

}  // namespace

void Transcript::add_output(std::string_view bytes) {
    add_errors(bytes);
    while (!bytes.empty()) {
        // A progress bar ends its lines with a carriage return alone.
        const auto* const end = std::ranges::find_if(bytes, [](char byte) { return byte == '\n' || byte == '\r'; });
        const auto length = static_cast<std::size_t>(end - bytes.begin());
        // Of a line that is too long, the end is what could hold a result.
        if (line_.size() > 2 * longest_result) line_.erase(longest_result / 2, longest_result);
        line_ += bytes.substr(0, length);
        if (length == bytes.size()) return;
        bytes.remove_prefix(length + 1);
        end_line();
    }
}

void Transcript::add_errors(std::string_view bytes) {
    constexpr std::size_t kept = 2000;
    if (echo) echo(bytes);
    tail_ += bytes.substr(bytes.size() - std::min(bytes.size(), kept));
    if (tail_.size() > kept) tail_.erase(0, tail_.size() - kept);
}

void Transcript::finish() {
    end_line();
    end_object();
}

void Transcript::end_line() {
    erase_invisible(line_);
    if (line_.starts_with('{')) end_object();  // One that was open was cut off.
    if (Json::Object members; object_.empty() && read_plain_object(line_, members)) {
        if (const Json whole = std::move(members); whole.has("outcome")) on_result(whole);
    } else if (!object_.empty() || trim(line_).starts_with('{')) {
        object_.append(line_).push_back('\n');
        depth_ += braces_opened(line_);
        if (depth_ <= 0 || object_.size() > longest_result) end_object();
    } else if (holds(line_, "\"outcome\":") || holds(line_, "\"outcome\" :") || holds(line_, "'outcome':")) {
        on_unreadable(line_, "has other text before it on its line");
    }
    line_.clear();
}

void Transcript::end_object() {
    if (has_outcome_key(object_)) {
        if (object_.size() > longest_result) {
            on_unreadable(object_, "is over the limit of 1 MiB");
        } else if (const std::optional<Json> parsed = parse_json(object_)) {
            if (parsed->has("outcome")) on_result(*parsed);
        } else if (holds(object_, "NaN") || holds(object_, "Infinity")) {
            on_unreadable(object_, "has NaN or Infinity, which JSON lacks");
        } else {
            on_unreadable(object_, depth_ > 0 ? "is cut off" : "is not JSON");
        }
    }
    object_.clear();
    depth_ = 0;
}

std::string Transcript::tail() const {
    constexpr std::size_t most_lines = 10;
    const std::vector<std::string> lines = split(trim_end(tail_, "\r\n"), '\n');
    std::string text = lines.empty() ? "\n  it printed nothing" : "\n  its last output:";
    for (std::size_t i = lines.size() - std::min(lines.size(), most_lines); i < lines.size(); ++i)
        text += "\n    | " + printable(trim_end(lines[i], "\r"));
    return text;
}

}  // namespace mazekit::batch

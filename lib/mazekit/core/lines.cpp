#include "mazekit/core/lines.hpp"

#include <system_error>
#include <utility>

#include "mazekit/core/document.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/limits.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit {

LineReader::LineReader(const std::string& path) : path_(path), line_(whole_file(path).source) {
    try {
        file_.emplace(path);
        file_->read_more(buffer_, 1);
    } catch (const std::system_error& error) {
        throw UsageError("cannot read " + path + ": " + error.code().message());
    }
}

std::optional<std::string_view> LineReader::next() {
    while (true) {
        std::size_t end = buffer_.find('\n', start_);
        for (bool more = true; end == std::string::npos && more;) {
            buffer_.erase(0, std::exchange(start_, 0));
            if (buffer_.size() > limits::file_bytes)
                fail(rules::too_large, "the line after this is over the limit of 64 MiB");
            const std::size_t searched = buffer_.size();
            more = file_->read_more(buffer_, 1 << 16);
            end = buffer_.find('\n', searched);
        }
        if (start_ >= buffer_.size()) return std::nullopt;
        end = std::min(end, buffer_.size());
        const std::string_view text = trim_end(std::string_view(buffer_).substr(start_, end - start_), "\r");
        start_ = std::min(end + 1, buffer_.size());

        Findings findings;
        line_ = make_source(path_, std::string(text), findings, ++number_);
        throw_if_errors(findings);
        if (!trim(line_->text).empty()) return line_->text;
    }
}

Json LineReader::as_json() const {
    Findings findings;
    std::optional<Document> document = parse_document(line_, findings);
    throw_if_errors(findings);
    return std::move(document->root);
}

void LineReader::fail(const Rule& rule, const std::string& message) const {
    Findings findings;
    findings.add(rule, {line_}, message);
    throw InputError(findings);
}

}  // namespace mazekit

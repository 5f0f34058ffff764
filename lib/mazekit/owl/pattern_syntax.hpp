#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

/// JavaScript's patterns, as `new RegExp(text)` reads them, in terms that every version of PCRE2 reads alike.
namespace mazekit::owl {

class PatternError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws PatternError if it is not a pattern, or uses what PCRE2 would match differently.
std::string to_pcre2_pattern(std::string_view javascript);

/// A value for such a pattern to match. JavaScript matches UTF-16 units, so each becomes a character of its own.
std::string to_pcre2_subject(std::string_view value);

}  // namespace mazekit::owl

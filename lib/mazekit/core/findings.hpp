#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "mazekit/core/source.hpp"
#include "mazekit/runtime/api.hpp"

namespace mazekit {

enum class Severity : std::uint8_t { off, warning, error };

/// "off", "warning" or "error".
MAZEKIT_API std::string_view to_string(Severity severity);

/// A kind of finding. Its id is stable: scripts rely on it.
struct Rule {
    std::string_view id;
    Severity severity;
    std::string_view description;

    [[nodiscard]] constexpr Rule at(Severity other) const { return {id, other, description}; }
};

/// One finding: a rule that is broken, where, and what to do about it.
struct Diagnostic {
    Rule rule;
    Location location;
    std::string message;
    std::string subject;  ///< the test case or other part of the file that it is about, if any
};

/// Gives the reason why a finding does not count, or "" if it does. The message is empty where it is asked about one
/// thing, before the finding that may stand for several is worded. Any thread may call it.
using Excuse = std::function<std::string(const Rule& rule, const Spot& spot, std::string_view message)>;

/// A finding that did not count.
struct Excused {
    std::string reason;
    std::string_view rule;
    std::string file;
    std::size_t offset = 0;
    std::string level;
    std::optional<std::pair<int, int>> tile;

    auto operator<=>(const Excused&) const = default;
};

/// Collects diagnostics. It drops exact repeats, and past 20 of one rule in one file it only counts.
class MAZEKIT_API Findings {
public:
    static constexpr std::size_t most_shown = 20;

    Findings() = default;
    /// With another limit than `most_shown`.
    explicit Findings(std::size_t limit) : limit_(limit) {}

    /// Empty, but with the same excuses, for a part of the job that will be merged back.
    [[nodiscard]] Findings blank() const;
    /// The same, with the limit for each level of a file apart, so that merge_except() loses nothing that it keeps.
    [[nodiscard]] Findings by_level() const;

    /// It is asked before those that were given earlier.
    void add_excuse(Excuse excuse) { excuses_.insert(excuses_.begin(), std::move(excuse)); }
    /// Whether the finding would be excused. If so, it is among excused() from now on.
    bool excuses(const Rule& rule, const Spot& spot, std::string_view message = {});
    [[nodiscard]] bool has_excuses() const { return !excuses_.empty(); }
    [[nodiscard]] const std::set<Excused>& excused() const { return excused_; }

    void add(const Rule& rule, const Spot& spot, std::string message, std::string subject = {});

    void add(Diagnostic diagnostic);

    /// For findings that can come in millions: `describe` is called only for those that will be shown.
    template <class Describe>
    void add_lazily(const Rule& rule, const std::string& file, Describe describe, std::string_view level = {}) {
        if (can_skip(rule, file, level)) return;
        auto [spot, message] = describe();
        add(rule, spot, std::move(message));
    }

    /// The same, where only the message is costly.
    template <class Describe>
    void add_lazily(const Rule& rule, const Spot& spot, Describe describe) {
        if (!can_skip(rule, spot.source->path, {})) add(rule, spot, describe());
    }

    /// A line about the job as a whole, such as what it passed over. It fails nothing, and a repeat is dropped.
    void note(std::string line) { notes_.insert(std::move(line)); }
    [[nodiscard]] const std::set<std::string>& notes() const { return notes_; }

    void merge(const Findings& other);
    /// For findings that were kept by_level(): takes all but those in the levels of these names.
    void merge_except(const Findings& other, const std::set<std::string>& levels);

    /// Every error added, shown or not. Compare it before and after a step to see whether that step failed.
    [[nodiscard]] std::size_t errors() const { return errors_; }
    [[nodiscard]] bool empty() const { return groups_.empty(); }

    /// In path order, then by position.
    [[nodiscard]] std::vector<Diagnostic> sorted() const;

private:
    struct Group {
        std::vector<Diagnostic> shown;  ///< one past the limit: the last stands for the rest
        std::size_t hidden = 0;
    };

    using Key = std::tuple<std::string, std::string_view, Severity, std::string>;  ///< file, rule, severity and level

    [[nodiscard]] Key key_of(const Rule& rule, const std::string& file, std::string_view level) const;
    bool count_if_hidden(const Rule& rule, const std::string& file, std::string_view level);
    /// An excuse must see even a finding that would only be counted.
    bool can_skip(const Rule& rule, const std::string& file, std::string_view level) {
        return (!has_excuses() || rule.severity == Severity::off) && count_if_hidden(rule, file, level);
    }
    void keep(Diagnostic diagnostic);

    std::map<Key, Group> groups_;
    bool is_by_level_ = false;
    std::set<std::string> notes_;
    std::vector<Excuse> excuses_;
    std::set<Excused> excused_;
    std::size_t errors_ = 0;
    std::size_t limit_ = most_shown;
};

namespace rules {
inline constexpr Rule unreadable_file{"unreadable-file", Severity::error, "A file or folder cannot be read."};
inline constexpr Rule bad_encoding{"bad-encoding", Severity::error, "A file is not UTF-8 text."};
inline constexpr Rule too_large{"too-large", Severity::error, "An input is past one of the stated limits."};
inline constexpr Rule json_syntax{"json-syntax", Severity::error, "A file is not JSON."};
inline constexpr Rule bad_shape{"bad-shape", Severity::error, "A key is missing or has the wrong kind of value."};
inline constexpr Rule duplicate_key{"duplicate-key", Severity::warning, "A key is given twice, and the later wins."};
}  // namespace rules

}  // namespace mazekit

#include "mazekit/core/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <boost/container/small_vector.hpp>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    using Row = boost::container::small_vector<std::size_t, 32>;
    std::array<Row, 3> rows{Row(to.size() + 1), Row(to.size() + 1), Row(to.size() + 1)};
    std::iota(rows[0].begin(), rows[0].end(), 0);
    for (std::size_t i = 1; i <= from.size(); ++i) {
        Row& row = rows[i % 3];
        const Row &old = rows[(i + 2) % 3], &older = rows[(i + 1) % 3];
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
            const bool swapped = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
            if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return rows[from.size() % 3].back();
}

/// A bit for each character that it has, in either case. Some characters share one.
std::bitset<64> characters_in(std::string_view text) {
    std::uint64_t bits = 0;
    for (const char character : text) bits |= std::uint64_t{1} << (character % 32U + (character < 'A' ? 32U : 0U));
    return bits;
}

}  // namespace

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    while (!text.empty()) parts.emplace_back(take_until(text, separator));
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string lowercase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
    return lower;
}

std::optional<double> parse_number(std::string_view text) {
    if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
    // libc++ has no from_chars for doubles, and strtod wants the decimal point of the locale that a game may have set.
    std::string digits(text);
    if (const std::size_t point = digits.find('.'); point != std::string::npos)
        digits.replace(point, 1, std::localeconv()->decimal_point);
    char* end = nullptr;
    const double number = std::strtod(digits.c_str(), &end);
    return *end == '\0' && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::string number_text(double number) {
    const double size = std::abs(number);
    if (size < 1e15 && number == std::trunc(number)) return fmt::to_string(static_cast<std::int64_t>(number));
    std::string shortest = fmt::to_string(size);
    const std::string sign = number < 0 ? "-" : "";
    const std::size_t mark = shortest.find('e');
    if (mark == std::string::npos) return sign + shortest;

    const int exponent = std::stoi(shortest.substr(mark + 1));
    shortest.resize(mark);
    if (exponent >= 21 || exponent < -6) return fmt::format("{}{}e{:+}", sign, shortest, exponent);
    std::erase(shortest, '.');
    if (exponent < 0) return sign + "0." + std::string(-exponent - 1, '0') + shortest;
    return fmt::format("{}{:0<{}}", sign, shortest, exponent + 1);
}

std::string grouped(std::uint64_t number) {
    return number < 1000 ? fmt::to_string(number) : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural) {
    if (count == 1) return fmt::format("1 {}", noun);
    return fmt::format("{} {}{}", grouped(count), plural.empty() ? noun : plural, plural.empty() ? "s" : "");
}

std::string shortened(std::string_view text, std::size_t characters) {
    for (std::size_t size = 0; size < text.size(); ++size) {
        if (starts_character(text[size]) && characters-- == 0) return std::string(text.substr(0, size)) + "…";
    }
    return std::string(text);
}

std::string quote(std::string_view text) { return '"' + shortened(text, 80) + '"'; }

const std::string* closest(std::string_view name, const std::vector<std::string>& known) {
    constexpr std::size_t longest_name = 80;
    if (name.size() > longest_name) return nullptr;
    const std::string wanted = lowercase(name);
    // Of two that are as near, the one that begins the same for longer is likelier: "rm70" for "rm7", and not "rm1".
    const auto agreement = [&](const std::string& other) {
        return std::ranges::mismatch(name, other).in1 - name.begin();
    };
    const std::bitset<64> ours = characters_in(name);
    const std::string* best = nullptr;
    std::size_t too_far = std::min(name.size(), (name.size() + 2) / 3 + 1);
    for (const std::string& candidate : known) {
        if (candidate.size() > name.size() + too_far || name.size() > candidate.size() + too_far) continue;
        // Each character that only one of them has takes an edit, and that rules out most of a long list.
        const std::bitset<64> theirs = characters_in(candidate);
        const std::size_t least = std::max((ours & ~theirs).count(), (theirs & ~ours).count());
        if (least > too_far || (least == too_far && (best == nullptr || agreement(candidate) <= agreement(*best))))
            continue;
        const std::size_t distance = edit_distance(wanted, lowercase(candidate));
        const bool wins_tie = best != nullptr && distance == too_far && agreement(candidate) > agreement(*best);
        if (distance >= too_far && !wins_tie) continue;
        too_far = distance;
        best = &candidate;
    }
    return best;
}

std::string suggest(std::string_view name, const std::vector<std::string>& known) {
    constexpr std::size_t most_listed = 16;
    if (const std::string* best = closest(name, known)) return "; did you mean " + quote(*best) + "?";
    if (known.empty() || known.size() > most_listed) return "";
    return (known.size() == 1 ? "; use " : "; use one of ") + join(collect(known, quote), ", ");
}

}  // namespace mazekit

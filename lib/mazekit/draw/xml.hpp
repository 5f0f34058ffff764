#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <type_traits>

#include "mazekit/core/markup.hpp"

namespace mazekit::draw {

/// Markup for a page, an SVG or an XML report. It is built by xml(), so users' text can only get in as text.
class Xml {
public:
    Xml() = default;

    /// For the library's own files and constants, and never for anything that was read.
    static Xml trusted(std::string_view markup) { return Xml() += markup; }

    Xml& operator+=(const Xml& more) { return *this += std::string_view(more.markup_); }
    friend Xml operator+(Xml first, const Xml& second) { return std::move(first += second); }

    [[nodiscard]] bool empty() const { return markup_.empty(); }
    [[nodiscard]] const std::string& str() const { return markup_; }

private:
    Xml& operator+=(std::string_view markup) {
        markup_ += markup;
        return *this;
    }

    std::string markup_;
};

inline std::string_view as_markup(const Xml& markup) { return markup.str(); }
inline std::string as_markup(std::string_view text) { return xml_text(text); }

template <class Number>
    requires(std::is_arithmetic_v<Number> && !std::is_same_v<Number, char>)
Number as_markup(Number number) {
    return number;
}

/// As fmt::format(), with every text escaped for content or a quoted attribute. Numbers and Xml go in as they are:
///
///     xml(R"(<a title="{}">{}</a>)", file_name, xml("<b>{:.1f}</b>", 0.25))
template <class... Values>
Xml xml(fmt::format_string<decltype(as_markup(std::declval<const Values&>()))...> pattern, const Values&... values) {
    return Xml::trusted(fmt::format(pattern, as_markup(values)...));
}

}  // namespace mazekit::draw

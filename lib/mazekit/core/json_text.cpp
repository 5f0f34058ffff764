#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "mazekit/core/json.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit {
namespace {

struct ByteCount {
    std::size_t size = 0;

    void push_back(char /*byte*/) { ++size; }
    void append(std::string_view text) { size += text.size(); }
    void append(std::size_t count, char /*byte*/) { size += count; }
};

/// From the first digit that is not 0 to the last, without the point or the exponent.
std::string significant_digits(std::string spelling) {
    spelling.resize(std::min(spelling.find_first_of("eE"), spelling.size()));
    std::erase(spelling, '.');
    return std::string(trim(spelling, "-0"));
}

/// As JavaScript spells it, unless that would round it.
std::string respelled(const Json& number) {
    std::string shortest = number_text(number.number());
    std::string written = number.spelling();
    return shortest == written || significant_digits(shortest) == significant_digits(written) ? shortest : written;
}

/// Lays JSON out as JavaScript does, into a string or a ByteCount.
template <class Sink>
struct JsonWriter {
    JsonStyle style;
    Sink out;

    void value(const Json& json, std::size_t depth) {
        switch (json.kind()) {
            case Json::Kind::null: out.append("null"); break;
            case Json::Kind::boolean: out.append(json.boolean() ? "true" : "false"); break;
            case Json::Kind::number: number(json); break;
            case Json::Kind::string: string(json.text()); break;
            case Json::Kind::array: container('[', json.items(), ']', depth); break;
            case Json::Kind::object: container('{', json.members(), '}', depth); break;
        }
    }

    void value(const Json::Member& member, std::size_t depth) {
        string(member.key);
        out.push_back(':');
        if (!style.indent.empty()) out.push_back(' ');
        value(member.value, depth);
    }

    template <class Elements>
    void container(char open, const Elements& elements, char close, std::size_t depth) {
        out.push_back(open);
        for (const auto& element : elements) {
            if (&element != elements.data()) out.push_back(',');
            new_line(depth + 1);
            value(element, depth + 1);
        }
        if (!elements.empty()) new_line(depth);
        out.push_back(close);
    }

    void new_line(std::size_t depth) {
        if (style.indent.empty()) return;
        out.push_back('\n');
        out.append(depth * style.indent.size(), style.indent.front());
    }

    void number(const Json& json) {
        if (!std::isfinite(json.number())) {
            out.append("null");
        } else {
            out.append(style.respell_numbers ? respelled(json) : json.spelling());
        }
    }

    void string(std::string_view text) {
        const auto is_plain = [](unsigned char each) {
            return each >= ' ' && each < 0x80 && each != '"' && each != '\\';
        };
        out.push_back('"');
        if (std::ranges::all_of(text, is_plain)) {
            out.append(text);
        } else {
            for (const char byte : valid_utf8(text)) escaped(byte);
        }
        out.push_back('"');
    }

    void escaped(char byte) {
        if (const auto at = std::string_view("\"\\\b\f\n\r\t").find(byte); at != std::string_view::npos) {
            out.push_back('\\');
            out.push_back("\"\\bfnrt"[at]);
        } else if (static_cast<unsigned char>(byte) < ' ') {
            out.append(fmt::format("\\u{:04x}", static_cast<int>(byte)));
        } else {
            out.push_back(byte);
        }
    }
};

}  // namespace

std::string to_text(const Json& json, JsonStyle style, std::size_t expected_size) {
    JsonWriter<std::string> writer{style, {}};
    writer.out.reserve(expected_size);
    writer.value(json, 0);
    return std::move(writer.out);
}

std::size_t text_size(const Json& json, JsonStyle style, std::size_t depth) {
    JsonWriter<ByteCount> writer{style, {}};
    writer.value(json, depth);
    return writer.out.size;
}

std::string brief(const Json& json) { return json.is_string() ? quote(json.text()) : shortened(to_text(json), 80); }

}  // namespace mazekit

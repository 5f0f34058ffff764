#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "random.hpp"
#include "value.hpp"

/// How compiled brains and saved agents become bytes, which are the same on every platform. A whole number takes seven
/// bits to a byte, lowest first; a text or a list starts with its size; a struct is its fields, which it lists once,
/// for both directions, in a function `fields(io, struct)`.
namespace mazekit::runtime {

/// A file is its kind's name, its format's version, its fields, and eight bytes of a checksum of all that.
struct Format {
    std::string_view name;
    Index version;
};

inline constexpr std::size_t checksum_size = 8;

constexpr std::uint64_t checksum(std::string_view bytes) {
    std::uint64_t sum = 0;
    for (const char byte : bytes) sum = Random::mix(sum + static_cast<std::uint8_t>(byte));
    return sum;
}

inline std::string with_checksum(std::string bytes) {
    const std::uint64_t sum = checksum(bytes);
    for (std::size_t byte = 0; byte < checksum_size; ++byte) bytes += static_cast<char>(sum >> 8 * byte);
    return bytes;
}

class Writer {
public:
    template <class Content>
    static std::string write(const Format& format, Content& content) {
        Writer writer;
        writer.bytes_ = format.name;
        writer(format.version, content);
        return with_checksum(std::move(writer.bytes_));
    }

    template <class... Fields>
    void operator()(Fields&... each) {
        (put(each), ...);
    }

private:
    void put(std::uint64_t number) {
        for (; number >= 128; number >>= 7U) bytes_ += static_cast<char>(number | 128U);
        bytes_ += static_cast<char>(number);
    }

    void put(std::int64_t number) { put(static_cast<std::uint64_t>(number)); }
    void put(Index index) { put(std::uint64_t{index + 1}); }  // so that `none` is one byte
    void put(bool flag) { put(static_cast<std::uint64_t>(flag)); }
    void put(Value value) { put(value.bits()); }

    void put(std::string& text) {
        put(static_cast<Index>(text.size()));
        bytes_ += text;
    }

    template <class Row>
    void put(std::vector<Row>& rows) {
        put(static_cast<Index>(rows.size()));
        for (Row& row : rows) put(row);
    }

    template <class Field>
    void put(Field& field)
        requires std::is_enum_v<Field> || std::is_aggregate_v<Field>
    {
        if constexpr (std::is_enum_v<Field>) {
            put(static_cast<std::uint64_t>(field));
        } else {
            fields(*this, field);
        }
    }

    std::string bytes_;
};

class Reader {
public:
    enum class Result : std::uint8_t { read, other_kind, other_version, damaged };

    /// What is read has the right types, and may still make no sense.
    template <class Content>
    static Result read(const Format& format, std::string_view bytes, Content& content) {
        if (!bytes.starts_with(format.name)) return Result::other_kind;
        if (bytes.size() <= format.name.size() + checksum_size) return Result::damaged;
        Reader reader;
        reader.rest_ = bytes;
        reader.rest_.remove_suffix(checksum_size);
        if (with_checksum(std::string(reader.rest_)) != bytes) return Result::damaged;
        reader.rest_.remove_prefix(format.name.size());
        Index version = 0;
        reader(version);
        if (version != format.version) return Result::other_version;
        reader(content);
        return reader.has_failed_ || !reader.rest_.empty() ? Result::damaged : Result::read;
    }

    template <class... Fields>
    void operator()(Fields&... each) {
        (get(each), ...);
    }

private:
    /// After a failure, every number is 0.
    std::uint64_t number(std::uint64_t most = UINT64_MAX) {
        std::uint64_t read = 0;
        for (unsigned shift = 0; shift < 64 && !rest_.empty() && !has_failed_; shift += 7) {
            const auto byte = static_cast<std::uint8_t>(rest_.front());
            rest_.remove_prefix(1);
            read |= std::uint64_t{byte & 127U} << shift;
            if (byte < 128 && read <= most) return read;
            if (byte < 128) break;
        }
        has_failed_ = true;
        return 0;
    }

    /// Each element takes a byte at least, so a false size cannot ask for much memory.
    Index size() {
        Index count = 0;
        get(count);
        has_failed_ |= count > rest_.size();
        return has_failed_ ? 0 : count;
    }

    void get(std::uint64_t& field) { field = number(); }
    void get(std::int64_t& field) { field = static_cast<std::int64_t>(number()); }
    void get(Index& field) { field = static_cast<Index>(number(UINT32_MAX)) - 1; }
    void get(bool& field) { field = number(1) != 0; }

    void get(Value& field) {
        field = Value::of_bits(number());
        has_failed_ |= !field.is_valid();
    }

    void get(std::string& text) {
        const Index count = size();
        text = rest_.substr(0, count);
        rest_.remove_prefix(count);
    }

    template <class Row>
    void get(std::vector<Row>& rows) {
        rows = std::vector<Row>(size());
        for (Row& row : rows) get(row);
    }

    template <class Field>
    void get(Field& field)
        requires std::is_enum_v<Field> || std::is_aggregate_v<Field>
    {
        if constexpr (std::is_enum_v<Field>) {
            field = static_cast<Field>(number(UINT8_MAX));
        } else {
            fields(*this, field);
        }
    }

    std::string_view rest_;
    bool has_failed_ = false;
};

}  // namespace mazekit::runtime

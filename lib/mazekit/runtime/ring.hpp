#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace mazekit::runtime {

/// Rows of words, where each new one overwrites the oldest. A row is never split: the last of a lap runs on into some
/// spare words, so adding one takes a single test.
class Ring {
public:
    struct Place {
        std::size_t offset = 0;
        std::uint64_t earlier_laps = 0;  ///< in words

        [[nodiscard]] std::uint64_t position() const { return earlier_laps + offset; }
    };

    Ring(std::size_t words, std::size_t longest_row) : words_(words), lap_(words - longest_row) {
        assert(longest_row < words);
    }

    [[nodiscard]] std::size_t lap() const { return lap_; }
    [[nodiscard]] const Place& end() const { return end_; }

    /// Whether the row that was added there is still whole, as are then all that follow it.
    [[nodiscard]] bool has(const Place& place) const { return end_.position() - place.position() <= lap_; }

    /// Room for a row of that many words.
    std::uint64_t* add(std::size_t size) { return &words_[pass(end_, size)]; }

    /// Fetches the room for so many more words into the cache. The rings of many agents do not fit there, and the
    /// others' ticks then hide the wait. Unless it is inlined, g++ drops the call as one that does nothing.
    [[gnu::always_inline]] void prefetch([[maybe_unused]] std::size_t words) const {
#if defined(__GNUC__)
        constexpr std::size_t cache_line = 8;
        const std::size_t end = std::min(end_.offset + words + cache_line, lap_);
        for (std::size_t at = end_.offset + cache_line; at < end; at += cache_line) __builtin_prefetch(&words_[at], 1);
#endif
    }

    /// The first word of a row, which must tell its size.
    [[nodiscard]] std::uint64_t peek(const Place& place) const { return words_[place.offset]; }

    /// Gives the row, and moves on to the next.
    const std::uint64_t* read(Place& place, std::size_t size) const { return &words_[pass(place, size)]; }

private:
    std::size_t pass(Place& place, std::size_t size) const {
        const std::size_t offset = place.offset;
        place.offset += size;
        if (place.offset >= lap_) [[unlikely]]
            place = {0, place.earlier_laps + lap_};
        return offset;
    }

    std::vector<std::uint64_t> words_;
    std::size_t lap_;
    Place end_;
};

}  // namespace mazekit::runtime

#pragma once

#include "mazekit/draw/scene.hpp"

namespace mazekit::draw {

/// What stands under a picture. Its parts flow from the origin in rows, as words do.
class Notes {
public:
    explicit Notes(double width) : width_(width) {}

    /// A sample, which lies within 8 pixels of the origin, and its name.
    void add_key(Scene sample, std::string_view name);
    /// On lines of its own, after a sample.
    void add_sentence(Scene sample, std::string_view text, std::uint32_t colour);
    /// A scene whose area begins at the origin.
    void add_block(Scene block);
    void end_row();

    [[nodiscard]] bool empty() const { return scene_.items.empty(); }
    Scene finish();

private:
    double width_;
    Scene scene_;
    map::Corner next_;
};

/// A finding's number, round the origin.
Scene number_badge(std::size_t number, std::uint32_t colour);

}  // namespace mazekit::draw

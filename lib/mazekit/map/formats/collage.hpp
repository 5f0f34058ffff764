#pragma once

#include <array>
#include <map>

#include "mazekit/map/formats/map_file.hpp"
#include "mazekit/map/model/art.hpp"

namespace mazekit::map {

/// What both cover. Its width or height is 0 or less if that is nothing.
Box common_part(const Box& a, const Box& b);

/// Gathers a level's art, from the back to the front. What is empty, clear or infinite is left out. Past the limit on
/// sprites, adding one throws BadMap.
class Collage {
public:
    explicit Collage(Spot level) : level_(std::move(level)) {}

    /// `place` is from the pixels of that part of the image.
    void add(const std::string& path, const Box& part, const Transform& place, Colour tint);
    /// Covers `box` with copies of that part, of which one has its top left at `start`. `place` is from the box's
    /// pixels.
    void repeat(const std::string& path, const Box& part, const Box& box, Corner start, const Transform& place,
                Colour tint);
    void fill(const Box& box, const Transform& place, Colour colour);
    void fill(const Shape& polygon, Colour colour);
    void stroke(const Shape& shape, double width, Colour colour);

    [[nodiscard]] Box bounds_of(const Sprite& sprite) const;

    /// Hands over all that it holds. `art` gives the rest.
    std::shared_ptr<const Art> finish(Art art);

    std::vector<Sprite> sprites;

private:
    Spot level_;
    std::size_t count_ = 0;  ///< of the sprites that were offered
    std::vector<Cutout> cutouts_;
    std::map<std::string, std::map<std::array<double, 4>, std::uint32_t>> numbers_;  ///< by path and part
};

}  // namespace mazekit::map

#pragma once

#include "mazekit/map/formats/collage.hpp"
#include "mazekit/map/formats/godot/texture.hpp"

namespace mazekit::map::godot {

/// What Godot's editor fills a collision shape with.
inline constexpr Colour collision_colour = 0x0099B36B;

/// One of Godot's colours. Its parts may pass 1 until it is used.
struct Tint {
    std::array<double, 4> parts{1, 1, 1, 1};

    /// Throws BadMap.
    static Tint of(const Value& colour, Tint otherwise);
    static Tint of(const Value& colour) { return of(colour, {}); }

    Tint operator*(const Tint& other) const;
    [[nodiscard]] Colour colour() const;
};

/// A collage that takes Godot's textures. Its methods throw BadMap.
class Canvas : public Collage {
public:
    Canvas(Spot level, Loader& of_loader) : Collage(std::move(level)), loader(of_loader) {}

    /// Its path is on disk. It is empty if the value names no image.
    const Texture& texture(const Value& use);

    /// `place` is from the pixels of that region of the texture.
    void draw(const Texture& texture, const Box& region, const Transform& place, const Tint& tint);

    Loader& loader;

private:
    std::map<const Section*, Texture> textures_;  ///< by their declarations
};

/// Mirrors a rectangle of that size whose top left is 0, 0, and puts its middle there.
Transform centred_and_flipped(Corner size, Flips flips);

}  // namespace mazekit::map::godot

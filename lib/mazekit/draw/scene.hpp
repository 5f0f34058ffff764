#pragma once

#include <string>
#include <variant>
#include <vector>

#include "mazekit/draw/paint.hpp"
#include "mazekit/draw/xml.hpp"

/// A picture is described once, as a scene, and then written as an SVG or a PNG.
namespace mazekit::draw {

/// A picture that would have more is scaled down.
inline constexpr double most_pixels = 25e6;

/// From 0xRRGGBB.
constexpr map::Colour ink(std::uint32_t rgb, std::uint8_t opacity = 0xFF) { return rgb << 8 | opacity; }

/// Shapes that are filled and then stroked, with round ends and joins. So a shape of one corner is a dot.
struct Figure {
    std::vector<map::Shape> shapes;
    map::Colour fill = 0;
    map::Colour stroke = 0;
    double width = 0;
    double dash = 0;    ///< the length of each dash and of each gap, or 0 for a solid line
    std::string title;  ///< what an SVG shows on hover
};

/// One line of text.
struct Label {
    std::string text;
    map::Corner at;  ///< its start or its centre, at half the height of a capital
    double size = 13;
    map::Colour colour = 0xFFFFFFFF;
    bool is_centred = false;
    bool is_bold = false;
    map::Colour halo = 0;

    [[nodiscard]] double baseline() const { return at.y + 0.36 * size; }
};

inline constexpr double halo_width = 0.3;  ///< of a label's size

/// A bitmap, whose pixels stay sharp if it is enlarged.
struct Inset {
    Bitmap bitmap;
    map::Transform place;  ///< from its pixels
};

struct Scene {
    using Item = std::variant<Figure, Label, Inset>;

    void add(Figure figure);
    void add(Label label) { items.emplace_back(std::move(label)); }
    void add(Inset inset) { items.emplace_back(std::move(inset)); }
    /// Another's items. Their lines and letters grow with their shapes.
    void add(Scene part, const map::Transform& place = {});

    map::Box area{0, 0, 0, 0};  ///< what the picture shows, in pixels
    map::Colour background = 0;
    std::vector<Item> items;  ///< from the back to the front
};

map::Shape open_line(std::vector<map::Corner> corners);
map::Shape circle_at(map::Corner centre, double radius);
Figure dot_at(map::Corner centre, double radius, map::Colour colour);
Figure rounded_box(const map::Box& box, double radius, map::Colour colour);

map::Box padded(const map::Box& box, double margin);
/// The box round one that has been transformed.
map::Box bounds_of(const map::Box& box, const map::Transform& place);
/// How many times it enlarges a length, on average.
double zoom_of(const map::Transform& place);
/// The largest scale, up to 1, at which the area has no more pixels than that, and no side that viewers would refuse.
double scale_within(const map::Box& area, double pixels);
/// At `scale` times its resolution, which is below 1, in the same place.
Inset coarser(const Inset& inset, double scale);

/// The items as elements, for an SVG that is put together elsewhere.
Xml scene_elements(const Scene& scene);

/// A whole <svg> element with no ids and no reference to anything outside it. To keep within `most_bytes`, its
/// bitmaps get coarser and at last all of it becomes one, at the same size. Throws UsageError if even that is too much.
Xml scene_svg(const Scene& scene, std::string_view title, std::size_t most_bytes);

/// At `scale` times its size.
Bitmap rasterise(const Scene& scene, double scale);

/// The PNG of what `make(scale)` gives, at a scale that is lowered from the one given until it fits.
std::string png_within(std::size_t most_bytes, double scale, const std::function<Bitmap(double)>& make);

}  // namespace mazekit::draw

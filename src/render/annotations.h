#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/rational.h"
#include "render/camera.h"
#include "render/theme.h"

// Text, arrows and polygons that belong to places among the cells, and where they fall in a picture.
namespace vida {

/// What the text of one frame may tell.
struct Figures {
    BigInt generation;
    BigInt population;
};

/// UTF-8, with numbers that are filled in for each frame.
struct LabelText {
    enum class Field {
        None,
        Generation,
        Elapsed,  ///< generations since the pattern was loaded
        Population,
    };
    struct Piece {
        std::string text;
        Field then = Field::None;
    };

    std::vector<Piece> pieces;

    /// From text with {generation} and {population} in it.
    [[nodiscard]] static LabelText withFields(std::string_view text);

    [[nodiscard]] bool shows(Field field) const;
    [[nodiscard]] std::string filledIn(const Figures& figures, const BigInt& elapsed) const;
};

/// When and how an annotation shows. Generations count from the loading of the pattern.
struct Appearance {
    /// It fades in the outer quarters, in log scale.
    struct Zooms {
        double least = 1;
        double most = 1;
    };
    /// Both ends are included, and it fades within them.
    struct Span {
        double first = 0;
        double last = 0;
        double fade = 0;
    };

    std::optional<Colour> colour;  ///< left out, white or black to suit the theme
    double opacity = 1;
    glm::dvec2 velocity{};  ///< cells a generation
    /// The zoom at which it has its size, and with which it then scales. Left out, it always has that size.
    std::optional<double> nominalZoom;
    std::optional<Zooms> zooms;
    std::optional<Span> generations;
};

struct Label {
    SubcellPoint centre;
    LabelText text;
    std::optional<double> size;  ///< of the em, in pixels. Left out, it suits the picture.
    double angle = 0;            ///< degrees, clockwise
    Appearance appearance;
};

struct Shape {
    enum class Kind { Arrow, Line, Filled };

    Kind kind = Kind::Line;
    std::vector<SubcellPoint> points;  ///< at least two. An arrow points from its first to its second.
    double thickness = 2;              ///< pixels
    Appearance appearance;
};

struct Annotations {
    std::vector<Label> labels;
    std::vector<Shape> shapes;

    [[nodiscard]] bool empty() const { return labels.empty() && shapes.empty(); }
    [[nodiscard]] bool showsPopulation() const;
};

/// A label in a picture. Lengths are in pixels, and each line is centred.
struct PlacedLabel {
    // In ems.
    static constexpr double kLinePitch = 1.25;
    static constexpr double kCapHeight = 0.727;

    glm::dvec2 centre{};
    double size = 0;   ///< of the em, as SVG's font-size
    double angle = 0;  ///< degrees, clockwise about the centre
    double opacity = 1;
    Colour colour;
    Colour halo;       ///< behind the letters, to part them from the cells
    std::string text;  ///< UTF-8, with \n between lines. A file's text may hold any bytes.
    double haloInEms = 0.22;

    /// How far the halo reaches beyond the letters.
    [[nodiscard]] double haloWidth() const { return haloInEms * size; }
    /// How far a line's baseline is below the centre, before the label is turned.
    [[nodiscard]] double baselineOf(std::size_t line, std::size_t lines) const;
};

/// A line with round ends and joins, or a filled polygon, in pixels. An arrow is a line that goes round its
/// head. The points are near enough to the picture for floats.
struct PlacedShape {
    std::vector<glm::dvec2> points;
    bool isFilled = false;  ///< by the non-zero rule
    double thickness = 0;   ///< of a line
    double opacity = 1;
    Colour colour;
};

/// The shapes are drawn first, and each list in order.
struct PlacedAnnotations {
    std::vector<PlacedShape> shapes;
    std::vector<PlacedLabel> labels;
};

/// Those that may show in a view, `elapsed` generations after the pattern was loaded.
[[nodiscard]] PlacedAnnotations placeAnnotations(const Annotations& annotations, const View& view,
                                                 const Theme& theme, const Generations& elapsed,
                                                 const Figures& figures);

/// A script's message, at the top of a picture.
[[nodiscard]] PlacedLabel placeMessage(std::string text, Extent size, const Theme& theme);

/// The em of a label that has no size of its own, in pixels.
[[nodiscard]] double usualLabelSize(Extent size);

}  // namespace vida

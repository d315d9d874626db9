#pragma once

#include <string_view>
#include <vector>

#include "render/annotations.h"
#include "script/command_reader.h"

namespace vida {

/// Reads a script's labels, arrows and polygons, and the settings that hold for later ones.
class AnnotationReader {
public:
    /// `origin` is the cell that the script calls (0, 0).
    AnnotationReader(CommandReader& reader, Point origin) : reader_(reader), origin_(origin) {}

    [[nodiscard]] static bool knows(std::string_view command);

    /// Takes the arguments of a command that it knows.
    void read(std::string_view command);

    /// False unless `family` is LABEL, ARROW or POLY.
    bool setColour(std::string_view family, Colour colour);

    /// Those that the script did not fix to the cells travel with the view, at this many cells a generation.
    [[nodiscard]] Annotations finish(glm::dvec2 viewVelocity);

private:
    /// For one of the three families.
    struct Settings {
        double size = 0;
        bool scales = true;
        double angle = 0;
        Appearance appearance;
    };

    [[nodiscard]] Settings* settingsOf(std::string_view command);
    void readSize(Settings& settings);
    void readSpan(Settings& settings);
    void readZooms(Settings& settings);
    void readVelocity(Settings& settings);

    void readLabel();
    void readShape(Shape::Kind kind, const Settings& settings);
    [[nodiscard]] static Appearance appearanceOf(const Settings& settings, double zoom);
    [[nodiscard]] SubcellPoint pointOf(glm::dvec2 written, const Settings& settings) const;

    CommandReader& reader_;
    Point origin_;
    Settings labels_{.size = 18};
    Settings arrows_{.size = 2};
    Settings polygons_{.size = 2};
    Annotations read_;
    std::size_t points_ = 0;
    std::vector<std::size_t> looseLabels_, looseShapes_;
};

}  // namespace vida

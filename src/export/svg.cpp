#include "export/svg.h"

#include <algorithm>
#include <bit>
#include <map>

#include "core/text.h"
#include "formats/output.h"

namespace vida {
namespace {

std::string hexOf(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

/// An attribute, if it is needed.
std::string opacityOf(double opacity) {
    return opacity < 1 ? fmt::format(R"( opacity="{:.3f}")", opacity) : "";
}

std::string escapedForXml(std::string_view text) {
    const std::map<char, std::string_view> entities{{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}};
    std::string xml;
    for (const char& byte : text)
        xml += entities.contains(byte) ? entities.at(byte) : std::string_view(&byte, 1);
    return xml;
}

/// Of valid UTF-8.
std::size_t countCharacters(std::string_view text) {
    constexpr int kMarkShift = 6;
    constexpr int kContinuationMark = 0b10;
    return std::ranges::count_if(text,
                                 [](unsigned char byte) { return byte >> kMarkShift != kContinuationMark; });
}

// Hexagons are drawn in whole units: half of one's width across, and a quarter of its height down. Column 0
// of row 0 has its centre at the origin.
constexpr int kUnitsInWidth = 2;
constexpr int kUnitsInPitch = 3;

/// A move to the corner that is above the left side of a hexagon.
std::string moveToHexagon(Point cell) {
    return fmt::format("M{} {}", kUnitsInWidth * cell.x - cell.y - 1, kUnitsInPitch * cell.y - 1);
}

std::string repeated(std::string_view steps, Coord times) {
    std::string all;
    for (Coord time = 0; time < times; ++time) all += steps;
    return all;
}

std::string outlineOfRun(Point start, Coord length, CellShape shape) {
    if (shape == CellShape::Square) return fmt::format("M{0} {1}h{2}v1h-{2}z", start.x, start.y, length);
    return fmt::format("{}{}v2{}z", moveToHexagon(start), repeated("l1-1 1 1", length),
                       repeated("l-1 1-1-1", length));
}

/// The part of a row of View::cells(), counted from its corner, that the picture shows.
Rect shownPartOfRow(const View& view, int row) {
    const Rect cells = view.cells();
    const Rect whole = Rect::at({0, row}, cells.width(), 1);
    if (view.shape == CellShape::Square) return whole;
    const double first = -view.middleOf(cells.corner() + Point{0, row}).x / view.zoom;
    const double last = first + view.size.width / view.zoom;
    return whole & Rect{std::lround(first) - 1, row, std::lround(last) + 2, row + 1};
}

/// A path of runs for each colour, in bands, so that no path is too long to hold or for an editor to open.
void writeCells(Output& svg, const Figure& figure, const Limits& limits) {
    constexpr int kRowsInBand = 64;
    constexpr double kFullByte = 255;
    const auto [width, height] = figure.cells.size;
    const CellShape shape = figure.view.shape;
    const std::string ofHexagons =
        fmt::format(R"svg(transform="scale({} {})")svg", 1.0 / kUnitsInWidth, kHexagonPitch / kUnitsInPitch);
    svg.print("<g id=\"cells\" {}>\n",
              shape == CellShape::Square ? R"(shape-rendering="crispEdges")" : ofHexagons);
    for (int top = 0; top < height; top += kRowsInBand) {
        limits.poll();
        std::map<std::uint32_t, std::string> paths;
        for (int y = top; y < std::min(top + kRowsInBand, height); ++y) {
            const auto row = figure.cells.pixels.begin() + std::ptrdiff_t{y} * width;
            const Rect shown = shownPartOfRow(figure.view, y);
            if (shown.empty()) continue;
            const auto rowEnd = row + static_cast<int>(shown.right);
            for (auto run = row + static_cast<int>(shown.left); run != rowEnd;) {
                const auto end = std::find_if(run, rowEnd, [&](Colour colour) { return colour != *run; });
                const bool isGround =
                    run->alpha == 0 || (!figure.isTransparent && *run == figure.theme.background());
                if (!isGround)
                    paths[std::bit_cast<std::uint32_t>(*run)] +=
                        outlineOfRun({run - row, y}, end - run, shape);
                run = end;
            }
        }
        for (const auto& [word, path] : paths) {
            const auto colour = std::bit_cast<Colour>(word);
            svg.print(R"(<path fill="{}"{} d="{}"/>)"
                      "\n",
                      hexOf(colour), opacityOf(colour.alpha / kFullByte), path);
        }
    }
    svg.write("</g>\n");
}

// In cells, so that the figure looks the same however large it is printed.
constexpr double kLineWidth = 0.04;
constexpr double kBoldWidth = 0.07;

/// It is in cell widths, since the hexagons' own units would make some strokes thicker than others.
void writeHexagonGrid(Output& svg, const Figure& figure, const Limits& limits) {
    const Rect area = figure.gridded.moved(-figure.view.cells().corner());
    svg.print(R"(<g id="grid" fill="none" stroke="{}" stroke-width="{}" stroke-linejoin="round">)"
              "\n",
              hexOf(figure.theme.gridLine()), kLineWidth);
    const std::string hexagon = fmt::format("l.5-{0:.5f} .5 {0:.5f}v{1:.5f}l-.5 {0:.5f}-.5-{0:.5f}zm1 0",
                                            kHexagonRadius / 2, kHexagonRadius);
    for (Coord y = area.top; y < area.bottom; ++y) {
        limits.poll();
        const Rect row = area & shownPartOfRow(figure.view, static_cast<int>(y));
        if (row.empty()) continue;
        const glm::dvec2 start =
            inPicture(glm::dvec2(row.left, y), CellShape::Hexagon) - glm::dvec2(0.5, kHexagonRadius / 2);
        svg.print("<path d=\"M{} {:.5f}{}\"/>\n", start.x, start.y, repeated(hexagon, row.width()));
    }
    svg.write("</g>\n");
}

void writeSquareGrid(Output& svg, const Figure& figure) {
    const Point corner = figure.view.corner.cell;
    const Rect area = figure.gridded.moved(-corner);
    svg.write(R"(<g id="grid" fill="none">)"
              "\n");
    for (const bool bold : {false, true}) {
        const auto isDrawn = [&](Coord line) {
            return (floorMod(line, Theme::kCellsBetweenBoldLines) == 0) == bold;
        };
        svg.print(R"(<path stroke="{}" stroke-width="{}" d=")",
                  hexOf(bold ? figure.theme.boldGridLine() : figure.theme.gridLine()),
                  bold ? kBoldWidth : kLineWidth);
        for (Coord x = area.left; x <= area.right; ++x) {
            if (isDrawn(corner.x + x)) svg.print("M{} {}V{}", x, area.top, area.bottom);
        }
        for (Coord y = area.top; y <= area.bottom; ++y) {
            if (isDrawn(corner.y + y)) svg.print("M{} {}H{}", area.left, y, area.right);
        }
        svg.write("\"/>\n");
    }
    svg.write("</g>\n");
}

void writeShape(Output& svg, const PlacedShape& shape) {
    if (shape.isFilled) {
        svg.print(R"(<polygon fill="{}")", hexOf(shape.colour));
    } else {
        svg.print(R"(<polyline fill="none" stroke="{}" stroke-width="{:.2f}")", hexOf(shape.colour),
                  shape.thickness);
    }
    svg.print(R"({} points=")", opacityOf(shape.opacity));
    for (const glm::dvec2 point : shape.points) svg.print("{:.2f},{:.2f} ", point.x, point.y);
    svg.write("\"/>\n");
}

/// `anchor` says which part of each line lies at the label's centre.
void writeText(Output& svg, const PlacedLabel& label, std::string_view anchor) {
    svg.print(
        R"svg(<g transform="translate({:.2f} {:.2f}) rotate({:.2f})" text-anchor="{}" font-size="{:.2f}" )svg",
        label.centre.x, label.centre.y, label.angle, anchor, label.size);
    svg.print(R"(fill="{}" stroke="{}" stroke-width="{:.2f}" paint-order="stroke"{}>)"
              "\n",
              hexOf(label.colour), hexOf(label.halo), 2 * label.haloWidth(), opacityOf(label.opacity));
    const std::vector<std::string_view> lines = split(label.text, '\n');
    for (std::size_t line = 0; line < lines.size(); ++line) {
        svg.print(R"(<text y="{:.2f}" xml:space="preserve">{}</text>)"
                  "\n",
                  label.baselineOf(line, lines.size()), escapedForXml(lines[line]));
    }
    svg.write("</g>\n");
}

/// In the bottom-left corner. It shrinks to fit, by a guess, since the reader's program picks the typeface.
PlacedLabel placeCaption(const Figure& figure) {
    constexpr double kEmsPerCharacter = 0.6;
    constexpr double kEmsOfMargin = 0.75;
    const Extent size = figure.view.size;
    PlacedLabel caption = placeMessage(figure.caption, size, figure.theme);
    const std::vector<std::string_view> lines = split(figure.caption, '\n');
    std::size_t longest = 0;
    for (const std::string_view line : lines) longest = std::max(longest, countCharacters(line));
    const double emsWide = kEmsPerCharacter * static_cast<double>(longest) + 2 * kEmsOfMargin;
    const double emsHigh = PlacedLabel::kLinePitch * static_cast<double>(lines.size()) + 2 * kEmsOfMargin;
    caption.size = std::min({caption.size, size.width / emsWide, size.height / emsHigh});
    const double margin = kEmsOfMargin * caption.size;
    caption.centre = {margin, size.height - margin - caption.baselineOf(lines.size() - 1, lines.size())};
    return caption;
}

}  // namespace

void saveSvg(const std::filesystem::path& path, const Figure& figure, const Limits& limits) {
    const View& view = figure.view;
    AtomicFile file(path);
    Output& svg = file.output();
    svg.print(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">)"
              "\n",
              view.size.width, view.size.height);
    if (!figure.isTransparent) {
        svg.print(R"(<rect id="background" width="{}" height="{}" fill="{}"/>)"
                  "\n",
                  view.size.width, view.size.height, hexOf(figure.theme.background()));
    }

    const bool hasSquares = view.shape == CellShape::Square;
    const Point first = view.cells().corner();
    const glm::dvec2 corner = hasSquares ? view.pixelOf(first) : view.middleOf(first);
    svg.print(R"svg(<g transform="translate({:.3f} {:.3f}) scale({})">)svg"
              "\n",
              corner.x, corner.y, view.zoom);
    writeCells(svg, figure, limits);
    if (!figure.gridded.empty() && hasSquares) writeSquareGrid(svg, figure);
    if (!figure.gridded.empty() && !hasSquares) writeHexagonGrid(svg, figure, limits);
    svg.write("</g>\n");

    svg.write(
        R"(<g id="annotations" font-family="Inter, Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">)"
        "\n");
    for (const PlacedShape& shape : figure.annotations.shapes) writeShape(svg, shape);
    for (const PlacedLabel& label : figure.annotations.labels) writeText(svg, label, "middle");
    if (!figure.caption.empty()) writeText(svg, placeCaption(figure), "start");
    svg.write("</g>\n</svg>\n");
    file.commit();
}

}  // namespace vida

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

/// A path of runs for each colour, in bands, so that no path is too long to hold or for an editor to open.
void writeCells(Output& svg, const Figure& figure, const Limits& limits) {
    constexpr int kRowsInBand = 64;
    constexpr double kFullByte = 255;
    const auto [width, height] = figure.cells.size;
    svg.write(R"(<g id="cells" shape-rendering="crispEdges">)"
              "\n");
    for (int top = 0; top < height; top += kRowsInBand) {
        limits.poll();
        std::map<std::uint32_t, std::string> paths;
        for (int y = top; y < std::min(top + kRowsInBand, height); ++y) {
            const auto row = figure.cells.pixels.begin() + std::ptrdiff_t{y} * width;
            for (auto run = row; run != row + width;) {
                const auto end =
                    std::find_if(run, row + width, [&](Colour colour) { return colour != *run; });
                const bool isGround =
                    run->alpha == 0 || (!figure.isTransparent && *run == figure.theme.background());
                if (!isGround)
                    paths[std::bit_cast<std::uint32_t>(*run)] +=
                        fmt::format("M{0} {1}h{2}v1h-{2}z", run - row, y, end - run);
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

void writeGrid(Output& svg, const Figure& figure) {
    // In cells, so that the figure looks the same however large it is printed.
    constexpr double kLineWidth = 0.04;
    constexpr double kBoldWidth = 0.07;
    if (figure.gridded.empty()) return;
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

    const glm::dvec2 corner = view.pixelOf(view.corner.cell);
    svg.print(R"svg(<g transform="translate({:.3f} {:.3f}) scale({})">)svg"
              "\n",
              corner.x, corner.y, view.zoom);
    writeCells(svg, figure, limits);
    writeGrid(svg, figure);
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

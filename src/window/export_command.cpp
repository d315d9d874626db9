#include "window/export_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/text.h"

namespace vida {
namespace {

class CommandLine {
public:
    void add(std::string_view word) {
        if (!text_.empty()) text_ += ' ';
        text_ += asShellWord(word);
    }

    template <typename Value>
    void add(std::string_view option, const Value& value) {
        add(option);
        add(fmt::format("{}", value));
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
};

/// Exact at any distance from the origin.
std::string inDecimal(Coord cell, double within) {
    if (within == 0) return fmt::format("{}", cell);
    const bool isNegative = cell < 0;
    const std::string fraction = fmt::format("{}", isNegative ? 1 - within : within).substr(1);
    return fmt::format("{}{}{}", isNegative ? "-" : "", isNegative ? -(cell + 1) : cell, fraction);
}

std::string printerOf(std::span<const Keyframe> keyframes) {
    CommandLine line;
    line.add("printf", R"(%s\n)");
    for (const Keyframe& key : keyframes) {
        const SubcellPoint& centre = key.camera.centre;
        line.add(fmt::format("{} {} {} {}", key.frame, inDecimal(centre.cell.x, centre.within.x),
                             inDecimal(centre.cell.y, centre.within.y), key.camera.zoom));
    }
    return line.text();
}

void addTime(CommandLine& line, const ExportRequest& request) {
    if (request.before != 0) line.add("-n", request.before);
    if (request.frames) line.add("--frames", *request.frames);
    if (request.loop) line.add("--loop");
    if (request.step != 1) line.add("--step", request.step.toString());
    if (request.encoding.fps != Encoding().fps) line.add("--fps", request.encoding.fps);
}

void addCamera(CommandLine& line, const ExportRequest& request) {
    const ViewOptions& view = request.view;
    if (view.size) line.add("--size", fmt::format("{}x{}", view.size->width, view.size->height));
    if (const auto& region = view.region)
        line.add("--region",
                 fmt::format("{},{},{},{}", region->left, region->top, region->width(), region->height()));
    if (view.cellSize) line.add("--cell-size", *view.cellSize);
    if (request.follow) line.add("--follow");
    if (!request.keyframes.empty()) line.add("--camera", "/dev/stdin");
}

void addTheme(CommandLine& line, const Theme& theme) {
    const auto named = std::ranges::find(themes(), theme.name, &Theme::name);
    if (named == themes().begin()) return;
    if (named != themes().end()) return line.add("--theme", theme.name);
    std::vector<std::string> colours;
    for (const Colour stop : theme.stops)
        colours.push_back(fmt::format("{:02x}{:02x}{:02x}", stop.red, stop.green, stop.blue));
    line.add("--colours", fmt::format("{}", fmt::join(colours, ",")));
}

/// A list of colours is the theme's in any case.
void addColours(CommandLine& line, const Look& look) {
    if (look.colouring == Colouring::Rule) return line.add("--colours", "rule");
    addTheme(line, look.theme);
    if (look.colouring == Colouring::Theme && look.theme.name != Theme::kCustomName)
        line.add("--colours", "theme");
}

void addLook(CommandLine& line, const ViewOptions& view) {
    const Look& look = view.look;
    addColours(line, look);
    if (look.cells) line.add("--cells", look.cells == CellShape::Square ? "square" : "hexagon");
    if (look.trail == Look::kForever) {
        line.add("--trail", "forever");
    } else if (look.trail != Look::kUsualTrail) {
        line.add("--trail", look.trail);
    }
    if (look.exposure) line.add("--exposure", *look.exposure);
    if (view.gridLines.value_or(false)) line.add("--grid");
}

}  // namespace

std::string commandFor(const ExportRequest& request, std::span<const std::string> source) {
    CommandLine line;
    line.add("vida", "export");
    for (const std::string& word : source) line.add(word);
    addTime(line, request);
    addCamera(line, request);
    addLook(line, request.view);
    if (!request.lettering.caption.empty()) line.add("--caption", request.lettering.caption);
    line.add("-o", request.destination.name);
    if (request.keyframes.empty()) return line.text();
    return fmt::format("{} | {}", printerOf(request.keyframes), line.text());
}

}  // namespace vida

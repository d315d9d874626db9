// The options of the machine and of the view, which several commands take.
#include <fmt/format.h>

#include <algorithm>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "export/request.h"
#include "options/arguments.h"
#include "render/exposure.h"

namespace vida {
namespace {

constexpr Option kThreadsOption{"--threads", "N", "CPU threads (default: all)"};
constexpr Option kMemoryOption{"--memory", "SIZE",
                               "A budget for the cells and their copies, such as 512M or 8G"};

int readTrail(const Arguments& arguments) {
    const auto text = arguments.text("--trail");
    if (!text) return Look::kUsualTrail;
    if (text == "forever") return Look::kForever;
    const auto frames = parseCount(*text);
    if (!frames || *frames > Look::kLongestTrail)
        arguments.refuse("--trail", fmt::format("from 0 to {} frames, or 'forever'", Look::kLongestTrail));
    return static_cast<int>(frames->toInt64());
}

std::optional<double> readExposure(const Arguments& arguments) {
    const std::string text = arguments.text("--exposure").value_or("auto");
    if (text == "auto") return std::nullopt;
    const auto exposure = parseReal(text);
    if (!exposure || *exposure < 1 || *exposure > ToneCurve::kMostExposure)
        arguments.refuse("--exposure", "a number from 1 to 1e12, or 'auto'");
    return exposure;
}

std::optional<CellShape> readShape(const Arguments& arguments) {
    const auto text = arguments.text("--cells");
    if (!text) return std::nullopt;
    if (text != "square" && text != "hexagon") arguments.refuse("--cells", "'square' or 'hexagon'");
    return text == "square" ? CellShape::Square : CellShape::Hexagon;
}

void readColours(const Arguments& arguments, Look& look) {
    const auto colours = arguments.text("--colors");
    if (colours != "theme") arguments.exclude("--theme", {"--colors"});
    if (const auto name = arguments.text("--theme")) look.theme = Theme::named(*name);
    if (colours == "rule") {
        look.colouring = Colouring::Rule;
    } else if (colours == "theme") {
        look.colouring = Colouring::Theme;
    } else if (colours) {
        look.theme = Theme::ofColours(*colours);
    }
}

/// "a, b or c"
std::string listOfChoices(const auto& names) {
    return fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

std::string listOfEngines() {
    return listOfChoices(backendNames());
}

std::string listOfThemes() {
    std::vector<std::string> names;
    for (const Theme& theme : themes()) names.push_back(theme.name);
    names.front() += " (the default)";
    return listOfChoices(names);
}

}  // namespace

std::span<const Option> machineOptions() {
    static const std::string kEngines = "What steps the cells: auto (the default), " + listOfEngines();
    static const auto kOptions = std::to_array<Option>({
        {"--engine", "NAME", kEngines},
        kThreadsOption,
        {"--device", "N", "Which GPU, as 'vida info' numbers them"},
        kMemoryOption,
    });
    return kOptions;
}

std::span<const Option> cpuOptions() {
    static constexpr std::array kOptions{kThreadsOption, kMemoryOption};
    return kOptions;
}

std::span<const Option> viewOptions() {
    static const std::string kThemes = "The colours: " + listOfThemes();
    static const auto kOptions = std::to_array<Option>({
        {"--size", "WxH", "Of the picture, in pixels"},
        {"--region", "X,Y,W,H", "The cells to show (default: the board, or the pattern)"},
        {"--cell-size", "PIXELS",
         "The zoom: pixels across a cell, which may be a fraction (default: the region fits)"},
        {"--theme", "NAME", kThemes},
        {"--colours,--colors", "LIST|rule|theme",
         "Your own colours, background first: 001,04a,fff. Or take all from the rule, or the theme"},
        {"--cells", "square|hexagon", "The cells' shape (default: hexagons under a hexagonal rule)"},
        {"--trail", "N|forever", "Frames that a dead cell's trail lasts (default: 16)"},
        {"--exposure", "auto|X", "The brightness of far views: 1 is plain, and 100 shows a density of 1/100"},
        {"--grid", "", "Draw grid lines when zoomed in"},
        {"--no-grid", "", "Draw no grid lines"},
    });
    return kOptions;
}

MachineOptions readMachine(const Arguments& arguments) {
    MachineOptions options;
    const std::string engine = arguments.text("--engine").value_or("auto");
    if (engine != "auto") options.engine = engine;
    if (options.engine && std::ranges::count(backendNames(), engine) == 0)
        arguments.refuse("--engine", "auto, " + listOfEngines());
    options.threads = static_cast<int>(arguments.integer("--threads", 1, 4096).value_or(options.threads));
    options.device = arguments.integer("--device", 0, 4096);
    if (const auto text = arguments.text("--memory")) {
        options.memory = parseBytes(*text);
        if (options.memory.value_or(0) < 1 << 20)
            arguments.refuse("--memory", "a size from 1M and below 2^63 bytes, such as 512M or 8G");
    }
    return options;
}

std::optional<Rect> readRegion(const Arguments& arguments) {
    const auto text = arguments.text("--region");
    if (!text) return std::nullopt;
    std::vector<Coord> numbers;
    for (const std::string_view field : split(*text, ',')) {
        const auto number = parseInteger(trim(field));
        if (!number) arguments.refuse("--region", "X,Y,WIDTH,HEIGHT in whole cells, within the 64-bit range");
        numbers.push_back(*number);
    }
    if (numbers.size() != 4 || numbers[2] < 1 || numbers[3] < 1)
        arguments.refuse("--region", "X,Y,WIDTH,HEIGHT, with a width and a height from 1");
    return Rect::at({numbers[0], numbers[1]}, numbers[2], numbers[3]);
}

std::optional<std::int64_t> readMaxGenerations(const Arguments& arguments) {
    return arguments.integer("--max-generations", 0, INT64_MAX / 2);
}

ViewOptions readViewOptions(const Arguments& arguments) {
    arguments.exclude("--grid", {"--no-grid"});
    ViewOptions view{.region = readRegion(arguments), .cellSize = arguments.zoom("--cell-size")};
    if (const auto size = arguments.size("--size", ExportRequest::kLongestSide)) {
        if (size->area() > ExportRequest::kMostPixels)
            arguments.refuse("--size",
                             fmt::format("at most {} pixels", withCommas(ExportRequest::kMostPixels)));
        view.size = {static_cast<int>(size->width()), static_cast<int>(size->height())};
    }
    readColours(arguments, view.look);
    view.look.cells = readShape(arguments);
    view.look.trail = readTrail(arguments);
    view.look.exposure = readExposure(arguments);
    if (arguments.has("--grid") || arguments.has("--no-grid")) view.gridLines = arguments.has("--grid");
    return view;
}

bool namesTheme(const Arguments& arguments) {
    return arguments.has("--theme") || arguments.has("--colors");
}

}  // namespace vida

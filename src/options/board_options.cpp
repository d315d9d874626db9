// The options that say what a simulation starts from.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/soup.h"
#include "core/text.h"
#include "formats/rule_folders.h"
#include "options/arguments.h"
#include "render/title.h"

namespace vida {
namespace {

constexpr Option kRuleFoldersOption{"--rules", "DIR", "A folder of .rule files; may be repeated", true};

std::optional<Rect> readSoupBox(const Arguments& arguments) {
    const auto size = arguments.size("--soup", Topology::kMaxSide);
    if (!size) return std::nullopt;
    return Rect::centred(size->width(), size->height());
}

Symmetry readSymmetry(const Arguments& arguments) {
    const auto name = arguments.text("--symmetry");
    try {
        return name ? Symmetry::parse(*name) : Symmetry();
    } catch (const InputError&) {
        arguments.refuse("--symmetry", "one of " + Symmetry::allNames());
    }
}

std::vector<std::filesystem::path> readRuleFolders(const Arguments& arguments) {
    std::vector<std::filesystem::path> folders;
    for (const std::string& folder : arguments.texts("--rules")) {
        std::error_code ignored;
        if (!std::filesystem::is_directory(folder, ignored))
            throw InputError("bad --rules {}: expected a folder of .rule files", inQuotes(folder));
        folders.emplace_back(folder);
    }
    return folders;
}

/// A rule that is not found now may yet be inside the pattern.
void readRule(std::string_view text, Setup& setup) {
    const std::size_t colon = text.find(':');
    const std::string_view name = trim(text.substr(0, colon));
    std::error_code ignored;
    const bool readsFile =
        setup.pattern && (setup.pattern == "-" || std::filesystem::exists(*setup.pattern, ignored));
    if (readsFile) setup.ruleName = name;
    const auto beside = setup.pattern ? folderOfFile(*setup.pattern) : std::nullopt;
    try {
        setup.rule = Rule::parse(name, ruleFinder({.beside = beside, .folders = setup.ruleFolders}));
    } catch (const InputError&) {
        if (!readsFile) throw;
    }
    if (colon == std::string_view::npos) return;
    setup.topology = parseGrid(text.substr(colon + 1), setup.rule.value_or(Rule()));
}

void readBoard(const Arguments& arguments, Setup& setup) {
    if (setup.topology) throw InputError("--board does not go with a grid suffix on --rule; leave one out");
    const auto edges = readWrapping(arguments) ? Topology::Kind::Torus : Topology::Kind::Plane;
    const std::string board = toLower(*arguments.text("--board"));
    if (board != "fit") {
        if (isLetter(board[0])) arguments.refuse("--board", "WIDTHxHEIGHT, one number, or 'fit'");
        setup.topology = boardOf(*arguments.size("--board", Topology::kMaxSide), edges);
        setup.centred = true;
    } else if (const auto box = readSoupBox(arguments)) {
        setup.topology = boardOf(*box, edges);
    } else if (arguments.has("PATTERN") || arguments.has("--text")) {
        setup.fitted = edges;
    } else {
        throw InputError("--board fit needs a PATTERN, --text or --soup WxH to take its size from");
    }
}

Document drawTitle(const TextSetup& text, const Limits& limits) {
    constexpr std::size_t kMostNamed = 8;
    Title title = Title::draw(text.words, text.box, limits);
    Document document{.cells = std::move(title.cells), .frame = title.box};
    document.description.credits.name = text.words;
    if (!title.missing.empty()) {
        const auto named = std::span(title.missing).first(std::min(title.missing.size(), kMostNamed));
        document.notices.push_back(fmt::format("the text leaves out what the typeface lacks: {}{}",
                                               fmt::join(named, ", "),
                                               named.size() < title.missing.size() ? " and more" : ""));
    }
    return document;
}

/// With no --soup, a text on a board fills all of it but a margin.
std::optional<Rect> readTextBox(const Arguments& arguments, const std::optional<Topology>& topology) {
    constexpr Coord kMarginsInASide = 10;
    if (const auto box = readSoupBox(arguments)) return box;
    if (!topology || !topology->isBounded()) return std::nullopt;
    const auto withoutMargins = [](Coord side) { return side - 2 * (side / kMarginsInASide); };
    return Rect::centred(withoutMargins(topology->x.size), withoutMargins(topology->y.size));
}

std::string_view symmetryHelp() {
    static const std::string kHelp = "The soup's symmetry: " + Symmetry::allNames();
    return kHelp;
}

}  // namespace

std::uint64_t readSeed(const Arguments& arguments, bool fresh) {
    const std::string text = arguments.text("--seed").value_or(fresh ? "random" : "0");
    if (text == "random") return freshSeed();
    const auto seed = parseCount(text);
    if (!seed || *seed > UINT64_MAX) arguments.refuse("--seed", "a whole number below 2^64, or 'random'");
    return seed->toUint64();
}

bool readWrapping(const Arguments& arguments) {
    const std::string edges = arguments.text("--edges").value_or("wrap");
    if (edges != "wrap" && edges != "dead") arguments.refuse("--edges", "wrap or dead");
    return edges == "wrap";
}

std::span<const Option> boardOptions() {
    static const auto kOptions = std::to_array<Option>({
        {"--rule", "RULE",
         "Such as B36/S23, /2/3, Bosco, WireWorld or B3/S23:T512,512; in 3D, 4555 or clouds (default: the pattern's own, or Life)"},
        kRuleFoldersOption,
        {"--board", "WxH[xD]|fit",
         "The board's size in cells, such as 800x600, or 4096 for a square; fit is the file's own frame (default: infinite)"},
        {"--edges", "wrap|dead",
         "Whether the board's edges join, or all beyond them is dead (default: wrap)"},
        {"--text", "WORDS", "Start from these words as cells; --random fills them with soup"},
        {"--random", "DENSITY", "Start from random cells, called a soup: at 0.35, 35% of them are alive"},
        {"--seed", "N|random", "Which soup: the same number gives the same cells"},
        {"--soup", "WxH[xD]", "The size of the soup (default: the whole board) or of the text"},
        {"--symmetry", "NAME", symmetryHelp()},
    });
    return kOptions;
}

std::span<const Option> soupOptions() {
    static const auto kOptions = std::to_array<Option>({
        {"--rule", "RULE", "Any rule with two states: B36/S23, B2/S34H, Bosco (default: Life)"},
        kRuleFoldersOption,
        {"--soup", "WxH", "The size of each soup (default: 16)"},
        {"--random", "DENSITY", "The share of cells that are alive, from 0 to 1 (default: 0.5)"},
        {"--symmetry", "NAME", symmetryHelp()},
        {"--seed", "N|random", "The seed of the first soup; the others count up from it (default: 0)"},
    });
    return kOptions;
}

Setup readSoupSetup(const Arguments& arguments) {
    constexpr Coord kUsualSide = 16;
    constexpr double kUsualDensity = 0.5;
    Setup setup{.ruleFolders = readRuleFolders(arguments)};
    if (const auto rule = arguments.text("--rule")) readRule(*rule, setup);
    setup.soup = {.density = arguments.real("--random", 0, 1).value_or(kUsualDensity),
                  .seed = readSeed(arguments, false),
                  .region = readSoupBox(arguments).value_or(Rect::centred(kUsualSide, kUsualSide)),
                  .symmetry = readSymmetry(arguments)};
    return setup;
}

Setup readSetup(const Arguments& arguments, bool fresh) {
    arguments.exclude("--text", {"PATTERN"});
    arguments.exclude("--random", {"PATTERN"});
    arguments.exclude("--symmetry", {"PATTERN", "--text"});
    arguments.require("--seed", "--random");
    arguments.require("--symmetry", "--random");
    arguments.require("--edges", "--board");
    if (arguments.has("--soup") && !arguments.has("--random") && !arguments.has("--text"))
        throw InputError("--soup needs --random or --text");

    Setup setup{.pattern = arguments.text("PATTERN")};
    setup.ruleFolders = readRuleFolders(arguments);
    if (const auto rule = arguments.text("--rule")) readRule(*rule, setup);
    if (arguments.has("--board")) readBoard(arguments, setup);
    if (const auto text = arguments.text("--text"))
        setup.text = {*text, readTextBox(arguments, setup.topology), drawTitle};
    if (const auto density = arguments.real("--random", 0, 1))
        setup.soup = {*density, readSeed(arguments, fresh), readSoupBox(arguments), readSymmetry(arguments)};
    return setup;
}

void requireCells(const Setup& setup) {
    if (!setup.pattern && !setup.text && !setup.soup)
        throw InputError(
            "no pattern given; name a file or one of 'vida patterns', or use --random or --text");
}

}  // namespace vida

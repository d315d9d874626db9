// vida against Golly's bgolly, for each family of rules on each kind of grid. The engines and the reference
// share the code that reads rules and grids, so only another program can show a mistake in it.
#include <fmt/format.h>

#include <random>
#include <sstream>

#include "support/process.h"

namespace vida {
namespace {

/// Enough for every edge to be crossed. Odd, so that a blinking background ends in its other phase.
constexpr int kGenerations = 7;

/// A grid's suffix, and the size of a soup that touches all of its edges.
struct SoupOnGrid {
    const char* suffix;
    int width;
    int height;
};

const std::vector<SoupOnGrid> kGollyGrids{
    // The infinite plane, dead edges, and a torus.
    {"", 21, 18},
    {":P21,18", 21, 18},
    {":T21,18", 21, 18},
    // Shifted tori.
    {":T21+5,18", 21, 18},
    {":T20-3,17", 20, 17},
    {":T20,17+4", 20, 17},
    {":T21,18-7", 21, 18},
    // Klein bottles. A shift needs an even side.
    {":K21*,18", 21, 18},
    {":K21,18*", 21, 18},
    {":K20*+1,17", 20, 17},
    {":K21,18*+1", 21, 18},
    // A cross-surface and a sphere.
    {":C21,18", 21, 18},
    {":S19", 19, 19},
    // Tubes and strips.
    {":T0,18", 21, 18},
    {":T21,0", 21, 18},
    {":P0,17", 20, 17},
    {":P20,0", 20, 17},
};

/// Half of the cells of a rectangle that is centred as a board is, in RLE.
std::string soupFile(const std::string& rule, const SoupOnGrid& grid, unsigned seed) {
    std::string text = fmt::format("#CXRLE Pos={},{}\n", -(grid.width / 2), -(grid.height / 2));
    text += fmt::format("x = {}, y = {}, rule = {}{}\n", grid.width, grid.height, rule, grid.suffix);
    std::mt19937 random(seed);
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x) text += random() % 2 == 0 ? 'o' : 'b';
        const bool isLast = y == grid.height - 1;
        text += isLast ? "!\n" : "$\n";
    }
    return text;
}

/// Where Golly's cells are after some generations. Its RLE has no position, so a script lists them instead.
Pattern gollyAfter(const Folder& folder, const SoupOnGrid& grid, int generations) {
    const int reach = std::max(grid.width, grid.height) + generations;
    std::string script;
    // On a bounded grid `step` takes one generation, whatever it is asked for.
    for (int i = 0; i < generations; ++i) script += "step 1\n";
    script += fmt::format("copy {0} {0} {1} {1}\nshowcut\n", -reach, reach);
    folder.write("script", script);

    Pattern cells;
    std::istringstream output(outputOf(folder, "bgolly -a QuickLife --exec script soup.rle"));
    for (std::string line; std::getline(output, line);) {
        int x = 0;
        int y = 0;
        const bool isCell = static_cast<bool>(std::istringstream(line) >> x >> y);
        if (isCell) cells.add({x - reach, y - reach});
    }
    return cells;
}

void expectGollyAgrees(const std::string& rule, const SoupOnGrid& grid, int generations, unsigned seed) {
    SCOPED_TRACE(rule + grid.suffix);
    const Folder folder;
    folder.write("soup.rle", soupFile(rule, grid, seed));
    const Pattern expected = gollyAfter(folder, grid, generations);
    ASSERT_FALSE(expected.empty()) << "a soup that dies shows nothing";
    for (const char* engine : {"reference", "cpu"}) {
        const std::string line = fmt::format("vida run soup.rle -o - -n {} --engine {}", generations, engine);
        EXPECT_EQ(cellsOf(outputOf(folder, line)), expected) << engine;
    }
}

struct RuleFamily {
    const char* name;
    const char* rule;
};

const std::vector<RuleFamily> kGollyRules{
    {"Life", "B3/S23"},
    {"DayAndNight", "B3678/S34678"},
    {"BirthOnOne", "B1357/S02468"},
    {"B0WithS8", "B0123478/S01234678"},
    {"B0WithoutS8", "B0135/S126"},
    {"Hensel", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"},
    {"HenselWithMinus", "B2-a3-cny/S12-k3-q4-twz"},
    {"HenselWithB0", "B01e2ck3-a/S1c2-i45y"},
    {"VonNeumann", "B13/S012V"},
    {"VonNeumannWithB0", "B02/S14V"},
    {"Hexagonal", "B245/S346H"},
    {"HexagonalWithB0", "B013/S24H"},
    // Random tables, with no symmetry.
    {"Map", "MAPRXx2nznYZEGZwOW9vPvIWzfOkcveH8Gw6mtE8TBDbdcp/mm9nozrpqB9HewlsbCH7+JsB/8NIdfbCzN3dzilxg"},
    {"HexagonalMap", "MAPdNN/8TbqwT9VMiOmOEFGDQ"},
    {"VonNeumannMap", "MAPO2qh5g"},
    {"Wolfram", "W110"},
};

class Golly : public testing::TestWithParam<RuleFamily> {};
INSTANTIATE_TEST_SUITE_P(Rules, Golly, testing::ValuesIn(kGollyRules),
                         [](const auto& test) { return std::string(test.param.name); });

TEST_P(Golly, AgreesOnEveryGrid) {
    unsigned seed = 0;
    for (const SoupOnGrid& grid : kGollyGrids) expectGollyAgrees(GetParam().rule, grid, kGenerations, ++seed);
}

// Each rule gives birth on one letter of each count, and survival on the next letter.
TEST(GollyLetters, EachOfHenselsMeansTheSame) {
    const std::vector<std::string_view> lettersByCount{
        "", "ce", "ceaikn", "ceaiknjqry", "ceaiknjqrytwz", "ceaiknjqry", "ceaikn", "ce"};
    constexpr std::size_t kMostLetters = 13;
    // It holds each of the 512 neighbourhoods about twelve times.
    constexpr SoupOnGrid kLargeSoup{"", 80, 80};
    for (std::size_t turn = 0; turn < kMostLetters; ++turn) {
        std::string birth;
        std::string survival;
        for (std::size_t count = 1; count < lettersByCount.size(); ++count) {
            const std::string_view letters = lettersByCount[count];
            birth += fmt::format("{}{}", count, letters[turn % letters.size()]);
            survival += fmt::format("{}{}", count, letters[(turn + 1) % letters.size()]);
        }
        expectGollyAgrees(fmt::format("B{}/S{}", birth, survival), kLargeSoup, 1, turn);
    }
}

}  // namespace
}  // namespace vida

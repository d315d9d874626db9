#include "rules/birth_survival.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/encoding.h"
#include "core/errors.h"
#include "core/text.h"

namespace vida {
namespace {

/// One arrangement of neighbours for each of Hensel's letters. Counts 5 to 7 are the complements of 3 to 1.
constexpr auto kShapes = std::to_array<std::pair<char, unsigned>>({
    {'c', 0100}, {'e', 0200},                                                                   // 1
    {'a', 0300}, {'c', 0101}, {'e', 0210}, {'i', 0202}, {'k', 0201}, {'n', 0104},               // 2
    {'a', 0310}, {'c', 0105}, {'e', 0212}, {'i', 0111}, {'j', 0211}, {'k', 0214}, {'n', 0301},  // 3
    {'q', 0304}, {'r', 0302}, {'y', 0205},                                                      //
    {'a', 0311}, {'c', 0505}, {'e', 0252}, {'i', 0303}, {'j', 0216}, {'k', 0215}, {'n', 0115},  // 4
    {'q', 0314}, {'r', 0312}, {'t', 0207}, {'w', 0116}, {'y', 0305}, {'z', 0306},               //
});

unsigned mirrored(unsigned neighbourhood) {
    return (neighbourhood & 0222) | (neighbourhood & 0444) >> 2 | (neighbourhood & 0111) << 2;
}

/// Ortho, meta or para, as in chemistry: whether the cells are together, apart, or evenly spread.
char hexagonalLetterOf(unsigned neighbourhood) {
    constexpr std::array kRing{kNorth, kEast, kSouthEast, kSouth, kWest, kNorthWest};
    constexpr unsigned kWholeRing = 077;
    unsigned ring = entryOf(neighbourhood, kRing);
    if (std::popcount(ring) > 3) ring ^= kWholeRing;
    const int count = std::popcount(ring);
    if (count < 2) return '\0';
    const auto turned = [&](int by) { return (ring << by | ring >> (kRing.size() - by)) & kWholeRing; };
    if (std::popcount(ring & turned(1)) == count - 1) return 'o';
    return ring == turned(static_cast<int>(kRing.size()) / count) ? 'p' : 'm';
}

/// The letter of a neighbourhood, or 0 if its count has only one.
char letterOf(unsigned neighbourhood, unsigned neighbours) {
    if (neighbours != kMoore) return neighbours == kHexagonal ? hexagonalLetterOf(neighbourhood) : '\0';
    static const std::array<char, 512> letters = [] {
        std::array<char, 512> all{};
        for (auto [letter, shape] : kShapes) {
            for (int turn = 0; turn < 8; ++turn) {
                shape = turn % 2 == 0 ? mirrored(shape) : transposedNeighbourhood(shape);
                all[shape] = letter;
                if (std::popcount(shape) < 4) all[shape ^ kMoore] = letter;
            }
        }
        return all;
    }();
    return letters[neighbourhood & kMoore];
}

/// In the order of writing. A count with a single arrangement has one letter, which is not written.
std::string lettersFor(int count, unsigned neighbours) {
    if (neighbours == kHexagonal && count >= 2 && count <= 4) return "omp";
    if (neighbours != kMoore || count % 8 == 0) return {'\0'};
    std::string letters;
    for (const auto& [letter, shape] : kShapes) {
        if (std::popcount(shape) == std::min(count, 8 - count)) letters += letter;
    }
    return letters;
}

/// For each count of neighbours, the letters that a birth or survival list keeps.
using List = std::array<std::string, 9>;

[[noreturn]] void refuseCharacter(std::string_view rest, std::string_view rule) {
    throw InputError("unexpected {} in rule {}; try one like B3/S23", describeCharacter(rest),
                     inQuotes(rule));
}

/// The letters that follow a count, without any minus.
void checkLetters(std::string_view letters, int count, unsigned neighbours, std::string_view rule) {
    for (; !letters.empty(); letters.remove_prefix(1)) {
        const bool isHensels = contains("aceijknqrtwyz", letters.substr(0, 1));
        const bool isHexagonal = neighbours == kHexagonal && contains("omp", letters.substr(0, 1));
        if (!isHensels && !isHexagonal) refuseCharacter(letters, rule);
        if (isHensels && neighbours != kMoore) {
            throw InputError("rule {} has the letter '{}', but Hensel's letters need all eight neighbours",
                             inQuotes(rule), letters[0]);
        }
        if (!contains(lettersFor(count, neighbours), letters.substr(0, 1))) {
            throw InputError("rule {} has the letter '{}', which does not go with a count of {}",
                             inQuotes(rule), letters[0], count);
        }
    }
}

List parseList(std::string_view text, unsigned neighbours, std::string_view rule) {
    List list;
    while (!text.empty()) {
        if (!isDigit(text[0])) refuseCharacter(text, rule);
        const int count = text[0] - '0';
        if (count > std::popcount(neighbours)) {
            throw InputError("rule {} has a neighbour count of {}, but a cell has only {} neighbours",
                             inQuotes(rule), count, std::popcount(neighbours));
        }
        const std::size_t end = std::min(text.find_first_of("0123456789", 1), text.size());
        std::string_view letters = text.substr(1, end - 1);
        text.remove_prefix(end);

        const std::string all = lettersFor(count, neighbours);
        const bool except = letters.starts_with('-');
        if (letters == "-") throw InputError("rule {} has a '-' with no letters after it", inQuotes(rule));
        if (except) letters.remove_prefix(1);
        checkLetters(letters, count, neighbours, rule);
        list[count] += except || letters.empty() ? without(all, letters) : std::string(letters);
    }
    return list;
}

std::string canonical(const List& list, unsigned neighbours) {
    std::string text;
    for (int count = 0; count <= 8; ++count) {
        if (list[count].empty()) continue;
        const std::string dropped = without(lettersFor(count, neighbours), list[count]);
        const std::string kept = without(lettersFor(count, neighbours), dropped);
        text += static_cast<char>('0' + count);
        if (!dropped.empty()) text += dropped.size() + 1 < kept.size() ? "-" + dropped : kept;
    }
    return text;
}

/// The birth list and the survival list, without their B and S. With neither letter, survival is first.
std::pair<std::string_view, std::string_view> splitLists(std::string_view text) {
    std::string_view first = text;
    std::string_view second;
    if (const auto slash = text.find_first_of("/_"); slash != std::string_view::npos) {
        first = text.substr(0, slash);
        second = text.substr(slash + 1);
    } else {
        first = text.substr(0, text.find_first_of("bs", 1));
        second = text.substr(first.size());
    }
    if (!first.starts_with('b') && !second.starts_with('s')) std::swap(first, second);
    if (first.starts_with('b')) first.remove_prefix(1);
    if (second.starts_with('s')) second.remove_prefix(1);
    return {first, second};
}

/// The lists that `table` would have if it heeded only `neighbours`, and was isotropic.
std::string spellLists(const RuleTable& table, unsigned neighbours, std::string_view suffix) {
    List birth;
    List survival;
    for (unsigned neighbourhood = 0; neighbourhood < table.size(); ++neighbourhood) {
        if (!table[neighbourhood]) continue;
        const unsigned live = neighbourhood & neighbours;
        const int count = std::popcount(live);
        List& list = (neighbourhood & kCentreBit) != 0 ? survival : birth;
        list[count] +=
            neighbours == kMoore ? std::string(1, letterOf(live, kMoore)) : lettersFor(count, neighbours);
    }
    return fmt::format("B{}/S{}{}", canonical(birth, neighbours), canonical(survival, neighbours), suffix);
}

}  // namespace

bool isBirthSurvival(std::string_view text) {
    const std::string lower = toLower(text);
    const bool hasSlash = contains(lower, "/");
    const bool hasDigit = std::ranges::any_of(lower, isDigit);
    if (lower.starts_with('b') || lower.starts_with('s'))
        return consistsOf(lower, "bs/_vh") || isDigit(lower[1]) || lower[1] == '/' ||
               (hasSlash && hasDigit) || (contains("bs_", lower.substr(1, 1)) && hasDigit);
    const bool separated = hasSlash || contains(lower, "_");
    return separated && (isDigit(lower[0]) || lower[0] == '/' || lower[0] == '_');
}

std::optional<std::string> spellBirthSurvival(const RuleTable& table) {
    std::optional<std::string> shortest;
    for (const auto& [neighbours, suffix] : {std::pair{kMoore, ""}, {kVonNeumann, "V"}, {kHexagonal, "H"}}) {
        std::string name = spellLists(table, neighbours, suffix);
        if (parseBirthSurvival(name).table != table) continue;
        if (!shortest || name.size() < shortest->size()) shortest = std::move(name);
    }
    return shortest;
}

NamedTable parseBirthSurvival(std::string_view text) {
    std::string lower = toLower(text);
    const std::string_view suffix = lower.ends_with('v') ? "V" : lower.ends_with('h') ? "H" : "";
    const unsigned neighbours = suffix == "V" ? kVonNeumann : suffix == "H" ? kHexagonal : kMoore;
    lower.resize(lower.size() - suffix.size());

    const auto [birthText, survivalText] = splitLists(lower);
    const List birth = parseList(birthText, neighbours, text);
    const List survival = parseList(survivalText, neighbours, text);

    NamedTable rule{
        {},
        fmt::format("B{}/S{}{}", canonical(birth, neighbours), canonical(survival, neighbours), suffix),
        neighbours};
    for (unsigned neighbourhood = 0; neighbourhood < 512; ++neighbourhood) {
        const List& list = (neighbourhood & kCentreBit) != 0 ? survival : birth;
        const unsigned live = neighbourhood & neighbours;
        rule.table[neighbourhood] =
            list[std::popcount(live)].find(letterOf(live, neighbours)) != std::string::npos;
    }
    return rule;
}

}  // namespace vida

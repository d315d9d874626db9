#include "volume/rule.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/state.h"
#include "core/text.h"

namespace vida {
namespace {

/// As Jason Rampe lists them for Visions of Chaos.
constexpr auto kNamedRules = std::to_array<NamedVolumeRule>({
    {"445", "4/4/5/M"},
    {"amoeba", "9-26/5-7,12-13,15/5/M"},
    {"architecture", "4-6/3/2/M"},
    {"builder", "2,6,9/4,6,8-9/10/M"},
    {"clouds", "13-26/13-14,17-19/2/M"},
    {"clouds-2", "12-26/13-14/2/M"},
    {"coral", "5-8/6-7,9,12/4/M"},
    {"crystal", "0-6/1,3/2/N"},
    {"crystal-2", "1-2/1,3/5/N"},
    {"diamond", "5-6/1-3/7/N"},
    {"pulse-waves", "3/1-3/10/M"},
    {"pyroclastic", "4-7/6-8/10/M"},
    {"slow-decay", "1,4,8,11,13-26/13-26/5/M"},
});

/// By VolumeNeighbourhood.
constexpr std::array<std::string_view, 5> kGollyLetters{"", "F", "E", "C", "H"};
constexpr std::array<std::string_view, 5> kDecayLetters{"M", "N", "E", "C", "H"};

constexpr std::size_t kDecayFields = 4;

const NamedVolumeRule* findNamedRule(std::string_view lower) {
    const auto* found = std::ranges::find_if(kNamedRules, [&](const NamedVolumeRule& named) {
        return without(named.name, "-") == without(lower, "-_ ");
    });
    return found != kNamedRules.end() ? found : nullptr;
}

bool isBaysRule(std::string_view text) {
    return text.size() == 4 && std::ranges::all_of(text, isDigit);
}

bool isBusyBoxes(std::string_view lower) {
    return lower == "bb" || lower == "bbw" || lower == "busyboxes" || lower == "busyboxesw";
}

bool isNeighbour(Int3 offset, VolumeNeighbourhood neighbourhood) {
    const int axes = std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.z);
    switch (neighbourhood) {
        case VolumeNeighbourhood::Moore:
            return axes > 0;
        case VolumeNeighbourhood::Faces:
            return axes == 1;
        case VolumeNeighbourhood::Edges:
            return axes == 2;
        case VolumeNeighbourhood::Corners:
            return axes == 3;
        default:
            return axes == 1 || (axes == 2 && offset.x + offset.y + offset.z == 0);
    }
}

/// `between` joins the ends of a run of at least `shortestRange` counts.
std::string countsText(std::uint32_t counts, std::string_view between, int shortestRange) {
    std::vector<std::string> items;
    while (counts != 0) {
        const int first = std::countr_zero(counts);
        const int run = std::countr_one(counts >> first);
        const int length = run >= shortestRange ? run : 1;
        const int last = first + length - 1;
        items.push_back(length > 1 ? fmt::format("{}{}{}", first, between, last) : std::to_string(first));
        counts &= ~0U << (last + 1);
    }
    return fmt::format("{}", fmt::join(items, ","));
}

class VolumeRuleReader {
public:
    explicit VolumeRuleReader(std::string_view text) : text_(text) {}

    VolumeRule read() {
        const std::string lower = toLower(text_);
        if (const NamedVolumeRule* named = findNamedRule(lower)) return VolumeRule::parse(named->rule);
        if (isBusyBoxes(lower)) throw InputError("{} is BusyBoxes, which vida does not run", inQuotes(text_));
        if (!VolumeRule::isSpeltLikeOne(text_)) {
            throw InputError("{} is not a 3D rule; try 3D4,5/5, 4555, 4/4/5/M or clouds", inQuotes(text_));
        }
        if (contains(lower, ":")) fail("it takes no grid; give --board WxHxD");
        if (isBaysRule(lower)) {
            readBays(lower);
        } else if (lower.starts_with("3d")) {
            readGolly(std::string_view(lower).substr(2));
        } else {
            readDecay(split(lower, '/'));
        }
        if ((rule_.birth & 1) != 0) fail("birth on 0 neighbours is not run in three dimensions");
        return rule_;
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        throw InputError("bad 3D rule {}: {}", inQuotes(text_), cause);
    }

    void readBays(std::string_view digits) {
        rule_.survival = readCounts(fmt::format("{}-{}", digits[0], digits[1]));
        rule_.birth = readCounts(fmt::format("{}-{}", digits[2], digits[3]));
    }

    void readGolly(std::string_view lists) {
        if (!lists.empty() && isLetter(lists.back())) {
            readNeighbourhood(lists.substr(lists.size() - 1));
            lists.remove_suffix(1);
        }
        const std::vector<std::string_view> fields = split(lists, '/');
        if (fields.size() != 2) fail("expected survival/birth after the 3D, as in 3D4,5/5");
        readLists(fields);
    }

    void readDecay(const std::vector<std::string_view>& fields) {
        readNeighbourhood(trim(fields[3]));
        readLists(fields);
        const auto states = parseInteger(trim(fields[2]));
        if (!states || *states < 2 || *states > kMostStates)
            fail(fmt::format("the third field is the number of states, from 2 to {}", kMostStates));
        rule_.states = static_cast<int>(*states);
    }

    void readLists(const std::vector<std::string_view>& fields) {
        rule_.survival = readCounts(fields[0]);
        rule_.birth = readCounts(fields[1]);
    }

    void readNeighbourhood(std::string_view letters) {
        if (letters == "v" || letters == "vn" || letters == "f") letters = "n";
        const auto* found = std::ranges::find_if(
            kDecayLetters, [&](std::string_view known) { return toLower(known) == letters; });
        if (found == kDecayLetters.end())
            fail(fmt::format("{} is no neighbourhood; they are M, F (or N), E, C and H", inQuotes(letters)));
        rule_.neighbourhood = static_cast<VolumeNeighbourhood>(found - kDecayLetters.begin());
    }

    /// Numbers, and ranges as "4..7" or "4-7", between commas.
    [[nodiscard]] std::uint32_t readCounts(std::string_view list) const {
        if (trim(list).empty()) return 0;
        std::uint32_t counts = 0;
        for (const std::string_view item : split(list, ',')) {
            const std::string_view between = contains(item, "..") ? ".." : "-";
            const std::size_t cut = item.find(between);
            const int first = readCount(item.substr(0, cut));
            const int last =
                cut == std::string_view::npos ? first : readCount(item.substr(cut + between.size()));
            if (first > last) fail(fmt::format("the range {} runs backward", inQuotes(item)));
            for (int count = first; count <= last; ++count) counts |= 1U << count;
        }
        return counts;
    }

    [[nodiscard]] int readCount(std::string_view digits) const {
        const std::size_t most = rule_.offsets().size();
        const auto count = parseDigits(trim(digits));
        if (!count) fail(fmt::format("expected a number of neighbours, not {}", inQuotes(digits)));
        if (*count > most) fail(fmt::format("a cell has only {} neighbours, not {}", most, inQuotes(digits)));
        return static_cast<int>(count->toInt64());
    }

    std::string_view text_;
    VolumeRule rule_;
};

}  // namespace

std::span<const NamedVolumeRule> namedVolumeRules() {
    return kNamedRules;
}

VolumeRule VolumeRule::parse(std::string_view text) {
    return VolumeRuleReader(trim(text)).read();
}

bool VolumeRule::isSpeltLikeOne(std::string_view text) {
    const std::string lower = toLower(trim(text.substr(0, text.find(':'))));
    const std::vector<std::string_view> fields = split(lower, '/');
    const bool hasDecayFields = fields.size() == kDecayFields && consistsOf(fields[0], "0123456789,.- ");
    return lower.starts_with("3d") || hasDecayFields || isBaysRule(lower) || isBusyBoxes(lower) ||
           findNamedRule(lower) != nullptr;
}

std::string VolumeRule::name() const {
    const auto letter = static_cast<std::size_t>(neighbourhood);
    if (states == 2) {
        return fmt::format("3D{}/{}{}", countsText(survival, "..", 3), countsText(birth, "..", 3),
                           kGollyLetters.at(letter));
    }
    return fmt::format("{}/{}/{}/{}", countsText(survival, "-", 2), countsText(birth, "-", 2), states,
                       kDecayLetters.at(letter));
}

std::vector<Int3> VolumeRule::offsets() const {
    std::vector<Int3> offsets;
    for (int z = -1; z <= 1; ++z) {
        for (int y = -1; y <= 1; ++y) {
            for (int x = -1; x <= 1; ++x) {
                if (isNeighbour({x, y, z}, neighbourhood)) offsets.emplace_back(x, y, z);
            }
        }
    }
    return offsets;
}

}  // namespace vida

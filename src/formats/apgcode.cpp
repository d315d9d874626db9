#include "formats/apgcode.h"

#include <algorithm>

#include "core/text.h"
#include "formats/rle.h"

namespace vida {
namespace {

constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int kStripRows = 5;

bool holdsCells(std::string_view code) {
    const std::size_t underscore = code.find('_');
    return (code.starts_with("xs") || code.starts_with("xp") || code.starts_with("xq")) && underscore > 2 &&
           underscore != std::string_view::npos && consistsOf(code.substr(2, underscore - 2), "0123456789");
}

void decode(std::string_view code, DocumentBuilder& builder) {
    if (!holdsCells(code))
        builder.fail("the apgcode {} names a kind of pattern and holds no cells", inQuotes(code));
    const std::string_view body = code.substr(code.find('_') + 1);
    if (contains(body, "_")) builder.fail("the apgcode {} has more than two states", inQuotes(code));
    if (body.empty() || body.ends_with('y') != body.ends_with("yy")) builder.fail("the apgcode is cut short");
    Point next;
    std::uint64_t population = 0;
    for (std::size_t i = 0; i < body.size(); ++i) {
        builder.tick();
        const bool isLongGap = body[i] == 'y' && i + 1 < body.size();
        if (isLongGap) ++i;
        const std::size_t value = kDigits.find(body[i]);
        if (value == std::string_view::npos) builder.failOnCharacter(body.substr(i));
        if (isLongGap) {
            next.x += 4 + value;
        } else if (body[i] == 'z') {
            next = {0, next.y + kStripRows};
        } else if (value >= 32) {
            next.x += value - 30;  // w and x
        } else {
            for (int row = 0; row < kStripRows; ++row) {
                if ((value >> row & 1) != 0) builder.addRun({next.x, next.y + row}, 1);
            }
            population += std::popcount(value);
            ++next.x;
        }
    }
    if (code.starts_with("xs") && !code.starts_with(fmt::format("xs{}_", population))) {
        builder.notice(
            fmt::format("the apgcode has {} cells, which is not what its prefix says", population));
    }
}

std::string spellGap(Coord columns) {
    std::string text;
    for (; columns > 39; columns -= 39) text += "yz";
    if (columns >= 4) return text + 'y' + kDigits[static_cast<std::size_t>(columns - 4)];
    return text + std::array{"", "0", "w", "x"}[static_cast<std::size_t>(columns)];
}

}  // namespace

bool isApgcode(std::string_view text) {
    const std::string code = toLower(text.substr(0, 40));
    const bool numbered = code.size() > 2 && isDigit(code[2]);
    return holdsCells(code) || (code.starts_with("yl") && numbered) || code.starts_with("ov_") ||
           code.starts_with("zz_") || code.starts_with("methuselah_") || code.starts_with("messless_") ||
           code.starts_with("megasized_") || code == "pathological";
}

void readApgcode(Lines& lines, DocumentBuilder& builder) {
    bool decoded = false;
    while (lines.next()) {
        const std::string_view text = trim(lines.current().text);
        if (text.empty() || text.starts_with('#')) {
            readRleComment(lines.current(), text, builder);
            continue;
        }
        if (std::exchange(decoded, true)) builder.fail("there is more text after the apgcode");
        decode(toLower(text), builder);
    }
}

std::string apgcodeBody(std::span<const Point> cells) {
    if (cells.empty()) return "0";
    const Point corner{std::ranges::min(cells, {}, &Point::x).x, std::ranges::min(cells, {}, &Point::y).y};
    struct Place {
        std::uint64_t strip;
        std::uint64_t column;
        auto operator<=>(const Place&) const = default;
    };
    std::vector<std::pair<Place, unsigned>> bits;
    bits.reserve(cells.size());
    for (const Point cell : cells) {
        const auto x = static_cast<std::uint64_t>(cell.x - corner.x);
        const auto y = static_cast<std::uint64_t>(cell.y - corner.y);
        bits.emplace_back(Place{y / kStripRows, x}, 1U << y % kStripRows);
    }
    std::ranges::sort(bits);

    std::string text;
    Place next{};
    for (auto bit = bits.begin(); bit != bits.end();) {
        const Place place = bit->first;
        unsigned value = 0;
        for (; bit != bits.end() && bit->first == place; ++bit) value |= bit->second;
        for (; next.strip < place.strip; next = {next.strip + 1, 0}) text += 'z';
        text += spellGap(place.column - next.column) + kDigits[value];
        next.column = place.column + 1;
    }
    return text;
}

}  // namespace vida

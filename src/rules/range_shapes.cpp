#include "rules/range_shapes.h"

#include <cstdlib>

#include "core/errors.h"
#include "core/text.h"

namespace vida {
namespace {

constexpr int kWidestTriangularRange = 250;
constexpr int kWidestGaussianRange = 50;
constexpr std::string_view kShapeLetters = "mnc2+x*#bdha3lg";

/// Whether a shape without weights holds the place (dx, dy), which is within its reach.
bool holds(char shape, int r, int dx, int dy) {
    const int across = std::abs(dx);
    const int down = std::abs(dy);
    const bool isOnAxis = dx == 0 || dy == 0;
    switch (shape) {
        case 'n':
            return across + down <= r;
        case 'c':
            return dx * dx + dy * dy <= r * r + r;
        case '2':
            return dx * dx + dy * dy <= r * r;
        case '+':
            return isOnAxis;
        case 'x':
            return across == down;
        case '*':
            return isOnAxis || across == down;
        case '#':
            return across == 1 || down == 1;
        case 'b':
            return (across + down) % 2 == 1;
        case 'd':
            return (across + down) % 2 == 0;
        case 'h':
            return std::abs(dx - dy) <= r;
        case 'a':
            return isOnAxis || dx == dy;
        case '3':
            return (dx == 0 && dy < 0) || (dy == 0 && dx < 0) || (dx == dy && dx > 0);
        case 'l':
            return across <= (dy < 0 ? 2 * r + 1 + dy : 2 * r - dy);
        default:
            return true;
    }
}

RangeShape namedShape(char letter, int r) {
    const int widest = letter == 'l'   ? kWidestTriangularRange
                       : letter == 'g' ? kWidestGaussianRange
                                       : kWidestRange;
    if (r > widest)
        throw InputError("has a range of {}, but the limit for that neighbourhood is {}", r, widest);
    RangeShape shape{.reach = {letter == 'l' ? 2 * r : r, r}};
    if (letter == 'l') shape.lattice = Lattice::Triangular;
    if (letter == 'h' || letter == 'a' || letter == '3') shape.lattice = Lattice::Hexagonal;
    for (int dy = -r; dy <= r; ++dy) {
        for (int dx = -shape.reach.width; dx <= shape.reach.width; ++dx) {
            const int gaussian = (r + 1 - std::abs(dx)) * (r + 1 - std::abs(dy));
            const bool isNeighbour = (dx != 0 || dy != 0) && holds(letter, r, dx, dy);
            shape.weights.push_back(letter == 'g' ? gaussian : isNeighbour ? 1 : 0);
        }
    }
    return shape;
}

/// A bit for each place but the centre.
std::vector<std::int32_t> readBits(std::string_view digits, std::size_t places) {
    constexpr std::size_t kBitsPerDigit = 4;
    if (digits.size() != places / kBitsPerDigit) {
        throw InputError("has {} digits after N@, but its range needs {}", digits.size(),
                         places / kBitsPerDigit);
    }
    std::vector<std::int32_t> weights;
    for (const char digit : digits) {
        const int value = hexDigitValue(digit);
        for (int bit = kBitsPerDigit - 1; bit >= 0; --bit) weights.push_back(value >> bit & 1);
    }
    weights.insert(weights.begin() + std::ssize(weights) / 2, 0);
    return weights;
}

/// One or two digits for each place. The highest bit is a minus sign.
std::vector<std::int32_t> readWeights(std::string_view digits, std::size_t places) {
    if (digits.size() != places && digits.size() != 2 * places) {
        throw InputError("has {} digits after NW, but its range needs {} or {}", digits.size(), places,
                         2 * places);
    }
    const std::size_t length = digits.size() / places;
    const int minus = length == 1 ? 0x8 : 0x80;
    std::vector<std::int32_t> weights;
    for (std::size_t place = 0; place < places; ++place) {
        int value = 0;
        for (const char digit : digits.substr(place * length, length))
            value = 16 * value + hexDigitValue(digit);
        weights.push_back(value >= minus ? minus - value : value);
    }
    return weights;
}

}  // namespace

int hexDigitValue(char digit) {
    const std::size_t value = std::string_view("0123456789abcdef").find(digit);
    if (value == std::string_view::npos)
        throw InputError("has {} among the hexadecimal digits of its neighbourhood", inQuotes({&digit, 1}));
    return static_cast<int>(value);
}

RangeShape parseRangeShape(std::string_view text, int range) {
    if (text.size() == 1 && contains(kShapeLetters, text)) return namedShape(text[0], range);
    if (!text.starts_with('@') && !text.starts_with('w'))
        throw InputError("has the unknown neighbourhood {}; docs/rules.md lists them", inQuotes(text));

    RangeShape shape{.reach = {range, range}, .isWeighted = text[0] == 'w'};
    std::string_view digits = text.substr(1);
    if (digits.ends_with('h')) shape.lattice = Lattice::Hexagonal;
    if (digits.ends_with('l')) shape.lattice = Lattice::Triangular;
    if (shape.lattice != Lattice::Square) digits.remove_suffix(1);
    const std::size_t side = 2 * range + 1;
    shape.weights = shape.isWeighted ? readWeights(digits, side * side) : readBits(digits, side * side);
    return shape;
}

}  // namespace vida

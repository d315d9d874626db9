#include "formats/npy_elements.h"

#include <cmath>
#include <cstring>

#include "core/text.h"

namespace vida {
namespace {

enum class NpyBool : std::uint8_t {};
enum class NpyHalf : std::uint16_t {};

template <typename Number>
Number numberIn(Number element) {
    return element;
}

std::uint8_t numberIn(NpyBool element) {
    return element != NpyBool{} ? 1 : 0;
}

/// IEEE 754's binary16.
float numberIn(NpyHalf element) {
    constexpr int kFractionBits = 10;
    constexpr int kSignBit = 15;
    constexpr int kBias = 15;
    constexpr int kExponentOfInfinity = 31;
    const auto bits = static_cast<int>(element);
    const int fraction = bits & ((1 << kFractionBits) - 1);
    const int exponent = bits >> kFractionBits & kExponentOfInfinity;
    const int significand = exponent == 0 ? fraction : fraction + (1 << kFractionBits);
    float size = std::ldexp(static_cast<float>(significand), std::max(exponent, 1) - kBias - kFractionBits);
    if (exponent == kExponentOfInfinity) size = fraction == 0 ? INFINITY : NAN;
    return bits >> kSignBit != 0 ? -size : size;
}

template <typename Element, std::endian Order>
auto loadNumber(const char* element) {
    std::array<char, sizeof(Element)> bytes{};
    std::memcpy(bytes.data(), element, bytes.size());
    if constexpr (Order != std::endian::native) std::ranges::reverse(bytes);
    return numberIn(std::bit_cast<Element>(bytes));
}

template <typename Element, std::endian Order>
bool convertElements(const char* elements, State highest, std::span<State> states) {
    using Number = decltype(loadNumber<Element, Order>(elements));
    constexpr auto kLargest = static_cast<double>(std::numeric_limits<Number>::max());
    const auto most = static_cast<Number>(std::min<double>(highest, kLargest));
    std::uint8_t anyWrong = 0;  // with no early exit and no bool, the loop is vectorised
    for (std::size_t index = 0; index < states.size(); ++index) {
        const Number number = loadNumber<Element, Order>(elements + index * sizeof(Element));
        const Number notNegative = number > 0 ? number : 0;  // which also replaces NaN
        const auto state = static_cast<State>(notNegative < most ? notNegative : most);
        anyWrong |= static_cast<Number>(state) != number ? 1 : 0;
        states[index] = state;
    }
    return anyWrong == 0;
}

template <typename Element, std::endian Order>
std::pair<std::string, double> describeElement(const char* element) {
    const auto number = loadNumber<Element, Order>(element);
    return {fmt::format("{}", +number), static_cast<double>(number)};
}

template <typename Element, std::endian Order>
constexpr NpyElements kElementsOf{sizeof(Element), convertElements<Element, Order>,
                                  describeElement<Element, Order>};

/// `code` is a type without its byte order.
template <std::endian Order>
std::optional<NpyElements> elementsOfCode(std::string_view code) {
    if (code == "b1" || code == "?") return kElementsOf<NpyBool, Order>;
    if (code == "u1") return kElementsOf<std::uint8_t, Order>;
    if (code == "u2") return kElementsOf<std::uint16_t, Order>;
    if (code == "u4") return kElementsOf<std::uint32_t, Order>;
    if (code == "u8") return kElementsOf<std::uint64_t, Order>;
    if (code == "i1") return kElementsOf<std::int8_t, Order>;
    if (code == "i2") return kElementsOf<std::int16_t, Order>;
    if (code == "i4") return kElementsOf<std::int32_t, Order>;
    if (code == "i8") return kElementsOf<std::int64_t, Order>;
    if (code == "f2") return kElementsOf<NpyHalf, Order>;
    if (code == "f4") return kElementsOf<float, Order>;
    if (code == "f8") return kElementsOf<double, Order>;
    return std::nullopt;
}

std::string_view nameOfUnreadKind(std::string_view code) {
    if (code.starts_with('O')) return "pickled Python objects";
    if (code.starts_with('U') || code.starts_with('S')) return "strings";
    if (code.starts_with('c')) return "complex numbers";
    if (code.starts_with('M') || code.starts_with('m')) return "dates or times";
    if (code == "f12" || code == "f16") return "long doubles";
    return "elements of an unknown type";
}

}  // namespace

NpyElements NpyElements::ofType(std::string_view type, const DocumentBuilder& builder) {
    const std::string_view code = type.substr(type.find_first_of("<>|=") == 0 ? 1 : 0);
    const std::optional<NpyElements> elements = type.starts_with('>')
                                                    ? elementsOfCode<std::endian::big>(code)
                                                    : elementsOfCode<std::endian::little>(code);
    if (!elements) {
        builder.fail("the array holds {} ({}), which are not read as cells; save array.astype('uint8')",
                     nameOfUnreadKind(code), inQuotes(type));
    }
    return *elements;
}

}  // namespace vida

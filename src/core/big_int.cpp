#include "core/big_int.h"

#include <fmt/format.h>

namespace vida {

BigInt toBig(Coord value) {
    if (kMinCoord <= value && value <= kMaxCoord) return static_cast<std::int64_t>(value);
    return (BigInt(static_cast<std::int64_t>(value >> 64)) << 64) + static_cast<std::uint64_t>(value);
}

Coord clampToCoord(const BigInt& value) {
    if (value.fits_slong_p()) return value.get_si();
    constexpr Coord kLimit = (Coord{1} << 126) - 1;
    const BigInt size = abs(value);
    const Coord clamped =
        bitWidth(size) > 126 ? kLimit : Coord{BigInt(size >> 64).get_ui()} << 64 | Coord{size.get_ui()};
    return value < 0 ? -clamped : clamped;
}

std::string withCommas(const BigInt& value) {
    std::string digits = BigInt(abs(value)).get_str();
    if (digits.size() > 24) {
        digits = fmt::format("{}.{}e+{}", digits[0], digits.substr(1, 2), digits.size() - 1);
    } else {
        for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    }
    return value < 0 ? "-" + digits : digits;
}

BigRect BigRect::from(const Rect& rect) {
    return {toBig(rect.left), toBig(rect.top), toBig(rect.width()), toBig(rect.height())};
}

Rect BigRect::clamped() const {
    const Point corner{clampToCoord(x), clampToCoord(y)};
    const bool isSmall =
        x.fits_slong_p() && y.fits_slong_p() && width.fits_slong_p() && height.fits_slong_p();
    if (isSmall) return Rect::at(corner, std::max(width.get_si(), 1L), std::max(height.get_si(), 1L));
    return {corner.x, corner.y, std::max(clampToCoord(x + width), corner.x + 1),
            std::max(clampToCoord(y + height), corner.y + 1)};
}

}  // namespace vida

fmt::format_context::iterator fmt::formatter<vida::BigInt>::format(const vida::BigInt& value,
                                                                   fmt::format_context& context) const {
    return formatter<string_view>::format(value.get_str(), context);
}

#include "core/big_int.h"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <stdexcept>

#include "core/rational.h"

namespace vida {
namespace {

/// A built-in integer as GMP reads it.
class IntegerView {
public:
    explicit IntegerView(Coord value) {
        const auto size = value < 0 ? -static_cast<__uint128_t>(value) : static_cast<__uint128_t>(value);
        limbs_ = {static_cast<mp_limb_t>(size), static_cast<mp_limb_t>(size >> GMP_NUMB_BITS)};
        mpz_roinit_n(view_, limbs_.data(), value < 0 ? -std::ssize(limbs_) : std::ssize(limbs_));
    }

    [[nodiscard]] mpz_srcptr gmp() const { return view_; }

private:
    std::array<mp_limb_t, 2> limbs_{};
    mpz_t view_;
};

}  // namespace

BigInt::BigInt(const std::string& digits) : BigInt() {
    if (mpz_set_str(value_, digits.c_str(), 10) != 0) throw std::invalid_argument("not a whole number");
}

void BigInt::set(Coord value) {
    if (value != 0) mpz_set(value_, IntegerView(value).gmp());
}

int BigInt::compare(Coord other) const {
    return mpz_cmp(value_, IntegerView(other).gmp());
}

std::string BigInt::toString() const {
    std::string digits(mpz_sizeinbase(value_, 10) + 1, '\0');  // with room for a minus
    digits.resize(std::strlen(mpz_get_str(digits.data(), 10, value_)));
    return digits;
}

Coord clampToCoord(const BigInt& value) {
    constexpr Coord kLimit = (Coord{1} << 126) - 1;
    const Coord high = mpz_getlimbn(value.gmp(), 1);
    const Coord size = bitWidth(value) > 126 ? kLimit : high << GMP_NUMB_BITS | value.toUint64();
    return value < 0 ? -size : size;
}

double shareOf(const BigInt& part, const BigInt& whole) {
    return Rational(part, whole).toDouble();
}

std::string withCommas(const BigInt& value) {
    std::string digits = abs(value).toString();
    if (digits.size() > 24) {
        digits = fmt::format("{}.{}e+{}", digits[0], digits.substr(1, 2), digits.size() - 1);
    } else {
        for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    }
    return value < 0 ? "-" + digits : digits;
}

BigRect BigRect::from(const Rect& rect) {
    return {rect.left, rect.top, rect.width(), rect.height()};
}

Rect BigRect::clamped() const {
    const Point corner{clampToCoord(x), clampToCoord(y)};
    const bool isSmall = x.fitsInt64() && y.fitsInt64() && width.fitsInt64() && height.fitsInt64();
    const auto side = [](const BigInt& length) { return std::max<Coord>(length.toInt64(), 1); };
    if (isSmall) return Rect::at(corner, side(width), side(height));
    return {corner.x, corner.y, std::max(clampToCoord(x + width), corner.x + 1),
            std::max(clampToCoord(y + height), corner.y + 1)};
}

}  // namespace vida

fmt::format_context::iterator fmt::formatter<vida::BigInt>::format(const vida::BigInt& value,
                                                                   fmt::format_context& context) const {
    return formatter<string_view>::format(value.toString(), context);
}

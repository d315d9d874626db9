#include "core/numbers.h"
#include "core/text.h"
#include "vida/vida.h"

namespace vida {

Integer::Integer(std::string_view text) {
    const bool isNegative = text.starts_with('-');
    const std::string_view size = text.substr(isNegative ? 1 : 0);
    std::optional<BigInt> value = parseDigits(size);
    if (!value) value = parseCount(size);
    if (!value) {
        throw Error(
            Error::Kind::BadInput,
            fmt::format("bad number {}: expected a whole one, such as 1000, 1e9 or 2^40", inQuotes(text)));
    }
    if (isNegative) *value = -*value;
    digits_ = value->toString();
}

std::int64_t Integer::toInt64() const {
    if (const auto value = parseInteger(digits_)) return *value;
    throw Error(Error::Kind::BadInput, fmt::format("{} does not fit 64 bits", withCommas(BigInt(digits_))));
}

std::strong_ordering Integer::operator<=>(const Integer& other) const {
    return BigInt(digits_) <=> BigInt(other.digits_);
}

}  // namespace vida

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/big_int.h"

namespace vida {

/// A JSON value, held as its text so that integers are exact at any size.
class Json {
public:
    using Fields = std::vector<std::pair<std::string_view, Json>>;

    // NOLINTBEGIN(google-explicit-constructor): values convert, so that objects read as they print
    Json() = default;  ///< null
    Json(bool value) : text_(value ? "true" : "false") {}
    Json(std::integral auto value) : text_(std::to_string(value)) {}
    Json(const BigInt& value) : text_(value.toString()) {}
    Json(double value);
    Json(const BigRect& value);
    Json(std::string_view value);
    Json(const std::string& value) : Json(std::string_view(value)) {}
    Json(const char* value) : Json(std::string_view(value)) {}
    template <typename Value>
    Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}
    // NOLINTEND(google-explicit-constructor)

    [[nodiscard]] static Json object(const Fields& fields);
    [[nodiscard]] static Json array(const std::vector<Json>& items);

    [[nodiscard]] std::string line() const { return text_ + "\n"; }

private:
    std::string text_ = "null";
};

}  // namespace vida

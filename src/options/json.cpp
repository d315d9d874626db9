#include "options/json.h"

#include <nlohmann/json.hpp>

namespace vida {

Json::Json(double value) : text_(nlohmann::json(value).dump()) {}

Json::Json(std::string_view value)
    : text_(nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

Json::Json(const BigRect& value)
    : Json(object({{"x", value.x}, {"y", value.y}, {"width", value.width}, {"height", value.height}})) {}

Json Json::object(const Fields& fields) {
    std::string text;
    for (const auto& [name, value] : fields)
        text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", Json(name).text_, value.text_);
    Json whole;
    whole.text_ = "{" + text + "}";
    return whole;
}

Json Json::array(const std::vector<Json>& items) {
    std::string text;
    for (const Json& item : items) text += (text.empty() ? "" : ", ") + item.text_;
    Json whole;
    whole.text_ = "[" + text + "]";
    return whole;
}

}  // namespace vida

#include "rules/rule_text.h"

#include <algorithm>

#include "core/numbers.h"
#include "core/text.h"

namespace vida {

std::string_view takeRuleLine(std::string_view& text) {
    const auto isLineEnd = [](char letter) { return letter == '\n' || letter == '\r'; };
    const std::string_view line(text.begin(), std::ranges::find_if(text, isLineEnd));
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

bool RuleLines::next() {
    while (!rest_.empty()) {
        const std::string_view line = takeRuleLine(rest_);
        ++number_;
        current_ = trim(line.substr(0, line.find('#')));
        if (!current_.empty()) return true;
    }
    return false;
}

int RuleLines::integer(std::string_view word, int least, int most, std::string_view what) const {
    const auto value = parseInteger(word);
    if (!value || *value < least || *value > most)
        refuse("{} must be from {} to {}, and not {}", what, least, most, inQuotes(word));
    return static_cast<int>(*value);
}

}  // namespace vida

#include "options/export_lettering.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"

namespace vida {
namespace {

/// The cell, and the place within it, of the middle of the cell at a coordinate that may have a fraction.
std::optional<std::pair<Coord, double>> parseMiddleOfCell(std::string_view text) {
    const auto coordinate = parseDecimal(trim(text));
    if (!coordinate || *coordinate < kMinCoord || *coordinate > kMaxCoord) return std::nullopt;
    const Rational fromFirst = *coordinate + Rational(1, 2) - kMinCoord;
    const BigInt cells = wholePart(fromFirst);
    return std::pair(kMinCoord + clampToCoord(cells), (fromFirst - cells).toDouble());
}

Label parseLabel(std::string_view given) {
    constexpr std::size_t kLongestText = 1000;
    const auto parts = split(given, ',');
    const auto x = parts.size() > 2 ? parseMiddleOfCell(parts[0]) : std::nullopt;
    const auto y = parts.size() > 2 ? parseMiddleOfCell(parts[1]) : std::nullopt;
    const std::string_view text = x && y ? given.substr(parts[0].size() + parts[1].size() + 2) : "";
    if (trim(text).empty())
        throw InputError("--label needs a cell and some text, as in '1,-2,A glider', not {}",
                         inQuotes(given));
    if (text.size() > kLongestText)
        throw InputError("--label {} passes the limit of {} bytes", inQuotes(given), kLongestText);
    return {.centre = {{x->first, y->first}, {x->second, y->second}},
            .text = LabelText::withFields(trim(text))};
}

}  // namespace

std::span<const Option> letteringOptions() {
    static constexpr auto kOptions = std::to_array<Option>({
        {"--caption", "TEXT", "Text in the corner, such as 'Generation {generation}, {population} cells'"},
        {"--label", "X,Y,TEXT", "Text at a cell; may be repeated", true},
        {"--script", "", "Obey the pattern's LifeViewer script, where no option says otherwise"},
    });
    return kOptions;
}

Lettering readLettering(const Arguments& arguments) {
    Lettering lettering{arguments.text("--caption").value_or("")};
    for (const std::string& label : arguments.texts("--label")) lettering.labels.push_back(parseLabel(label));
    return lettering;
}

}  // namespace vida

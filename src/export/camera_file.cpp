#include "export/camera_file.h"

#include <algorithm>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "export/camera_columns.h"

namespace vida {
namespace {

constexpr std::size_t kLongestCameraLine = 1 << 16;
constexpr std::int64_t kFrameLimit = 10'000'000;

/// Whether the number could be some thousands, with `mark` after them: "12,500".
bool mayBeGrouped(std::string_view text, char mark) {
    constexpr std::size_t kGroup = 3;
    if (text.starts_with('-')) text.remove_prefix(1);
    const auto groups = split(text, mark);
    return groups.size() == 2 && consistsOf(without(text, {&mark, 1}), "0123456789") && !groups[0].empty() &&
           groups[0].size() <= kGroup && !groups[0].starts_with('0') && groups[1].size() == kGroup;
}

/// Turns fields into keyframes. Its InputErrors do not say where.
class KeyframeParser {
public:
    Keyframe parse(const KeyframeFields& fields) {
        const auto frame = wholeNumber(fields, KeyframeFields::kFrame, "frame");
        if (frame >= kFrameLimit)
            throw InputError("the frame {} is not below the limit of {}", withCommas(frame),
                             withCommas(kFrameLimit));
        const auto [cellX, withinX] = coordinate(fields, KeyframeFields::kX);
        const auto [cellY, withinY] = coordinate(fields, KeyframeFields::kY);
        const auto zoom = parseReal(withDecimalPoint(fields, KeyframeFields::kZoom));
        if (!zoom || *zoom < Camera::kLeastZoom || *zoom > Camera::kMostZoom) {
            throw InputError("the zoom {} is not a number of pixels above 0 and up to {}",
                             inQuotes(fields.text[KeyframeFields::kZoom]), Camera::kMostZoom);
        }
        Keyframe keyframe{frame.toInt64(),
                          {SubcellPoint{{cellX, cellY}} + glm::dvec2(withinX, withinY), *zoom}};
        if (!fields.text[KeyframeFields::kGeneration].empty())
            keyframe.generation = wholeNumber(fields, KeyframeFields::kGeneration, "generation");
        return keyframe;
    }

private:
    /// Spreadsheets that separate with semicolons write 1,5 and 1.000 where others write 1.5 and 1,000.
    std::string withDecimalPoint(const KeyframeFields& fields, KeyframeFields::Column column) {
        std::string text(fields.text[column]);
        const bool isWhole = column == KeyframeFields::kFrame || column == KeyframeFields::kGeneration;
        const bool isAmbiguous = fields.separator == ';'
                                     ? mayBeGrouped(text, '.') || (isWhole && mayBeGrouped(text, ','))
                                     : mayBeGrouped(text, ',');
        if (isAmbiguous) {
            throw InputError(
                "{} could have decimals or thousands; write it with no thousands separator, and with "
                "more or fewer than three decimals",
                inQuotes(text));
        }
        sawComma_ = sawComma_ || contains(text, ",");
        sawPoint_ = sawPoint_ || contains(text, ".");
        if (sawComma_ && sawPoint_) {
            throw InputError(
                "at {} the numbers have both commas and points; use one for decimals, and no "
                "thousands separator",
                inQuotes(text));
        }
        std::ranges::replace(text, ',', '.');
        return text;
    }

    BigInt wholeNumber(const KeyframeFields& fields, KeyframeFields::Column column, std::string_view name) {
        std::string text = withDecimalPoint(fields, column);
        if (text.find_first_of("eE^") == std::string::npos) text += "e0";  // so that "60.0" is a count
        if (passesCountLimit(text))
            throw InputError("the {} passes the limit of {} digits", name, kMostCountDigits);
        const auto number = parseCount(text);
        if (!number)
            throw InputError("the {} {} is not a whole number from 0", name, inQuotes(fields.text[column]));
        return *number;
    }

    /// The whole part and the rest, so that neither loses digits to the other.
    std::pair<Coord, double> coordinate(const KeyframeFields& fields, KeyframeFields::Column column) {
        const std::string shown = inQuotes(fields.text[column]);
        const auto number = parseDecimal(withDecimalPoint(fields, column));
        if (!number) throw InputError("the centre {} is not a number such as -12 or 3.5", shown);
        const BigInt whole = number->numerator() / number->denominator();
        if (!whole.fitsInt64()) throw InputError("the centre {} lies past the 64-bit range", shown);
        return {whole.toInt64(), (*number - whole).toDouble()};
    }

    bool sawComma_ = false;
    bool sawPoint_ = false;
};

void checkOrder(const Keyframe& previous, const Keyframe& next) {
    if (next.frame <= previous.frame) throw InputError("frames must rise from line to line");
    if (next.generation.has_value() != previous.generation.has_value())
        throw InputError("give a generation on every line or on none");
    if (next.generation < previous.generation) throw InputError("generations cannot go back");
}

/// The list is copied as it grows.
std::uint64_t bytesToHold(const Keyframe& keyframe) {
    return 2 * (sizeof(Keyframe) + bitWidth(keyframe.generation.value_or(0)) / 8);
}

}  // namespace

std::vector<Keyframe> readKeyframes(Input input, const Limits& limits) {
    const std::string name = input.name();
    input.watch(limits);
    Lines lines(decoded(std::move(input)), kLongestCameraLine);
    const std::uint64_t headerLine = CameraColumns::findHeader(lines).value_or(0);
    CameraColumns columns;
    KeyframeParser parser;
    std::vector<Keyframe> keyframes;
    std::uint64_t bytes = 0;
    const std::uint64_t share = limits.memory / 2;  // as for reading a pattern
    while (lines.next()) {
        limits.poll();
        const Lines::Line& line = lines.current();
        const bool namesSeparator = line.number == 1 && line.text.starts_with("sep=");  // as Excel may
        if (line.number < headerLine || namesSeparator) continue;
        try {
            if (line.number == headerLine) {
                columns = CameraColumns(line.text);
            } else if (const auto fields = columns.pick(line.text)) {
                keyframes.push_back(parser.parse(*fields));
                if (keyframes.size() > 1) checkOrder(keyframes[keyframes.size() - 2], keyframes.back());
                bytes += bytesToHold(keyframes.back());
            }
            if (bytes > share) {
                throw InputError("the keyframes need more than the {} of memory that they may use",
                                 formatBytes(static_cast<double>(share)));
            }
        } catch (const InputError& error) {
            throw InputError("{}:{}: {}", name, line.number, error.what());
        }
    }
    if (keyframes.empty())
        throw InputError("{} has no keyframes; a line is: frame x y zoom [generation]", name);
    for (const std::string& notice : columns.notices()) limits.notify(fmt::format("{}: {}", name, notice));
    return keyframes;
}

}  // namespace vida

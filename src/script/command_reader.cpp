#include "script/command_reader.h"

#include "core/numbers.h"
#include "core/text.h"

namespace vida {
namespace {

constexpr std::size_t kLongestNumber = 40;
constexpr std::size_t kLongestScriptText = 1000;

/// "12", "-.5" or "-1/4".
std::optional<Rational> parseScriptNumber(std::string_view word) {
    if (word.size() > kLongestNumber || !consistsOf(word, "0123456789+-./")) return std::nullopt;
    const auto parts = split(word, '/');
    const auto top = parseDecimal(parts[0]);
    const auto bottom = parts.size() == 2 ? parseDecimal(parts[1]) : Rational(1);
    if (parts.size() > 2 || !top || !bottom || *bottom == 0) return std::nullopt;
    return *top / *bottom;
}

/// What a pair of characters stands for in text, if not for itself.
std::optional<std::string> expansionOf(std::string_view pair, const Description& description) {
    constexpr std::size_t kLongestCredit = kLongestScriptText / 4;
    if (pair == "\\n") return "\n";
    if (pair == "\\\"" || pair == "\\\\" || pair == "##") return std::string(pair.substr(1));
    if (pair == "#N") return description.credits.name.substr(0, kLongestCredit);
    if (pair == "#O") return description.credits.author.substr(0, kLongestCredit);
    if (pair == "#R") return description.ruleAndGrid.rule.name().substr(0, kLongestCredit);
    return std::nullopt;
}

}  // namespace

CommandReader::CommandReader(const Description& description)
    : description_(description), words_(description.credits.comments) {
    skip();
}

void CommandReader::skip() {
    constexpr std::size_t kMostWords = 200'000;
    next_ = words_.next();
    if (next_ && ++wordsRead_ > kMostWords) fail("it passes the limit of {} words", kMostWords);
    if (const auto& fault = words_.fault()) fail("{}", *fault);
}

std::string_view CommandReader::peek() const {
    return next_ && !next_->isQuoted ? std::string_view(next_->text) : std::string_view();
}

bool CommandReader::atNumber() const {
    return parseScriptNumber(peek()).has_value();
}

std::string CommandReader::takeCommand() {
    command_ = peek();
    skip();
    return command_;
}

bool CommandReader::take(std::string_view keyword) {
    if (peek() != keyword) return false;
    skip();
    return true;
}

void CommandReader::refuse(std::string_view expected) const {
    if (!next_) fail("{} needs {}, but the script ends", command_, expected);
    fail("{} needs {}, not {}{}", command_, expected, atText() ? "the text " : "", inQuotes(next_->text));
}

std::string CommandReader::word(std::string_view expected) {
    std::string taken(peek());
    if (taken.empty()) refuse(expected);
    skip();
    return taken;
}

double CommandReader::real(double least, double most) {
    const auto number = parseScriptNumber(peek());
    if (!number) refuse("a number");
    if (*number < Rational(least) || *number > Rational(most))
        refuse(fmt::format("a number from {:g} to {:g}", least, most));
    // Unlike toDouble(), this rounds to the nearest.
    const double value = parseReal(peek()).value_or(number->toDouble());
    skip();
    return value;
}

std::int64_t CommandReader::integer(std::int64_t least, std::int64_t most) {
    const auto number = parseScriptNumber(peek());
    if (!number || number->denominator() != 1) refuse("a whole number");
    if (*number < least || *number > most)
        refuse(fmt::format("a number from {} to {}", withCommas(least), withCommas(most)));
    skip();
    return number->numerator().toInt64();
}

Generations CommandReader::rate() {
    constexpr int kMostRate = 1'000'000'000;
    const auto number = parseScriptNumber(peek());
    if (!number || *number <= 0 || *number > kMostRate)
        refuse(fmt::format("a number above 0 and up to {}", withCommas(kMostRate)));
    skip();
    return *number;
}

double CommandReader::coordinate() {
    constexpr double kFarthest = 1e15;
    return real(-kFarthest, kFarthest);
}

double CommandReader::speed() {
    constexpr double kFastest = 8;
    return real(-kFastest, kFastest);
}

double CommandReader::zoomOf(double written) const {
    if (written <= -1) return -1 / written;
    if (written < Camera::kLeastZoom || written > Camera::kMostZoom) {
        fail("{} needs a zoom above 0 and up to {:g}, or from -1 down for cells a pixel, not {:g}", command_,
             Camera::kMostZoom, written);
    }
    return written;
}

LabelText CommandReader::text(bool hasFields) {
    if (!next_ || !next_->isQuoted) refuse("text in double quotes");
    LabelText parsed;
    parsed.pieces.emplace_back();
    std::size_t length = 0;
    for (std::string_view rest = next_->text; !rest.empty();) {
        const std::string_view pair = rest.substr(0, 2);
        const bool isField = hasFields && (pair == "#G" || pair == "#P");
        const auto expansion = isField ? "" : expansionOf(pair, description_);
        const std::string letters = expansion.value_or(std::string(1, rest.front()));
        rest.remove_prefix(expansion ? pair.size() : 1);
        length += isField ? kLongestNumber : letters.size();
        if (length > kLongestScriptText)
            fail("the text {} passes the limit of {} bytes", inQuotes(next_->text), kLongestScriptText);
        parsed.pieces.back().text += letters;
        if (!isField) continue;
        parsed.pieces.back().then = pair == "#G" ? LabelText::Field::Elapsed : LabelText::Field::Population;
        parsed.pieces.emplace_back();
    }
    skip();
    return parsed;
}

LabelText CommandReader::labelText() {
    return text(/*hasFields=*/true);
}

std::string CommandReader::message() {
    return text(/*hasFields=*/false).pieces.front().text;
}

}  // namespace vida

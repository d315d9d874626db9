#include "formats/document_builder.h"

#include <algorithm>

#include "core/encoding.h"
#include "core/numbers.h"
#include "core/text.h"
#include "formats/viewer_script.h"

namespace vida {
namespace {

constexpr std::size_t kMostCommentBytes = 16 << 20;
constexpr std::size_t kPieceBytes = 16 << 20;

}  // namespace

DocumentBuilder::DocumentBuilder(std::string source, const ReadOptions& options,
                                 std::optional<std::filesystem::path> folder)
    : source_(std::move(source)),
      options_(options),
      fileRule_(options, std::move(folder)),
      rulePlace_(source_),
      lacksRule_(options.ruleName && !options.rule) {
    document_.description.ruleAndGrid = {options.rule.value_or(Rule()),
                                         options.topology.value_or(Topology())};
}

std::string DocumentBuilder::place() const {
    const std::uint64_t line = lines_ != nullptr ? lines_->current().number : 0;
    return line != 0 ? fmt::format("{}:{}", source_, line) : source_;
}

void DocumentBuilder::failOnCharacter(std::string_view text) const {
    const bool isAscii = static_cast<unsigned char>(text[0]) < 0x80;
    fail("unexpected {} in the pattern{}", describeCharacter(text),
         isAscii ? "" : "; was it changed when copied, or saved in an encoding other than UTF-8?");
}

void DocumentBuilder::failOnLongPreamble() const {
    fail("no pattern starts within the limit of {} or {} lines for the text above it",
         formatBytes(Lines::kPreviewBytes), withCommas(Lines::kPreviewLines));
}

void DocumentBuilder::notice(std::string_view message) {
    std::string line = fmt::format("{}: {}", source_, message);
    if (std::ranges::count(document_.notices, line) == 0) document_.notices.push_back(std::move(line));
}

void DocumentBuilder::suspectRule(std::string_view comment) {
    if (suspectedRule_.empty()) suspectedRule_ = inQuotes(comment);
    options_.limits.poll();
}

void DocumentBuilder::setTopology(const Topology& topology) {
    document_.description.ruleAndGrid.topology = options_.topology.value_or(topology);
}

void DocumentBuilder::setGeneration(std::string_view digits) {
    const std::string plain = without(trim(digits), ",");
    if (plain.size() > kMostDigits)
        fail("the generation passes the limit of {} digits", withCommas(kMostDigits));
    const auto generation = parseDigits(plain);
    if (!generation) fail("the generation {} is not a whole number", inQuotes(trim(digits)));
    document_.description.generation = *generation;
}

void DocumentBuilder::countText(std::size_t bytes) {
    checkText(bytes);
    textBytes_ += bytes;
}

void DocumentBuilder::checkText(std::size_t bytes) const {
    // The list of comments is copied as it grows.
    const std::uint64_t share = options_.limits.memory / 2;
    if (textBytes_ + bytes <= std::min<std::uint64_t>(kMostCommentBytes, share)) return;
    if (share >= kMostCommentBytes) fail("the comments pass the limit of {}", formatBytes(kMostCommentBytes));
    fail("the comments pass the limit of {}, their share of the memory",
         formatBytes(static_cast<double>(share)));
}

void DocumentBuilder::dropLatePosition() {
    if (!isPositionLate_ || (!lacksRule_ && (rule().isLifeLike() || rule().hasMarks()))) return;
    notice("the position in its #CXRLE line was ignored, as in Golly, since that is not the first line");
    origin_ = {};
    positioned_ = false;
}

void DocumentBuilder::placePicture(Coord width, Coord height) {
    if (!positioned_ && topology().isBounded()) setOrigin(Rect::centred(width, height).corner());
    setFrame(width, height);
}

void DocumentBuilder::addRun(Point start, Coord length) {
    const Coord offset = start.x - wordStart_.x;
    if (start.y == wordStart_.y && offset >= 0 && offset + length <= 64) {
        word_ |= bitRange(offset, offset + length);
        return;
    }
    checkRoomForRun(length);
    for (Coord done = 0; done < length; done += 64)
        addWord({start.x + done, start.y}, bitRange(0, length - done));
}

void DocumentBuilder::addRun(Point start, Coord length, std::int64_t written) {
    const bool isTrusted = awaitsRule_ && written > 1 && written < kMostStates;
    const State state = isTrusted ? static_cast<State>(written) : stateFor(written);
    if (state == 0) return;
    if (state == 1) return addRun(start, length);
    if (isTrusted && state >= trustedAt_.size()) trustedAt_.resize(state + 1);
    if (isTrusted && trustedAt_[state].empty()) trustedAt_[state] = place();

    checkRoomForRun(length);
    for (Coord done = 0; done < length; done += 64) {
        const Coord part = std::min<Coord>(length - done, 64);
        addRun({start.x + done, start.y}, part);
        const auto offset = static_cast<int>(start.x + done - wordStart_.x);
        higherInWord_ |= bitRange(offset, offset + part);
        std::fill_n(statesInWord_.begin() + offset, static_cast<int>(part), state);
    }
}

void DocumentBuilder::checkRoomForRun(Coord length) const {
    // An engine needs at least a word for each 64 cells, and a Pattern a whole block.
    const std::size_t bytesPerWord = inPieces_ ? sizeof(std::uint64_t) : Pattern::kBytesPerBlock;
    if (length > 64) checkMemory(static_cast<double>(length) / 64 * static_cast<double>(bytesPerWord));
}

void DocumentBuilder::addWord(Point start, std::uint64_t bits) {
    tick();
    flushWord();
    wordStart_ = start;
    word_ = bits;
}

void DocumentBuilder::flushWord() {
    if (word_ == 0) return;
    const Point start = origin_ + wordStart_;
    const Rect live = Rect{std::countr_zero(word_), 0, std::bit_width(word_), 1}.moved(wordStart_);
    if (!kEverywhere.contains(live.moved(origin_))) fail("a cell lies past the 64-bit range of coordinates");
    covered_ = covered_ | live;
    auto& pattern = std::get<Pattern>(document_.cells);
    // Cells come row by row, so a piece is cut where a new row of blocks starts, unless that is too long.
    const bool isLarge = pattern.bytes() >= bytesOfPiece();
    const bool isNearlyFull = pattern.bytes() + textBytes_ >= options_.limits.memory / 8 * 7;
    const bool isAtNewRow = !pattern.empty() && start.y >> 6 > pattern.blocks().rbegin()->first.row;
    if (inPieces_ && ((isLarge && isAtNewRow) || isNearlyFull)) handOverPiece();
    if (higherInWord_ == 0) {
        pattern.addWord(start, word_);
    } else {
        for (std::uint64_t ones = word_ & ~higherInWord_; ones != 0; ones &= ones - 1)
            statesInWord_[std::countr_zero(ones)] = 1;
        pattern.addRow(start, statesInWord_);
        statesInWord_ = {};
    }
    word_ = 0;
    higherInWord_ = 0;
    checkMemory(static_cast<double>(pattern.bytes()));
}

void DocumentBuilder::addCells(const Pattern& added) {
    options_.limits.poll();
    flushWord();
    if (added.empty()) return;
    const Rect bounds = added.bounds();
    covered_ = covered_ | bounds.moved(-origin_);
    auto& pattern = std::get<Pattern>(document_.cells);
    pattern.add(added);
    if (inPieces_ && pattern.bytes() >= bytesOfPiece()) handOverPiece();
    checkMemory(static_cast<double>(pattern.bytes()));
}

std::uint64_t DocumentBuilder::bytesOfPiece() const {
    return std::min<std::uint64_t>(kPieceBytes, options_.limits.memory / 2);
}

void DocumentBuilder::handOverPiece() {
    mapTrustedStates();
    options_.onPiece(document_.description, std::exchange(std::get<Pattern>(document_.cells), {}));
    handedOverCells_ = true;
}

void DocumentBuilder::checkMemory(double bytes) const {
    if (bytes + static_cast<double>(textBytes_ + fileRule_.embeddedBytes()) >
        static_cast<double>(options_.limits.memory)) {
        throw TooLarge(
            "{}: the pattern needs more than the {} of memory that reading may use{}", place(),
            formatBytes(static_cast<double>(options_.limits.memory)),
            lacksRule_ ? " while its rule is unknown; check the rule, or give its folder with --rules" : "");
    }
}

Cells& DocumentBuilder::cells() {
    flushWord();
    return document_.cells;
}

Placement DocumentBuilder::placement() const {
    if (namesBoard_ && !topology().isInfinitePlane()) return {};  // both count from the board's middle
    const Rect whole = covered_ | Rect::at({}, 1, 1);             // blank rows and columns at the start count
    const Point origin = positioned_ ? Point{} : origin_;
    return {origin, origin + whole.centre()};
}

Document DocumentBuilder::finish() {
    settleRule();
    document_.placement = placement();
    if (!suspectedRule_.empty() && !hasRule() && !fileRule_.isReplaced())
        notice(fmt::format("{} was read as a comment, so the rule is B3/S23; --rule sets another",
                           suspectedRule_));
    if (const auto command = commandThatChangesCells(credits().comments)) {
        notice(fmt::format("vida skips {} in a LifeViewer script, so the cells lack what it does to them",
                           *command));
    }
    return std::move(document_);
}

}  // namespace vida

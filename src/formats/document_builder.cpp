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
constexpr std::int64_t kWallState = 6;

}  // namespace

DocumentBuilder::DocumentBuilder(std::string source, const ReadOptions& options)
    : source_(std::move(source)), options_(options) {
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

void DocumentBuilder::setRule(std::string_view text) {
    const std::size_t colon = std::min(text.find(':'), text.size());
    const std::string_view name = trim(text.substr(0, colon));
    const std::string_view grid = text.substr(colon);
    if (text.size() > Rule::kLongestText)
        fail("the rule passes the limit of {} characters", Rule::kLongestText);
    try {
        const Rule rule = options_.rule ? *options_.rule : Rule::parse(name);
        if (!grid.empty() && !options_.topology) setTopology(Topology::parse(grid.substr(1)));
        if (hasRule_ && rule != document_.description.ruleAndGrid.rule)
            notice("it gives more than one rule, and the last was taken; --rule sets another");
        document_.description.ruleAndGrid.rule = rule;
    } catch (const InputError& error) {
        fail("{}", error.what());
    }
    const SuffixedRule marked = splitSuffix(name);
    hasRule_ = true;
    namesBoard_ = !grid.empty();
    states_ = marked.states;
    if (hasMarkedStates())
        notice(fmt::format("a {} rule is read as two states: odd ones live, even ones dead", marked.suffix));
    options_.limits.poll();  // parsing takes long beside reading a line
}

void DocumentBuilder::setRule(const std::function<Rule()>& parse) {
    try {
        if (!options_.rule) document_.description.ruleAndGrid.rule = parse();
    } catch (const InputError& error) {
        fail("{}", error.what());
    }
    hasRule_ = true;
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

bool DocumentBuilder::isLive(std::int64_t state) {
    if (state >= states_) {
        fail("a cell has state {}, but the file's rule has only {} states", state, states_);
    }
    hasWalls_ = hasWalls_ || state == kWallState;
    return state % 2 == 1;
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
    // An engine needs at least a word for each 64 cells, and a Pattern a whole block.
    const std::size_t bytesPerWord = inPieces_ ? sizeof(std::uint64_t) : Pattern::kBytesPerBlock;
    if (length > 64) checkMemory(static_cast<double>(length) / 64 * static_cast<double>(bytesPerWord));
    for (Coord done = 0; done < length; done += 64)
        addWord({start.x + done, start.y}, bitRange(0, length - done));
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
    const bool isLarge = pattern.bytes() >= std::min<std::uint64_t>(kPieceBytes, options_.limits.memory / 2);
    const bool isNearlyFull = pattern.bytes() + textBytes_ >= options_.limits.memory / 8 * 7;
    const bool isAtNewRow = !pattern.empty() && start.y >> 6 > pattern.blocks().rbegin()->first.row;
    if (inPieces_ && ((isLarge && isAtNewRow) || isNearlyFull)) {
        options_.onPiece(document_.description, std::exchange(pattern, {}));
    }
    pattern.addWord(start, std::exchange(word_, 0));
    checkMemory(static_cast<double>(pattern.bytes()));
}

void DocumentBuilder::checkMemory(double bytes) const {
    if (bytes + static_cast<double>(textBytes_) > static_cast<double>(options_.limits.memory)) {
        throw TooLarge("{}: the pattern needs more than the {} of memory that reading may use", place(),
                       formatBytes(static_cast<double>(options_.limits.memory)));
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
    flushWord();
    document_.placement = placement();
    if (hasWalls_) notice("its walls (state 6) are read as dead cells, so it may run differently");
    if (!suspectedRule_.empty() && !hasRule_ && !options_.rule)
        notice(fmt::format("{} was read as a comment, so the rule is B3/S23; --rule sets another",
                           suspectedRule_));
    if (const auto command = commandThatChangesCells(credits().comments)) {
        notice(fmt::format("vida skips {} in a LifeViewer script, so the cells lack what it does to them",
                           *command));
    }
    return std::move(document_);
}

}  // namespace vida

#include "formats/document_builder.h"

#include <algorithm>

#include "core/numbers.h"
#include "core/text.h"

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
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead > ' ' && lead < 0x7F) fail("unexpected character '{}' in the pattern", text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length < 2 || length > 4 || length > text.size())
        fail("unexpected byte {:#04x} in the pattern", lead);
    unsigned code = lead & 0x7FU >> length;
    for (std::size_t i = 1; i < length; ++i) code = code << 6 | (static_cast<unsigned char>(text[i]) & 0x3FU);
    fail("unexpected character U+{:04X} in the pattern; was it changed or shortened when copied?", code);
}

void DocumentBuilder::notice(std::string_view message) {
    std::string line = fmt::format("{}: {}", source_, message);
    if (std::ranges::count(document_.notices, line) == 0) document_.notices.push_back(std::move(line));
}

void DocumentBuilder::setRule(std::string_view text) {
    const std::size_t colon = std::min(text.find(':'), text.size());
    std::string_view name = trim(text.substr(0, colon));
    states_ = 2;
    for (const auto& [suffix, states] : {std::pair<std::string_view, int>{"History", 7}, {"Super", 26}}) {
        if (name.size() <= suffix.size() || !endsWithAnyCase(name, suffix)) continue;
        name.remove_suffix(suffix.size());
        states_ = states;
        notice(fmt::format("a {} rule is read as two states: odd ones live, even ones dead", suffix));
    }
    try {
        if (!options_.rule) document_.description.ruleAndGrid.rule = Rule::parse(name);
        if (colon < text.size() && !options_.topology) setTopology(Topology::parse(text.substr(colon + 1)));
    } catch (const InputError& error) {
        fail("{}", error.what());
    }
}

void DocumentBuilder::setTopology(const Topology& topology) {
    document_.description.ruleAndGrid.topology = options_.topology.value_or(topology);
}

void DocumentBuilder::setGeneration(std::string_view digits) {
    const auto generation = parseDigits(without(trim(digits), ","));
    if (!generation) fail("the generation {} is not a whole number", inQuotes(trim(digits)));
    document_.description.generation = *generation;
}

bool DocumentBuilder::isLive(std::int64_t state) {
    if (state >= states_) {
        fail("a cell has state {}, but the file's rule has only {} states", state, states_);
    }
    if (state == kWallState) notice("its walls (state 6) are read as dead cells, so it may run differently");
    return state % 2 == 1;
}

void DocumentBuilder::addComment(std::string_view text) {
    commentBytes_ += text.size() + sizeof(std::string);
    if (commentBytes_ > kMostCommentBytes)
        fail("the comments pass the limit of {}", formatBytes(kMostCommentBytes));
    credits().comments.emplace_back(text.starts_with(' ') ? text.substr(1) : text);
}

void DocumentBuilder::addLabelledComment(std::string_view text) {
    const std::string_view bare = trim(text);
    for (auto [label, field] : {std::pair<std::string_view, std::string*>{"Name:", &credits().name},
                                {"Author:", &credits().author}}) {
        if (!field->empty() || !startsWithAnyCase(bare, label)) continue;
        *field = trim(bare.substr(label.size()));
        return;
    }
    addComment(text);
}

void DocumentBuilder::addRun(Point start, Coord length) {
    const Coord offset = start.x - wordStart_.x;
    if (start.y == wordStart_.y && offset >= 0 && offset + length <= 64) {
        word_ |= bitRange(offset, offset + length);
        return;
    }
    if (length > 64) checkMemory(static_cast<double>(length) / 64 * Pattern::kBytesPerBlock);
    for (Coord done = 0; done < length; done += 64)
        addWord({start.x + done, start.y}, bitRange(0, length - done));
}

void DocumentBuilder::addWord(Point start, std::uint64_t bits) {
    flushWord();
    wordStart_ = start;
    word_ = bits;
}

void DocumentBuilder::flushWord() {
    if (word_ == 0) return;
    const Point start = origin_ + wordStart_;
    if (!kEverywhere.contains(
            Rect{start.x + std::countr_zero(word_), start.y, start.x + std::bit_width(word_), start.y + 1})) {
        fail("a cell lies past the 64-bit range of coordinates");
    }
    auto& pattern = std::get<Pattern>(document_.cells);
    // Cells come row by row, so a piece is cut where a new row of blocks starts.
    if (inPieces_ && pattern.bytes() >= kPieceBytes && start.y >> 6 > pattern.blocks().rbegin()->first.row) {
        options_.onPiece(document_.description, std::exchange(pattern, {}));
    }
    pattern.addWord(start, std::exchange(word_, 0));
    checkMemory(static_cast<double>(pattern.bytes()));
}

void DocumentBuilder::checkMemory(double bytes) const {
    if (bytes > static_cast<double>(options_.limits.memory)) {
        fail("the pattern needs more than the {} of memory that reading may use",
             formatBytes(static_cast<double>(options_.limits.memory)));
    }
}

Cells& DocumentBuilder::cells() {
    flushWord();
    return document_.cells;
}

Document DocumentBuilder::finish() {
    flushWord();
    return std::move(document_);
}

}  // namespace vida

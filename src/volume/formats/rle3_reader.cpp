#include "core/text.h"
#include "formats/comments.h"
#include "formats/state_letters.h"
#include "volume/formats/rle3.h"
#include "volume/formats/rle3_header.h"

namespace vida {
namespace {

/// Takes runs for an empty engine, in the order of their rows, and writes them a band at a time.
class BandFiller {
public:
    explicit BandFiller(VolumeEngine& engine) : engine_(engine), layout_(engine.layout()) {}

    void fill(Int3 start, int length, State state) {
        constexpr std::size_t kMostWords = 1 << 18;
        const std::int64_t row = layout_.rowAt(start.y, start.z);
        const std::size_t stride = layout_.wordsPerRow();
        if (band_.empty() || (row - firstRow_) * stride > kMostWords) {
            flush();
            firstRow_ = row;
        }
        band_.resize((row - firstRow_ + 1) * stride);
        layout_.fill(RowWords(band_).last(stride), start.x, length, state);
    }

    void flush() {
        if (!band_.empty()) engine_.writeRows(firstRow_, band_);
        band_.clear();
    }

private:
    VolumeEngine& engine_;
    RowLayout layout_;
    std::int64_t firstRow_ = 0;
    std::vector<std::uint32_t> band_;
};

class Rle3Reader final : public VolumeReader {
public:
    Rle3Reader(Input input, const std::optional<VolumeRule>& rule, const Limits& limits)
        : options_{.limits = limits}, builder_(input.name(), options_), lines_(std::move(input), limits) {
        builder_.follow(&lines_);
        header_ = readRle3Header(lines_, builder_, rule);
    }

    [[nodiscard]] const VolumeHeader& header() const override { return header_; }
    [[nodiscard]] Credits credits() override { return builder_.credits(); }

    void readCells(VolumeEngine& engine, Int3 corner) override {
        filler_.emplace(engine);
        corner_ = corner;
        while (lines_.next()) {
            const std::string_view text = trim(lines_.current().text);
            if (text.starts_with('#')) {
                readCreditLine(lines_.current(), text, builder_);
            } else {
                readLine(text);
            }
        }
        if (!hasEnded_) builder_.fail("the pattern is cut short: it has no ! at its end");
        filler_->flush();
    }

private:
    void readLine(std::string_view text) {
        for (; !text.empty(); text.remove_prefix(1)) {
            builder_.tick();
            const char symbol = text.front();
            if (isSpace(symbol)) continue;
            if (hasEnded_) builder_.fail("{} follows the ! that ends the pattern", inQuotes(text));
            if (!takeSymbol(symbol)) builder_.failOnCharacter(text);
        }
    }

    bool takeSymbol(char symbol) {
        if (isStateLetter(symbol)) {
            addRun(std::exchange(prefix_, 0) * kStateLetters + stateOfLetter(symbol));
        } else if (prefix_ != 0) {
            builder_.fail("unexpected '{}' in the pattern", static_cast<char>('p' + prefix_ - 1));
        } else if (isDigit(symbol)) {
            count_ = count_.value_or(0) * 10 + (symbol - '0');
            if (count_ > Space::kMaxSide)
                builder_.fail("a count passes the limit of {}", withCommas(Space::kMaxSide));
        } else if (symbol == 'o') {
            addRun(1);
        } else if (symbol == 'b' || symbol == '.') {
            next_.x = movedOn(next_.x);
        } else if (symbol == '$') {
            next_ = {0, movedOn(next_.y), next_.z};
        } else if (symbol == '/') {
            next_ = {0, 0, movedOn(next_.z)};
        } else if (symbol >= 'p' && symbol <= 'y') {
            prefix_ = symbol - 'p' + 1;
        } else {
            hasEnded_ = symbol == '!' && !count_;
            return hasEnded_;
        }
        return true;
    }

    /// Uses up the count. Dead cells may go on past the frame, but never so far as to overflow.
    [[nodiscard]] int movedOn(int place) {
        if (count_ == 0) builder_.fail("a count is 0");
        return std::min(place + std::exchange(count_, {}).value_or(1), 2 * Space::kMaxSide);
    }

    void addRun(int state) {
        const Int3 start = next_;
        const Int3 size = header_.frame.size();
        next_.x = movedOn(next_.x);
        if (next_.x > size.x || start.y >= size.y || start.z >= size.z) {
            builder_.fail("the cell at {},{},{} is outside the header's x={} y={} z={}", next_.x - 1, start.y,
                          start.z, size.x, size.y, size.z);
        }
        if (state >= header_.rule.states) {
            builder_.fail("a cell has state {}, but the rule {} has only {} states", state,
                          inQuotes(header_.rule.name()), header_.rule.states);
        }
        filler_->fill(corner_ + start, next_.x - start.x, static_cast<State>(state));
    }

    ReadOptions options_;
    DocumentBuilder builder_;  ///< only for errors, credits and polls
    Lines lines_;
    VolumeHeader header_;

    std::optional<BandFiller> filler_;
    Int3 corner_{};
    Int3 next_{};  ///< from the frame's corner
    std::optional<int> count_;
    int prefix_ = 0;  ///< of a state above 24: 1 for p
    bool hasEnded_ = false;
};

}  // namespace

std::unique_ptr<VolumeReader> openRle3(Input input, const std::optional<VolumeRule>& rule,
                                       const Limits& limits) {
    return std::make_unique<Rle3Reader>(std::move(input), rule, limits);
}

}  // namespace vida

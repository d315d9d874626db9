#pragma once

#include "core/errors.h"
#include "formats/lines.h"
#include "formats/read.h"

namespace vida {

/// What every reader fills in. It applies the options and the limits, and says where an error is.
class DocumentBuilder {
public:
    DocumentBuilder(std::string source, const ReadOptions& options);

    /// From now on errors name the current line or, with no lines, only the file.
    void follow(const Lines* lines) { lines_ = lines; }

    /// The file and any line, as an error names them.
    [[nodiscard]] std::string place() const;

    template <typename... Args>
    [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
        throw InputError("{}: {}", place(), fmt::format(format, std::forward<Args>(args)...));
    }
    /// Names the first character of `text`.
    [[noreturn]] void failOnCharacter(std::string_view text) const;
    /// For a file whose pattern, if it has one, starts beyond the lines that its format is told by.
    [[noreturn]] void failOnLongPreamble() const;
    void notice(std::string_view message);

    /// Takes a rule as files write it, with any grid suffix, History or Super.
    void setRule(std::string_view text);
    /// Takes a rule in another notation. `parse` is not called if the options replace the rule.
    void setRule(const std::function<Rule()>& parse);
    [[nodiscard]] const Rule& rule() const { return document_.description.ruleAndGrid.rule; }
    [[nodiscard]] bool hasRule() const { return hasRule_; }
    /// Takes a comment that may have been meant as the rule. It gets a notice if nothing else gives one.
    void suspectRule(std::string_view comment);

    void setTopology(const Topology& topology);
    [[nodiscard]] const Topology& topology() const { return document_.description.ruleAndGrid.topology; }
    void setGeneration(std::string_view digits);

    /// Whether the rule has more states than two, which isLive() then folds into two.
    [[nodiscard]] bool hasMarkedStates() const { return states_ > 2; }
    [[nodiscard]] bool isLive(std::int64_t state);

    /// What goes into the credits must be counted.
    [[nodiscard]] Credits& credits() { return document_.description.credits; }
    void countText(std::size_t bytes);
    /// Throws if the credits have no room for `bytes` more.
    void checkText(std::size_t bytes) const;

    /// The cell that the reader calls (0, 0).
    void setOrigin(Point origin) { origin_ = origin; }
    [[nodiscard]] Point origin() const { return origin_; }
    void markPositioned() { positioned_ = true; }
    [[nodiscard]] bool isPositioned() const { return positioned_; }

    /// The size of the file's frame, whose corner is the origin.
    void setFrame(Coord width, Coord height) { document_.frame = Rect::at(origin_, width, height); }
    /// The same for a picture, which goes in the middle of a board unless it is positioned.
    void placePicture(Coord width, Coord height);

    /// From now on the rule and grid and the origin stay as they are, so cells may leave in pieces.
    void allowPieces() { inPieces_ = options_.onPiece != nullptr; }

    /// Live cells, from `start` to the right.
    void addRun(Point start, Coord length);
    void addWord(Point start, std::uint64_t bits);

    [[nodiscard]] const Limits& limits() const { return options_.limits; }

    /// Throws if `bytes` of something, beside the credits, are more than reading may take.
    void checkMemory(double bytes) const;

    /// Polls the limits now and then. Reading the input polls them too, so only a loop within one line, or
    /// over the cells, needs to call this at each step.
    void tick() {
        if (++ticks_ % kTicksPerPoll == 0) options_.limits.poll();
    }

    /// The cells so far, for readers that place them afterwards or supply a tree.
    [[nodiscard]] Cells& cells();

    [[nodiscard]] Document finish();

private:
    static constexpr unsigned kTicksPerPoll = 1 << 12;

    void flushWord();
    [[nodiscard]] Placement placement() const;

    std::string source_;
    const ReadOptions& options_;
    const Lines* lines_ = nullptr;
    Document document_;
    std::int64_t states_ = 2;
    std::size_t textBytes_ = 0;
    std::string suspectedRule_;
    unsigned ticks_ = 0;
    bool hasRule_ = false;
    bool hasWalls_ = false;
    bool inPieces_ = false;
    bool positioned_ = false;  ///< whether the file says where its cells are
    bool namesBoard_ = false;
    Point origin_;
    Rect covered_;  ///< by the cells, measured from the origin

    // Short runs gather in one word before they go to the pattern.
    Point wordStart_;
    std::uint64_t word_ = 0;
};

}  // namespace vida

#pragma once

#include <bitset>

#include "core/errors.h"
#include "formats/file_rule.h"
#include "formats/lines.h"

namespace vida {

/// What every reader fills in. It applies the options and the limits, and says where an error is.
class DocumentBuilder {
public:
    /// `folder` is where the file lies, and perhaps its rule's.
    DocumentBuilder(std::string source, const ReadOptions& options,
                    std::optional<std::filesystem::path> folder = std::nullopt);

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

    /// Takes a rule as files write it, with any grid suffix.
    void setRule(std::string_view text);
    /// Takes a rule in another notation. What `parse` throws does not matter if the options replace the rule.
    void setRule(FileRule::Parse parse);
    /// The one that the cells will run under.
    [[nodiscard]] const Rule& rule() const { return document_.description.ruleAndGrid.rule; }
    [[nodiscard]] bool hasRule() const { return fileRule_.isGiven(); }
    /// Takes a comment that may have been meant as the rule. It gets a notice if nothing else gives one.
    void suspectRule(std::string_view comment);

    /// Takes the current line of a rule file that the pattern holds.
    void embedRuleLine(std::string_view line);
    [[nodiscard]] bool embedsRuleFiles() const { return fileRule_.embedsFiles(); }
    /// The rule, or its file, may come after the cells. Until settleRule() their states are taken on trust.
    void awaitRule() { awaitsRule_ = true; }
    /// Throws if there is no such rule, or if it lacks a state of the cells so far. finish() calls it too.
    void settleRule();

    void setTopology(const Topology& topology);
    [[nodiscard]] const Topology& topology() const { return document_.description.ruleAndGrid.topology; }
    void setGeneration(std::string_view digits);

    /// Whether the file may have states above 1.
    [[nodiscard]] bool mayHaveStates();
    /// What a state in the file becomes under rule(). Throws if neither that nor the file's own rule has it.
    [[nodiscard]] State stateFor(std::int64_t written);
    /// From now on, a state that the rule lacks is only a colour, and becomes 1.
    void allowColours() { allowsColours_ = true; }

    /// What goes into the credits must be counted.
    [[nodiscard]] Credits& credits() { return document_.description.credits; }
    void countText(std::size_t bytes);
    /// Throws if the credits have no room for `bytes` more.
    void checkText(std::size_t bytes) const;

    /// The cell that the reader calls (0, 0).
    void setOrigin(Point origin) { origin_ = origin; }
    [[nodiscard]] Point origin() const { return origin_; }
    void markPositioned() {
        positioned_ = true;
        isPositionLate_ = hasComment_;
    }
    /// A position that comes after this is late.
    void noteComment() { hasComment_ = true; }
    /// Golly ignores a late position, and so does vida, except under the two-state rules and their History
    /// and Super forms, where users' files rely on it.
    void dropLatePosition();
    [[nodiscard]] bool isPositioned() const { return positioned_; }

    /// The size of the file's frame, whose corner is the origin.
    void setFrame(Coord width, Coord height) { document_.frame = Rect::at(origin_, width, height); }
    /// The same for a picture, which goes in the middle of a board unless it is positioned.
    void placePicture(Coord width, Coord height);

    /// From now on the rule and grid and the origin stay as they are, so cells may leave in pieces.
    void allowPieces() { inPieces_ = options_.onPiece != nullptr && !lacksRule_; }

    /// Live cells, from `start` to the right.
    void addRun(Point start, Coord length);
    /// The same in a state as the file has it.
    void addRun(Point start, Coord length, std::int64_t written);
    void addWord(Point start, std::uint64_t bits);
    /// Cells that are in their places already, and in states that rule() has.
    void addCells(const Pattern& added);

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

    /// What the states in the file mean.
    struct Legend {
        bool isGuessed = false;  ///< the file's own rule is unknown
        bool hasMarks = false;
        int states = 2;
        StateMap map{};
        std::bitset<kMostStates> seen;
    };

    /// Throws unless the rule can be had, or may yet come.
    void adoptRule();
    [[nodiscard]] Legend& legend();
    [[noreturn]] void failOnState(std::int64_t written);
    void noticeChangeOf(State written);
    /// Does to the cells so far what stateFor() has not yet done.
    void mapTrustedStates();

    void checkRoomForRun(Coord length) const;
    void flushWord();
    [[nodiscard]] std::uint64_t bytesOfPiece() const;
    void handOverPiece();
    [[nodiscard]] Placement placement() const;

    std::string source_;
    const ReadOptions& options_;
    const Lines* lines_ = nullptr;
    Document document_;
    FileRule fileRule_;
    std::string rulePlace_;
    std::optional<Legend> legend_;
    std::vector<std::string>
        trustedAt_;  ///< by state: the place where it was first taken on trust, or nothing
    std::size_t textBytes_ = 0;
    std::string suspectedRule_;
    unsigned ticks_ = 0;
    bool awaitsRule_ = false;
    bool lacksRule_ = false;  ///< then rule() is only a stand-in
    bool hasNewRuleFiles_ = false;
    bool allowsColours_ = false;
    bool inPieces_ = false;
    bool handedOverCells_ = false;
    bool positioned_ = false;  ///< whether the file says where its cells are
    bool hasComment_ = false;
    bool isPositionLate_ = false;
    bool namesBoard_ = false;
    Point origin_;
    Rect covered_;  ///< by the cells, measured from the origin

    // Short runs gather in one word before they go to the pattern.
    Point wordStart_;
    std::uint64_t word_ = 0;
    std::uint64_t higherInWord_ = 0;  ///< its cells above state 1
    std::array<State, 64> statesInWord_{};
};

}  // namespace vida

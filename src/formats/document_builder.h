#pragma once

#include "core/errors.h"
#include "formats/lines.h"
#include "formats/read.h"

namespace vida {

/// What every reader fills in. It applies the options and the limits, and says where an error is.
class DocumentBuilder {
public:
    DocumentBuilder(std::string source, const ReadOptions& options);

    /// From now on, errors name the current line.
    void follow(const Lines& lines) { lines_ = &lines; }

    template <typename... Args>
    [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
        throw InputError("{}: {}", place(), fmt::format(format, std::forward<Args>(args)...));
    }
    /// Names the first character of `text`.
    [[noreturn]] void failOnCharacter(std::string_view text) const;
    void notice(std::string_view message);

    /// Takes a rule as files write it, with any grid suffix, History or Super.
    void setRule(std::string_view text);
    void setTopology(const Topology& topology);
    [[nodiscard]] const Topology& topology() const { return document_.description.ruleAndGrid.topology; }
    void setGeneration(std::string_view digits);

    /// Whether the rule has more states than two, which isLive() then folds into two.
    [[nodiscard]] bool hasMarkedStates() const { return states_ > 2; }
    [[nodiscard]] bool isLive(std::int64_t state);

    [[nodiscard]] Credits& credits() { return document_.description.credits; }
    void addComment(std::string_view text);
    /// Understands the labels of Credits::labelled().
    void addLabelledComment(std::string_view text);

    /// The cell that the reader calls (0, 0).
    void setOrigin(Point origin) { origin_ = origin; }
    [[nodiscard]] Point origin() const { return origin_; }
    void markPositioned() { positioned_ = true; }
    [[nodiscard]] bool isPositioned() const { return positioned_; }

    /// From now on the rule and grid and the origin stay as they are, so cells may leave in pieces.
    void allowPieces() { inPieces_ = options_.onPiece != nullptr; }

    /// Live cells, from `start` to the right.
    void addRun(Point start, Coord length);
    void addWord(Point start, std::uint64_t bits);

    /// Throws if `bytes` of something are more than reading may take.
    void checkMemory(double bytes) const;

    /// The cells so far, for readers that place them afterwards or supply a tree.
    [[nodiscard]] Cells& cells();

    [[nodiscard]] Document finish();

private:
    [[nodiscard]] std::string place() const;
    void flushWord();

    std::string source_;
    const ReadOptions& options_;
    const Lines* lines_ = nullptr;
    Document document_;
    std::int64_t states_ = 2;
    std::size_t commentBytes_ = 0;
    bool inPieces_ = false;
    bool positioned_ = false;  ///< whether the file says where its cells are
    Point origin_;

    // Short runs gather in one word before they go to the pattern.
    Point wordStart_;
    std::uint64_t word_ = 0;
};

}  // namespace vida

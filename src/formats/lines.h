#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "formats/input.h"

namespace vida {

/// The lines of a text, cleaned once for all the readers. They have no line ends, trailing spaces, odd
/// spaces or invisible characters, and none of the wrapping that forums, chats and mail add.
class Lines {
public:
    static constexpr std::size_t kPreviewBytes = 4 << 20;
    static constexpr std::size_t kPreviewLines = 1 << 16;

    /// Dropped, like a space, from the end of a line.
    static constexpr char kDosEndOfFile = 0x1A;

    struct Line {
        std::string text;
        std::string written;  ///< with its lookalikes; empty if it has none
        std::uint64_t number = 0;

        /// From where `part`, a view into the text, starts to the end of the line, as the file has it.
        [[nodiscard]] std::string_view writtenFrom(std::string_view part) const;

        /// The text, trimmed, and cut short if it is very long: enough to tell a format by.
        [[nodiscard]] std::string_view sample() const;

        void dropFront(std::size_t count);
        void cutAt(std::size_t size);
    };

    /// Throws InputError for binary data and for a line longer than `longest` bytes.
    Lines(Input input, std::size_t longest);
    /// The same for a pattern, which may be all on one line: that may take a part of the limits' memory.
    Lines(Input input, const Limits& limits);

    /// The first of the lines not yet read: enough to tell the format by.
    [[nodiscard]] const std::deque<Line>& preview() const { return ahead_; }
    /// Fills the preview again.
    void lookAhead();
    /// The number of the first line that the preview did not reach at the start, if the text goes on so far.
    [[nodiscard]] std::optional<std::uint64_t> firstUnseenLine() const { return firstUnseenLine_; }

    /// Moves on to the next line, if there is one.
    bool next();
    [[nodiscard]] const Line& current() const { return current_; }

    /// Whether the text has further code blocks after the one that was read.
    [[nodiscard]] bool skippedBlocks() const { return skippedBlocks_; }

private:
    bool read(Line& line);
    void replaceLookalikes(Line& line) const;
    bool unwrap(Line& line);
    void findWrapping();

    Input input_;
    std::size_t longest_;
    std::deque<Line> ahead_;
    Line current_;
    std::optional<std::uint64_t> firstUnseenLine_;
    std::uint64_t linesRead_ = 0;
    std::uint64_t blanksInARow_ = 0;
    std::size_t quoteDepth_ = 0;
    bool inBlock_ = false;
    bool blockEnded_ = false;
    bool skippedBlocks_ = false;
};

}  // namespace vida

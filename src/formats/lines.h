#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include "formats/input.h"

namespace vida {

/// The lines of a text, cleaned once for all the readers. They have no line ends, trailing spaces, odd
/// spaces or invisible characters, and none of the wrapping that forums, chats and mail add.
class Lines {
public:
    struct Line {
        std::string text;
        std::uint64_t number = 0;
    };

    /// Throws InputError for binary data and for a line longer than `longest` bytes.
    Lines(Input input, std::size_t longest);

    /// The lines not yet read, up to a few megabytes: enough to tell the format by.
    [[nodiscard]] const std::deque<Line>& preview() const { return ahead_; }

    /// Moves on to the next line, if there is one.
    bool next();
    [[nodiscard]] const Line& current() const { return current_; }

    /// Whether the text has further code blocks after the one that was read.
    [[nodiscard]] bool skippedBlocks() const { return skippedBlocks_; }

private:
    bool read(Line& line);
    bool unwrap(Line& line);
    void findWrapping();

    Input input_;
    std::size_t longest_;
    std::deque<Line> ahead_;
    Line current_;
    std::uint64_t linesRead_ = 0;
    std::uint64_t blanksInARow_ = 0;
    std::size_t quoteDepth_ = 0;
    bool inBlock_ = false;
    bool blockEnded_ = false;
    bool skippedBlocks_ = false;
};

}  // namespace vida

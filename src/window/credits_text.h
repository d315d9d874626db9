#pragma once

#include <string>
#include <string_view>

#include "formats/document.h"

// A file's text, which may be any bytes, as the panels show and edit it.
namespace vida {

/// One line of UTF-8 that a text field gives back unchanged. Bytes that are not UTF-8 are read as Latin-1,
/// as in old files. Control characters but the tab, and those past U+FFFF, become question marks.
[[nodiscard]] std::string readable(std::string_view text);

/// Such as "36 × 9".
[[nodiscard]] std::string sizeInWords(const BigRect& bounds);

/// Credits as text fields hold them.
struct CreditsText {
    std::string name;
    std::string author;
    std::string comments;  ///< a line for each

    bool operator==(const CreditsText&) const = default;

    [[nodiscard]] static CreditsText of(const Credits& credits);
    /// What this makes of the credits that it came from. Any line that is as it was keeps its bytes.
    [[nodiscard]] Credits appliedTo(const Credits& original) const;
};

}  // namespace vida

#pragma once

#include <string_view>

namespace vida {

/// How to pass over a command that vida does not honour.
struct OtherCommand {
    int words = 0;  ///< arguments that may look like commands. Any number that do not may follow.
    bool takesText = false;
    bool isMissed = true;  ///< false if it concerns only LifeViewer's web page
};

/// An unknown command may take anything but a word that looks like another.
[[nodiscard]] OtherCommand otherCommandNamed(std::string_view name);

/// Whether the colour that COLOR calls so concerns only the web page.
[[nodiscard]] bool isInterfaceColour(std::string_view name);

/// Whether a word is in capitals, and is not one that only ever follows a command.
[[nodiscard]] bool looksLikeCommand(std::string_view word);

}  // namespace vida

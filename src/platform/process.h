#pragma once

#include <string>
#include <string_view>
#include <vector>

// This process, as the system started it.
namespace vida {

[[nodiscard]] int ownProcessId();

/// The arguments after the program's name, from those of main(). They are UTF-8 on Windows too.
[[nodiscard]] std::vector<std::string> commandLineWords(int count, char** words);

/// Readies standard input, output and error. No file can take the place of one that is closed, and a console
/// obeys escape sequences.
void prepareStandardStreams();

/// Without this a short wait, as for a frame, lasts 16 ms on Windows.
void askForPreciseWaits();

/// Windows opens a console for a program that is started from the desktop. This closes such a console, once
/// it is clear that the program has a window of its own.
void closeOwnConsole();

/// Shows a last message in a box, if closeOwnConsole() has left nowhere else for it.
void showIfConsoleIsClosed(std::string_view message);

}  // namespace vida

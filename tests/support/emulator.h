#pragma once

#include <termios.h>

#include "platform/descriptor.h"
#include "render/colour.h"
#include "support/process.h"

struct VTerm;

namespace vida {

/// A command on a pseudo-terminal of its own, whose other end is libvterm. Standard error is kept apart.
class Emulator {
public:
    static constexpr const char* kCtrlR = "\022";

    /// `line` is a simple command of the shell, and may start with NAME=value. Colours are exact unless that
    /// says otherwise.
    explicit Emulator(const std::string& line, Extent size = {80, 24});
    Emulator(const Emulator&) = delete;
    Emulator& operator=(const Emulator&) = delete;
    ~Emulator();

    void type(std::string_view keys) const;
    void resize(Extent size);
    /// As when its window is closed.
    void hangUp() { master_.close(); }
    /// While it is off, the terminal's answers are held back, as on a slow link.
    void setAnswering(bool answers) { answers_ = answers; }

    /// These take the output meanwhile. They give up after a long time, and look only between frames.
    [[nodiscard]] testing::AssertionResult await(const std::function<bool()>& condition);
    /// In the text of the screen, where spaces in a row count as one.
    [[nodiscard]] testing::AssertionResult awaitText(const std::string& regex);
    /// `vida watch` starts by running, so this takes it back, and then on to that generation.
    [[nodiscard]] testing::AssertionResult pauseAt(int generation);
    Ended awaitEnd();
    /// For a check that something does not come.
    void listenFor(Seconds time);

    [[nodiscard]] Process& process() { return *process_; }
    /// All the bytes so far.
    [[nodiscard]] const std::string& received() const { return received_; }
    [[nodiscard]] std::string text() const;
    /// A pixel is half a character. With no colours, it is white on black.
    [[nodiscard]] Colour pixel(int x, int y) const;
    /// Above the last row, the pixels whose green is more than half bright.
    [[nodiscard]] Pattern lit() const;

    /// Whether the screen, the cursor and the modes are as at the start, and no answer came too late.
    [[nodiscard]] testing::AssertionResult isAsItWas() const;

private:
    void takeOutput();

    Folder folder_;
    Extent size_;
    Descriptor master_;
    Descriptor slave_;
    termios firstModes_{};
    VTerm* terminal_;
    bool isOnAlternateScreen_ = false;
    bool showsCursor_ = true;
    bool answers_ = true;
    std::string heldAnswers_;
    std::string received_;
    std::optional<Process> process_;
};

}  // namespace vida

#pragma once

#include <functional>
#include <map>
#include <span>

#include "window/focus_ring.h"
#include "window/panel_style.h"
#include "window/shell.h"

namespace vida {

/// One open dialog, with what has been typed into it.
class Form {
public:
    Form(const Form&) = delete;
    Form& operator=(const Form&) = delete;
    virtual ~Form() = default;

    /// Sets the workspace's dialog to null once it is answered or dismissed.
    void draw();
    /// Shows it again, with why what it asked for was refused.
    void reopen(std::string error);
    /// Is called when it has been answered or dismissed.
    virtual void close() {}
    /// Is called when it comes back after that.
    virtual void resume() {}

    /// Whether closing it unasked, as for a dropped file, would lose nothing.
    [[nodiscard]] virtual bool makesWay() const { return false; }

    /// Whether it opens again if the command that it posted fails.
    [[nodiscard]] virtual bool returnsOnFailure() const { return true; }

    [[nodiscard]] FocusRing& focus() { return focus_; }

protected:
    /// `Aside`, it leaves the middle of the board in sight.
    enum class Place { Middle, Aside };

    /// The width is in lines of text.
    Form(Shell& shell, std::string_view title, float width, Place place = Place::Middle)
        : shell_(shell), title_(title), width_(width), place_(place) {}

    /// It must end with buttons(). What comes before them scrolls in a low window.
    virtual void drawContents() = 0;

    /// A warning that the first Esc shows, in place of closing the dialog. Empty if none is needed.
    [[nodiscard]] virtual std::string lossOnEscape() const { return ""; }

    /// The pixels from the cursor down that can be filled before the dialog has to scroll.
    [[nodiscard]] float roomLeft() const;

    /// Starts a row with its label, and leaves the rest of it to the next control.
    static void label(std::string_view words);

    // The controls. The first of a dialog has the keyboard. Each gives true if it was changed or pressed.
    bool field(std::string_view name, std::string& value, const char* hint = "");
    /// Within a row. `id` is not shown.
    bool shortField(std::string_view id, std::string& value, const char* hint = "");
    /// One of a few.
    bool choice(std::string_view name, int& chosen, std::span<const char* const> options);
    bool checkbox(const char* words, bool& isOn);
    bool button(const char* words);
    /// Left and Right change it by one, or with Shift by ten. `format` is printf's, for one int.
    bool slider(std::string_view name, int& value, int least, int most, const char* format = "%d");
    /// One of many. The arrows change it, and Space shows them all.
    bool dropDown(std::string_view name, int& chosen, std::span<const char* const> options);
    /// In it Enter makes a line, and Ctrl+Enter answers the dialog. `id` is not shown.
    bool textArea(std::string_view id, std::string& value, float lines);

    struct ListResult {
        bool isChanged = false;
        bool isDoubleClicked = false;
    };
    /// Rows, with the one at `chosen` highlighted and brought into view; -1 is none. Tab passes it by, since
    /// Up, Down, PageUp and PageDown work it from anywhere. Sizes are in pixels. `drawRow` is called for the
    /// rows in sight, with ImGui's cursor at the row's corner.
    ListResult list(const char* id, int& chosen, int count, float rowHeight, float height,
                    const std::function<void(int)>& drawRow);

    /// Whether a key, as Event spells it, went down for this frame. Those that move up and down do not count
    /// while a drop-down or a text area has the keyboard. If nothing asks for them, they scroll the dialog.
    [[nodiscard]] bool wasKeyPressed(std::string_view key);

    /// The row of buttons. The first, or Enter, does `work` and closes the dialog; if that or its command
    /// fails, the dialog shows why.
    void buttons(const char* verb, const std::function<void()>& work, const char* otherVerb = nullptr,
                 const std::function<void()>& otherWork = {}, const char* dismissal = "Cancel");
    /// In place of those, for a dialog that only shows something.
    void closeButton();
    void submit(const std::function<void()>& work);
    void refocus() { focus_.restart(); }

    Shell& shell_;
    std::string error_;

private:
    void placeWindow();
    void escape();
    bool textBox(std::string_view id, std::string& value, const char* hint, float width);
    // The body scrolls, so that the footer, with the error and the buttons, is always in sight.
    void beginBody();
    void endBody();
    void scrollBodyByKeys();
    [[nodiscard]] int rowAfterKeys(int row, int count, int rowsInPage);
    void drawOptions(int& chosen, std::span<const char* const> options, bool mustReveal);

    std::string title_;
    float width_;
    Place place_;
    int frames_ = 0;
    // In pixels, as they were last drawn.
    float leastTop_ = 0;
    float greatestHeight_ = 0;
    float bodyTop_ = 0;
    float bodyBottom_ = 0;  ///< if all of it were shown
    float footerHeight_ = 0;
    FocusRing focus_;
    std::map<std::string, std::string> shownTexts_;  ///< by field, as of the last frame
    // In this frame, by a control.
    bool isEnterUnclaimed_ = false;
    bool isEscapeUnclaimed_ = false;
    bool isKeyUnclaimed_ = false;
    // Whether the control that has the keyboard has its own use for Up and Down.
    bool controlMovesVertically_ = false;  ///< in this frame so far
    bool controlMovedVertically_ = false;  ///< in the last
};

/// A form that only one kind of workspace opens.
template <typename Owner>
class FormOn : public Form {
protected:
    FormOn(Owner& workspace, std::string_view title, float width, Place place = Place::Middle)
        : Form(workspace, title, width, place), workspace_(workspace) {}

    Owner& workspace_;
};

}  // namespace vida

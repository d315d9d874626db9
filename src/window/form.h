#pragma once

#include <span>

#include "window/focus_ring.h"
#include "window/panels.h"

namespace vida {

/// One open dialog, with what has been typed into it.
class Form {
public:
    Form(const Form&) = delete;
    Form& operator=(const Form&) = delete;
    virtual ~Form() = default;

    /// Sets the workspace's dialog to None once it is answered or dismissed.
    void draw();
    /// Shows it again, with why what it asked for was refused.
    void reopen(std::string error);
    /// Is called when it has been answered or dismissed.
    virtual void close() {}

    [[nodiscard]] FocusRing& focus() { return focus_; }

protected:
    /// `Aside`, it leaves the middle of the board in sight.
    enum class Place { Middle, Aside };

    /// The width is in lines of text.
    Form(Workspace& workspace, std::string_view title, float width, Place place = Place::Middle)
        : workspace_(workspace), title_(title), width_(width), place_(place) {}

    /// It must end with buttons(). What comes before them scrolls in a low window.
    virtual void drawContents() = 0;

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

    /// The row of buttons. The first, or Enter, does `work` and closes the dialog; if that or its command
    /// fails, the dialog shows why.
    void buttons(const char* verb, const std::function<void()>& work, const char* otherVerb = nullptr,
                 const std::function<void()>& otherWork = {}, const char* dismissal = "Cancel");
    void submit(const std::function<void()>& work);
    void refocus() { focus_.restart(); }

    Workspace& workspace_;
    std::string error_;

private:
    bool textBox(std::string_view id, std::string& value, const char* hint, float width);
    // The body scrolls, so that the footer, with the error and the buttons, is always in sight.
    void beginBody();
    void endBody();

    std::string title_;
    float width_;
    Place place_;
    int frames_ = 0;
    // In pixels, as they were last drawn.
    float bodyTop_ = 0;
    float bodyBottom_ = 0;  ///< if all of it were shown
    float footerHeight_ = 0;
    FocusRing focus_;
    bool isEnterUnclaimed_ = false;  ///< in this frame, by a button that has the keyboard
};

}  // namespace vida

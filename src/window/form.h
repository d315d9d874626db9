#pragma once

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

protected:
    /// The width is in lines of text.
    Form(Workspace& workspace, std::string_view title, float width)
        : workspace_(workspace), title_(title), width_(width) {}

    virtual void drawContents() = 0;

    /// Starts a row with its label, and leaves the rest of it to the next control.
    static void label(std::string_view words);
    /// The first field of a dialog has the keyboard. True if the text changed.
    bool field(std::string_view name, std::string& value, const char* hint = "");
    /// One of a few.
    static void choice(std::string_view name, int& chosen, std::initializer_list<const char*> options);

    /// The row of buttons. The first, or Enter, does `work` and closes the dialog; if that or its command
    /// fails, the dialog shows why.
    void buttons(const char* verb, const std::function<void()>& work, const char* otherVerb = nullptr,
                 const std::function<void()>& otherWork = {}, const char* dismissal = "Cancel");
    void submit(const std::function<void()>& work);
    void refocus() { focused_ = false; }

    Workspace& workspace_;
    std::string error_;

private:
    std::string title_;
    float width_;
    int frames_ = 0;
    bool focused_ = false;
};

}  // namespace vida

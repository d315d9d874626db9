#pragma once

#include "window/dialogs.h"
#include "window/gui.h"
#include "window/menus.h"

namespace vida {

/// Gives each event to the panels, the mouse or an action.
class InputRouter {
public:
    InputRouter(Shell& shell, Gui& gui, Pointer& mouse, Menus& menus, DialogHost& dialogs)
        : shell_(shell), gui_(gui), mouse_(mouse), menus_(menus), dialogs_(dialogs) {}

    /// Takes events from the front. The rest wait for another frame while the panels or the session catch
    /// up, so that quick typing and clicking lose nothing.
    void take(std::deque<Event>& events);

private:
    /// These give true if the panels must see the event before the next.
    bool takeMouse(const Event& event, bool pressFollows);
    bool takeKey(const Event& event);
    bool takeKeyInMenus(const Event& event);
    /// Does what the key does on the board, if anything.
    void perform(const Event& event);
    void takeDrop(const Event& event);

    [[nodiscard]] bool panelsHaveAll() const { return gui_.hasAllInput() || shell_.dialog != nullptr; }

    Shell& shell_;
    Gui& gui_;
    Pointer& mouse_;
    Menus& menus_;
    DialogHost& dialogs_;
    bool keyWasAction_ = false;
};

}  // namespace vida

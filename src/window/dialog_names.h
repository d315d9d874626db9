#pragma once

#include <memory>

namespace vida {

class Form;
class Workspace;

/// A dialog is named by the function that makes its form. Null is none.
using Dialog = std::unique_ptr<Form> (*)(Workspace&);

// Those that more than one file opens or asks about.
[[nodiscard]] std::unique_ptr<Form> helpDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> libraryDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> newBoardDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> ruleDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> goToDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> stepDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> openDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> saveAsDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> saveOverDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> exportDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> unsavedDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> recoverDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> infoDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> randomFillDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> symmetryDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> stateDialog(Workspace& workspace);
[[nodiscard]] std::unique_ptr<Form> censusDialog(Workspace& workspace);

}  // namespace vida

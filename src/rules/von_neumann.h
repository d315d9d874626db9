#pragma once

#include "rules/rule.h"

namespace vida {

enum class VonNeumannVariant {
    Original,  ///< JvN29: the 29 states of von Neumann's universal constructor
    Nobili,    ///< Nobili32: Renato Nobili's, with three more in which signals cross
    Hutton,    ///< Hutton32: Tim Hutton's, where construction follows the direction of the arm
};

[[nodiscard]] Rule makeVonNeumannRule(VonNeumannVariant variant);

}  // namespace vida

#pragma once

namespace vida {

/// What is about to be done to some cells. Only to Write need they be stored at all.
enum class Access { Read, Erase, Write };

}  // namespace vida

#include "platform/paths.h"

namespace vida {

namespace fs = std::filesystem;

fs::path absolutePath(const fs::path& path) {
    return fs::absolute(path);
}

fs::path plainPath(const fs::path& path) {
    return fs::absolute(path).lexically_normal();
}

bool isSameName(const fs::path& first, const fs::path& second) {
    return first == second;
}

}  // namespace vida

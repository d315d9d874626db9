#include "platform/cache.h"

#include "platform/staged_file.h"

namespace vida {

namespace fs = std::filesystem;

void writeToCache(const fs::path& path, std::string_view bytes) {
    try {
        fs::create_directories(path.parent_path());
        if (!fs::is_regular_file(fs::symlink_status(path))) fs::remove(path);  // a pipe would block
        StagedFile file(path);
        file.write(bytes);
        file.commit(false);
    } catch (const std::runtime_error&) {
        return;
    }
}

}  // namespace vida

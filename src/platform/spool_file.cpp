#include "platform/spool_file.h"

#include "platform/folders.h"

namespace vida {

void SpoolFile::push(std::span<const std::uint8_t> bytes) {
    file_.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    size_ += bytes.size();
}

std::filesystem::path spoolFolderFor(const std::filesystem::path& output) {
    return isStream(output) ? spoolFolder() : followLinks(output).parent_path();
}

}  // namespace vida

#include "simulation/rescue.h"

#include "core/errors.h"
#include "platform/folders.h"
#include "simulation/engine_source.h"

namespace vida {
namespace {

namespace fs = std::filesystem;

std::string rescuedStem(const std::optional<fs::path>& wanted) {
    constexpr std::size_t kLongest = 200;  // so that the whole name fits in 255 bytes
    fs::path name = wanted.value_or("vida");
    if (name.extension() == ".gz") name = name.stem();
    const std::string stem = name.stem().string();
    return stem.substr(0, kLongest) + "-rescued";
}

/// Calls `save` with the first name that no file has and no other process is about to take.
fs::path saveUnderNewName(const fs::path& stem, std::string_view extension,
                          const std::function<void(const fs::path&)>& save) {
    for (int number = 1;; ++number) {
        fs::path path = numberedName(stem.string(), number, extension);
        const auto isTaken = [&] { return fs::exists(fs::symlink_status(path)); };
        if (isTaken()) continue;
        const NameLock lock(path);
        if (!lock.isHeld() || isTaken()) continue;
        save(path);
        return path;
    }
}

}  // namespace

fs::path rescueCells(Storage& storage, Engine& engine, const Description& description,
                     const std::optional<fs::path>& wanted, const Limits& limits) {
    const std::string_view extension =
        compactExtension(description.ruleAndGrid, EngineSource(engine, limits));
    const auto save = [&](const fs::path& path) { storage.saveCompactly(engine, description, path, limits); };
    return rescueFile(wanted, extension, save);
}

fs::path rescueFile(const std::optional<fs::path>& wanted, std::string_view extension,
                    const std::function<void(const fs::path&)>& save) {
    std::vector<fs::path> folders;
    const std::optional<fs::path> state = stateFolder();
    if (wanted) folders.push_back(wanted->parent_path());
    if (state) folders.push_back(*state);
    std::error_code ignored;
    folders.push_back(fs::temp_directory_path(ignored));  // or else the working folder

    std::exception_ptr firstFailure;
    for (const fs::path& folder : folders) {
        try {
            if (folder == state) fs::create_directories(folder);
            return saveUnderNewName(folder / rescuedStem(wanted), extension, save);
        } catch (const Interrupted&) {
            throw;
        } catch (const std::runtime_error&) {
            if (!firstFailure) firstFailure = std::current_exception();
        }
    }
    std::rethrow_exception(firstFailure);
}

}  // namespace vida

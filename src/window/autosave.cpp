#include "window/autosave.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "formats/macrocell.h"
#include "formats/pbm.h"

namespace vida {
namespace {

namespace fs = std::filesystem;

constexpr int kPlaces = 64;

std::optional<fs::path> stateFolder() {
    const char* state = std::getenv("XDG_STATE_HOME");
    const char* home = std::getenv("HOME");
    if (state != nullptr && *state == '/') return fs::path(state) / "vida";
    if (home != nullptr && *home == '/') return fs::path(home) / ".local/state/vida";
    return std::nullopt;
}

/// A descriptor that holds the lock, or -1.
int lockPlace(const fs::path& file) {
    const int descriptor = ::open((file.string() + ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
    ::close(descriptor);
    return -1;
}

}  // namespace

Autosave::Autosave() {
    const auto folder = stateFolder();
    if (!folder) return;
    std::error_code ignored;
    fs::create_directories(*folder, ignored);
    for (int number = 1; number <= kPlaces; ++number) {
        const fs::path file = *folder / fmt::format("drawing-{}", number);
        std::optional<Place>& place = fs::exists(file, ignored) ? orphan_ : own_;
        const int lock = place ? -1 : lockPlace(file);
        if (lock >= 0) place = {file, lock};
    }
}

Autosave::~Autosave() {
    if (writing_.valid()) writing_.wait();
    if (own_) ::close(own_->lock);
    if (orphan_) ::close(orphan_->lock);
}

bool Autosave::isBusy() const {
    return writing_.valid() && writing_.wait_for(Seconds(0)) != std::future_status::ready;
}

void Autosave::save(const Simulation& simulation) {
    if (writing_.valid()) writing_.get();
    if (!own_) return;
    writing_ = std::async(std::launch::async, [path = own_->file, description = simulation.description(),
                                               cells = simulation.engine().snapshot()] {
        AtomicFile file(path);
        const auto* pattern = std::get_if<Pattern>(&cells);
        if (pattern != nullptr && description.ruleAndGrid.topology.isBounded()) {
            writePbm(file.output(), description, PatternSource(*pattern));
        } else {
            writeMacrocellTree(file.output(), description, toQuadtree(cells));
        }
        file.commit(true);
    });
}

void Autosave::discard() {
    if (writing_.valid()) std::exchange(writing_, {}).wait();
    std::error_code ignored;
    if (own_) fs::remove(own_->file, ignored);
}

std::optional<fs::path> Autosave::orphan() const {
    return orphan_ ? std::optional(orphan_->file) : std::nullopt;
}

void Autosave::settleOrphan(bool adopt) {
    if (!orphan_) return;
    if (adopt) {
        discard();
        std::swap(own_, orphan_);
    }
    std::error_code ignored;
    if (orphan_) fs::remove(orphan_->file, ignored);
    if (orphan_) ::close(orphan_->lock);
    orphan_.reset();
}

}  // namespace vida

#include "session/autosave.h"

#include "platform/folders.h"
#include "simulation/engine_source.h"

namespace vida {
namespace {

namespace fs = std::filesystem;

constexpr int kPlaces = 64;

/// Cells that were copied from an engine, for the writers.
class SnapshotSource final : public CellSource {
public:
    explicit SnapshotSource(Cells cells) : cells_(std::move(cells)) {}

    // Only the plane's cells can be a tree, and only forEachNode() is asked of those.
    [[nodiscard]] Rect bounds() const override { return pattern().bounds(); }
    [[nodiscard]] Pattern read(const Rect& region) const override { return pattern().clipped(region); }
    void forEachRun(const std::function<void(const Run&)>& visit) const override {
        pattern().forEachRun(visit);
    }
    void forEachNode(int leafLevel, const LevelVisitor& begin, const NodeVisitor& visit) const override {
        forEachNodeOf(toQuadtree(cells_), leafLevel, begin, visit);
    }

private:
    [[nodiscard]] const Pattern& pattern() const { return std::get<Pattern>(cells_); }

    Cells cells_;
};

}  // namespace

Autosave::Autosave(std::string_view kind) {
    const auto folder = stateFolder();
    if (!folder) return;
    std::error_code ignored;
    fs::create_directories(*folder, ignored);
    for (int number = 1; number <= kPlaces; ++number) {
        const fs::path file = *folder / fmt::format("{}-{}", kind, number);
        std::optional<Place>& place = fs::exists(file, ignored) ? orphan_ : own_;
        if (place) continue;
        if (auto lock = FileLock::tryToTake(file.string() + ".lock")) place = Place{file, std::move(*lock)};
    }
}

Autosave::~Autosave() {
    if (writing_.valid()) writing_.wait();
}

bool Autosave::isBusy() const {
    return writing_.valid() && writing_.wait_for(Seconds(0)) != std::future_status::ready;
}

void Autosave::save(Simulation& simulation) {
    if (writing_.valid()) writing_.get();
    if (!own_) return;
    writing_ = std::async(std::launch::async, saveCompactly, own_->file, simulation.description(),
                          SnapshotSource(simulation.engine().snapshot()));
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

    orphan_.reset();
}

}  // namespace vida

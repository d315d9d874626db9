#include "volume/engine/period_watch.h"

#include "volume/engine/engine.h"

namespace vida {

BigInt PeriodWatch::generationsToSkip(VolumeEngine& engine, const BigInt& left) {
    constexpr int kLeastGenerationsToLook = 10'000;
    constexpr std::uint64_t kMostBytesToLook = kWorkingRoom / 4;
    ++sinceCopy_;
    const bool wouldRepay = left >= kLeastGenerationsToLook && engine.layout().bytes() <= kMostBytesToLook;
    if (period_ == 0 && wouldRepay && sinceCopy_ % kBetweenLooks == 0) look(engine);
    return period_ == 0 ? 0 : left - left % period_;
}

void PeriodWatch::look(VolumeEngine& engine) {
    std::vector<std::uint32_t> cells(engine.layout().bytes() / sizeof(std::uint32_t));
    engine.readRows(0, cells);
    if (cells == copy_) {
        period_ = sinceCopy_;
        copy_ = {};
    } else if (sinceCopy_ >= betweenCopies_) {
        copy_ = std::move(cells);
        sinceCopy_ = 0;
        betweenCopies_ *= 2;
    }
}

}  // namespace vida

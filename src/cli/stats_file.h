#pragma once

#include <filesystem>
#include <fstream>

#include "engine/engine.h"

namespace vida {

/// The CSV file of `run --stats`. It grows under its own name, so that it can be watched.
class StatsFile {
public:
    /// A resumed run keeps the rows from before `resumedAt`.
    StatsFile(std::filesystem::path path, const std::optional<BigInt>& resumedAt);

    void add(const BigInt& generation, const Statistics& statistics);

    /// Throws Failure if any row could not be written.
    void flush();

private:
    std::filesystem::path path_;
    std::ofstream file_;
    Clock::time_point lastFlush_ = Clock::now();
};

}  // namespace vida

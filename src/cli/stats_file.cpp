#include "cli/stats_file.h"

#include <cstring>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"

namespace vida {
namespace {

constexpr std::string_view kHeader = "generation,population,x,y,width,height";

/// The length of the header and the whole rows before a generation.
std::uintmax_t lengthBefore(const std::filesystem::path& path, const BigInt& generation) {
    std::uintmax_t length = 0;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line) && !file.eof(); length += line.size() + 1) {
        if (length == 0 ? line != kHeader
                        : parseDigits(split(line, ',')[0]).value_or(generation) >= generation)
            break;
    }
    return length;
}

}  // namespace

StatsFile::StatsFile(std::filesystem::path path, const std::optional<BigInt>& resumedAt)
    : path_(std::move(path)) {
    const std::uintmax_t kept =
        resumedAt && std::filesystem::is_regular_file(path_) ? lengthBefore(path_, *resumedAt) : 0;
    if (kept > 0) std::filesystem::resize_file(path_, kept);
    file_.open(path_, kept > 0 ? std::ios::app : std::ios::trunc);
    if (kept == 0) file_ << kHeader << '\n';
    flush();
}

void StatsFile::add(const BigInt& generation, const Statistics& statistics) {
    const auto& box = statistics.bounds;
    file_ << fmt::format("{},{},{}\n", generation, statistics.population,
                         box ? fmt::format("{},{},{},{}", box->x, box->y, box->width, box->height) : ",,0,0");
    if (!file_ || since(lastFlush_) > Seconds(0.02)) flush();
}

void StatsFile::flush() {
    if (!file_.flush()) throw Failure("cannot write {}: {}", path_.string(), std::strerror(errno));
    lastFlush_ = Clock::now();
}

}  // namespace vida

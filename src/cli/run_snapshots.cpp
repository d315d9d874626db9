#include "cli/run_snapshots.h"

#include "cli/console.h"

namespace vida {

SnapshotSeries::SnapshotSeries(const RunRequest& request, const RunSubject& subject)
    : request_(request), files_(*request.snapshots), origin_(subject.origin(request)) {
    constexpr std::int64_t kMostFiles = 1'000'000'000;
    const BigInt count = numberAt(subject.job.target) + 1;
    if (count > kMostFiles) {
        throw InputError("-o {} would pass the limit of {} files; give a longer --step", *request.output,
                         withCommas(kMostFiles));
    }
    const std::int64_t first = numberAt(subject.generation()).toInt64();
    const std::int64_t last = count.toInt64() - 1;
    const std::int64_t replaced = checkNames(first, last);
    checkRoom(first, last + 1 - first - replaced, subject);
    noticeGapBefore(first);
}

BigInt SnapshotSeries::numberAt(const BigInt& generation) const {
    return (generation - origin_ + request_.step - 1) / request_.step;
}

std::string SnapshotSeries::nameAt(const BigInt& generation) const {
    return files_.nameOf(numberAt(generation).toInt64());
}

std::int64_t SnapshotSeries::checkNames(std::int64_t first, std::int64_t last) const {
    const auto isWritten = [&](std::int64_t number) { return first <= number && number <= last; };
    const auto check = [&](std::int64_t number) {
        checkMayWrite(files_.nameOf(number));
        checkNoClash({"-o", files_.nameOf(number)}, request_.otherFiles);
    };
    for (const NamedFile& other : request_.otherFiles) {
        const auto number = files_.numberOf(other.path);
        if (number && isWritten(*number)) check(*number);
    }
    std::int64_t listed = 0;
    files_.forEachListed([&](std::int64_t number) {
        if (!isWritten(number)) return;
        check(number);
        ++listed;
    });
    return listed;
}

void SnapshotSeries::checkRoom(std::int64_t first, std::int64_t newFiles, const RunSubject& subject) const {
    constexpr double kLeastBytesOnDisk = 512;
    const std::string name = files_.nameOf(first);
    const double bytesEach = std::max(subject.leastBytesOf(name), kLeastBytesOnDisk);
    const std::string what = fmt::format("{} new files as {}", withCommas(newFiles), *request_.output);
    checkDiskRoom(firstMissingOnWayTo(name), what, bytesEach * static_cast<double>(newFiles));
}

void SnapshotSeries::noticeGapBefore(std::int64_t first) const {
    std::error_code ignored;
    if (first == 0 || std::filesystem::exists(files_.nameOf(first - 1), ignored)) return;
    printNotice(fmt::format("{} is missing; the run resumes after it, so the series has a gap",
                            files_.nameOf(first - 1)));
}

void SnapshotSeries::printNewNotices(const std::string& name, const Notices& notices) {
    if (request_.savesArray()) return;  // its number and its frame say what an array does not
    for (const std::string& notice : notices) {
        const std::string cause = notice.starts_with(name) ? notice.substr(name.size()) : notice;
        const bool isNew = noticesPrinted_.insert(cause).second;
        if (isNew) printNotice(notice);
    }
}

Notices SnapshotSeries::noticeOfStale(const BigInt& last) const {
    return files_.noticeOfStale(numberAt(last).toInt64() + 1, "snapshot");
}

}  // namespace vida

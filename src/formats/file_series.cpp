#include "formats/file_series.h"

#include "core/numbers.h"
#include "platform/output_file.h"
#include "platform/paths.h"
#include "platform/signals.h"

namespace vida {
namespace {

/// The deepest that is the same for every number.
std::filesystem::path commonFolderOf(const FileSeries& series) {
    const std::filesystem::path start(series.before);
    return start.has_parent_path() ? start.parent_path() : ".";
}

/// The number in a name of that folder. It is a folder's name too if the series has one for each file.
std::optional<std::int64_t> numberOfEntry(const FileSeries& series, const std::string& name) {
    const FileSeries entries{std::filesystem::path(series.before).filename().string(),
                             series.after.substr(0, series.after.find_first_of(kPathSeparators)),
                             series.digits};
    const std::size_t lettersAround = entries.before.size() + entries.after.size();
    if (name.size() <= lettersAround) return std::nullopt;
    const auto number = parseInteger(name.substr(entries.before.size(), name.size() - lettersAround));
    return number >= 0 && isSameName(entries.nameOf(*number), name) ? number : std::nullopt;
}

}  // namespace

std::optional<FileSeries> FileSeries::parse(const std::string& name) {
    constexpr std::size_t kLongestWidth = 3;
    std::optional<FileSeries> series;
    for (std::size_t percent = name.find('%'); percent != std::string::npos;
         percent = name.find('%', percent + 1)) {
        const std::size_t end = name.find_first_not_of("0123456789", percent + 1);
        if (end == std::string::npos || name[end] != 'd') continue;
        const std::string width = name.substr(percent + 1, end - percent - 1);
        if ((!width.empty() && width[0] != '0') || width.size() > kLongestWidth) continue;
        series = {name.substr(0, percent), name.substr(end + 1),
                  static_cast<std::size_t>(parseInteger(width).value_or(0))};
    }
    return series;
}

std::string FileSeries::nameOf(std::int64_t number) const {
    return fmt::format("{}{:0>{}}{}", before, number, digits, after);
}

std::optional<std::int64_t> FileSeries::numberOf(const std::filesystem::path& file) const {
    const std::filesystem::path target = followLinks(file);
    for (const std::filesystem::path& part : target) {
        const auto number = numberOfEntry(*this, part.string());
        if (number && isSameName(followLinks(nameOf(*number)), target)) return number;
    }
    return std::nullopt;
}

void FileSeries::forEachListed(const std::function<void(std::int64_t)>& visit) const {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(commonFolderOf(*this), ignored)) {
        checkInterrupt();
        if (const auto number = numberOfEntry(*this, entry.path().filename().string())) visit(*number);
    }
}

Notices FileSeries::noticeOfStale(std::int64_t first, std::string_view noun) const {
    std::int64_t end = first;
    std::error_code ignored;
    while (std::filesystem::exists(nameOf(end), ignored)) ++end;
    if (end == first) return {};
    return {fmt::format("{} stale {}{} from an earlier run, starting with {}", end - first, noun,
                        end - first == 1 ? " is left" : "s are left", nameOf(first))};
}

}  // namespace vida

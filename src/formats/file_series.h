#pragma once

#include <filesystem>
#include <functional>

#include "formats/document.h"

namespace vida {

/// Numbered files, as "frames/%05d.png" names them: `before`, a number of at least `digits` digits, and
/// `after`.
struct FileSeries {
    std::string before, after;
    std::size_t digits = 0;

    /// Only the last %d or %0Nd is special. Nothing for a name with none.
    [[nodiscard]] static std::optional<FileSeries> parse(const std::string& name);

    [[nodiscard]] std::string nameOf(std::int64_t number) const;

    /// The number whose name would lead to that file, whether or not it exists.
    [[nodiscard]] std::optional<std::int64_t> numberOf(const std::filesystem::path& file) const;

    /// Visits the numbers whose names may be taken already. There can be millions of numbers, so it lists
    /// their folder and does not ask for each.
    void forEachListed(const std::function<void(std::int64_t)>& visit) const;

    /// A warning if an earlier run left files from number `first` on. `noun` is what one of them is called.
    [[nodiscard]] Notices noticeOfStale(std::int64_t first, std::string_view noun) const;
};

}  // namespace vida

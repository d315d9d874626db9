// The report of `census`, for people.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "options/census_report.h"

namespace vida {
namespace {

constexpr std::size_t kReportWidth = 100;
constexpr std::string_view kColumnGap = "  ";
constexpr std::string_view kEllipsis = "...";

/// Of a table. The first cell is the heading.
struct TableColumn {
    enum class Side { Left, Right };

    Side side = Side::Left;
    std::vector<std::string> cells;

    [[nodiscard]] std::size_t width() const { return std::ranges::max(cells, {}, &std::string::size).size(); }

    [[nodiscard]] bool isBlank() const {
        return std::all_of(cells.begin() + 1, cells.end(), [](const auto& cell) { return cell.empty(); });
    }

    /// With the gap before it. A blank column is left out.
    [[nodiscard]] std::size_t room() const { return isBlank() ? 0 : kColumnGap.size() + width(); }

    void cutTo(std::size_t most) {
        for (std::string& cell : cells) {
            if (cell.size() > most) cell = fmt::format("{:.{}}{}", cell, most - kEllipsis.size(), kEllipsis);
        }
    }
};

TableColumn wordColumn(std::string heading) {
    return {TableColumn::Side::Left, {std::move(heading)}};
}

TableColumn numberColumn(std::string heading) {
    return {TableColumn::Side::Right, {std::move(heading)}};
}

std::string layOutTable(const std::vector<TableColumn>& columns) {
    std::vector<std::string> lines(columns.front().cells.size());
    for (const TableColumn& column : columns) {
        if (column.isBlank()) continue;
        const std::size_t width = column.width();
        const auto format = fmt::runtime(column.side == TableColumn::Side::Left ? "{}{:<{}}" : "{}{:>{}}");
        for (std::size_t row = 0; row < lines.size(); ++row)
            lines[row] += fmt::format(format, kColumnGap, column.cells[row], width);
    }
    for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
    return fmt::format("{}\n", fmt::join(lines, "\n"));
}

/// "1 soup", "1,000 soups"
std::string countedNoun(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", withCommas(count), noun, count == 1 ? "" : "s");
}

/// "30.95%", or where that would have few digits, "1 in 22k".
std::string formatShare(std::uint64_t part, std::uint64_t whole) {
    constexpr double kRarestAsPercentage = 10'000;
    constexpr double kThousand = 1000;
    constexpr double kLeastWithoutTenths = 9.95;
    double oneIn = static_cast<double>(whole) / static_cast<double>(part);
    if (oneIn <= kRarestAsPercentage) return fmt::format("{:.2f}%", 100 / oneIn);
    std::string_view prefixes = "kMGTPE";
    for (oneIn /= kThousand; std::round(oneIn) >= kThousand; oneIn /= kThousand) prefixes.remove_prefix(1);
    return fmt::format("1 in {:.{}f}{}", oneIn, oneIn < kLeastWithoutTenths ? 1 : 0, prefixes.front());
}

/// As many as fit, and at least one.
std::string seedsWithin(std::size_t width, std::span<const std::uint64_t> seeds) {
    std::string text = std::to_string(seeds.front());
    for (const std::uint64_t seed : seeds.subspan(1)) {
        const std::string more = fmt::format(", {}", seed);
        if (text.size() + more.size() > width) break;
        text += more;
    }
    return text;
}

std::string tableOfKinds(const SoupTally& tally) {
    constexpr std::size_t kLeastForSeeds = 20;  // which holds any one
    constexpr std::size_t kLeastForCodes = 24;
    const std::vector<ObjectKind> kinds = tally.commonestFirst();
    const std::uint64_t objects = tally.objects();
    TableColumn counts = numberColumn("Count");
    TableColumn shares = numberColumn("Share");
    TableColumn names = wordColumn("Name");
    TableColumn codes = wordColumn("Apgcode");
    for (const auto& [entry, seeds] : kinds) {
        counts.cells.push_back(withCommas(entry.count));
        shares.cells.push_back(formatShare(entry.count, objects));
        names.cells.push_back(entry.name.value_or(""));
        codes.cells.push_back(entry.apgcode);
    }

    // Each column gets what those before it have left, less the least that those after it need.
    const std::size_t gap = kColumnGap.size();
    std::size_t left = kReportWidth - counts.room() - shares.room() - (gap + kLeastForSeeds);
    names.cutTo(left - gap - std::min(codes.room(), gap + kLeastForCodes));
    left -= names.room();
    if (!codes.isBlank()) codes.cutTo(left - gap);
    left -= codes.room();
    TableColumn samples = wordColumn("Seeds");
    for (const ObjectKind& kind : kinds)
        samples.cells.push_back(seedsWithin(left + kLeastForSeeds, kind.seeds));
    return layOutTable({counts, shares, names, codes, samples});
}

std::string sectionOfLongest(const std::vector<Lifespan>& longest) {
    TableColumn seeds = numberColumn("Seed");
    TableColumn generations = numberColumn("Settles at");
    for (const Lifespan& lifespan : longest) {
        seeds.cells.push_back(std::to_string(lifespan.seed));
        generations.cells.push_back(withCommas(lifespan.generations));
    }
    return "The longest-lived:\n" + layOutTable({seeds, generations});
}

constexpr std::size_t kMostSoupsShown = 10;

template <typename Item>
std::span<const Item> soupsShown(const std::vector<Item>& list) {
    return {list.data(), std::min(list.size(), kMostSoupsShown)};
}

std::string headingOfSoups(std::uint64_t count, std::string_view what) {
    const std::string part = count > kMostSoupsShown ? fmt::format("; the first {}", kMostSoupsShown) : "";
    return fmt::format("{} {}{}:\n", countedNoun(count, "soup"), what, part);
}

std::string sectionOfGrowing(const SoupTally& tally) {
    TableColumn seeds = numberColumn("Seed");
    TableColumn periods = numberColumn("Period");
    TableColumn rises = numberColumn("Cells gained");
    for (const auto& [seed, period, rise] : soupsShown(tally.growing)) {
        seeds.cells.push_back(std::to_string(seed));
        periods.cells.push_back(withCommas(period));
        rises.cells.push_back(withCommas(rise));
    }
    return headingOfSoups(tally.growingCount, "kept growing") + layOutTable({seeds, periods, rises});
}

std::string sectionOfUnknown(const SoupTally& tally) {
    TableColumn seeds = numberColumn("Seed");
    for (const std::uint64_t seed : soupsShown(tally.unknown)) seeds.cells.push_back(std::to_string(seed));
    return headingOfSoups(tally.unknownCount, "did not settle, or could not be counted") +
           layOutTable({seeds});
}

std::string summaryOfCensus(const SoupFamily& family, const CensusState& state) {
    const SoupTally& tally = state.tally;
    const auto [first, count] = tally.seeds;
    const auto soups = static_cast<double>(count);
    const double seconds = state.searching.count();
    const double rate = seconds > 0 ? soups / seconds : 0;
    constexpr double kLeastWholeRate = 10;
    const std::string speed =
        rate < kLeastWholeRate ? fmt::format("{:.2g}", rate) : withCommas(std::lround(rate));
    return fmt::format("{}, {}x{} at density {}, symmetry {}, seeds {} to {}\n", family.rule.name(),
                       family.region.width(), family.region.height(), family.density, family.symmetry.name(),
                       first, first + (count - 1)) +
           fmt::format("{} left {} of {}, {:.2f} a soup, at {} soups a second.\n", countedNoun(count, "soup"),
                       countedNoun(tally.objects(), "object"), countedNoun(tally.kinds.size(), "kind"),
                       static_cast<double>(tally.objects()) / soups, speed);
}

}  // namespace

std::string CensusReport::text() const {
    const SoupTally& tally = state.tally;
    if (tally.seeds.count == 0) return "No soup is done yet.\n";

    // The table may be long, so all else comes after it, where a terminal still shows it.
    std::vector<std::string> sections;
    if (!tally.kinds.empty()) sections.push_back(tableOfKinds(tally));
    if (!longest.empty()) sections.push_back(sectionOfLongest(longest));
    if (tally.growingCount > 0) sections.push_back(sectionOfGrowing(tally));
    if (tally.unknownCount > 0) sections.push_back(sectionOfUnknown(tally));
    const std::uint64_t example = longest.empty() ? tally.seeds.first : longest.front().seed;
    sections.push_back(summaryOfCensus(request.family, state) +
                       fmt::format("To see a soup: {} --seed {}\n", request.identifyLine, example));
    return fmt::format("{}", fmt::join(sections, "\n"));
}

std::string explainEarlyEnd(SearchEnd end, const SoupTally& tally) {
    const std::string soups = withCommas(tally.seeds.count);
    const std::string cause =
        end == SearchEnd::Explodes
            ? fmt::format("{} of the first {} soups did not settle, so the rule seems to explode",
                          withCommas(tally.unknownCount), soups)
            : fmt::format("{} of the first {} soups keep growing, so the census would crawl",
                          withCommas(tally.growingCount), soups);
    return cause + "; to go on all the same, give --max-generations N";
}

}  // namespace vida

#pragma once

#include <map>

#include "backends/backends.h"
#include "render/view_options.h"
#include "simulation/setup.h"

namespace vida {

struct Option {
    std::string_view names;        ///< "--colours,--colors"
    std::string_view placeholder;  ///< empty for a flag
    std::string_view help;
    bool repeats = false;  ///< it may be given more than once

    /// The last of its names, by which Arguments knows it.
    [[nodiscard]] std::string_view key() const { return names.substr(names.rfind(',') + 1); }
};

/// The options that were given. Each reader gives nothing for one that was not, and throws InputError,
/// naming the option, for a bad value.
class Arguments {
public:
    using Values = std::map<std::string, std::vector<std::string>, std::less<>>;

    explicit Arguments(Values values) : values_(std::move(values)) {}

    [[nodiscard]] bool empty() const { return values_.empty(); }
    [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
    [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
    /// Of an option that repeats.
    [[nodiscard]] std::vector<std::string> texts(std::string_view name) const;
    [[nodiscard]] std::optional<BigInt> count(std::string_view name, int least = 0) const;
    [[nodiscard]] std::optional<std::int64_t> integer(std::string_view name, std::int64_t least,
                                                      std::int64_t most) const;
    [[nodiscard]] std::optional<double> real(std::string_view name, double least, double most) const;
    [[nodiscard]] std::optional<double> zoom(std::string_view name) const;
    [[nodiscard]] std::optional<Seconds> duration(std::string_view name) const;
    /// "WxH", or one number for both. The corner is at the origin.
    [[nodiscard]] std::optional<Rect> size(std::string_view name, std::int64_t longestSide) const;

    [[noreturn]] void refuse(std::string_view name, std::string_view expected) const;
    void exclude(std::string_view name, std::initializer_list<std::string_view> others) const;
    void require(std::string_view name, std::string_view needed) const;

    /// PATTERN, if a flat reader has found that it has three dimensions.
    std::shared_ptr<Input> opened;

private:
    Values values_;
};

// The groups of options that commands share.
[[nodiscard]] std::span<const Option> boardOptions();
[[nodiscard]] std::span<const Option> soupOptions();
[[nodiscard]] std::span<const Option> machineOptions();
/// Those of the machine that need no choice of engine.
[[nodiscard]] std::span<const Option> cpuOptions();
[[nodiscard]] std::span<const Option> viewOptions();

/// With `freshSeed`, a soup with no --seed gets a random one.
[[nodiscard]] Setup readSetup(const Arguments& arguments, bool freshSeed = false);
/// From soupOptions(). It always has a soup, with a region.
[[nodiscard]] Setup readSoupSetup(const Arguments& arguments);
/// With `fresh`, a missing --seed is a random one.
[[nodiscard]] std::uint64_t readSeed(const Arguments& arguments, bool fresh);
/// From --edges.
[[nodiscard]] bool readWrapping(const Arguments& arguments);
[[nodiscard]] MachineOptions readMachine(const Arguments& arguments);
[[nodiscard]] std::optional<Rect> readRegion(const Arguments& arguments);
[[nodiscard]] std::optional<std::int64_t> readMaxGenerations(const Arguments& arguments);
[[nodiscard]] ViewOptions readViewOptions(const Arguments& arguments);
/// Whether the options choose the colours, which no script or setting may then change.
[[nodiscard]] bool namesTheme(const Arguments& arguments);

/// Throws InputError if there is no pattern, text or soup.
void requireCells(const Setup& setup);

}  // namespace vida

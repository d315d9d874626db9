#include "session/source.h"

#include <fmt/format.h>

#include "platform/paths.h"

namespace vida {

Source::Source(std::optional<std::string> pattern, Words options)
    : pattern_(std::move(pattern)), options_(std::move(options)) {
    if (pattern_) stamp_ = stampOf(*pattern_);
}

Source Source::ofSoup(const RuleAndGrid& ruleAndGrid, const SoupSetup& soup) {
    Words options{"--rule", ruleAndGrid.name(),       "--random", fmt::to_string(soup.density),
                  "--seed", std::to_string(soup.seed)};
    if (soup.region && *soup.region != ruleAndGrid.topology.extent())
        options.insert(options.end(),
                       {"--soup", fmt::format("{}x{}", soup.region->width(), soup.region->height())});
    if (!soup.symmetry.isNone())
        options.insert(options.end(), {"--symmetry", std::string(soup.symmetry.name())});
    return Source(std::nullopt, std::move(options));
}

std::optional<Source> Source::ofBuiltIn(std::string_view name) {
    if (stampOf(name) != Stamp{}) return std::nullopt;
    return Source(std::string(name));
}

void Source::addRuleFolders(std::span<const std::filesystem::path> folders) {
    for (const std::filesystem::path& folder : folders)
        options_.insert(options_.end(), {"--rules", absolutePath(folder).string()});
}

Source::Stamp Source::stampOf(const std::filesystem::path& path) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(path, ignored);
    // A folder does not hide the built-in pattern of its name.
    if (!std::filesystem::exists(status) || std::filesystem::is_directory(status)) return {};
    return {status.type(), std::filesystem::last_write_time(path, ignored),
            std::filesystem::file_size(path, ignored)};
}

std::optional<std::filesystem::path> Source::file() const {
    if (!pattern_ || pattern_ == "-" || stamp_.type != std::filesystem::file_type::regular)
        return std::nullopt;
    const bool isDescriptor = pattern_->starts_with("/dev/std") || pattern_->starts_with("/dev/fd/");
    if (isDescriptor) return std::nullopt;
    return absolutePath(*pattern_);
}

std::optional<Source::Words> Source::words() const {
    if (!pattern_) return options_;
    const bool isName = stamp_ == Stamp{};
    const std::optional<std::filesystem::path> path = file();
    if (pattern_ == "-" || !(isName || path) || stampOf(*pattern_) != stamp_) return std::nullopt;

    Words all{path ? path->string() : *pattern_};
    all.insert(all.end(), options_.begin(), options_.end());
    return all;
}

}  // namespace vida

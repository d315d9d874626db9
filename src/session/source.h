#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "simulation/setup.h"

namespace vida {

/// Where some cells came from, in the words of a command line that would load them again.
class Source {
public:
    using Words = std::vector<std::string>;

    /// `pattern` is as openPattern() takes it, and `options` are the board's. Make it before a file is read.
    explicit Source(std::optional<std::string> pattern, Words options = {});
    /// The soup lies in the middle, as a command line's does.
    [[nodiscard]] static Source ofSoup(const RuleAndGrid& ruleAndGrid, const SoupSetup& soup);
    /// Nothing if a file of that name hides it.
    [[nodiscard]] static std::optional<Source> ofBuiltIn(std::string_view name);

    void addRuleFolders(std::span<const std::filesystem::path> folders);

    /// They serve in any folder. Nothing if the file has changed since, or cannot be read twice.
    [[nodiscard]] std::optional<Words> words() const;
    /// Its absolute path, if the cells came from a regular file that has a name.
    [[nodiscard]] std::optional<std::filesystem::path> file() const;

    std::string announcement;  ///< what to tell the user once it is open

private:
    struct Stamp {
        std::filesystem::file_type type = std::filesystem::file_type::not_found;
        std::filesystem::file_time_type written;
        std::uintmax_t bytes = 0;

        bool operator==(const Stamp&) const = default;
    };

    [[nodiscard]] static Stamp stampOf(const std::filesystem::path& path);

    std::optional<std::string> pattern_;
    Words options_;
    Stamp stamp_;
};

}  // namespace vida

// The text of --help. CLI11's own has another layout in each of its versions, and breaks no lines in some.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/commands.h"
#include "core/text.h"

namespace vida {
namespace {

constexpr std::size_t kHelpWidth = 80;
/// Where the meanings of options start.
constexpr std::size_t kHelpColumn = 26;

constexpr Option kPatternOption{
    "PATTERN", "",
    "A name from 'vida patterns', a pattern file, a PNG, JPEG or .npy, an apgcode, or - for standard input"};
constexpr auto kHelpOptions = std::to_array<Option>({
    {"-h,--help", "", "Show this help"},
    {"--version", "", "Show the version"},
});

/// For text that starts at column `indent`, as its later lines do.
std::string brokenIntoLines(std::string_view text, std::size_t indent) {
    std::string lines;
    std::size_t column = indent;
    for (const std::string_view word : words(text)) {
        if (column > indent && column + 1 + word.size() > kHelpWidth) {
            lines += '\n' + std::string(indent, ' ');
            column = indent;
        } else if (column > indent) {
            lines += ' ';
            ++column;
        }
        lines += word;
        column += word.size();
    }
    return lines + '\n';
}

std::string helpOfOption(const Option& option) {
    constexpr std::size_t kLeastGap = 2;
    std::string start =
        fmt::format("  {}{}{}", option.names, option.placeholder.empty() ? "" : " ", option.placeholder);
    if (start.size() + kLeastGap > kHelpColumn) {
        start += '\n' + std::string(kHelpColumn, ' ');
    } else {
        start.resize(kHelpColumn, ' ');
    }
    return start + brokenIntoLines(option.help, kHelpColumn);
}

std::string helpSection(std::string_view heading, std::string_view lines) {
    return lines.empty() ? "" : fmt::format("\n{}:\n{}", heading, lines);
}

std::string helpOfCommonOptions(const Syntax& syntax) {
    std::string lines = syntax.takesPattern ? helpOfOption(kPatternOption) : "";
    for (const std::string_view name : words(syntax.common)) {
        for (const auto& [heading, members] : syntax.groups) {
            const auto found = std::ranges::find(members, name, &Option::key);
            if (found != members.end()) lines += helpOfOption(*found);
        }
    }
    return lines;
}

std::string helpOfOtherOptions(std::span<const Option> options, std::string_view common) {
    std::string lines;
    for (const Option& option : options) {
        if (std::ranges::count(words(common), option.key()) == 0) lines += helpOfOption(option);
    }
    return lines;
}

}  // namespace

std::string helpOf(const Syntax& syntax) {
    std::string help = brokenIntoLines(syntax.summary, 0);
    help += fmt::format("\nUsage: {}{} [OPTIONS]\n", syntax.name, syntax.takesPattern ? " [PATTERN]" : "");
    help += helpSection("Examples", syntax.examples);
    if (!syntax.notes.empty()) help += fmt::format("\n{}", syntax.notes);
    help += helpSection("Common options", helpOfCommonOptions(syntax));
    for (const auto& [heading, members] : syntax.groups)
        help += helpSection(heading, helpOfOtherOptions(members, syntax.common));
    return help + helpSection("Help", helpOfOtherOptions(kHelpOptions, ""));
}

}  // namespace vida

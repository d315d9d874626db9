#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/errors.h"

namespace vida {

/// A rule file, or a part of one.
struct RuleText {
    std::string source;  ///< the file that holds it, for errors
    std::string text;
    std::uint64_t firstLine = 1;
};

/// Takes a line, and its end of any kind, from the front of `text`.
std::string_view takeRuleLine(std::string_view& text);

/// The lines of a section that say something, without comments or blanks around them.
class RuleLines {
public:
    explicit RuleLines(const RuleText& section)
        : source_(section.source), rest_(section.text), number_(section.firstLine - 1) {}

    /// Moves on to the next, if there is one.
    bool next();
    [[nodiscard]] std::string_view current() const { return current_; }
    [[nodiscard]] std::uint64_t number() const { return number_; }

    /// A whole number from `least` to `most`. An error calls it `what`.
    [[nodiscard]] int integer(std::string_view word, int least, int most, std::string_view what) const;

    /// Throws InputError, with the file and the line.
    template <typename... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
        throw InputError("{}:{}: {}", source_, number_, fmt::format(format, std::forward<Args>(args)...));
    }

private:
    std::string_view source_;
    std::string_view rest_;
    std::string_view current_;
    std::uint64_t number_;
};

}  // namespace vida

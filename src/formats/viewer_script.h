#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace vida {

/// The words of a LifeViewer script: all that stands between [[ and ]] in some comments, which must outlive
/// it.
class ScriptWords {
public:
    struct Word {
        std::string text;  ///< without its quotes, but with its backslashes
        bool isQuoted = false;
    };

    explicit ScriptWords(std::span<const std::string> comments) : lines_(comments) {}
    ScriptWords(const ScriptWords&) = delete;
    ScriptWords& operator=(const ScriptWords&) = delete;

    /// Nothing at the end.
    [[nodiscard]] std::optional<Word> next();

    /// Whether a [[ has been passed.
    [[nodiscard]] bool foundScript() const { return foundScript_; }
    /// The first quote or bracket so far that was left open, described. The words go on after it.
    [[nodiscard]] const std::optional<std::string>& fault() const { return fault_; }

private:
    [[nodiscard]] bool takeLine();
    /// The rest of the line starts with a quote.
    [[nodiscard]] Word takeQuoted();

    std::span<const std::string> lines_;
    std::string line_;
    std::string_view rest_;  ///< of line_
    bool isInBlock_ = false;
    bool foundScript_ = false;
    std::optional<std::string> fault_;
};

/// The first command that adds or removes cells, in the LifeViewer scripts that the comments hold.
[[nodiscard]] std::optional<std::string_view> commandThatChangesCells(std::span<const std::string> comments);

}  // namespace vida

#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/errors.h"
#include "formats/document.h"
#include "formats/viewer_script.h"
#include "render/annotations.h"

namespace vida {

/// Takes a script's commands and their arguments in turn. Whatever takes an argument throws InputError,
/// naming the command, if it is missing or bad.
class CommandReader {
public:
    static constexpr std::int64_t kLatestGeneration = 1'000'000'000'000'000;

    /// The description must outlive it.
    explicit CommandReader(const Description& description);

    [[nodiscard]] bool foundScript() const { return words_.foundScript(); }
    [[nodiscard]] bool atEnd() const { return !next_; }
    [[nodiscard]] bool atText() const { return next_ && next_->isQuoted; }
    [[nodiscard]] bool atNumber() const;
    /// The next word; empty at text or at the end.
    [[nodiscard]] std::string_view peek() const;

    /// Starts a command, of which errors then speak.
    std::string takeCommand();
    /// Takes the next word only if it is this one.
    bool take(std::string_view keyword);
    void skip();

    [[nodiscard]] std::string word(std::string_view expected);
    [[nodiscard]] double real(double least, double most);
    [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most);
    [[nodiscard]] std::int64_t generation() { return integer(0, kLatestGeneration); }
    /// Exactly, and above 0.
    [[nodiscard]] Generations rate();
    [[nodiscard]] double coordinate();
    /// Cells a generation.
    [[nodiscard]] double speed();
    /// Pixels a cell. A script may also give cells a pixel, with a minus.
    [[nodiscard]] double zoom() { return zoomOf(coordinate()); }
    [[nodiscard]] double zoomOf(double written) const;
    [[nodiscard]] LabelText labelText();
    [[nodiscard]] std::string message();

    template <typename... Args>
    [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
        throw InputError("the pattern's script is malformed: {}",
                         fmt::format(format, std::forward<Args>(args)...));
    }
    /// The next word is not what the command needs.
    [[noreturn]] void refuse(std::string_view expected) const;

private:
    [[nodiscard]] LabelText text(bool hasFields);

    const Description& description_;
    ScriptWords words_;
    std::optional<ScriptWords::Word> next_;
    std::string command_;
    std::size_t wordsRead_ = 0;
};

}  // namespace vida

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/limits.h"

namespace vida {

/// A named stream of bytes with look-ahead. Failures are InputErrors.
class Input {
public:
    /// Fills some of the buffer and returns how much: 0 at the end, and nothing to be asked again.
    using Source = std::function<std::optional<std::size_t>(std::span<char>)>;

    Input(std::string name, Source source) : name_(std::move(name)), source_(std::move(source)) {}

    [[nodiscard]] static Input fromFile(const std::filesystem::path& path);
    [[nodiscard]] static Input fromStandardInput();
    [[nodiscard]] static Input fromText(std::string name, std::string text);

    [[nodiscard]] const std::string& name() const { return name_; }
    /// Where it lies, if it is a file.
    [[nodiscard]] const std::optional<std::filesystem::path>& folder() const { return folder_; }

    /// From now on it polls `limits` before each chunk that it reads, and whenever a signal cuts a read
    /// short. It shares them with the inputs that it is decoded from or into.
    void watch(const Limits& limits) { *limits_ = limits; }
    void poll() const { limits_->poll(); }

    /// The next bytes: at least `count` of them unless the stream ends first. Valid until the next peek.
    [[nodiscard]] std::string_view peek(std::size_t count = 1);
    void skip(std::size_t count) {
        position_ += count;
        skipped_ += count;
    }
    [[nodiscard]] std::uint64_t skipped() const { return skipped_; }

private:
    friend Input decoded(Input input);

    /// What a Filter makes of `input`.
    template <typename Filter, typename... Args>
    [[nodiscard]] static Input filtered(Input input, Args... args);

    [[nodiscard]] std::size_t readChunk(std::span<char> buffer);

    std::string name_;
    std::optional<std::filesystem::path> folder_;
    Source source_;
    std::shared_ptr<Limits> limits_ = std::make_shared<Limits>();
    std::string buffer_;
    std::size_t position_ = 0;
    std::uint64_t skipped_ = 0;
    bool ended_ = false;
};

/// The folder of a regular file, and nothing for anything else.
[[nodiscard]] std::optional<std::filesystem::path> folderOfFile(const std::filesystem::path& path);

/// `input` unpacked if it is gzipped, in UTF-8 if a byte order mark says it is UTF-16 or UTF-32, and
/// without the mark.
[[nodiscard]] Input decoded(Input input);

}  // namespace vida

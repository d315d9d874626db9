#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <random>

#include "backends/backends.h"
#include "core/errors.h"
#include "core/rational.h"
#include "formats/read.h"
#include "simulation/setup.h"
#include "support/system.h"

namespace vida {

/// Sanitizers slow vida about ten times, so the longest tests do less under them.
inline constexpr bool kIsSanitized = !std::string_view(VIDA_SANITIZE).empty();

inline const Pattern kGlider{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};

/// Its circuit has 137 gates.
inline constexpr const char* kLargeRule = "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e";

using Words = std::vector<std::string>;

std::ostream& operator<<(std::ostream& stream, const BigInt& value);
std::ostream& operator<<(std::ostream& stream, const Rational& value);
void PrintTo(const Pattern& pattern, std::ostream* stream);
void PrintTo(const Statistics& statistics, std::ostream* stream);

Document documentOf(std::string text);
Pattern cellsOf(const Document& document);
Pattern cellsOf(std::string text);

/// Each cell as a square.
[[nodiscard]] Pattern enlarged(const Pattern& cells, int side);

/// Both go as far as asked, however long it takes.
void advance(Engine& engine, const BigInt& generations);
Pattern referenceAfter(const RuleAndGrid& ruleAndGrid, const Pattern& cells, int generations);

/// The message of the InputError that `work` throws, or "no error".
std::string refusal(const std::function<void()>& work);

/// GoogleTest's own expressions have no classes or alternatives on Windows.
[[nodiscard]] testing::Matcher<std::string> matchesRegex(const std::string& expression);

/// Polls for a long time, then gives up.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// Shared by all the tests of a process. It starts when it is first needed.
gl::Context& testContext();
/// With no name, `auto`. It lasts as long as the process.
const EngineFactory& enginesFor(std::optional<std::string_view> name,
                                std::optional<std::uint64_t> memory = std::nullopt);
std::unique_ptr<Engine> makeEngine(const std::string& name, const std::string& ruleAndGrid = "B3/S23",
                                   std::optional<std::uint64_t> memory = std::nullopt);

/// Seeded choices.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    int between(int least, int most) {
        return least + static_cast<int>(engine_() % static_cast<unsigned>(most - least + 1));
    }
    template <typename Item>
    Item among(std::initializer_list<Item> items) {
        return items.begin()[between(0, static_cast<int>(items.size()) - 1)];
    }
    Rect within(const Rect& region, int longestSide);
    Soup soup() { return {among({0.2, 0.375, 0.5}), engine_()}; }
    std::string totalisticRule();

private:
    std::mt19937 engine_;
};

/// Steps, edits and looks at an empty engine at random, beside the reference. All edits fall within `area`.
void compareWithReference(Engine& engine, const Rect& area, Dice& dice, int rounds, int longestStep);

/// A new folder, which goes when this does.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::string operator/(const std::string& name) const { return (path_ / name).make_preferred().string(); }
    [[nodiscard]] std::string read(const std::string& name) const;
    void write(const std::string& name, std::string_view contents) const;
    [[nodiscard]] bool has(const std::string& name) const { return std::filesystem::exists(path_ / name); }
    [[nodiscard]] std::vector<std::string> names() const;

private:
    std::filesystem::path path_;
};

}  // namespace vida

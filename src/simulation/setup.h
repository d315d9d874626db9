#pragma once

#include "core/symmetry.h"
#include "formats/read.h"
#include "simulation/simulation.h"

namespace vida {

struct SoupSetup {
    double density = 0.5;
    std::uint64_t seed = 0;
    std::optional<Rect> region;  ///< left out, the whole board
    Symmetry symmetry;           ///< about the middle of the region
};

/// Words as cells.
struct TextSetup {
    std::string words;
    std::optional<Rect> box;  ///< what they fill; left out, they have a usual size
    /// Gives the cells, with their box as the frame. It is the caller's, who has the typeface.
    Document (*draw)(const TextSetup&, const Limits&) = nullptr;
};

/// How a simulation starts: the command line's board options.
struct Setup {
    std::optional<std::string> pattern;  ///< as openPattern() takes it
    std::optional<TextSetup> text;       ///< in place of a pattern
    std::optional<SoupSetup> soup;       ///< with a text, only within its letters
    std::optional<Rule> rule;
    std::optional<Topology> topology;
    bool centred = false;                  ///< whether the pattern moves to the middle of the board
    std::shared_ptr<const Pattern> cells;  ///< on the board, in place of a pattern or a soup
    /// The edges of a board that is the frame of the pattern or the text, in place of `topology`.
    std::optional<Topology::Kind> fitted;
    std::vector<std::filesystem::path> ruleFolders;  ///< as in ReadOptions
    std::optional<std::string> ruleName;             ///< likewise

    [[nodiscard]] ReadOptions readOptions(const Limits& limits) const;

    /// The soup, if the cells are nothing else.
    [[nodiscard]] std::optional<SoupSetup> plainSoup() const { return text ? std::nullopt : soup; }
};

struct LoadedSimulation {
    Simulation simulation;
    Notices notices;
};

/// Within the factory's limits. Throws InputError.
[[nodiscard]] LoadedSimulation load(const EngineFactory& factory, const Setup& setup, Workload workload);

/// The same with a pattern that is already open.
[[nodiscard]] LoadedSimulation load(const EngineFactory& factory, Input input, const Setup& setup,
                                    Workload workload);

/// The same with the cells of an array, which stay where they are unless the board is `fitted` to it.
[[nodiscard]] LoadedSimulation load(const EngineFactory& factory, Document array,
                                    std::optional<Topology::Kind> fitted, Workload workload);

/// A board of that size, which must be within Topology::kMaxSide.
[[nodiscard]] Topology boardOf(const Rect& frame, Topology::Kind edges);

/// The cells that a soup fills. Throws InputError if they are infinitely many or off the board.
[[nodiscard]] Rect regionOf(const SoupSetup& soup, const Topology& topology);

/// Replaces the cells of regionOf() with the soup. It throws as that does, before anything has changed.
/// After LimitReached or Interrupted the region may hold a part of the soup.
void fillWithSoup(Engine& engine, const SoupSetup& soup, const Limits& limits);

/// Throws InputError unless the cells within `bounds` are all on the board. `name` says whose they are.
void checkOnBoard(const Rect& bounds, const Topology& topology, std::string_view name);

}  // namespace vida

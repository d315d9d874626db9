#pragma once

#include <filesystem>

#include "formats/cell_source.h"

namespace vida {

/// Whether the name ends in an extension that saveDocument() knows.
[[nodiscard]] bool hasPatternExtension(const std::filesystem::path& path);
/// Throws InputError unless it does.
void checkPatternExtension(const std::filesystem::path& path);
/// Whether the format of that name keeps states above 1. It throws in the same way.
[[nodiscard]] bool holdsStates(const std::filesystem::path& path);
/// Whether the name is that of a .npy file, perhaps gzipped.
[[nodiscard]] bool namesArray(const std::filesystem::path& path);

/// What a file of that name takes for its drawnRegion(), or 0 if that depends on the cells.
[[nodiscard]] double leastBytesOfDocument(const std::filesystem::path& path, const Rect& drawn);

/// Throws if that drawnRegion() is too large for the format of that name, or for its disk.
void checkRoomForRegion(const std::filesystem::path& path, const Rect& drawn);
/// Throws if it is already clear that no cells on that grid could be saved there by saveDocument().
void checkRoomForDocument(const std::filesystem::path& path, const Topology& topology);
/// The same for saveCompactly().
void checkRoomForCompact(const std::filesystem::path& path, const RuleAndGrid& ruleAndGrid);

/// Replaces the file, once the new one is whole, in the format that its extension names; a stream that
/// has none gets RLE. Returns what that format could not hold.
[[nodiscard]] Notices saveDocument(const std::filesystem::path& path, const Description& description,
                                   const CellSource& cells);

/// Of the format that holds any such cells and is quick to write: PBM for a bounded board of two states,
/// macrocell for other grids where the cells fit as a tree, and else RLE.
[[nodiscard]] std::string_view compactExtension(const RuleAndGrid& ruleAndGrid, const CellSource& cells);

/// As saveDocument(), in that format whatever the name. It holds the rule's file, if there is one, so it
/// opens in any folder.
void saveCompactly(const std::filesystem::path& path, const Description& description,
                   const CellSource& cells);

/// The same in a format of the caller's choice, which must be able to hold it all.
void writeWithRuleFile(Output& output, std::string_view extension, const Description& description,
                       const CellSource& cells);

[[nodiscard]] std::string toRle(const Description& description, const Pattern& pattern);

}  // namespace vida

#pragma once

#include <string>

#include "session/identification.h"
#include "window/panel_style.h"

// What the verdict's panel and the census dialog both show. Each draws at ImGui's cursor.
namespace vida {

// In lines of text.
inline constexpr float kVerdictWidth = 19;
inline constexpr float kCensusRowHeight = 1.3F;
inline constexpr float kLeastRoomForApgcode = 4;

/// Apart from the colours of the selection and the paste.
inline constexpr ImU32 kLitObject = IM_COL32(255, 110, 220, 255);

void drawVerdictSentence(const Identification& identification);

/// Where the text starts, in a row that starts at the cursor.
[[nodiscard]] ImVec2 censusTextCorner();
/// The count and the name. A name that is too long for the row loses its middle.
void drawCensusRow(const CensusEntry& entry, const CensusEntry& commonest, bool isLit);

/// On as many lines as it needs. If they are more than `height` pixels hold, it loses a part near its end.
void drawApgcode(const std::string& apgcode, float height);

}  // namespace vida

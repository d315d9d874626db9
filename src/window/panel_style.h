#pragma once

#include <imgui.h>

#include <glm/vec2.hpp>
#include <string>
#include <string_view>

// The colours, sizes and text that all panels share.
namespace vida {

inline constexpr ImU32 kAccent = IM_COL32(72, 214, 186, 255);
inline constexpr ImU32 kAccentFill = IM_COL32(24, 122, 110, 255);  ///< behind text
inline constexpr ImU32 kBrighterAccentFill = IM_COL32(30, 146, 130, 255);
inline constexpr ImU32 kAmber = IM_COL32(255, 190, 80, 255);
inline constexpr ImU32 kErrorText = IM_COL32(255, 138, 128, 255);
inline constexpr ImGuiWindowFlags kFixedPanel = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                                ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing |
                                                ImGuiWindowFlags_NoScrollWithMouse;

/// Panels size themselves and take the keyboard over this many frames.
inline constexpr int kFramesToSettle = 4;

[[nodiscard]] float barHeight();

/// Sizes are in lines of text, so that they follow the scale.
[[nodiscard]] inline float em(float count) {
    return count * ImGui::GetFontSize();
}

[[nodiscard]] float widthOf(std::string_view words);

/// One line that is at most so many pixels wide. An ellipsis stands for its end, or with `keepsEnd` its
/// start.
[[nodiscard]] std::string fitted(std::string_view words, float width, bool keepsEnd = false);

/// The lowest row of the messages that the last frame showed over those columns, or 0.
[[nodiscard]] float bottomOfBanners(float left, float right);

/// ImGui's own text functions take a format; these take text.
void text(std::string_view words, ImU32 colour = 0);
void dimText(std::string_view words);
void wrappedText(std::string_view words, ImU32 colour = 0);
void dimWrappedText(std::string_view words);
/// With the keys, if there are any, dim after the words.
void keyedTooltip(std::string_view words, std::string_view keys);

[[nodiscard]] inline ImVec2 pointOf(glm::dvec2 pixel) {
    return {static_cast<float>(pixel.x), static_cast<float>(pixel.y)};
}

}  // namespace vida

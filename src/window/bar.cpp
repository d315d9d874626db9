#include "window/bar.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "session/brief_numbers.h"
#include "window/panel_style.h"

namespace vida {
namespace {

enum class Icon { Menu, Start, Back, Play, Pause, Step, Minus, Plus };

void drawIcon(Icon icon, ImVec2 middle, ImU32 colour) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float unit = std::round(em(1) / 16);
    const auto at = [&](float x, float y) {
        return ImVec2(std::round(middle.x) + x * unit, std::round(middle.y) + y * unit);
    };
    const auto box = [&](float left, float top, float right, float bottom) {
        list.AddRectFilled(at(left, top), at(right, bottom), colour);
    };
    const auto arrow = [&](float base, float tip, float half) {
        if (tip < base) half = -half;  // ImGui smooths only the edges of clockwise shapes
        list.AddTriangleFilled(at(base, -half), at(tip, 0), at(base, half), colour);
    };
    switch (icon) {
        case Icon::Menu:
            box(-6, -6, 6, -4);
            box(-6, -1, 6, 1);
            box(-6, 4, 6, 6);
            break;
        case Icon::Start:
            box(-8, -5, -6, 5);
            arrow(1, -6, 5);
            arrow(8, 1, 5);
            break;
        case Icon::Back:
            arrow(2, -6, 5);
            box(3, -5, 5, 5);
            break;
        case Icon::Play:
            arrow(-4, 7, 7);
            break;
        case Icon::Pause:
            box(-5, -6, -1, 6);
            box(1, -6, 5, 6);
            break;
        case Icon::Step:
            box(-5, -5, -3, 5);
            arrow(-2, 6, 5);
            break;
        case Icon::Minus:
            box(-4, -1, 4, 1);
            break;
        case Icon::Plus:
            box(-4, -1, 4, 1);
            box(-1, -4, 1, 4);
            break;
    }
}

void tooltip(std::string_view words, std::string_view keys = {}) {
    if (!ImGui::IsItemHovered()) return;
    const bool onTheRight = ImGui::GetItemRectMin().x > ImGui::GetIO().DisplaySize.x / 2;
    ImGui::SetNextWindowPos({onTheRight ? ImGui::GetItemRectMax().x : ImGui::GetItemRectMin().x,
                             ImGui::GetWindowPos().y - em(0.25F)},
                            ImGuiCond_Always, {onTheRight ? 1.0F : 0.0F, 1});
    keyedTooltip(words, keys);
}

bool iconButton(Icon icon, ImU32 colour = 0) {
    ImGui::PushID(static_cast<int>(icon));
    const bool pressed = ImGui::Button("", {em(1.75F), ImGui::GetFrameHeight()});
    ImGui::PopID();
    const ImVec2 first = ImGui::GetItemRectMin();
    const ImVec2 last = ImGui::GetItemRectMax();
    drawIcon(icon, {(first.x + last.x) / 2, (first.y + last.y) / 2},
             colour != 0 ? colour : ImGui::GetColorU32(ImGuiCol_Text));
    return pressed;
}

/// Makes the last item do what a key does, if anything, and say so.
void actAs(Shell& shell, std::string_view key, bool pressed, std::string_view explanation = {}) {
    const Binding* action = shell.keymap.find(key);
    if (explanation.empty() && action != nullptr) explanation = action->label;
    if (!explanation.empty()) tooltip(explanation, key);
    if (pressed && action != nullptr && shell.allows(*action)) action->perform(shell);
    ImGui::SameLine();
}

void drawRunButtons(Shell& shell, bool isRunning) {
    actAs(shell, "Ctrl+R", iconButton(Icon::Start));
    actAs(shell, "B", iconButton(Icon::Back));
    actAs(shell, "Enter", iconButton(isRunning ? Icon::Pause : Icon::Play, kAccent));
    actAs(shell, "Space", iconButton(Icon::Step));
    ImGui::SameLine(0, em(0.5F));
    actAs(shell, "-", iconButton(Icon::Minus));
    actAs(shell, "+", iconButton(Icon::Plus));
}

/// The width of text if all its digits were wide ones, so that a running count shakes nothing.
float steadyWidth(std::string words) {
    std::ranges::replace_if(
        words, [](char letter) { return letter >= '0' && letter <= '9'; }, '4');
    return ImGui::CalcTextSize(words.c_str()).x;
}

float labelWidthOf(const BarFigure& figure) {
    return figure.label.empty() ? 0 : widthOf(figure.label) + em(0.4F);
}

float buttonWidthOf(const BarFigure& figure) {
    return std::ceil(labelWidthOf(figure) + std::max(steadyWidth(figure.value), em(figure.leastWidth)) +
                     em(1));
}

float widthOfFigures(std::span<const BarFigure> figures) {
    float width = 0;
    for (const BarFigure& figure : figures) width += buttonWidthOf(figure) + ImGui::GetStyle().ItemSpacing.x;
    return width;
}

/// Takes them by rank, each if there is still room for it.
std::vector<BarFigure> figuresThatFit(std::vector<BarFigure> figures, float room) {
    std::vector<BarFigure> byRank = figures;
    std::ranges::stable_sort(byRank, std::greater(), &BarFigure::rank);
    for (const BarFigure& figure : byRank) {
        const float width = widthOfFigures({&figure, 1});
        if (width <= room) {
            room -= width;
        } else {
            std::erase_if(figures, [&](const BarFigure& other) {
                return other.rank == figure.rank && other.key == figure.key;
            });
        }
    }
    return figures;
}

void drawFigure(Shell& shell, const BarFigure& figure) {
    const std::string id = fmt::format("##{} {}", static_cast<int>(figure.rank), figure.key);
    const bool pressed = ImGui::Button(id.c_str(), {buttonWidthOf(figure), ImGui::GetFrameHeight()});
    const ImVec2 at{ImGui::GetItemRectMin().x + em(0.5F),
                    ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y};
    ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text);
    if (figure.isAccented) colour = kAccent;
    if (figure.isWarning) colour = kErrorText;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(at, ImGui::GetColorU32(ImGuiCol_TextDisabled), std::string(figure.label).c_str());
    list.AddText({at.x + labelWidthOf(figure), at.y}, colour, figure.value.c_str());
    actAs(shell, figure.key, pressed, figure.explanation);
}

void drawFigures(Shell& shell, std::vector<BarFigure> wanted) {
    const float room = ImGui::GetContentRegionAvail().x - em(0.5F);
    const std::vector<BarFigure> figures = figuresThatFit(std::move(wanted), room);
    const auto firstOnTheRight = std::ranges::find(figures, true, &BarFigure::isOnTheRight);
    for (auto figure = figures.begin(); figure != figures.end(); ++figure) {
        if (figure == firstOnTheRight)
            ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room - widthOfFigures(figures));
        drawFigure(shell, *figure);
    }
}

std::string spellRate(double rate) {
    constexpr double kLeastWhole = 10;
    if (!std::isfinite(rate)) return "over 1e308";  // a step can be too large for a double
    return rate < kLeastWhole ? fmt::format("{:.1f}", rate) : briefCount(BigInt(std::round(rate)));
}

/// On a software driver, a clear is several times quicker than ImGui's textured and blended rectangle.
void clearBar(const ImDrawList* /*list*/, const ImDrawCmd* /*command*/) {
    glScissor(0, 0, static_cast<int>(ImGui::GetIO().DisplaySize.x), static_cast<int>(barHeight()));
    glClearBufferfv(GL_COLOR, 0, &ImGui::GetStyleColorVec4(ImGuiCol_WindowBg).x);
}

}  // namespace

bool isBarRoomy() {
    constexpr float kLeastRoomyWidth = 76;  // in lines of text
    return ImGui::GetIO().DisplaySize.x > em(kLeastRoomyWidth);
}

BarFigure speedFigure(const Speed& speed) {
    return {.rank = BarFigure::Rank::Speed, .value = speed.name(), .key = "S", .leastWidth = 4.5F};
}

BarFigure generationFigure(const BigInt& generation) {
    return {.rank = BarFigure::Rank::Generation,
            .label = isBarRoomy() ? "Generation" : "Gen",
            .value = withCommas(generation),
            .key = "G",
            .leastWidth = 2.5F};
}

BarFigure populationFigure(const BigInt& population, std::string_view key) {
    return {.rank = BarFigure::Rank::Population,
            .label = isBarRoomy() ? "Population" : "Pop",
            .value = withCommas(population),
            .key = key,
            .leastWidth = 2.5F};
}

BarFigure engineFigure(std::string name, std::string device) {
    return {.rank = BarFigure::Rank::Engine,
            .label = isBarRoomy() ? "Engine" : "",
            .value = std::move(name),
            .explanation = std::move(device)};
}

BarFigure patternsFigure() {
    return {.rank = BarFigure::Rank::Patterns, .value = "Patterns", .key = "Ctrl+L", .isOnTheRight = true};
}

BarFigure helpFigure() {
    return {.rank = BarFigure::Rank::Help, .value = "Help", .key = "H", .isOnTheRight = true};
}

BarFigure rateFigure(double generationsPerSecond, double framesPerSecond) {
    return {.rank = BarFigure::Rank::Rate,
            .value = fmt::format("{} gen/s", spellRate(generationsPerSecond)),
            .explanation = fmt::format("Generations a second, in {:.0f} frames", framesPerSecond),
            .leastWidth = 4};
}

BarFigure modeFigure(std::string name, std::string_view key, std::string explanation) {
    return {.value = std::move(name),
            .key = key,
            .explanation = std::move(explanation),
            .isAccented = true,
            .isOnTheRight = true};
}

void drawBar(Shell& shell, Menus& menus, std::optional<bool> isRunning, std::vector<BarFigure> figures) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, display.y - barHeight()});
    ImGui::SetNextWindowSize({display.x, barHeight()});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        {em(0.4F), std::floor((barHeight() - ImGui::GetFrameHeight()) / 2)});
    ImGui::Begin("bar", nullptr, kFixedPanel | ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar(3);
    ImGui::GetWindowDrawList()->AddCallback(clearBar, nullptr);
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.125F), 0});

    if (iconButton(Icon::Menu)) menus.open();
    tooltip("Menu", "F9");
    ImGui::SameLine(0, em(0.5F));
    if (isRunning) drawRunButtons(shell, *isRunning);
    drawFigures(shell, std::move(figures));

    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    ImGui::End();
}

}  // namespace vida

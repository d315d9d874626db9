#include "render/label_layout.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/mat2x2.hpp>
#include <glm/trigonometric.hpp>

#include "core/text.h"
#include "render/caption_text.h"
#include "render/font.h"

namespace vida {
namespace {

/// Around the text, in ems.
constexpr glm::dvec2 kLabelMargin{0.4, 0.2};

struct SetLine {
    std::u32string characters;  ///< that the typeface has
    std::vector<double> pens;   ///< before each of them, in ems
    double width = 0;
};

SetLine setLine(std::string_view text) {
    SetLine line;
    for (const CaptionWord& word : CaptionText::parse(text).words) {
        if (word.gap != CaptionWord::Gap::None) line.characters += U' ';
        line.characters += word.characters;
    }
    for (std::size_t i = 0; i < line.characters.size(); ++i) {
        line.pens.push_back(line.width);
        line.width += Font::advanceInEms(line.characters[i], line.characters.c_str()[i + 1]);
    }
    return line;
}

std::string wrapped(std::string_view text, double widestInEms) {
    std::string lines;
    std::size_t start = 0;  // of the last line
    for (const std::string_view word : split(text, ' ')) {
        if (word.data() != text.data()) {
            const bool isFull = setLine(lines.substr(start) + ' ' + std::string(word)).width > widestInEms;
            lines += isFull ? '\n' : ' ';
            if (isFull) start = lines.size();
        }
        lines += word;
    }
    return lines;
}

}  // namespace

glm::dvec2 roomOf(const PlacedLabel& label) {
    glm::dvec2 ems{};
    for (const std::string_view line : split(label.text, '\n')) {
        ems.x = std::max(ems.x, setLine(line).width);
        ems.y += PlacedLabel::kLinePitch;
    }
    return label.size * (ems + 2.0 * kLabelMargin);
}

void fitToPicture(PlacedLabel& label, Extent size) {
    if (roomOf(label).x > size.width) {
        const double widest = size.width / label.size - 2 * kLabelMargin.x;
        std::string text;
        for (const std::string_view line : split(label.text, '\n')) text += wrapped(line, widest) + '\n';
        text.pop_back();
        label.text = std::move(text);
    }
    const glm::dvec2 spare = glm::dvec2(size.width, size.height) / roomOf(label);
    label.size *= std::min({spare.x, spare.y, 1.0});
}

void keepInside(PlacedLabel& label, Extent size) {
    const glm::dvec2 whole(size.width, size.height);
    const glm::dvec2 half = glm::min(roomOf(label), whole) / 2.0;
    const glm::dvec2 beyond = label.centre - glm::clamp(label.centre, glm::dvec2(), whole);
    label.centre = glm::clamp(label.centre, half, whole - half) + beyond;
}

std::vector<std::vector<Contour>> lettersOf(const PlacedLabel& label, Extent size) {
    constexpr double kReachInEms = 3;  // of any character and its halo, from the pen
    const double cosine = std::cos(glm::radians(label.angle));
    const double sine = std::sin(glm::radians(label.angle));
    const glm::dmat2 turn(cosine, sine, -sine, cosine);
    const glm::dvec2 middle = glm::dvec2(size.width, size.height) / 2.0;
    const std::vector<std::string_view> lines = split(label.text, '\n');

    std::vector<std::vector<Contour>> letters;
    for (std::size_t row = 0; row < lines.size(); ++row) {
        const SetLine line = setLine(lines[row]);
        for (std::size_t i = 0; i < line.characters.size(); ++i) {
            const glm::dvec2 pen(label.size * (line.pens[i] - line.width / 2),
                                 label.baselineOf(row, lines.size()));
            const glm::dvec2 outside = glm::abs(label.centre + turn * pen - middle) - middle;
            if (std::max(outside.x, outside.y) > kReachInEms * label.size) continue;
            for (Contour& contour :
                 letters.emplace_back(Font::outlineInEms(line.characters[i], label.size))) {
                for (glm::dvec2& point : contour) point = label.centre + turn * (pen + label.size * point);
            }
        }
    }
    return letters;
}

}  // namespace vida

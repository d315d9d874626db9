#include "window/comments_pane.h"

#include <algorithm>
#include <cmath>

#include "core/encoding.h"
#include "window/panel_style.h"

namespace vida {
namespace {

float commentRowPitch() {
    return std::round(em(1.25F));
}

float drawingPitch() {
    return std::round(em(0.6F));
}

/// Takes a character from the front of valid UTF-8.
std::string_view takeBytesOfCharacter(std::string_view& text) {
    const std::string_view before = text;
    static_cast<void>(takeCharacter(text));
    return before.substr(0, before.size() - text.size());
}

/// In bytes. It ends at a space, unless one word is too long.
std::size_t lengthWithin(std::string_view line, float width) {
    constexpr std::size_t kLongestRow = 1000;
    const std::string_view part = line.substr(0, kLongestRow);
    const char* end = nullptr;
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), width, 0, part.data(), part.data() + part.size(),
                                    &end);
    const auto fits = static_cast<std::size_t>(end - part.data());
    const std::size_t space = line.substr(0, fits + 1).rfind(' ');
    const bool hasBreak = space != std::string_view::npos && space > line.find_first_not_of(' ');
    return fits < line.size() && hasBreak ? space : fits;
}

/// Is given a part of a row, and how far from the row's start it goes.
using PieceVisitor = std::function<void(std::string_view, float)>;

/// The typeface has no fixed pitch, so each character is put in the middle of a column.
void placeDrawing(std::string_view text, const PieceVisitor& visit) {
    const float pitch = drawingPitch();
    for (float left = 0; !text.empty(); left += pitch) {
        const std::string_view character = takeBytesOfCharacter(text);
        visit(character, left + (pitch - widthOf(character)) / 2);
    }
}

/// What follows a gap starts at its column, unless the words before it reach that far.
void placeTableRow(std::string_view text, const PieceVisitor& visit) {
    const float pitch = em(0.46F);  // a little more than the average letter
    float free = 0;
    for (std::size_t start = text.find_first_not_of(' '); start != std::string_view::npos;) {
        const std::string_view entry = text.substr(start, text.find("  ", start) - start);
        const float left = std::max(static_cast<float>(start) * pitch, free);
        visit(entry, left);
        free = left + widthOf(entry) + pitch;
        start = text.find_first_not_of(' ', start + entry.size());
    }
}

void placeCommentRow(const CommentRow& row, const PieceVisitor& visit) {
    if (row.kind == CommentRow::Kind::Drawing) return placeDrawing(row.text, visit);
    if (row.kind == CommentRow::Kind::Table) return placeTableRow(row.text, visit);
    visit(row.text, 0);
}

void drawCommentRow(const CommentRow& row, ImVec2 corner) {
    placeCommentRow(row, [&](std::string_view piece, float left) {
        ImGui::GetWindowDrawList()->AddText({std::round(corner.x + left), corner.y},
                                            ImGui::GetColorU32(ImGuiCol_Text), piece.data(),
                                            piece.data() + piece.size());
    });
}

void scrollCommentsBy(const std::function<bool(std::string_view)>& wasPressed) {
    const float step = 2 * commentRowPitch();
    const float page = std::max(ImGui::GetWindowHeight() - step, step);
    float top = ImGui::GetScrollY();
    if (wasPressed("Up")) top -= step;
    if (wasPressed("Down")) top += step;
    if (wasPressed("PageUp")) top -= page;
    if (wasPressed("PageDown")) top += page;
    if (wasPressed("Home")) top = 0;
    if (wasPressed("End")) top = ImGui::GetScrollMaxY();
    if (top != ImGui::GetScrollY()) ImGui::SetScrollY(std::max(top, 0.0F));

    const float stride = ImGui::GetWindowWidth() / 4;
    if (wasPressed("Shift+Left")) ImGui::SetScrollX(std::max(ImGui::GetScrollX() - stride, 0.0F));
    if (wasPressed("Shift+Right")) ImGui::SetScrollX(ImGui::GetScrollX() + stride);
}

}  // namespace

void CommentsPane::layOut(float width) {
    wrapWidth_ = width;
    rows_ = layOutComments(credits_->comments,
                           [width](std::string_view line) { return lengthWithin(line, width); });
    widestRow_ = 0;
    const auto measure = [this](std::string_view piece, float left) {
        widestRow_ = std::max(widestRow_, left + widthOf(piece));
    };
    for (const CommentRow& row : rows_) {
        if (row.kind == CommentRow::Kind::Table) placeTableRow(row.text, measure);
        // Its bytes are at least as many as its characters.
        if (row.kind == CommentRow::Kind::Drawing)
            widestRow_ = std::max(widestRow_, static_cast<float>(row.text.size()) * drawingPitch());
    }
}

void CommentsPane::draw(const std::shared_ptr<const Credits>& credits, float mostHeight,
                        const std::function<bool(std::string_view)>& wasPressed) {
    const float scrollbar = ImGui::GetStyle().ScrollbarSize;
    const float width = ImGui::GetContentRegionAvail().x - scrollbar - em(0.25F);
    const bool isNew = credits != credits_;
    if (isNew || width != wrapWidth_) {
        credits_ = credits;
        layOut(width);
    }

    const float pitch = commentRowPitch();
    const float fullHeight = static_cast<float>(rows_.size()) * pitch;
    const float height = std::min(fullHeight + (widestRow_ > width ? scrollbar : 0), mostHeight);
    ImGui::SetNextWindowContentSize({std::max(widestRow_, width), fullHeight});
    ImGui::BeginChild("comments", {0, height}, {}, ImGuiWindowFlags_HorizontalScrollbar);
    if (isNew) {
        // ImGui remembers where the last pattern's were scrolled to.
        ImGui::SetScrollX(0);
        ImGui::SetScrollY(0);
    }
    scrollCommentsBy(wasPressed);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const auto first = static_cast<std::size_t>(ImGui::GetScrollY() / pitch);
    const auto end = static_cast<std::size_t>((ImGui::GetScrollY() + height) / pitch) + 1;
    for (std::size_t row = first; row < std::min(end, rows_.size()); ++row)
        drawCommentRow(rows_[row], {corner.x, corner.y + static_cast<float>(row) * pitch});
    ImGui::EndChild();
}

}  // namespace vida

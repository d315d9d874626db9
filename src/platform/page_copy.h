#pragma once

#include <algorithm>
#include <cstddef>

namespace vida {

/// How Pages grow where the system cannot move them. It copies into fresh pages, leaving alone those that
/// would stay zero. Each piece is given to `discard(start, bytes)` once it is copied, so that little is held
/// twice.
void movePages(void* from, void* to, std::size_t bytes, const auto& discard) {
    constexpr std::size_t kPageBytes = 4 << 10;
    constexpr std::size_t kPieceBytes = 1 << 20;
    auto* const source = static_cast<char*>(from);
    for (std::size_t piece = 0; piece < bytes; piece += kPieceBytes) {
        const std::size_t pieceEnd = std::min(piece + kPieceBytes, bytes);
        for (std::size_t page = piece; page < pieceEnd; page += kPageBytes) {
            char* const end = source + std::min(page + kPageBytes, pieceEnd);
            const bool isWritten = std::any_of(source + page, end, [](char byte) { return byte != 0; });
            if (isWritten) std::copy(source + page, end, static_cast<char*>(to) + page);
        }
        discard(source + piece, pieceEnd - piece);
    }
}

}  // namespace vida

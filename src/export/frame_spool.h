#pragma once

#include <filesystem>

#include "platform/spool_file.h"
#include "render/picture.h"

namespace vida {

/// A stack of pictures of one size, compressed, on a disk. Its memory does not grow with their number.
class FrameSpool {
public:
    /// It and the rest throw Failure if the disk fails or is full.
    FrameSpool(const std::filesystem::path& folder, Extent size);

    void push(const Picture& picture);
    [[nodiscard]] Picture pop();

private:
    SpoolFile file_;  ///< each picture's zlib stream, and then the size of that
    Extent size_;
};

}  // namespace vida

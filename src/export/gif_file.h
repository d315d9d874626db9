#pragma once

#include <string>

#include "core/geometry.h"
#include "export/quantiser.h"
#include "formats/output.h"

namespace vida {

/// What becomes of the part of the screen that a frame drew, once its time is up. The values are GIF's.
enum class Disposal { Keep = 1, Clear = 2 };

/// The blocks of a GIF89a file, which appears under its name at commit().
class GifFile {
public:
    /// It plays for ever if `plays` is 0.
    GifFile(const std::string& name, Extent size, int plays);

    /// Stores the pixels of `frame` that lie in `part`, which is not empty.
    void add(const IndexedFrame& frame, const Rect& part, int hundredths, Disposal disposal);

    void commit();

private:
    AtomicFile file_;
    Extent size_;
};

}  // namespace vida

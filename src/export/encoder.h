#pragma once

#include <memory>
#include <string>

#include "export/destination.h"
#include "export/encoding.h"

namespace vida {

/// One output format.
class Encoder {
public:
    virtual ~Encoder() = default;

    /// Whether several frames may be added at once, in any order.
    [[nodiscard]] virtual bool isParallel() const { return false; }
    virtual void add(std::int64_t frame, Picture picture) = 0;
    /// Without this, a GIF or a video does not appear at all.
    virtual void finish() {}
};

[[nodiscard]] std::unique_ptr<Encoder> makeGifEncoder(const std::string& name, Extent size,
                                                      const Encoding& encoding);
[[nodiscard]] std::unique_ptr<Encoder> makeVideoEncoder(const Destination& destination, Extent size,
                                                        const Encoding& encoding);
[[nodiscard]] std::unique_ptr<Encoder> makeStreamEncoder(const Encoding& encoding);
/// Throws Failure unless the program that encodes video can be started.
void checkVideoEncoder();
/// Throws unless standard output is open, and is no terminal.
void checkStreamEncoder();

}  // namespace vida

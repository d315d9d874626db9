#include "formats/input.h"

#define ZLIB_CONST
#include <zlib.h>

#include <memory>
#include <utility>

#include "core/errors.h"
#include "platform/files.h"

namespace vida {
namespace {

constexpr std::string_view kGzipMagic = "\x1F\x8B";

class Gunzip {
public:
    explicit Gunzip(Input packed) : packed_(std::move(packed)) {
        if (inflateInit2(&stream_, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
    }
    Gunzip(const Gunzip&) = delete;
    Gunzip& operator=(const Gunzip&) = delete;
    ~Gunzip() { inflateEnd(&stream_); }

    std::size_t read(std::span<char> buffer) {
        stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream_.avail_out = static_cast<uInt>(buffer.size());
        while (stream_.avail_out == buffer.size()) {
            const std::string_view bytes = packed_.peek(kGzipMagic.size());
            if (betweenMembers_ && !bytes.starts_with(kGzipMagic)) break;
            if (bytes.empty()) throw InputError("{}: the gzip data is cut short", packed_.name());
            stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
            stream_.avail_in = static_cast<uInt>(bytes.size());
            const int status = inflate(&stream_, Z_NO_FLUSH);
            packed_.skip(bytes.size() - stream_.avail_in);
            if (status != Z_OK && status != Z_STREAM_END) {
                throw InputError("{}: the gzip data is damaged", packed_.name());
            }
            betweenMembers_ = status == Z_STREAM_END;
            if (betweenMembers_) inflateReset(&stream_);
        }
        return buffer.size() - stream_.avail_out;
    }

private:
    Input packed_;
    z_stream stream_{};
    bool betweenMembers_ = false;
};

class Utf16Decoder {
public:
    Utf16Decoder(Input wide, bool bigEndian) : wide_(std::move(wide)), bigEndian_(bigEndian) {}

    std::size_t read(std::span<char> buffer) {
        std::size_t size = 0;
        while (size + 4 <= buffer.size() && wide_.peek(2).size() >= 2) {
            unsigned code = nextUnit();
            if ((code & 0xFC00) == 0xD800 && wide_.peek(2).size() >= 2) {
                code = 0x10000 + ((code & 0x3FF) << 10 | (nextUnit() & 0x3FF));
            }
            const int extra = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
            buffer[size++] = static_cast<char>((extra > 0 ? 0xFF80U >> extra : 0) | code >> 6 * extra);
            for (int i = extra - 1; i >= 0; --i)
                buffer[size++] = static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
        }
        return size;
    }

private:
    unsigned nextUnit() {
        const std::string_view bytes = wide_.peek(2);
        wide_.skip(2);
        const auto byte = [&](bool second) -> unsigned {
            return static_cast<unsigned char>(bytes[second ? 1 : 0]);
        };
        return byte(!bigEndian_) << 8 | byte(bigEndian_);
    }

    Input wide_;
    bool bigEndian_;
};

Input inputFrom(InputFile opened) {
    const auto file = std::make_shared<InputFile>(std::move(opened));  // a Source must be copyable
    return {file->name(), [file](std::span<char> buffer) { return file->read(buffer); }};
}

}  // namespace

template <typename Filter, typename... Args>
Input Input::filtered(Input input, Args... args) {
    Input output(input.name(), nullptr);
    output.limits_ = input.limits_;
    const auto filter = std::make_shared<Filter>(std::move(input), args...);
    output.source_ = [filter](std::span<char> buffer) { return filter->read(buffer); };
    return output;
}

Input Input::fromFile(const std::filesystem::path& path) {
    return inputFrom(InputFile::open(path));
}

Input Input::fromStandardInput() {
    return inputFrom(InputFile::standardInput());
}

Input Input::fromText(std::string name, std::string text) {
    Input input(std::move(name), nullptr);
    input.buffer_ = std::move(text);
    input.ended_ = true;
    return input;
}

std::size_t Input::readChunk(std::span<char> buffer) {
    while (true) {
        limits_->poll();
        if (const auto count = source_(buffer)) return *count;
    }
}

std::string_view Input::peek(std::size_t count) {
    constexpr std::size_t kChunk = 1 << 16;
    while (buffer_.size() - position_ < count && !ended_) {
        buffer_.erase(0, std::exchange(position_, 0));
        const std::size_t held = buffer_.size();
        buffer_.resize(held + kChunk);
        buffer_.resize(held + readChunk({&buffer_[held], kChunk}));
        ended_ = buffer_.size() == held;
    }
    return std::string_view(buffer_).substr(position_);
}

Input decoded(Input input) {
    if (input.peek(2).starts_with(kGzipMagic)) input = Input::filtered<Gunzip>(std::move(input));

    // With no byte order mark, UTF-16 shows by the zero half of its first two letters.
    const std::string_view start = input.peek(4);
    const auto zeroHalves = [&](std::size_t half) {
        return start.size() >= 4 && start[half] == 0 && start[half + 2] == 0 && start[1 - half] != 0 &&
               start[3 - half] != 0;
    };
    const bool bigEndian = start.starts_with("\xFE\xFF") || zeroHalves(0);
    if (bigEndian || start.starts_with("\xFF\xFE") || zeroHalves(1)) {
        input = Input::filtered<Utf16Decoder>(std::move(input), bigEndian);
    }
    if (input.peek(3).starts_with("\xEF\xBB\xBF")) input.skip(3);
    return input;
}

}  // namespace vida

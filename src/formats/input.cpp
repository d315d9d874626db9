#include "formats/input.h"

#include <zlib.h>

#include <array>
#include <memory>
#include <utility>

#include "core/encoding.h"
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

struct ByteOrderMark {
    std::string_view bytes;
    WideEncoding encoding;
};

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

/// UTF-32 is first, since its little-endian mark starts with that of UTF-16.
constexpr auto kWideMarks = std::to_array<ByteOrderMark>({
    {{"\xFF\xFE\0\0", 4}, {"UTF-32LE", 4, std::endian::little}},
    {{"\0\0\xFE\xFF", 4}, {"UTF-32BE", 4, std::endian::big}},
    {"\xFF\xFE", {"UTF-16LE", 2, std::endian::little}},
    {"\xFE\xFF", {"UTF-16BE", 2, std::endian::big}},
});

constexpr std::size_t kLongestCharacter = 4;

class ToUtf8 {
public:
    ToUtf8(Input wide, WideEncoding encoding) : wide_(std::move(wide)), encoding_(encoding) {}

    std::size_t read(std::span<char> buffer) {
        const std::string_view bytes = wide_.peek(kLongestCharacter);
        if (bytes.empty()) return 0;
        std::string_view unread = bytes;
        const std::size_t size = convertToUtf8(encoding_, unread, buffer);
        if (size == 0) {
            throw InputError("{}: the {} text is damaged or cut short at byte {}", wide_.name(),
                             encoding_.name, wide_.skipped());
        }
        wide_.skip(bytes.size() - unread.size());
        return size;
    }

private:
    Input wide_;
    WideEncoding encoding_;
};

Input inputFrom(InputFile opened) {
    const auto file = std::make_shared<InputFile>(std::move(opened));  // a Source must be copyable
    return {file->name(), [file](std::span<char> buffer) { return file->read(buffer); }};
}

}  // namespace

template <typename Filter, typename... Args>
Input Input::filtered(Input input, Args... args) {
    Input output(input.name(), nullptr);
    output.folder_ = input.folder_;
    output.limits_ = input.limits_;
    const auto filter = std::make_shared<Filter>(std::move(input), args...);
    output.source_ = [filter](std::span<char> buffer) { return filter->read(buffer); };
    return output;
}

Input Input::fromFile(const std::filesystem::path& path) {
    Input input = inputFrom(InputFile::open(path));
    input.folder_ = folderOfFile(path);
    return input;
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

std::optional<std::filesystem::path> folderOfFile(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
    return path.has_parent_path() ? path.parent_path() : ".";
}

Input decoded(Input input) {
    if (input.peek(2).starts_with(kGzipMagic)) input = Input::filtered<Gunzip>(std::move(input));
    for (const auto& [mark, encoding] : kWideMarks) {
        if (!input.peek(mark.size()).starts_with(mark)) continue;
        input = Input::filtered<ToUtf8>(std::move(input), encoding);
        break;
    }
    if (input.peek(kUtf8Mark.size()).starts_with(kUtf8Mark)) input.skip(kUtf8Mark.size());
    return input;
}

}  // namespace vida

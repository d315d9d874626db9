#include "formats/output.h"

#include <zlib.h>

#include <array>
#include <cerrno>
#include <memory>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"

namespace vida {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failOnFileInTheWay(const fs::path& file) {
    throw FileError<InputError>(ENOTDIR, "cannot create the folder {}: a file is in the way",
                                file.parent_path().string());
}

}  // namespace

Output Output::toStandardOutput() {
    return Output(writeToStandardOutput);
}

void Output::repeat(char letter, Coord count) {
    for (; count > 0; count -= kBufferBytes) {
        buffer_.append(static_cast<std::size_t>(std::min<Coord>(count, kBufferBytes)), letter);
        if (buffer_.size() >= kBufferBytes) flush();
    }
}

void Output::flush() {
    try {
        sink_(buffer_);
    } catch (...) {
        buffer_.clear();
        throw;
    }
    buffer_.clear();
}

bool namesGzipFile(const fs::path& path) {
    return endsWithAnyCase(path.string(), ".gz");
}

void writeGzipped(Output& packed, const std::function<void(Output&)>& produce) {
    constexpr int kLevel = 4;  // higher ones gain little on cells and take much longer
    z_stream stream{};
    if (deflateInit2(&stream, kLevel, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, deflateEnd);
    const auto pack = [&](std::string_view bytes, int mode) {
        stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
        stream.avail_in = static_cast<uInt>(bytes.size());
        std::array<char, 1 << 14> buffer{};
        do {
            stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
            stream.avail_out = buffer.size();
            deflate(&stream, mode);
            packed.write({buffer.data(), buffer.size() - stream.avail_out});
        } while (stream.avail_out == 0);
    };
    Output plain([&](std::string_view bytes) { pack(bytes, Z_NO_FLUSH); });
    produce(plain);
    plain.flush();
    pack("", Z_FINISH);
}

AtomicFile::AtomicFile(const fs::path& path)
    : file_(path), output_([this](std::string_view bytes) { file_.write(bytes); }) {}

void AtomicFile::commit(bool durably) {
    output_.flush();
    file_.commit(durably);
}

void saveDurably(const fs::path& path, bool gzipped, const std::function<void(Output&)>& produce) {
    AtomicFile file(path);
    if (gzipped) {
        writeGzipped(file.output(), produce);
    } else {
        produce(file.output());
    }
    file.commit(true);
}

void checkWritableInPlace(const fs::path& path) {
    if (isStream(path)) return checkMayWrite(path);  // if it were opened, a pipe's reader would see an end
    const StagedFile trial(path);
}

void checkWritable(const fs::path& path) {
    checkWritableInPlace(path);
    if (!isStream(path)) checkMayReplace(path);
}

void checkDiskRoom(const fs::path& path, std::string_view what, double bytes) {
    if (isStream(path)) return;
    std::error_code error;
    const auto disk = fs::space(followLinks(path).parent_path(), error);
    const bool isKnown = !error && disk.capacity > 0;
    if (isKnown && bytes > static_cast<double>(disk.available)) {
        throw Failure("cannot write {}: it needs {}, but its disk has {} free", what, formatBytes(bytes),
                      formatBytes(static_cast<double>(disk.available)));
    }
}

fs::path firstMissingOnWayTo(const fs::path& file) {
    std::error_code ignored;
    fs::path missing = file;
    for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (fs::is_directory(folder, ignored)) break;
        if (fs::exists(fs::symlink_status(folder, ignored))) failOnFileInTheWay(file);
        missing = folder;
    }
    return missing;
}

void createFolderOf(const fs::path& file) {
    std::error_code error;
    if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
    if (error == std::errc::not_a_directory || error == std::errc::file_exists) failOnFileInTheWay(file);
    if (error)
        throw FileError<Failure>(error.value(), "cannot create the folder {}: {}",
                                 file.parent_path().string(), error.message());
}

fs::path numberedName(const std::string& stem, int number, std::string_view extension) {
    return fmt::format("{}{}{}", stem, number == 1 ? "" : fmt::format("-{}", number), extension);
}

fs::path unusedName(const std::string& stem, std::string_view extension) {
    for (int number = 1;; ++number) {
        fs::path path = numberedName(stem, number, extension);
        std::error_code ignored;
        if (!fs::exists(fs::symlink_status(path, ignored))) return path;
    }
}

}  // namespace vida

#include "formats/output.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <memory>

#include "core/errors.h"

namespace vida {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToWrite(const std::string& name, int error = errno) {
    const std::string message = fmt::format("cannot write {}: {}", name, std::strerror(error));
    if (error == ENOENT) throw InputError("{}; create its folder first", message);
    if (error == EISDIR || error == ENOTDIR || error == ENAMETOOLONG) throw InputError("{}", message);
    throw Failure("{}", message);
}

void writeAll(int descriptor, std::string_view bytes, const std::string& name) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) failToWrite(name);
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

/// Opens and locks the first of a target's temporary names that no running process holds. So what a
/// killed process left behind is reused, and does not pile up.
int openTemporary(const fs::path& target, fs::path& temporary) {
    for (int attempt = 0;; ++attempt) {
        temporary = target.parent_path() /
                    fmt::format(".{}.{}.part", target.filename().string().substr(0, 200), attempt);
        const int descriptor = ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (descriptor < 0) return descriptor;
        struct stat opened {};
        struct stat named {};
        const bool taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        const bool stillThere = fstat(descriptor, &opened) == 0 && stat(temporary.c_str(), &named) == 0 &&
                                opened.st_ino == named.st_ino;
        if (!taken && stillThere && (opened.st_size == 0 || ftruncate(descriptor, 0) == 0)) return descriptor;
        ::close(descriptor);
    }
}

}  // namespace

Output Output::toStandardOutput() {
    return Output([](std::string_view bytes) { writeAll(STDOUT_FILENO, bytes, "to standard output"); });
}

void Output::repeat(char letter, Coord count) {
    for (; count > 0; count -= kBufferBytes) {
        buffer_.append(static_cast<std::size_t>(std::min<Coord>(count, kBufferBytes)), letter);
        if (buffer_.size() >= kBufferBytes) flush();
    }
}

void Output::flush() {
    sink_(buffer_);
    buffer_.clear();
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
    : name_(path.string()),
      target_(path),
      output_([this](std::string_view bytes) { writeAll(descriptor_, bytes, name_); }) {
    struct stat existing {};
    const bool exists = stat(path.c_str(), &existing) == 0;
    if (!exists && errno != ENOENT) failToWrite(name_);
    if (exists && !S_ISREG(existing.st_mode)) {
        temporary_ = path;
        descriptor_ = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
        if (exists) target_ = fs::canonical(path);  // replace what a link points to, not the link
        descriptor_ = openTemporary(target_, temporary_);
        if (exists && descriptor_ >= 0) fchmod(descriptor_, existing.st_mode & 0777);
    }
    if (descriptor_ < 0) failToWrite(name_);
}

AtomicFile::~AtomicFile() {
    if (temporary_ != target_) ::unlink(temporary_.c_str());
    ::close(descriptor_);
}

void AtomicFile::commit(bool durably) {
    output_.flush();
    if (temporary_ == target_) return;
    // Closing a duplicate brings out a network disk's late errors, and keeps the lock.
    if ((durably ? fsync(descriptor_) : ::close(dup(descriptor_))) != 0) failToWrite(name_);
    if (::rename(temporary_.c_str(), target_.c_str()) != 0) failToWrite(name_);
    temporary_ = target_;
}

void checkWritable(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_fifo(path, ignored)) const AtomicFile trial(path);  // a pipe's reader would see an end
}

fs::path unusedName(const std::string& stem, std::string_view extension) {
    for (int number = 1;; ++number) {
        fs::path path = fmt::format("{}{}{}", stem, number == 1 ? "" : fmt::format("-{}", number), extension);
        std::error_code ignored;
        if (!fs::exists(fs::symlink_status(path, ignored))) return path;
    }
}

}  // namespace vida

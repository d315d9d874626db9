#include "mpi/shared_file.h"

#include <mpi.h>

#include <array>

#include "core/errors.h"
#include "mpi/world.h"

namespace vida::mpi {

// Each rank opens the file alone, so that one rank's failure cannot leave the others waiting.
SharedFile::SharedFile(const std::string& path, bool writing, std::string shownName)
    : name_(std::move(shownName)), writing_(writing) {
    MPI_File file{};
    check(MPI_File_open(MPI_COMM_SELF, path.c_str(), writing ? MPI_MODE_WRONLY : MPI_MODE_RDONLY,
                        MPI_INFO_NULL, &file));
    handle_ = MPI_File_c2f(file);
}

SharedFile::~SharedFile() {
    MPI_File file = MPI_File_f2c(handle_);
    MPI_File_close(&file);
}

void SharedFile::check(int status, bool whole) const {
    if (status == MPI_SUCCESS && whole) return;
    std::array<char, MPI_MAX_ERROR_STRING> text{};
    int length = 0;
    MPI_Error_string(status, text.data(), &length);
    throw Failure("cannot {} {}: {}", writing_ ? "write" : "read", name_,
                  status != MPI_SUCCESS ? text.data()
                  : writing_            ? "the disk may be full"
                                        : "it is cut short");
}

std::string SharedFile::read(std::uint64_t offset, std::size_t size) const {
    std::string bytes(size, '\0');
    MPI_Status status;
    check(MPI_File_read_at(MPI_File_f2c(handle_), static_cast<MPI_Offset>(offset), bytes.data(),
                           sizeOf(bytes), MPI_BYTE, &status));
    int count = 0;
    MPI_Get_count(&status, MPI_BYTE, &count);
    check(MPI_SUCCESS, count == sizeOf(bytes));
    return bytes;
}

void SharedFile::write(std::uint64_t offset, const std::string& bytes) const {
    MPI_Status status;
    check(MPI_File_write_at(MPI_File_f2c(handle_), static_cast<MPI_Offset>(offset), bytes.data(),
                            sizeOf(bytes), MPI_BYTE, &status));
    int count = 0;
    MPI_Get_count(&status, MPI_BYTE, &count);
    check(MPI_SUCCESS, count == sizeOf(bytes));
}

void SharedFile::flush() const {
    check(MPI_File_sync(MPI_File_f2c(handle_)));
}

}  // namespace vida::mpi

#pragma once

#include <cstdint>
#include <string>

namespace vida::mpi {

/// One rank's access to its part of a file, through MPI-IO. Failures throw Failure.
class SharedFile {
public:
    SharedFile(const std::string& path, bool writing, std::string shownName);
    SharedFile(const SharedFile&) = delete;
    SharedFile& operator=(const SharedFile&) = delete;
    ~SharedFile();

    [[nodiscard]] std::string read(std::uint64_t offset, std::size_t size) const;
    void write(std::uint64_t offset, const std::string& bytes) const;
    void flush() const;

private:
    void check(int status, bool whole = true) const;

    std::string name_;
    bool writing_;
    int handle_ = 0;  ///< as Fortran holds it, which needs no header
};

}  // namespace vida::mpi

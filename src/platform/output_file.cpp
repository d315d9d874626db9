#include "platform/output_file.h"

namespace vida {

void failToWrite(const std::string& name, std::error_code error) {
    using enum std::errc;
    const std::string message = fmt::format("cannot write {}: {}", name, error.message());
    if (error == no_such_file_or_directory)
        throw FileError<InputError>(error.value(), "{}; create its folder first", message);
    const bool isBadName = error == is_a_directory || error == not_a_directory ||
                           error == filename_too_long || error == too_many_symbolic_link_levels;
    if (isBadName) throw FileError<InputError>(error.value(), "{}", message);
    if (error == broken_pipe) throw BrokenPipe("{}", message);
    throw FileError<Failure>(error.value(), "{}", message);
}

void failToWrite(const std::string& name, std::errc error) {
    failToWrite(name, std::make_error_code(error));
}

}  // namespace vida

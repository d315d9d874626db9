#include "platform/process.h"

#include <fcntl.h>
#include <unistd.h>

namespace vida {

int ownProcessId() {
    return getpid();
}

std::vector<std::string> commandLineWords(int count, char** words) {
    return {words + 1, words + count};
}

// Using a stand-in still fails.
void prepareStandardStreams() {
    for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        const bool isClosed = fcntl(number, F_GETFD) < 0;
        const int wrongWay = number == STDIN_FILENO ? O_WRONLY : O_RDONLY;
        if (isClosed) ::open("/dev/null", wrongWay);  // it takes the lowest free number
    }
}

void askForPreciseWaits() {}

void closeOwnConsole() {}

void showIfConsoleIsClosed(std::string_view /*message*/) {}

}  // namespace vida

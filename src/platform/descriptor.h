#pragma once

#include <string_view>
#include <utility>

namespace vida {

/// Owns a file descriptor, or none. Only platform/ looks inside.
class Descriptor {
public:
    Descriptor() = default;
    /// Takes what a system call returned: a negative number is none.
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& from) noexcept { std::swap(number_, from.number_); }
    Descriptor& operator=(Descriptor&& from) noexcept {
        std::swap(number_, from.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    [[nodiscard]] bool isOpen() const { return number_ >= 0; }
    [[nodiscard]] int number() const { return number_; }
    void close();

private:
    int number_ = -1;
};

/// Writes all of `bytes`, whatever signals arrive. On failure it returns false, and errno says why.
[[nodiscard]] bool writeAll(int descriptor, std::string_view bytes);

}  // namespace vida

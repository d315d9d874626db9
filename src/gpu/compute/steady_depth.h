#pragma once

#include <cstdint>

namespace vida {

/// Chooses a depth that passes can keep to, since a change of depth wakes all that lives on a board. A job is
/// the generations that one step asks for, however many calls it takes.
class SteadyDepth {
public:
    /// Call it before every pass, when `wanted` generations of a job are left.
    void follow(std::uint64_t wanted);

    /// A job that has come before, such as a frame's step, is cut evenly where it can be.
    [[nodiscard]] int forAnyBoard(int deepest) const;

    /// What sleeps has a period that divides two passes. Almost any large field of ash has pulsars, so there
    /// a long job takes a multiple of three.
    [[nodiscard]] int forAsh(int deepest) const;

private:
    std::uint64_t job_ = 0;
    std::uint64_t wanted_ = 0;
    bool isRepeated_ = false;
};

}  // namespace vida

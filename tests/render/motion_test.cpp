#include <glm/geometric.hpp>

#include "export/camera_path.h"
#include "export/keyframes.h"
#include "export/step_ramp.h"
#include "support/cells.h"

namespace vida {
namespace {

Keyframe keyOf(std::int64_t frame, Point cell, double zoom, int generation) {
    return {frame, {{cell}, zoom}, generation};
}

/// In pixels, from a frame to the next.
glm::dvec2 panAfter(std::span<const Keyframe> keys, std::int64_t frame) {
    const Camera camera = cameraAt(keys, frame, Motion::Smooth);
    return (cameraAt(keys, frame + 1, Motion::Smooth).centre - camera.centre) * camera.zoom;
}

TEST(Motion, ASmoothCameraMeetsItsKeyframesWithNoStopOrJolt) {
    const std::vector keys{keyOf(0, {0, 0}, 8, 0), keyOf(600, {100, 0}, 8, 30),
                           keyOf(1000, {100, 90}, 8, 900), keyOf(1800, {-4000, 90}, 0.01, 5000),
                           keyOf(2400, {-400'000, 0}, 0.001, 5100)};
    for (std::size_t i = 1; i + 1 < keys.size(); ++i) {
        const std::int64_t frame = keys[i].frame;
        EXPECT_EQ(cameraAt(keys, frame, Motion::Smooth), keys[i].camera);
        EXPECT_EQ(timeAt(keys, frame, Motion::Smooth), *keys[i].generation);
        const glm::dvec2 before = panAfter(keys, frame - 1);
        EXPECT_GT(glm::length(before), 0.01) << i;
        EXPECT_LT(glm::length(panAfter(keys, frame) - before), 0.2 * glm::length(before)) << i;
        const auto stepAfter = [&](std::int64_t number) {
            return Generations(timeAt(keys, number + 1, Motion::Smooth) -
                               timeAt(keys, number, Motion::Smooth))
                .toDouble();
        };
        EXPECT_NEAR(stepAfter(frame) / stepAfter(frame - 1), 1, 0.2) << i;
    }
}

TEST(Motion, SmoothTimeNeverFallsAndZoomsNeverOvershoot) {
    Dice dice(1);
    for (int round = 0; round < 50; ++round) {
        std::vector keys{keyOf(0, {}, 1, 0)};
        for (int i = 0; i < 5; ++i) {
            keys.push_back(
                keyOf(keys.back().frame + dice.between(1, 20), {dice.among({0, 9000}), 0},
                      dice.among({1e-6, 1.0, 30.0}),
                      static_cast<int>(keys.back().generation->toInt64()) + dice.among({0, 1, 7, 100'000})));
        }
        for (std::size_t i = 1; i < keys.size(); ++i) {
            const auto [least, most] = std::minmax(keys[i - 1].camera.zoom, keys[i].camera.zoom);
            for (std::int64_t frame = keys[i - 1].frame; frame < keys[i].frame; ++frame) {
                const Camera camera = cameraAt(keys, frame, Motion::Smooth);
                EXPECT_LE(timeAt(keys, frame, Motion::Smooth), timeAt(keys, frame + 1, Motion::Smooth));
                EXPECT_TRUE(least * 0.999 < camera.zoom && camera.zoom < most * 1.001);
                EXPECT_TRUE(keys[i - 1].camera != keys[i].camera || camera == keys[i].camera);
            }
        }
    }
}

TEST(Motion, ARampHasItsFirstAndLastStepsAtAnySize) {
    const Generations vast = powerOfTwo(3000);
    for (const auto& [first, last] :
         {std::pair<Generations, Generations>(Generations(1, 4), 4000), {vast, 1}, {3, vast}, {1000, 1001}}) {
        for (const std::int64_t frames : {3, 900, 10'000'000}) {
            const StepRamp ramp(first, last, frames);
            EXPECT_EQ(ramp.timeAt(0), 0);
            EXPECT_EQ(ramp.timeAt(1), first);
            EXPECT_NEAR((ramp.timeAt(frames - 1) - ramp.timeAt(frames - 2) - last).toDouble(), 0, 1e-5)
                << frames;
        }
    }
}

TEST(Motion, AFittingCameraHoldsEveryRectangle) {
    Dice dice(2);
    std::vector<Rect> seen(200);
    for (Rect& rect : seen) rect = dice.within(Rect::centred(9000, 9000), dice.among({5, 50, 5000}));
    const Extent size{640, 360};
    const auto path = pathThrough(seen, {}, std::ssize(seen), 9);
    const auto zooms = zoomsToHold(seen, {}, path, size, CellShape::Square, 20);
    for (std::int64_t frame = 0; frame < std::ssize(seen); ++frame) {
        const Camera camera{SubcellPoint{} + path.at(frame), std::exp2(zooms.at(frame))};
        EXPECT_TRUE(View::inMotion(camera, size).cells().contains(seen[frame])) << frame;
    }
}

}  // namespace
}  // namespace vida

#include "render/drawing_proof.h"

#include <algorithm>

#include "core/errors.h"
#include "render/renderer.h"

namespace vida {

void proveDrawing(gl::Context& context) {
    constexpr int kSide = 4;
    const std::vector<std::uint32_t> cells{0, 1, 0, 0,  //
                                           0, 0, 1, 0,  //
                                           1, 1, 1, 0,  //
                                           0, 0, 0, 0};
    const Topology board = Topology::board(kSide, kSide);
    const BinGrid grid{.level = 0, .bins = Rect::of({kSide, kSide})};
    const View view{.corner = {board.anchor()}, .zoom = 1, .size = grid.size(), .isOnWholePixels = true};
    const auto counts = std::make_shared<Counts>(Counts{.topology = board, .grid = grid, .onHost = cells});

    const std::string name = context.device().name;
    const Theme mono = Theme::named("mono");
    Picture picture;
    context.call([&] {
        Renderer renderer({mono});
        renderer.update(counts, view, false);
        renderer.drawPicture(false);
        context.finish();
        picture = renderer.takePicture();
    });
    const auto shows = [&](Colour pixel, std::uint32_t cell) { return pixel == mono.stops[cell]; };
    if (!std::ranges::equal(picture.pixels, cells, shows))
        throw DeviceFault("{} drew a wrong picture in a check", name);
}

}  // namespace vida

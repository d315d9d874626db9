#include "support/film.h"

#include <algorithm>

#include "export/frame_writer.h"
#include "support/process.h"

namespace vida {

void writeFilm(const std::string& name, const Film& film, const Encoding& encoding,
               std::int64_t firstNumber) {
    const FrameRange numbers{firstNumber, firstNumber + std::ssize(film) - 1};
    FrameWriter writer(Destination::parse(name), film.at(0).size, encoding, numbers, {});
    for (const Picture& picture : film) writer.add(picture);
    static_cast<void>(writer.finish());
}

Film decodeFilm(const Folder& folder, const std::string& input, Extent size) {
    const std::string bytes =
        outputOf(folder, "ffmpeg -v error " + input + " -vsync passthrough -pix_fmt rgba -f rawvideo -");
    const std::size_t frameBytes = size.area() * sizeof(Colour);
    EXPECT_EQ(bytes.size() % frameBytes, 0U) << "the frames have another size";
    Film film(bytes.size() / frameBytes, Picture{size, std::vector<Colour>(size.area())});
    for (std::size_t frame = 0; frame < film.size(); ++frame)
        std::copy_n(&bytes[frame * frameBytes], frameBytes, film[frame].rgba().begin());
    return film;
}

bool sameFilm(const Film& first, const Film& second) {
    return std::ranges::equal(first, second, {}, &Picture::pixels, &Picture::pixels);
}

}  // namespace vida

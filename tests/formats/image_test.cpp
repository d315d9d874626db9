// PNG and JPEG as patterns. libjpeg-turbo wrote the JPEG fixtures. Each fixture is a glider in black on
// white, 8 pixels a cell, with a dead column on its right.
#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "support/cells.h"

namespace vida {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Rect kFixtureFrame{0, 0, 32, 24};
const Words kSoundImages{"bitmap.png",   "baseline.jpg", "progressive.jpg",
                         "restarts.jpg", "cmyk.jpg",     "ycck.jpg"};

std::string imageFixture(const std::string& name) {
    return Folder().read(VIDA_FIXTURES "/images/" + name);
}

std::string fourBytes(std::size_t number) {
    std::string bytes;
    for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
    return bytes;
}

std::string pngChunk(const std::string& type, const std::string& data) {
    const std::string covered = type + data;
    return fourBytes(data.size()) + covered +
           fourBytes(crc32_z(0, reinterpret_cast<const Bytef*>(covered.data()), covered.size()));
}

struct SamplePng {
    enum Type : char { Grey = 0, Rgb = 2, Palette = 3, GreyAndAlpha = 4 };

    Extent size;
    Type type = Grey;
    std::string row;  ///< every row's bytes
    std::string chunks;
    int rows = size.height;

    [[nodiscard]] std::string file() const {
        std::string data;
        for (int y = 0; y < rows; ++y) data += '\0' + row;
        uLong length = compressBound(data.size());
        std::string packed(length, '\0');
        compress(reinterpret_cast<Bytef*>(packed.data()), &length,
                 reinterpret_cast<const Bytef*>(data.data()), data.size());
        packed.resize(length);
        const std::string header =
            fourBytes(size.width) + fourBytes(size.height) + '\x08' + char{type} + "\0\0\0"s;
        return "\x89PNG\r\n\x1A\n" + pngChunk("IHDR", header) + chunks +
               pngChunk("IDAT", packed.substr(0, 5)) + pngChunk("IDAT", packed.substr(5)) +
               pngChunk("IEND", "");
    }
};

std::string refusalOfImage(const std::string& file) {
    return refusal([&] { documentOf(file); });
}

TEST(Images, EveryKindGivesItsCellsAndItsFrame) {
    for (const std::string& name : kSoundImages) {
        const Document document = documentOf(imageFixture(name));
        EXPECT_EQ(cellsOf(document), enlarged(kGlider, 8)) << name;
        EXPECT_TRUE(document.frame == kFixtureFrame) << name;
        EXPECT_THAT(document.notices, IsEmpty()) << name;
    }
    EXPECT_THAT(refusalOfImage(imageFixture("arithmetic.jpg")), HasSubstr("arithmetic"));
}

TEST(Images, TheShareOfLiveCellsIsTheLightThatIsHeldBack) {
    constexpr int kSide = 128;
    struct Case {
        SamplePng::Type type;
        std::string pixel;
        double share;
    };
    for (const Case& sample : std::initializer_list<Case>{{SamplePng::Grey, "\xBC", 0.497},
                                                          {SamplePng::Grey, "\x80", 0.784},
                                                          {SamplePng::Grey, "\xF3", 0.104},
                                                          {SamplePng::Rgb, "\0\xFF\0"s, 0.285},
                                                          {SamplePng::Rgb, "\0\0\xFF"s, 0.928},
                                                          {SamplePng::GreyAndAlpha, "\0\x40"s, 0.251}}) {
        SamplePng png{{kSide, kSide}, sample.type};
        for (int x = 0; x < kSide; ++x) png.row += sample.pixel;
        const Pattern middle = cellsOf(png.file()).clipped({48, 48, 80, 80});
        EXPECT_NEAR(static_cast<double>(middle.population()) / (32 * 32), sample.share, 0.01);
    }
}

TEST(Images, BlackWhiteAndTransparentAreExactBesideGreys) {
    const std::string grey = "\xC0\xFF";
    const std::string row = grey + "\0\xFF"s + grey + "\xFF\xFF" + grey + "\0\0"s + grey;
    const Pattern cells = cellsOf(SamplePng{{7, 99}, SamplePng::GreyAndAlpha, row}.file());
    const auto liveInColumn = [&](Coord x) { return cells.clipped({x, 0, x + 1, 99}).population(); };
    EXPECT_EQ(liveInColumn(1), 99U);
    EXPECT_EQ(liveInColumn(3), 0U);
    EXPECT_EQ(liveInColumn(5), 0U);
    EXPECT_GT(liveInColumn(2), 0U);
}

TEST(Images, APaletteMayBeTransparentAndMustHoldEveryPixel) {
    const std::string palette = pngChunk("PLTE", "\0\0\0\0\0\0\xFF\xFF\xFF"s) + pngChunk("tRNS", "\0"s);
    EXPECT_EQ(cellsOf(SamplePng{{3, 1}, SamplePng::Palette, "\0\1\2"s, palette}.file()), (Pattern{{1, 0}}));
    EXPECT_THAT(refusalOfImage(SamplePng{{3, 1}, SamplePng::Palette, "\0\1\3"s, palette}.file()),
                HasSubstr("its palette lacks"));
}

TEST(Images, WhatMaySurpriseGetsANotice) {
    const auto noticesOf = [](const std::string& row, const std::string& chunks = "") {
        return documentOf(SamplePng{{3, 3}, SamplePng::Grey, row, chunks}.file()).notices;
    };
    EXPECT_THAT(noticesOf("\0\0\xFF"s), ElementsAre(HasSubstr("most of the picture is dark")));
    EXPECT_THAT(noticesOf("\xFF\xFF\xFF"), ElementsAre(HasSubstr("no cells")));
    EXPECT_THAT(noticesOf("\0\xFF\xFF"s, pngChunk("acTL", "")), ElementsAre(HasSubstr("first picture")));
    EXPECT_THAT(noticesOf("\0\xFF\xFF"s, pngChunk("eXIf", "MM\0*\0\0\1\0"s)), ElementsAre(HasSubstr("EXIF")));
}

TEST(Images, ExifStandsAPhotoUpright) {
    const std::array kUpright{".O..\n..O.\nOOO.",   "..O.\n.O..\n.OOO",   ".OOO\n.O..\n..O.",
                              "OOO.\n..O.\n.O..",   "..O\nO.O\n.OO\n...", "O..\nO.O\nOO.\n...",
                              "...\nOO.\nO.O\nO..", "...\n.OO\nO.O\n..O"};
    for (std::size_t index = 0; index < kUpright.size(); ++index) {
        const char value = static_cast<char>(index + 1);
        const std::string bigEndian = "MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + value + "\0\0"s;
        const std::string littleEndian = "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + value + "\0\0\0"s;
        const std::string jpeg =
            imageFixture("baseline.jpg").insert(2, "\xFF\xE1\0\x1E"s + "Exif\0\0"s + bigEndian);
        const std::string png = imageFixture("bitmap.png").insert(33, pngChunk("eXIf", littleEndian));
        EXPECT_EQ(cellsOf(jpeg), enlarged(cellsOf(kUpright[index]), 8)) << index + 1;
        EXPECT_EQ(cellsOf(png), cellsOf(jpeg)) << index + 1;
        EXPECT_TRUE(documentOf(jpeg).frame->width() == (value <= 4 ? 32 : 24));
    }
}

TEST(Images, AreRefusedUnderThePatternsNameThatTheyTook) {
    const auto read = [](const char* name) {
        static_cast<void>(readDocument(Input::fromText(name, imageFixture("bitmap.png"))));
    };
    for (const char* name : {"gun.rle", "gun.CELLS.gz"})
        EXPECT_THAT(refusal([&] { read(name); }), HasSubstr("image"));
    EXPECT_EQ(refusal([&] { read("gun.rle.png"); }), "no error");
}

TEST(Images, EveryPrefixIsRefused) {
    for (const std::string& name : kSoundImages) {
        const std::string file = imageFixture(name);
        for (std::size_t size = 4; size < file.size(); ++size)
            ASSERT_THAT(refusalOfImage(file.substr(0, size)), HasSubstr("cut short")) << name << " " << size;
    }
}

TEST(Images, AnyChangedByteOfAPngIsRefused) {
    const std::string file = imageFixture("bitmap.png");
    for (std::size_t index = 4; index < file.size(); ++index) {
        std::string changed = file;
        changed[index] ^= 1;
        EXPECT_THAT(refusalOfImage(changed), HasSubstr("the PNG picture is")) << index;
    }
}

TEST(Images, AJpegThatEndsProperlyButLacksPixelsIsRefused) {
    for (const std::string name : {"baseline.jpg", "restarts.jpg"}) {
        const std::string file = imageFixture(name);
        const std::size_t scan = file.find("\xFF\xDA");
        // The last byte of a scan may hold nothing that changes a pixel.
        for (std::size_t size = scan; size < file.size() - 3; ++size)
            EXPECT_THAT(refusalOfImage(file.substr(0, size) + "\xFF\xD9"),
                        testing::AnyOf(testing::HasSubstr("damaged"), testing::HasSubstr("cut short")))
                << name << " " << size;
    }
}

TEST(Images, AJpegMayHavePaddingAndATrailer) {
    std::string file = imageFixture("restarts.jpg");
    file.insert(file.size() - 2, "\xFF\xFF");
    file.insert(file.find("\xFF\xDA"), "\0\0\xFF"s);
    EXPECT_EQ(cellsOf(file + "a phone's video"), enlarged(kGlider, 8));
}

TEST(Images, AHuffmanTableOfTooManyCodesIsRefused) {
    const std::string table = "\xFF\xC4\x02\x11\x13"s + std::string(14, '\0') + std::string(2 + 510, '\xFF');
    EXPECT_THAT(refusalOfImage(imageFixture("baseline.jpg").insert(2, table)), HasSubstr("Huffman"));
}

TEST(Images, SizesAreCheckedBeforeDecoding) {
    const auto pngOf = [](Extent size, int rows) {
        return SamplePng{size, SamplePng::Grey, "x", "", rows}.file();
    };
    EXPECT_THAT(refusalOfImage(pngOf({2'000'000'000, 2'000'000'000}, 1)), HasSubstr("passes the limit"));
    EXPECT_THAT(refusalOfImage(pngOf({30000, 30000}, 1)), HasSubstr("30000x30000 and needs"));
    EXPECT_THAT(refusalOfImage(pngOf({1, 1}, 100'000)), HasSubstr("more pixels than its header"));
    EXPECT_THAT(refusalOfImage(pngOf({1, 3}, 2)), HasSubstr("fewer pixels than its header"));

    std::string jpeg = imageFixture("baseline.jpg");
    const std::size_t sides = jpeg.find("\xFF\xC0") + 5;
    EXPECT_THAT(refusalOfImage(jpeg.replace(sides, 4, "\x40\0\x40\0"s)), HasSubstr("16384x16384 and needs"));
    EXPECT_THAT(refusalOfImage(jpeg.replace(sides, 4, "\x10\0\x10\0"s)),
                HasSubstr("fewer pixels than its header"));
}

// Under the sanitizers this also shows that the decoder's buffers are freed.
TEST(Images, ReadingStopsAtAnyPoll) {
    for (const std::string name : {"bitmap.png", "progressive.jpg"}) {
        const std::string file = imageFixture(name);
        int polls = 0;
        int stopAt = 0;
        const ReadOptions options{.limits = {.watcher = [&](Progress) {
                                      if (++polls == stopAt) throw Interrupted();
                                  }}};
        static_cast<void>(readDocument(Input::fromText(name, file), options));
        ASSERT_GT(polls, 10);
        for (stopAt = polls; stopAt > 0; --stopAt) {
            polls = 0;
            EXPECT_THROW(static_cast<void>(readDocument(Input::fromText(name, file), options)), Interrupted);
        }
    }
}

}  // namespace
}  // namespace vida

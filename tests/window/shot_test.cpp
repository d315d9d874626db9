#include "window/shot.h"

#include <cstdlib>

#include "export/camera_file.h"
#include "support/process.h"
#include "window/export_command.h"
#include "window/pictures.h"

namespace vida {
namespace {

using testing::HasSubstr;

OnScreen screenAt(const Camera& camera) {
    return {.view = View::of(camera, {800, 480}), .stem = "no-such-name"};
}

Shot shotOf(const OnScreen& screen, const std::string& file) {
    Shot shot;
    shot.catchUp(screen);
    shot.file = file;
    shot.followExtension();
    return shot;
}

TEST(Shot, TheFormatAndTheExtensionFollowEachOther) {
    const OnScreen screen = screenAt({{}, 10});
    Shot shot = shotOf(screen, "a.b/x.MP4");
    EXPECT_EQ(shot.format(), Destination::Kind::Mp4);
    shot.setFormat(Destination::Kind::PngFrames);
    EXPECT_EQ(shot.file, "a.b/x/%05d.png");
    shot.setFormat(Destination::Kind::Gif);
    EXPECT_EQ(shot.file, "a.b/x.gif");
    shot.file = "bare";
    EXPECT_EQ(shot.request(screen).destination.name, "bare.gif");
    shot.file = "v1.2";
    EXPECT_EQ(shot.request(screen).destination.name, "v1.2.gif");
}

TEST(Shot, TakesDefaultsOnlyFromWhatHasChanged) {
    OnScreen screen = screenAt({{}, 10});
    screen.keepsFitting = true;
    screen.selection = Rect::at({-3, 4}, 30, 7);
    Shot shot = shotOf(screen, "x.gif");
    const ExportRequest request = shot.request(screen);
    EXPECT_TRUE(request.follow);
    EXPECT_EQ(request.view.region, screen.selection);
    EXPECT_EQ(request.view.size, (Extent{30 * 26, 7 * 26}));

    shot.follow = false;
    shot.step = "0.25";
    shot.catchUp(screen);
    EXPECT_FALSE(shot.request(screen).follow);
    EXPECT_EQ(shot.request(screen).step, Generations(1, 4));
}

TEST(Shot, AnotherShapeLiesWithinTheView) {
    const OnScreen screen = screenAt({{{100, -7}, {0.5, 0}}, 10});
    Shot shot = shotOf(screen, "x.png");
    shot.width = "240";
    shot.height = "240";
    const ExportRequest request = shot.request(screen);
    EXPECT_EQ(request.view.cellSize, 5);
    EXPECT_EQ(request.view.region, Rect::at({76, -31}, 49, 48));
}

TEST(Shot, RefusesWhatTheCommandLineWould) {
    const OnScreen screen = screenAt({{}, 10});
    const auto refusalOf = [&](std::string Shot::*field, const char* typed) {
        Shot shot = shotOf(screen, "x.gif");
        shot.*field = typed;
        return refusal([&] { static_cast<void>(shot.request(screen)); });
    };
    for (const char* step : {"1/0", "-1", "1/2/3", ""})
        EXPECT_THAT(refusalOf(&Shot::step, step), HasSubstr("step"));
    EXPECT_THAT(refusalOf(&Shot::fps, "60"), HasSubstr("to 50"));
    EXPECT_THAT(refusalOf(&Shot::height, "0"), HasSubstr("height"));
    EXPECT_THAT(refusalOf(&Shot::file, "x.jpg"), HasSubstr("x.jpg"));
}

#ifndef _WIN32
TEST(ExportCommand, AShellGivesBackTheWordsAndTheKeys) {
    const OnScreen screen = screenAt({{{-1, 4'000'000'000'000'000'000}, {0.3, 0.9}}, 0.3});
    Shot shot = shotOf(screen, "my film.gif");
    shot.subject = Shot::Subject::Move;
    shot.start = View::of({{{-12, 3}, {0.25, 0}}, 20}, {800, 480});
    shot.caption = R"(it's "$HOME" `id` \ * ~ {generation})";
    const ExportRequest request = shot.request(screen);

    const Folder folder;
    const std::string echo = R"(vida() { cat >keys; printf '%s\n' "$@"; }; )";
    const std::string words = outputOf(folder, "sh -c", {echo + commandFor(request, Words{"a b.rle"})});
    EXPECT_THAT(words, testing::StartsWith("export\na b.rle\n"));
    EXPECT_THAT(words, testing::EndsWith("\n" + shot.caption + "\n-o\nmy film.gif\n"));
    const std::vector<Keyframe> keys = readKeyframes(Input::fromFile(folder / "keys"), {});
    ASSERT_EQ(keys.size(), 2U);
    EXPECT_EQ(keys[0].camera, request.keyframes[0].camera);
    EXPECT_EQ(keys[1].camera, request.keyframes[1].camera);
}
#endif

TEST(ExportCommand, NamesAFileOnlyWhileItHoldsTheCells) {
    const Folder folder;
    keepStateUnder(folder.path());
    folder.write("a.rle", "bo$2bo$3o!");
    SessionState session(enginesFor("cpu"), {.pattern = folder / "a.rle"}, {},
                         {[](Notice::Kind, const std::string&) {}, [] {}}, Source(folder / "a.rle"));
    session.player().stepBy(30);
    while (session.isMidWork()) session.work(session.stepsDone());
    const OnScreen screen = screenAt({{}, 10});
    const ExportRequest request = shotOf(screen, folder / "new/%d.png").request(screen);
    EXPECT_THAT(Pictures::recipeFor(session, request).command, HasSubstr(folder / "a.rle' -n 30 "));

    session.save(folder / "a.rle");
    const Pictures::Recipe recipe = Pictures::recipeFor(session, request);
    EXPECT_THAT(recipe.command, HasSubstr(folder / "a-cells.rle' -n 18 "));
    EXPECT_EQ(cellsOf(folder.read("a-cells.rle")), referenceAfter({}, kGlider, 12));
}

}  // namespace
}  // namespace vida

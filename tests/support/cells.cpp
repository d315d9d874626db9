#include "support/cells.h"

#include <deque>
#include <fstream>
#include <regex>
#include <sstream>
#include <thread>

#include "engine/reference/reference_engine.h"
#include "gl/headless.h"

namespace vida {

std::ostream& operator<<(std::ostream& stream, const BigInt& value) {
    return stream << value.toString();
}

std::ostream& operator<<(std::ostream& stream, const Rational& value) {
    return stream << value.toString();
}

void PrintTo(const Pattern& pattern, std::ostream* stream) {
    *stream << pattern.population() << " cells: " << toRle({}, pattern).substr(0, 300);
}

void PrintTo(const Statistics& statistics, std::ostream* stream) {
    const Rect rect = statistics.rect();
    *stream << fmt::format("{} cells in {}x{} at {}, {}", statistics.population, rect.width(), rect.height(),
                           rect.left, rect.top);
}

Document documentOf(std::string text) {
    return readDocument(Input::fromText("sample", std::move(text)));
}

Pattern cellsOf(const Document& document) {
    return toPattern(document.cells, 1 << 30);
}

Pattern cellsOf(std::string text) {
    return cellsOf(documentOf(std::move(text)));
}

Pattern enlarged(const Pattern& cells, int side) {
    Pattern pixels;
    cells.forEachRun([&](const Run& row) {
        for (int y = 0; y < side; ++y)
            pixels.addRun({{row.start.x * side, row.start.y * side + y}, row.length * side});
    });
    return pixels;
}

void advance(Engine& engine, const BigInt& generations) {
    EXPECT_EQ(engine.advance(generations, kNoDeadline), generations);
}

Pattern referenceAfter(const RuleAndGrid& ruleAndGrid, const Pattern& cells, int generations) {
    const auto engine = makeReferenceEngine(ruleAndGrid, 1ULL << 32);
    engine->paint(cells, Ink::Live);
    advance(*engine, generations);
    return engine->read(kEverywhere);
}

std::string refusal(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

namespace {

MATCHER_P(MatchesStandardRegex, expression, "matches " + expression) {
    return std::regex_match(arg, std::regex(expression));
}

}  // namespace

testing::Matcher<std::string> matchesRegex(const std::string& expression) {
    return MatchesStandardRegex(expression);
}

bool eventually(const std::function<bool()>& condition) {
    for (const Deadline deadline = deadlineIn(Seconds(45)); Clock::now() < deadline;
         std::this_thread::sleep_for(Seconds(0.01))) {
        if (condition()) return true;
    }
    return false;
}

gl::Context& testContext() {
    static auto* const kContext = new gl::HeadlessContext();  // drivers may be gone by the time statics end
    return *kContext;
}

const EngineFactory& enginesFor(std::optional<std::string_view> name, std::optional<std::uint64_t> memory) {
    static std::deque<EngineFactory> factories;
    const MachineOptions options{.engine = std::optional<std::string>(name), .memory = memory};
    return factories.emplace_back(makeEngineFactory(options, testContext(), options.limits()));
}

std::unique_ptr<Engine> makeEngine(const std::string& name, const std::string& ruleAndGrid,
                                   std::optional<std::uint64_t> memory) {
    const EngineFactory& factory = enginesFor(name, memory);
    return factory.make(factory.backend(name), RuleAndGrid::parse(ruleAndGrid));
}

void compareWithReference(Engine& engine, const Rect& area, Dice& dice, int rounds, int longestStep) {
    SCOPED_TRACE(engine.ruleAndGrid().name());
    const auto judge = makeReferenceEngine(engine.ruleAndGrid(), 1ULL << 32);
    const auto both = [&](const std::function<void(Engine&)>& act) {
        act(engine);
        act(*judge);
    };
    both([&, soup = dice.soup()](Engine& each) { each.fill(area, soup); });
    for (int round = 0; round < rounds; ++round) {
        both([generations = dice.between(1, longestStep)](Engine& each) { advance(each, generations); });
        ASSERT_EQ(engine.read(kEverywhere), judge->read(kEverywhere)) << "in round " << round;
        ASSERT_EQ(engine.statistics(), judge->statistics());
        const Rect region = dice.within(area, 40);
        ASSERT_EQ(engine.read(region), judge->read(region));
        const Soup soup = dice.soup();
        const int edit = dice.between(0, 4);
        if (edit == 0) both([&](Engine& each) { each.fill(region, soup); });
        if (edit == 1) both([&](Engine& each) { each.erase(region); });
        if (edit == 2) both([&](Engine& each) { each.paint(soup.cellsIn(region), Ink::Live); });
        if (edit == 3) both([&](Engine& each) { each.paint(soup.cellsIn(region), Ink::Dead); });
    }
}

Rect Dice::within(const Rect& region, int longestSide) {
    const Point corner{region.left + between(0, static_cast<int>(region.width()) - 1),
                       region.top + between(0, static_cast<int>(region.height()) - 1)};
    const int width = between(1, longestSide);
    return Rect::at(corner, width, between(1, longestSide)) & region;
}

std::string Dice::totalisticRule() {
    std::string rule = "B";
    for (int digit = 1; digit <= 17; ++digit) {
        if (digit == 9) rule += "/S";
        if (between(0, 2) == 0) rule += static_cast<char>('0' + digit % 9);
    }
    return rule;
}

Folder::Folder() {
    std::random_device random;
    do {
        path_ = std::filesystem::temp_directory_path() / fmt::format("vida test {:x}", random());
    } while (!std::filesystem::create_directory(path_));
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string Folder::read(const std::string& name) const {
    std::ostringstream contents;
    contents << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return contents.str();
}

void Folder::write(const std::string& name, std::string_view contents) const {
    std::ofstream(path_ / name, std::ios::binary) << contents;
}

std::vector<std::string> Folder::names() const {
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(path_))
        found.push_back(entry.path().filename().string());
    std::ranges::sort(found);
    return found;
}

}  // namespace vida

#include "mpi/cluster.h"

#include <cmath>

#include "core/checksum.h"
#include "core/text.h"
#include "export/png.h"
#include "formats/pbm.h"
#include "platform/paths.h"
#include "render/theme.h"

namespace vida::mpi {
namespace {

namespace fs = std::filesystem;
using Kind = Command::Kind;

constexpr Coord kLongestPictureSide = 2048;

class SpreadEngine final : public Engine {
public:
    SpreadEngine(Ranks& ranks, const RuleAndGrid& ruleAndGrid, Limits limits)
        : Engine(ruleAndGrid), ranks_(ranks), limits_(std::move(limits)) {}

    [[nodiscard]] std::string_view name() const override { return ranks_.ownSubdomain().engine().name(); }
    [[nodiscard]] std::string device() const override {
        return fmt::format("{} rank{}, the first on {}", ranks_.size(), ranks_.size() == 1 ? "" : "s",
                           ranks_.ownSubdomain().engine().device());
    }
    [[nodiscard]] std::uint64_t memoryUsed() const override {
        return ranks_.ownSubdomain().engine().memoryUsed();
    }

    void setGeneration(const BigInt& generation) override {
        ranks_.broadcast({Kind::SetGeneration}, generation.toString());
        generation_ = generation;
    }

    BigInt advance(const BigInt& limit, Deadline deadline) override {
        BigInt done;
        while (done < limit) {
            const std::uint64_t round = atMost(
                limit - done, static_cast<std::uint64_t>(Subdomain::haloFor(topology(), ranks_.size())));
            ranks_.broadcast({Kind::RunRound, round});
            generation_ += round;
            done += round;
            if (Clock::now() >= deadline) break;
        }
        return done;
    }

    void paint(const Pattern& cells, Ink ink) override {
        forEachBand(cells.bounds(), [&](const Rect& rows) {
            if (const Pattern part = cells.clipped(rows); !part.empty())
                ranks_.broadcast({Kind::Paint, static_cast<std::uint64_t>(ink)}, packCells(part));
        });
    }

    void fill(const Rect& region, const Soup& soup) override {
        ranks_.broadcast({Kind::Fill, 0, region, soup});
    }

    [[nodiscard]] Pattern read(const Rect& region) override {
        Pattern cells;
        for (const std::string& reply : ranks_.broadcast({Kind::Read, 0, region}))
            cells.add(unpackCells(reply));
        return cells;
    }

    [[nodiscard]] Statistics statistics() override {
        Tally total;
        for (const std::string& reply : ranks_.broadcast({Kind::Summarise})) {
            const auto part = unpack<Tally>(reply);
            total = {total.population + part.population, total.bounds | part.bounds};
        }
        return Statistics::of(total.population, total.bounds);
    }

    void countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) override {
        std::ranges::fill(counts, 0);
        ranks_.broadcastInSlices(
            {.kind = Kind::CountInBins, .grid = grid}, {}, limits_, [&](const std::string& reply) {
                auto index = unpack<std::size_t>(reply);
                for (std::size_t at = sizeof index; at < reply.size(); at += 4)
                    counts[index++] += unpack<std::uint32_t>(std::string_view(reply).substr(at));
            });
    }

private:
    Ranks& ranks_;
    Limits limits_;
};

/// A pixel for each square of cells, with no OpenGL, which a cluster's nodes may lack.
Picture densityPicture(Engine& engine) {
    const Topology& board = engine.ruleAndGrid().topology;
    BinGrid grid{0, board.extent().moved(-board.anchor())};
    for (; std::max(grid.bins.width(), grid.bins.height()) > kLongestPictureSide; ++grid.level)
        grid.bins = grid.bins.coarsened(1);
    std::vector<std::uint32_t> counts(grid.size().area());
    engine.countInBins(grid, counts);
    Picture picture{grid.size()};
    for (const std::uint32_t count : counts) {
        const double density = std::min(1.0, std::ldexp(count, grid.unitShift() - 2 * grid.level));
        picture.pixels.push_back(themes()[0].at(std::cbrt(density)));
    }
    return picture;
}

}  // namespace

Backend spreadBackend(Ranks& ranks, const MachineOptions& options) {
    const auto make = [&ranks, options](const RuleAndGrid& ruleAndGrid, const Limits& limits) {
        ranks.broadcast({.kind = Kind::Create,
                         .threads = options.threads,
                         .device = options.device,
                         .memory = options.memory},
                        ruleAndGrid.name() + '\0' + options.engine.value_or(""));
        return std::make_unique<SpreadEngine>(ranks, ruleAndGrid, limits);
    };
    const auto obstacle = [&ranks](const RuleAndGrid& ruleAndGrid) -> std::optional<std::string> {
        const Topology& board = ruleAndGrid.topology;
        if (!ruleAndGrid.rule.isLifeLike()) {
            return fmt::format("vida-mpi runs only rules with two states and range 1, and not {}; use vida",
                               inQuotes(ruleAndGrid.rule.name()));
        }
        if (!board.isBounded() || !(board.hasDeadEdges() || board.isPlainTorus()))
            return "vida-mpi runs only a bounded board with wrapped or dead edges; add --board WxH, or use vida";
        if (board.y.size < ranks.size())
            return fmt::format("a board of {} rows cannot be shared among {} ranks; use fewer", board.y.size,
                               ranks.size());
        return std::nullopt;
    };
    return {.name = "mpi", .make = make, .obstacle = obstacle};
}

/// Nothing unless it is a plain P4 file that lies on the board. Others come through rank 0.
std::optional<LoadedSimulation> SpreadStorage::loadPbm(const EngineFactory& factory, const Setup& setup) {
    std::error_code ignored;
    if (!setup.pattern || setup.centred || setup.fitted || !fs::is_regular_file(*setup.pattern, ignored))
        return std::nullopt;
    Input input = Input::fromFile(*setup.pattern);
    if (!isPbm(input.peek(32)) || !input.peek().starts_with("P4")) return std::nullopt;
    const ReadOptions options = setup.readOptions({});
    DocumentBuilder builder(input.name(), options, input.folder());
    const Rect picture = readPbmHeader(input, builder);
    const Document header = builder.finish();
    const RuleAndGrid& ruleAndGrid = header.description.ruleAndGrid;
    const bool whole = fs::file_size(*setup.pattern) ==
                       input.skipped() + picture.height() * ceilDiv<Coord>(picture.width(), 8);
    if (!whole || !ruleAndGrid.topology.extent().contains(picture)) return std::nullopt;

    Simulation simulation(factory, ruleAndGrid, {});
    ranks_.broadcastInSlices({Kind::LoadPbm, input.skipped(), picture}, absolutePath(*setup.pattern).string(),
                             factory.limits());
    simulation.engine().setGeneration(header.description.generation);
    simulation.credits = header.description.credits;
    return LoadedSimulation{std::move(simulation), header.notices};
}

LoadedSimulation SpreadStorage::load(const EngineFactory& factory, const Setup& setup, Workload workload) {
    std::optional<LoadedSimulation> loaded = loadPbm(factory, setup);
    return loaded ? std::move(*loaded) : Storage::load(factory, setup, workload);
}

void SpreadStorage::checkName(const fs::path& path) const {
    if (!endsWithAnyCase(path.string(), ".png")) Storage::checkName(path);
}

void SpreadStorage::checkRoom(const fs::path& path, const Topology& topology) const {
    if (!endsWithAnyCase(path.string(), ".png")) Storage::checkRoom(path, topology);
}

Notices SpreadStorage::save(Simulation& simulation, const fs::path& path, const Limits& limits) {
    if (endsWithAnyCase(path.string(), ".png")) {
        savePng(path, densityPicture(simulation.engine()), false);
    } else if (endsWithAnyCase(path.string(), ".pbm")) {
        saveCompactly(simulation.engine(), simulation.description(), path, limits);
    } else {
        return Storage::save(simulation, path, limits);
    }
    return {};
}

void SpreadStorage::saveCompactly(Engine& engine, const Description& description, const fs::path& path,
                                  const Limits& limits) {
    if (isStream(path))
        return Storage::saveCompactly(engine, description, path, limits);  // only rank 0 has it
    const Rect board = description.ruleAndGrid.topology.extent();
    const std::string header = pbmHeader(description, board);
    StagedFile file(path);
    file.write(header);
    ranks_.broadcastInSlices({Kind::SavePbm, header.size(), board},
                             file.temporaryPath().value().string() + '\0' + path.string(), limits);
    file.commit(true);
}

std::uint64_t SpreadStorage::checksum(Engine& /*engine*/, const Limits& limits) {
    std::uint64_t sum = 0;
    ranks_.broadcastInSlices({Kind::Checksum}, {}, limits, [&](const std::string& reply) {
        sum = addChecksums(sum, unpack<std::uint64_t>(reply));
    });
    return sum;
}

}  // namespace vida::mpi

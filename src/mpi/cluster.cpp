#include "mpi/cluster.h"

#include <cmath>

#include "animation/png.h"
#include "core/checksum.h"
#include "core/text.h"
#include "formats/pbm.h"

namespace vida::mpi {
namespace {

namespace fs = std::filesystem;
using Kind = Order::Kind;

constexpr Coord kLongestPictureSide = 2048;

class SpreadEngine final : public Engine {
public:
    SpreadEngine(Crew& crew, const Universe& universe) : Engine(universe), crew_(crew) {}

    [[nodiscard]] EngineKind kind() const override { return crew_.ownBand().engine().kind(); }
    [[nodiscard]] std::string device() const override {
        return fmt::format("{} rank{}, the first on {}", crew_.size(), crew_.size() == 1 ? "" : "s",
                           crew_.ownBand().engine().device());
    }
    [[nodiscard]] std::uint64_t memoryUsed() const override { return crew_.ownBand().engine().memoryUsed(); }

    void setGeneration(const BigInt& generation) override {
        crew_.command({Kind::SetGeneration}, generation.get_str());
        generation_ = generation;
    }

    BigInt advance(const BigInt& limit, Deadline deadline) override {
        BigInt done;
        while (done < limit) {
            const std::uint64_t round =
                atMost(limit - done, static_cast<std::uint64_t>(Band::haloFor(topology(), crew_.size())));
            crew_.command({Kind::RunRound, round});
            generation_ += round;
            done += round;
            if (Clock::now() >= deadline) break;
        }
        return done;
    }

    void paint(const Pattern& cells, Ink ink) override {
        forEachBand(cells.bounds(), [&](const Rect& rows) {
            if (const Pattern part = cells.clipped(rows); !part.empty())
                crew_.command({Kind::Paint, static_cast<std::uint64_t>(ink)}, packCells(part));
        });
    }

    void fill(const Rect& region, const Soup& soup) override { crew_.command({Kind::Fill, 0, region, soup}); }

    [[nodiscard]] Pattern read(const Rect& region) override {
        Pattern cells;
        for (const std::string& reply : crew_.command({Kind::Read, 0, region})) cells.add(unpackCells(reply));
        return cells;
    }

    [[nodiscard]] Summary summary() override {
        Tally total;
        for (const std::string& reply : crew_.command({Kind::Summarise})) {
            const auto part = unpack<Tally>(reply);
            total = {total.population + part.population, total.bounds | part.bounds};
        }
        return Summary::of(total.population, total.bounds);
    }

    void cover(const BinGrid& grid, std::span<std::uint32_t> counts) override {
        std::ranges::fill(counts, 0);
        for (const std::string& reply : crew_.command({.kind = Kind::Cover, .grid = grid})) {
            auto index = unpack<std::size_t>(reply);
            for (std::size_t at = sizeof index; at < reply.size(); at += 4)
                counts[index++] += unpack<std::uint32_t>(std::string_view(reply).substr(at));
        }
    }

private:
    Crew& crew_;
};

/// A pixel for each square of cells, with no OpenGL, which a cluster's nodes may lack.
Picture densityPicture(Engine& engine) {
    const Topology& board = engine.universe().topology;
    BinGrid grid{0, board.extent().moved(-board.anchor())};
    for (; std::max(grid.bins.width(), grid.bins.height()) > kLongestPictureSide; ++grid.level)
        grid.bins = grid.bins.coarsened(1);
    std::vector<std::uint32_t> counts(grid.size().area());
    engine.cover(grid, counts);
    Picture picture{grid.size(), themes()[0].palette()};
    for (const std::uint32_t count : counts) {
        const double density = std::min(1.0, std::ldexp(count, grid.unitShift() - 2 * grid.level));
        picture.pixels.push_back(static_cast<std::uint8_t>(std::lround(kHottest * std::cbrt(density))));
    }
    return picture;
}

}  // namespace

std::unique_ptr<Engine> Cluster::make(EngineKind /*kind*/, const Universe& universe) {
    const Topology& board = universe.topology;
    if (!board.isBounded() || board.hasMirroredEdges() || board.x.shift != 0 || board.y.shift != 0) {
        throw InputError(
            "vida-mpi runs only a bounded board with wrapped or dead edges; add --board WxH, or use vida");
    }
    if (board.y.size < crew_.size())
        throw InputError("a board of {} rows cannot be shared among {} ranks; use fewer", board.y.size,
                         crew_.size());
    crew_.command({.kind = Kind::Create, .options = rankOptions_}, universe.name());
    return std::make_unique<SpreadEngine>(crew_, universe);
}

/// Nothing unless it is a plain P4 file that lies on the board. Others come through rank 0.
std::optional<Started> Cluster::loadPbm(const Setup& setup) {
    std::error_code ignored;
    if (!setup.pattern || setup.centred || !fs::is_regular_file(*setup.pattern, ignored)) return std::nullopt;
    Input input = Input::fromFile(*setup.pattern);
    if (!isPbm(input.peek(32)) || !input.peek().starts_with("P4")) return std::nullopt;
    const ReadOptions options{setup.rule, setup.topology};
    DocumentBuilder builder(input.name(), options);
    const Rect picture = readPbmHeader(input, builder);
    const Document header = builder.finish();
    const Universe& universe = header.description.universe;
    const bool whole = fs::file_size(*setup.pattern) ==
                       input.skipped() + picture.height() * ceilDiv<Coord>(picture.width(), 8);
    if (!whole || !universe.topology.extent().contains(picture)) return std::nullopt;

    Simulation simulation(*this, universe, 0);
    crew_.command({Kind::LoadPbm, input.skipped(), picture}, fs::absolute(*setup.pattern).string());
    simulation.engine().setGeneration(header.description.generation);
    simulation.credits = header.description.credits;
    return Started{std::move(simulation), header.notices};
}

Started Cluster::start(Machine& machine, const Setup& setup, double generations) {
    std::optional<Started> loaded = loadPbm(setup);
    return loaded ? std::move(*loaded) : Storage::start(machine, setup, generations);
}

void Cluster::checkName(const fs::path& path) const {
    if (!endsWithAnyCase(path.native(), ".png")) Storage::checkName(path);
}

Notices Cluster::save(const Simulation& simulation, const fs::path& path) {
    if (endsWithAnyCase(path.native(), ".png")) {
        savePng(path, densityPicture(simulation.engine()), false);
    } else if (endsWithAnyCase(path.native(), ".pbm")) {
        saveCompactly(simulation.engine(), simulation.description(), path);
    } else {
        return Storage::save(simulation, path);
    }
    return {};
}

void Cluster::saveCompactly(Engine& /*engine*/, const Description& description, const fs::path& path) {
    const Rect board = description.universe.topology.extent();
    const std::string header = pbmHeader(description, board);
    AtomicFile file(path);
    file.output().write(header);
    file.output().flush();
    crew_.command({Kind::SavePbm, header.size(), board},
                  fs::absolute(file.temporaryPath()).string() + '\0' + path.string());
    file.commit(true);
}

std::uint64_t Cluster::checksum(Engine& /*engine*/) {
    std::uint64_t sum = 0;
    for (const std::string& reply : crew_.command({Kind::Checksum}))
        sum = addChecksums(sum, unpack<std::uint64_t>(reply));
    return sum;
}

}  // namespace vida::mpi

#include "mpi/ranks.h"

#include "core/errors.h"
#include "core/text.h"
#include "formats/pbm.h"
#include "mpi/share.h"
#include "mpi/shared_file.h"
#include "simulation/engine_source.h"

namespace vida::mpi {
namespace {

using Kind = Command::Kind;

// The first byte of a reply.
constexpr char kDone = 'D', kBadInput = 'I', kFailed = 'F';

}  // namespace

std::vector<std::string> Ranks::broadcast(const Command& command, const std::string& text) {
    static_cast<void>(world_.broadcast(pack(command) + text));
    if (command.kind == Kind::Stop) return {};
    std::vector<std::string> replies = world_.gather(reply(command, text));
    for (std::size_t rank = 0; rank < replies.size(); ++rank) {
        const char status = replies[rank][0];
        replies[rank].erase(0, 1);
        if (status == kBadInput) throw InputError("rank {}: {}", rank, replies[rank]);
        if (status == kFailed) throw Failure("rank {}: {}", rank, replies[rank]);
    }
    return replies;
}

void Ranks::broadcastInSlices(Command command, const std::string& text, const Limits& limits,
                              const std::function<void(const std::string&)>& takeReply) {
    constexpr Coord kCellsInSlice = 1 << 27;
    const Rect own = ownSubdomain().cells();
    command.slices = std::min(ceilDiv(own.width() * own.height(), kCellsInSlice), own.height());
    for (command.slice = 0; command.slice < command.slices; ++command.slice) {
        limits.poll();
        for (const std::string& answer : broadcast(command, text)) {
            if (takeReply) takeReply(answer);
        }
    }
}

Rect Ranks::ownSlice(const Command& command) const {
    const Rect own = ownSubdomain().cells();
    const auto topOf = [&](Coord slice) { return own.top + own.height() * slice / command.slices; };
    return {own.left, topOf(command.slice), own.right, topOf(command.slice + 1)};
}

void Ranks::serve() {
    while (true) {
        const std::string bytes = world_.broadcast({});
        const auto command = unpack<Command>(bytes);
        if (command.kind == Kind::Stop) return;
        static_cast<void>(world_.gather(reply(command, bytes.substr(sizeof(Command)))));
    }
}

std::string Ranks::reply(const Command& command, const std::string& text) {
    try {
        return kDone + execute(command, text);
    } catch (const InputError& error) {
        return kBadInput + std::string(error.what());
    } catch (const std::bad_alloc&) {
        return kFailed + std::string("out of memory; try more machines");
    } catch (const std::exception& error) {
        return kFailed + std::string(error.what());
    }
}

std::string Ranks::execute(const Command& command, const std::string& text) {
    switch (command.kind) {
        case Kind::StartCensus:
            startCensus(command, text);
            return pack(census_->threads());
        case Kind::TradeSoups:
            return census_.value().trade(text);
        case Kind::EndCensus:
            census_.reset();
            return {};
        default:
            return executeOnBoard(command, text);
    }
}

void Ranks::startCensus(const Command& command, const std::string& text) {
    const MachineOptions options{.engine = "cpu", .threads = command.threads, .memory = command.memory};
    context_.emplace(std::nullopt, world_.localRank());
    const Share share = takeShare(world_, options, *context_);
    census_.emplace(world_.rank(), unpackFamily(text), share.limits);
}

std::string Ranks::executeOnBoard(const Command& command, const std::string& text) {
    if (command.kind == Kind::Create) {
        const auto names = split(text, '\0');
        const auto engine = names.back().empty() ? std::nullopt : std::optional(std::string(names.back()));
        create({engine, command.threads, command.device, command.memory}, RuleAndGrid::parse(names.front()));
        return {};
    }
    Subdomain& subdomain = subdomain_.value();
    switch (command.kind) {
        case Kind::SetGeneration:
            subdomain.engine().setGeneration(BigInt(text));
            break;
        case Kind::RunRound:
            subdomain.runRound(static_cast<int>(command.number));
            break;
        case Kind::Paint:
            subdomain.paint(unpackCells(text), static_cast<Ink>(command.number));
            break;
        case Kind::Fill:
            subdomain.fill(command.region, command.soup);
            break;
        case Kind::Read:
            return packCells(subdomain.read(command.region));
        case Kind::CountInBins:
            return countInBins(command.grid, ownSlice(command));
        case Kind::Summarise: {
            const Statistics statistics = subdomain.engine().statistics();
            return pack(Tally{statistics.population.toUint64(), subdomain.toBoard(statistics.rect())});
        }
        case Kind::Checksum:
            return pack(
                checksumInBands(ownSlice(command), [&](const Rect& rows) { return subdomain.read(rows); }));
        default:
            transferPbm(command, text);
    }
    return {};
}

void Ranks::create(const MachineOptions& options, const RuleAndGrid& ruleAndGrid) {
    subdomain_.reset();
    context_.emplace(options.device, world_.localRank());
    const Share share = takeShare(world_, options, *context_);
    const bool prefersGpu = share.hasGpu || options.device.has_value();
    const EngineFactory engines(allBackends(*context_), {.named = options.engine, .prefersGpu = prefersGpu},
                                share.limits);
    subdomain_.emplace(world_, engines, ruleAndGrid);
    anchor_ = ruleAndGrid.topology.anchor();
}

/// The engine's own bins start at its halo, not at the board's corner, so this counts from the cells.
std::string Ranks::countInBins(const BinGrid& grid, const Rect& slice) const {
    const Rect cells = slice & grid.cells().moved(anchor_);
    const Rect own = cells.moved(-anchor_).coarsened(grid.level);
    const BinGrid rows{grid.level, {grid.bins.left, own.top, grid.bins.right, own.bottom}};
    std::vector<std::uint64_t> counts(rows.size().area());
    const int run = 1 << std::min(grid.level, 6);
    forEachBand(cells, [&](const Rect& part) {
        const Pattern local = ownSubdomain().read(part).moved(-anchor_);
        for (const auto& [key, block] : local.blocks()) {
            for (int i = 0; i < 64 * 64; i += run) {
                const std::uint64_t bits = block[i / 64] >> i % 64 & bitRange(0, run);
                const Point cell = key.corner() + Point{i % 64, i / 64};
                if (bits != 0)
                    counts[rows.indexOf({cell.x >> grid.level, cell.y >> grid.level})] += std::popcount(bits);
            }
        }
    });
    std::string bytes = pack(cells.empty() ? 0 : grid.indexOf(rows.bins.corner()));
    for (const std::uint64_t count : counts) bytes += pack(grid.inUnits(count));
    return bytes;
}

void Ranks::transferPbm(const Command& command, const std::string& text) {
    Subdomain& subdomain = subdomain_.value();
    const bool saving = command.kind == Kind::SavePbm;
    const auto names = split(text, '\0');
    const SharedFile file(std::string(names.front()), saving, std::string(names.back()));
    const Rect& picture = command.region;
    const Coord rowBytes = ceilDiv<Coord>(picture.width(), 8);
    forEachBand(picture & ownSlice(command), [&](const Rect& band) {
        const Point place = band.corner() - picture.corner();
        const auto offset = static_cast<std::uint64_t>(command.number + place.y * rowBytes + place.x / 8);
        if (saving) return file.write(offset, pbmRows(subdomain.read(band), band));
        const auto bytes = static_cast<std::size_t>(band.height() * ceilDiv<Coord>(band.width(), 8));
        subdomain.paint(pbmCells(file.read(offset, bytes), band), Ink::Live);
    });
    if (saving) file.flush();
}

}  // namespace vida::mpi

#include "mpi/crew.h"

#include <thread>

#include "core/checksum.h"
#include "core/errors.h"
#include "core/memory.h"
#include "core/text.h"
#include "formats/pbm.h"

namespace vida::mpi {
namespace {

using Kind = Order::Kind;

// The first byte of a reply.
constexpr char kDone = 'D', kBadInput = 'I', kFailed = 'F';

}  // namespace

std::vector<std::string> Crew::command(const Order& order, const std::string& text) {
    static_cast<void>(world_.broadcast(pack(order) + text));
    if (order.kind == Kind::Stop) return {};
    std::vector<std::string> replies = world_.gather(reply(order, text));
    for (std::size_t rank = 0; rank < replies.size(); ++rank) {
        const char status = replies[rank][0];
        replies[rank].erase(0, 1);
        if (status == kBadInput) throw InputError("rank {}: {}", rank, replies[rank]);
        if (status == kFailed) throw Failure("rank {}: {}", rank, replies[rank]);
    }
    return replies;
}

void Crew::serve() {
    while (true) {
        const std::string bytes = world_.broadcast({});
        const auto order = unpack<Order>(bytes);
        if (order.kind == Kind::Stop) return;
        static_cast<void>(world_.gather(reply(order, bytes.substr(sizeof(Order)))));
    }
}

std::string Crew::reply(const Order& order, const std::string& text) {
    try {
        return kDone + obey(order, text);
    } catch (const InputError& error) {
        return kBadInput + std::string(error.what());
    } catch (const std::bad_alloc&) {
        return kFailed + std::string("out of memory; try more machines");
    } catch (const std::exception& error) {
        return kFailed + std::string(error.what());
    }
}

std::string Crew::obey(const Order& order, const std::string& text) {
    if (order.kind == Kind::Create) {
        create(order.options, Universe::parse(text));
        return {};
    }
    Band& band = band_.value();
    switch (order.kind) {
        case Kind::SetGeneration:
            band.engine().setGeneration(BigInt(text));
            break;
        case Kind::RunRound:
            band.runRound(static_cast<int>(order.number));
            break;
        case Kind::Paint:
            band.paint(unpackCells(text), static_cast<Ink>(order.number));
            break;
        case Kind::Fill:
            band.fill(order.region, order.soup);
            break;
        case Kind::Read:
            return packCells(band.read(order.region));
        case Kind::Cover:
            return cover(order.grid);
        case Kind::Summarise: {
            const Summary summary = band.engine().summary();
            return pack(Tally{summary.population.get_ui(), band.toBoard(summary.rect())});
        }
        case Kind::Checksum: {
            std::uint64_t sum = 0;
            forEachBand(band.cells(),
                        [&](const Rect& rows) { sum = addChecksums(sum, checksumOf(band.read(rows))); });
            return pack(sum);
        }
        default:
            transferPbm(order, text);
    }
    return {};
}

void Crew::create(MachineOptions options, const Universe& universe) {
    const int sharers = world_.localSize();
    // A rank that is bound to some cores has them to itself.
    const bool bound = availableThreads() < static_cast<int>(std::thread::hardware_concurrency());
    if (options.threads == 0) options.threads = std::max(1, availableThreads() / (bound ? 1 : sharers));
    const int gpus = options.engine == EngineKind::Cpu ? 0 : gl::HeadlessContext::hardwareCount();
    if (!options.device && gpus > 0) options.device = world_.localRank() % gpus;
    if (!options.memory && gpus == 0)
        options.memory = availableMemory() / 8 * 7 / static_cast<std::uint64_t>(sharers);
    band_.reset();
    machine_.emplace(options);
    band_.emplace(world_, *machine_, universe);
    anchor_ = universe.topology.anchor();
}

/// The engine's own bins start at its halo, not at the board's corner, so this counts from the cells.
std::string Crew::cover(const BinGrid& grid) const {
    const Rect cells = ownBand().cells() & grid.cells().moved(anchor_);
    const Rect own = cells.moved(-anchor_).coarsened(grid.level);
    const BinGrid rows{grid.level, {grid.bins.left, own.top, grid.bins.right, own.bottom}};
    std::vector<std::uint64_t> counts(rows.size().area());
    const int run = 1 << std::min(grid.level, 6);
    forEachBand(cells, [&](const Rect& part) {
        const Pattern local = ownBand().read(part).moved(-anchor_);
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

void Crew::transferPbm(const Order& order, const std::string& text) {
    Band& band = band_.value();
    const bool saving = order.kind == Kind::SavePbm;
    const auto names = split(text, '\0');
    const SharedFile file(std::string(names.front()), saving, std::string(names.back()));
    const Rect& picture = order.region;
    const Coord rowBytes = ceilDiv<Coord>(picture.width(), 8);
    forEachBand(picture & band.cells(), [&](const Rect& rows) {
        const auto offset = static_cast<std::uint64_t>(order.number + (rows.top - picture.top) * rowBytes);
        if (saving) return file.write(offset, pbmRows(band.read(rows), rows));
        band.paint(pbmCells(file.read(offset, static_cast<std::size_t>(rows.height() * rowBytes)), rows),
                   Ink::Live);
    });
    if (saving) file.flush();
}

}  // namespace vida::mpi

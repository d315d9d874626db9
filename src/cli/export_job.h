#pragma once

#include "cli/machine.h"
#include "export/export_frames.h"
#include "options/arguments.h"
#include "options/file_clashes.h"

// What `vida export` does alike in two dimensions and in three.
namespace vida {

/// The files that it reads.
[[nodiscard]] std::vector<NamedFile> inputsOfExport(const Arguments& arguments);

/// Fails now, if it must, and not after the first long run.
void startDrawing(gl::HeadlessContext& context, const MachineOptions& options);

void tellSeedIfRandom(const Arguments& arguments, std::uint64_t seed);

void reportExport(const ExportResult& result, const Destination& destination, std::string_view engine);

}  // namespace vida

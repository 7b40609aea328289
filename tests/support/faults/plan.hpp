// Preloaded into Residuum's programs, this folder's library makes one call go wrong. It is told:
//
//   FAULT         a name from this folder's other files, or `kill` or `stop`, which suit any call
//   FAULT_MOMENT  three numbers: it waits for so many checkpoints, then for so many seconds,
//                 then for so many calls that could suffer the fault
//   FAULT_FOLDER  only files below it suffer
//   FAULT_TRACE   a folder for a link to each checkpoint, and for `struck`, made at the moment
#pragma once

#include <dlfcn.h>

#include <string_view>

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

namespace faults {

// True once, in one process.
bool strikes(std::string_view fault);
bool has_struck(std::string_view fault);
void maybe_end_process();

void note_checkpoint(const char* path);

}  // namespace faults

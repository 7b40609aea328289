#!/usr/bin/env bash
# Links the tarball's residuum-admin from a finished build. A cluster's users cannot install libraries,
# so it has even the C library in it.
# Usage: batch_tool.sh BUILD PROGRAM
set -euo pipefail

build=$1 program=$2

# Debian has no static fmt, but its headers hold all of it.
c++ -x c++ -std=c++20 -O2 -DFMT_HEADER_ONLY -fkeep-inline-functions -c -o "$build/fmt.o" - <<'END'
#include <fmt/format.h>
template std::locale fmt::detail::locale_ref::get() const;
END
# The linker warns that SQLite could load extensions, which nothing asks it to.
c++ -static -s -o "$program" "$build"/{server/CMakeFiles/batch_main.dir,core/CMakeFiles/core.dir}/*.o "$build/fmt.o" \
  -Wl,--start-group "$build"/{server,core}/lib*.a -Wl,--end-group -lsqlite3 -lcsv -lgmp -lnettle
"$program" batch plan "$build/no-batch" collatz-sweep --bound-bits 44 --dry-run >/dev/null

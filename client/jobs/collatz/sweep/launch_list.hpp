// The work of one launch of a sweep, as the kernel reads it: tiles, and a part of one for each
// group.
#pragma once

#include <span>
#include <vector>

#include "client/jobs/collatz/sweep/extension_list.hpp"
#include "client/opencl/api.hpp"

namespace residuum::sweep {

// These two mirror the kernel's structures.
struct DeviceTile {
  std::array<cl_uint, 4> image;
  cl_uint odd_steps;
  cl_uint remainder;
  cl_uint small_leaves;
  cl_uint first_extension;
  cl_uint extensions;
  std::array<cl_uint, 3> padding = {};

  bool operator==(const DeviceTile&) const = default;
};

struct Part {
  cl_uint tile;
  cl_uint odd_steps;
  cl_uint first_entry;
  cl_uint entries;

  bool operator==(const Part&) const = default;
};

// Group 0 of every launch has a made-up tile, in which one path rises by 65 bits or more. That
// start must come back as deferred, or a counterexample would not.
class LaunchList {
 public:
  static constexpr std::uint64_t kLongPathStart = std::uint64_t{kExtensions} * kTops - 1;
  // The kernel must defer a path well before it has risen so far.
  static constexpr unsigned kMaxRiseBits = 56;

  // The list of extensions must outlive it.
  LaunchList(const Shard& shard, const ExtensionList& extensions);

  // Cuts them into about so many parts of like cost, if each still has `min_leaves`.
  void add(std::span<const Tile> tiles, double parts, double min_leaves);
  // For two groups.
  void add_halves(const Tile& tile, const Part& part);

  const std::vector<Tile>& tiles() const { return tiles_; }
  const std::vector<DeviceTile>& device_tiles() const { return device_tiles_; }
  const std::vector<Part>& parts() const { return parts_; }
  // From group 1 on.
  const Tile& tile_of_group(std::size_t group) const {
    return tiles_.at(parts_.at(group).tile - 1);
  }

 private:
  // Returns its place.
  cl_uint add_tile(const Tile& tile);

  Shard shard_;
  const ExtensionList* extensions_;
  std::vector<Tile> tiles_;
  std::vector<DeviceTile> device_tiles_;
  std::vector<Part> parts_;
};

}  // namespace residuum::sweep

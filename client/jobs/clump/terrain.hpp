// What is searched: a layer of blocks, as the CPU reads it and as a device draws it.
#pragma once

#include <functional>
#include <memory>

#include "client/opencl/session.hpp"
#include "core/clump/tiles.hpp"

namespace residuum::clump {

inline constexpr std::size_t kGroupSize = 64;

// The layout of kernels/jobs/clump/maps.cl.
struct MapShape {
  static constexpr std::int32_t kMargin = 64;

  std::int32_t tile_side = kTileSide;  // A multiple of 64.

  std::size_t side() const { return static_cast<std::size_t>(tile_side) + kMargin + kMargin; }
  std::size_t bytes() const { return side() * side() / 8; }
  // The start of any program that works on such maps.
  opencl::ProgramSource source() const;
};

struct Terrain {
  MapShape shape;
  Layer layer;
  // Queues the drawing of successive tiles on the first maps of the buffer.
  std::function<void(const opencl::Buffer& maps, std::uint32_t first_tile, std::uint32_t tiles)>
      draw;
  // Throws FailedCheck if any group has failed to draw its part.
  std::function<void()> check_drawing = [] {};
};

// Of all the groups of a launch, as in kernels/jobs/clump/maps.cl.
cl_uint sum_of_seals(std::uint64_t groups, cl_uint launch);

opencl::ProgramSource drawing_source(const MapShape& shape);
Terrain bedrock_terrain(const std::shared_ptr<opencl::Session>& session, MapShape shape = {});

}  // namespace residuum::clump

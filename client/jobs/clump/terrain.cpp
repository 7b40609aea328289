#include "client/jobs/clump/terrain.hpp"

#include <fmt/format.h>

#include <numeric>

#include "client/runtime/checks.hpp"

namespace residuum::clump {
namespace {

constexpr std::size_t kSealSums = 1024;

void define_jump(opencl::ProgramSource& source, std::string_view name, unsigned steps) {
  const Jump jump = jump_of(steps);
  source.define(name, fmt::format("{}UL, {}UL", jump.factor, jump.addend << 16));
}

class BedrockDrawer {
 public:
  BedrockDrawer(std::shared_ptr<opencl::Session> session, MapShape shape)
      : session_(std::move(session)),
        shape_(shape),
        kernel_(session_->kernel(session_->build(drawing_source(shape)), "draw_maps")),
        seals_(session_->upload(std::vector<cl_uint>(kSealSums))) {}

  void draw(const opencl::Buffer& maps, std::uint32_t first_tile, std::uint32_t tiles) {
    const std::size_t chunks = tiles * shape_.side() * shape_.side() / 256;
    const std::size_t groups = (chunks - 1) / kGroupSize + 1;
    session_->run(kernel_, {groups, kGroupSize, tiles * shape_.bytes()}, maps, first_tile, tiles,
                  seals_, ++launch_);
    expected_ += sum_of_seals(groups, launch_);
  }

  void check() const {
    const auto seals = session_->read<cl_uint>(seals_, kSealSums);
    if (std::reduce(seals.begin(), seals.end()) != expected_) {
      throw FailedCheck(Fault::kSeal, "a part of a map was not drawn");
    }
  }

 private:
  std::shared_ptr<opencl::Session> session_;
  MapShape shape_;
  opencl::Kernel kernel_;
  opencl::Buffer seals_;  // Never cleared.
  cl_uint launch_ = 0;
  cl_uint expected_ = 0;
};

}  // namespace

opencl::ProgramSource MapShape::source() const {
  opencl::ProgramSource source;
  source.define("TILE_SIDE", tile_side);
  source.define("MARGIN", kMargin);
  source.define("GROUP_SIZE", kGroupSize);
  source.add_files({"jobs/clump/maps.cl"});
  return source;
}

opencl::ProgramSource drawing_source(const MapShape& shape) {
  opencl::ProgramSource source = shape.source();
  source.define("CHUNK_X_FACTOR", fmt::format("{}UL", kChunkXFactor));
  source.define("CHUNK_Z_FACTOR", fmt::format("{}UL", kChunkZFactor));
  source.define("SCRAMBLER", fmt::format("{}UL", kStep.factor));
  define_jump(source, "JUMP_TO_FIRST", kStepsToFirstColumn);
  define_jump(source, "JUMP_ALONG_X", kStepsPerColumn);
  define_jump(source, "JUMP_ALONG_Z", 16 * kStepsPerColumn);
  source.define("SEAL_SUMS", kSealSums);
  source.add_files({"jobs/clump/draw.cl"});
  return source;
}

cl_uint sum_of_seals(std::uint64_t groups, cl_uint launch) {
  return static_cast<cl_uint>(groups * (groups + 1) / 2) * (2 * launch + 1);
}

Terrain bedrock_terrain(const std::shared_ptr<opencl::Session>& session, MapShape shape) {
  const auto drawer = std::make_shared<BedrockDrawer>(session, shape);
  return {shape, is_bedrock, std::bind_front(&BedrockDrawer::draw, drawer),
          [drawer] { drawer->check(); }};
}

}  // namespace residuum::clump

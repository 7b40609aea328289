#include "client/jobs/clump/batches.hpp"

#include "core/clump/search.hpp"

namespace residuum::clump {

Steps search_plainly(Layer layer, Batch batch, ThreadPool& pool, Tally& tally) {
  const std::uint64_t threads = pool.size();
  const std::uint64_t strips = std::uint64_t{batch.tiles} * kStripsPerTile;
  for (std::uint64_t done = 0; done < strips; done += threads) {
    co_await kPause;
    const auto search = [&](std::uint64_t i, Tally& part) {
      Tile tile = batch.first;
      tile.index += static_cast<std::uint32_t>((done + i) / kStripsPerTile);
      const auto strip = static_cast<std::int32_t>((done + i) % kStripsPerTile);
      part.add(tile.index, search_strip(layer, tile, strip, batch.min_size));
    };
    pool.tally(std::min(threads, strips - done), Tally(tally.range()), tally, search);
  }
}

Steps search_on_device(ClumpDevice& device, Batch batch, Tally& tally) {
  const auto found = device.search(batch.first.index, batch.tiles, batch.min_size);
  Tile tile = batch.first;
  for (const std::optional<Findings>& findings : found) {
    if (findings) {
      tally.add(tile.index, *findings);
    } else {
      ThreadPool one_thread(1);
      co_await search_plainly(device.layer(), {tile, 1, batch.min_size}, one_thread, tally);
    }
    ++tile.index;
  }
}

}  // namespace residuum::clump

// Each group sweeps leaves of one tile that have the same number of odd steps. Those have about
// equally many live starts, so each work-item can take a leaf of its own. Most of what enters a
// stage falls there, and the group shares out the rest:
//
//   live starts -> EARLY_STRIDES in 64 bits -> MIDDLE_STRIDES -> all strides -> the CPU

#define EXTENSION_RING (2 * GROUP_SIZE)

typedef struct {
  Wide images[GROUP_SIZE];  // Of each work-item's leaf.
  StrideTable strides;
  // Each leaf's words of live starts, and then a ring of extensions.
  uint words[LIVE_WORDS * GROUP_SIZE + EXTENSION_RING];
  ushort lasting[LASTING_QUEUE];  // Those that outlast the early strides.
  ushort long_paths[LONG_QUEUE];  // Those that outlast the middle ones.
  uint lasting_offered, long_paths_offered;
  uint extensions_queued;  // Like those, it only ever rises.
  GroupSums sums;
} Shared;

INLINE local uint* ring_entry(local Shared* shared, uint place) {
  return shared->words + LIVE_WORDS * GROUP_SIZE + place % EXTENSION_RING;
}

// How far the group has come. Each work-item keeps its own copy.
typedef struct {
  uint entries_tried;
  uint extensions_taken;
  Queue lasting;
  Queue long_paths;
} Progress;

INLINE Wide value_of(local const Shared* shared, Wide factor, uint id) {
  return plus_multiple(shared->images[id / 256], factor, id % 256);
}

// Of a work-item's share of the queue. Returns a bit for each path that outlasts them.
INLINE uint take_middle_strides(local const Shared* shared, Leaves leaves, uint count,
                                GroupSums* sums) {
  const Wide factor = leaves.of_leaf->factor;
  uint lasting = 0;
  for (uint i = my_item(), bit = 1; i < count; i += GROUP_SIZE, bit *= 2) {
    const uint outlasted =
        strides_outlasted(&shared->strides, value_of(shared, factor, shared->lasting[i]),
                          leaves.height, EARLY_STRIDES, MIDDLE_STRIDES);
    sums->steps += outlasted < MIDDLE_STRIDES ? late_strides(outlasted) : 0;
    lasting |= outlasted < MIDDLE_STRIDES ? 0 : bit;
  }
  return lasting;
}

// The ceiling keeps it within 128 bits.
INLINE void follow_long_path(local Shared* shared, Leaves leaves, uint id, uint extensions_taken,
                             Output output, GroupSums* sums) {
  const Fall fall = follow_to_fall(&shared->strides, value_of(shared, leaves.of_leaf->factor, id),
                                   LEAF_BITS, leaves.height, CEILING);
  if (fall.is_ordinary) {
    sums->steps += late_strides((fall.steps - LEAF_BITS) / STRIDE_STEPS);
  } else {
    defer(output, sums, *ring_entry(shared, extensions_taken + id / 256) << 8 | id % 256);
  }
}

// For the whole group, and a turn of the lasting starts. A long path's 8 bits say which of its
// work-item's lasting starts it is.
INLINE void follow_lasting_starts(local Shared* shared, Leaves leaves, Progress* progress,
                                  Output output, GroupSums* sums) {
  const uint bits = take_middle_strides(shared, leaves, paths_in(&progress->lasting), sums);
  Queue* queue = &progress->long_paths;
  for (offer_paths(queue, popcount(bits)); queue->waiting > 0; end_turn(queue)) {
    queue_paths(queue, queue->slot, bits, 0, 1);
    local_barrier();
    for (uint i = my_item(); i < paths_in(queue); i += GROUP_SIZE) {
      const uint id = queue->ids[i];
      follow_long_path(shared, leaves, shared->lasting[id % 256 * GROUP_SIZE + id / 256],
                       progress->extensions_taken, output, sums);
    }
    local_barrier();
  }
}

// For the whole group, and the next so many extensions of the ring.
INLINE void sweep_leaves(local Shared* shared, Leaves leaves, uint count, Progress* progress,
                         Output output, GroupSums* sums) {
  local uint* words = shared->words + my_item();
  uint lasting = 0;
  if (my_item() < count) {
    const uint extension = *ring_entry(shared, progress->extensions_taken + my_item());
    const Leaf leaf = grow_leaf(leaves, extension, &shared->strides);
    shared->images[my_item()] = leaf.image;
    sums->paths += find_live_starts(leaves, leaf, words);
    take_early_strides(&shared->strides, leaves, leaf, words);
    UNROLLED (i, LIVE_WORDS) lasting += popcount(words[i * GROUP_SIZE]);
  }
  Queue* queue = &progress->lasting;
  for (offer_paths(queue, lasting); queue->waiting > 0; end_turn(queue)) {
    if (is_my_turn(queue, lasting)) {
      uint slot = queue->slot;
      UNROLLED (i, LIVE_WORDS)
        slot = queue_paths(queue, slot, words[i * GROUP_SIZE], 32 * (FIRST_WORD + i), 1);
    }
    local_barrier();
    follow_lasting_starts(shared, leaves, progress, output, sums);
  }
  progress->extensions_taken += count;
}

// A group's work: consecutive entries of the list of extensions.
typedef struct {
  uint tile;
  uint odd_steps;  // Of its leaves.
  uint first_entry;
  uint entries;
} Part;

// For the whole group. Returns how many extensions wait: one for each work-item, until the end.
INLINE uint queue_extensions(local Shared* shared, global const Tile* tile, Part part,
                             global const uint* entries, Progress* progress) {
  for (;; progress->entries_tried += GROUP_SIZE) {
    local_barrier();
    const uint waiting = shared->extensions_queued - progress->extensions_taken;
    if (waiting >= GROUP_SIZE || progress->entries_tried >= part.entries)
      return min(waiting, (uint)GROUP_SIZE);
    const uint place = progress->entries_tried + my_item();
    // An extension, and then 8 bits for the fewest odd steps of a prefix that keeps it.
    const uint entry = place < part.entries ? entries[part.first_entry + place] : 255;
    local_barrier();
    if (entry % 256 <= tile->odd_steps && entry / 256 - tile->first_extension < tile->extensions)
      *ring_entry(shared, atomic_inc(&shared->extensions_queued)) = entry / 256;
  }
}

// A group's steps are the late strides, and a deferred start is given by its extension and top
// bits.
KERNEL(GROUP_SIZE)
sweep_tiles(global const Tile* tiles, global const Part* parts, global const uint* extensions,
            global const uint4* vectors, global const uint* masks, global const uint* strides,
            global const Power* powers, global GroupSums* all_sums, global Deferral* deferrals,
            uint launch) {
  local Shared shared;
  const Part part = parts[get_group_id(0)];
  global const Tile* tile = tiles + part.tile;
  const uint vector = min(part.odd_steps - MIN_VECTOR_CLASS, VECTOR_CLASSES - 1u);
  const Leaves leaves = {tile,
                         powers + tile->odd_steps,
                         powers + part.odd_steps,
                         height_after(LEAF_BITS, part.odd_steps),
                         vectors + vector * (WORDS_PER_VECTOR / 4),
                         masks};
  const Output output = {all_sums, deferrals, launch};
  load_strides(&shared.strides, strides);
  if (my_item() == 0) shared.extensions_queued = 0;

  GroupSums sums = {0, 0, 0, 0};
  Progress progress = {0, 0, empty_queue(shared.lasting, LASTING_QUEUE, &shared.lasting_offered),
                       empty_queue(shared.long_paths, LONG_QUEUE, &shared.long_paths_offered)};
  for (;;) {
    const uint count = queue_extensions(&shared, tile, part, extensions, &progress);
    if (count == 0) break;
    sweep_leaves(&shared, leaves, count, &progress, output, &sums);
  }
  write_sums(output, sums, &shared.sums);
}

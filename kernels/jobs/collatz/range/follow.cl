// Follows every start of a tile until it falls: a block of classes, times a window of high bits.
// Each work-item takes a class. Most paths fall in the early strides, for which their low 64 bits
// are enough. The others are followed again, from their starts and in 128 bits.
//
// The kernel counts only ordinary paths. One that may reach the highest peak so far, outgrows 128
// bits or runs very long is deferred: the CPU follows it exactly.

// Mesa cannot translate this hint.
#ifdef IS_MESA
#define ROLLED
#else
#define ROLLED _Pragma("unroll 1")
#endif

typedef struct {
  StrideTable strides;
  // For each early stride and each entry, how many of its odd steps come before a fall. There are
  // 4 bits for each number of odd steps before the stride, mod 8.
  uint falls[EARLY_STRIDES * STRIDES];
  ushort lasting[LASTING_QUEUE];  // Those that outlast the early strides.
  uint lasting_offered;
  GroupSums sums;
} Shared;

typedef struct {
  global const uint* classes;
  Wide first;    // The window's first number.
  ulong offset;  // Of that, in the range.
  int ceiling;   // The height below which no path reaches the peak.
} Tile;

INLINE ulong low_bits_of(Tile tile, uint place) {
  return (ulong)tile.classes[place] << 2 | 3;
}

// Lemma 1 does not hold for these.
INLINE bool is_small(Wide start) {
  return upper(start) == 0 && lower(start) < MIN_START;
}

// After SIEVE_BITS steps, the start at the place a of the window has the value image + a factor.
typedef struct {
  ulong image;  // Its low bits.
  ulong factor;
  uint odd_steps;
  uint remainder;       // Of the least start, mod 9.
  bool may_fall_early;  // Only if no path that does so can have reached the ceiling.
} Class;

INLINE Class take_shared_steps(Tile tile, uint place) {
  const Wide start = wide_plus(tile.first, low_bits_of(tile, place));
  const uint4 residues = start % 9;  // 2^32 is 4 mod 9.
  Class shared = {low_bits_of(tile, place), 1, 0,
                  (residues.x + 4 * residues.y + 7 * residues.z + residues.w) % 9, false};
  // Unrolled, this keeps NVIDIA's compiler busy for minutes.
  ROLLED
  for (uint step = 0; step < SIEVE_BITS; ++step) {
    const uint odd = shared.image & 1;
    shared.image = (shared.image * (2 * odd + 1) + odd) / 2;
    shared.factor *= 2 * odd + 1;
    shared.odd_steps += odd;
  }
  const Wide high_bits = shifted_down(0, shifted_down(0, tile.first, SIEVE_BITS - 8), 8);
  shared.image += lower(high_bits) * shared.factor;
  // A path that falls in time has at most so many odd steps. It is highest if they come first.
  const uint most = BIT * (SIEVE_BITS + EARLY_STRIDES * STRIDE_STEPS) / TRIPLING;
  const int highest = max(height_after(shared.odd_steps, shared.odd_steps),
                          height_after(SIEVE_BITS + most - shared.odd_steps, most));
  shared.may_fall_early = highest < tile.ceiling && !is_small(start);
  return shared;
}

// All odd steps of the path, or zero if it outlasts the early strides. It takes no branch, since
// some neighbour would nearly always take the other one.
INLINE uint odd_steps_of_early_fall(local const Shared* shared, ulong low_bits, uint odd_steps) {
  Wide value = wide(0, low_bits);
  uint fall = 0;
  bool is_up = true;
  UNROLLED (i, EARLY_STRIDES) {
    const Stride stride = stride_from(&shared->strides, value);
    if (is_up) fall = i * STRIDES + masked(value.x, STRIDES - 1);
    is_up &= height_after(0, odd_steps) >=
             stride.least_height - height_after(SIEVE_BITS + i * STRIDE_STEPS, 0);
    if (is_up) odd_steps = low_byte_times_plus(stride.entry, 1, odd_steps);
    value = after_one_of(EARLY_STRIDES - i, value, stride);
  }
  const uint all = odd_steps + (shared->falls[fall] >> odd_steps % 8 * 4) % 16;
  return is_up ? 0 : all;
}

INLINE void follow_long_path(local const Shared* shared, Tile tile, uint id, Output output,
                             GroupSums* sums) {
  const ulong offset = (ulong)(id % 256) << SIEVE_BITS | low_bits_of(tile, id / 256);
  const Wide start = wide_plus(tile.first, offset);
  Fall fall = follow_to_fall(&shared->strides, start, 0, 0, tile.ceiling);
  if (is_small(start) || !fall.is_ordinary || !fall.fits) {
    defer(output, sums, tile.offset + offset);
    return;
  }
  do {
    const uint odd = fall.low_bits & 1;
    fall.low_bits = (fall.low_bits * (2 * odd + 1) + odd) / 2;
    fall.height += height_after(1, odd);
    ++fall.steps;
  } while (fall.height > 0);
  sums->steps += BIT * fall.steps / TRIPLING;
}

// The mod sieve leaves these remainders mod 9, in 4 bits each. This is the place in the window of a
// class's first start with one of them; 2^6 is 1 mod 9, so the shift undoes 2^SIEVE_BITS.
INLINE uint first_top(Class its, uint kept) {
  const uint remainder = (uint)(KEPT_REMAINDERS >> 4 * kept) % 16;
  return ((remainder + 9 - its.remainder) << (6 - SIEVE_BITS % 6)) % 9;
}

// Of every ninth start from `first` on. Returns a bit for each that is yet to be followed.
INLINE uint take_early_strides(local const Shared* shared, Class its, uint first, GroupSums* sums) {
  const uint count = (WINDOW + 8 - first) / 9;
  sums->paths += count;
  if (!its.may_fall_early) return (1u << count) - 1;
  uint lasting = 0;
  ulong value = its.image + first * its.factor;
  for (uint bit = 1; bit < 1u << count; bit *= 2, value += 9 * its.factor) {
    const uint odd_steps = odd_steps_of_early_fall(shared, value, its.odd_steps);
    sums->steps += odd_steps;
    if (odd_steps == 0) lasting |= bit;
  }
  return lasting;
}

// For the whole group, and up to a class for each work-item.
INLINE void follow_classes(local Shared* shared, Tile tile, uint classes, Queue* queue,
                           Output output, GroupSums* sums) {
  const Class its = take_shared_steps(tile, min(my_item(), classes - 1));
  uint words[KEPT_PER_NINE];
  uint lasting = 0;
  local_barrier();
  ROLLED
  for (uint i = 0; i < KEPT_PER_NINE && my_item() < classes; ++i) {
    words[i] = take_early_strides(shared, its, first_top(its, i), sums);
    lasting += popcount(words[i]);
  }
  for (offer_paths(queue, lasting); queue->waiting > 0; end_turn(queue)) {
    if (is_my_turn(queue, lasting)) {
      for (uint i = 0, slot = queue->slot; i < KEPT_PER_NINE; ++i)
        slot = queue_paths(queue, slot, words[i], first_top(its, i), 9);
    }
    local_barrier();
    for (uint i = my_item(); i < paths_in(queue); i += GROUP_SIZE)
      follow_long_path(shared, tile, queue->ids[i], output, sums);
    local_barrier();
  }
}

// The table of a range lists the blocks of one window. A list of repeats names a window for each.
typedef struct {
  uint first_class;
  uint size;
  ulong window;  // Added to the launch's.
} Block;

// A group's steps are the odd ones, and a deferred start is given by its offset.
KERNEL(GROUP_SIZE)
follow_tiles(global const uint* live_classes, global const uint* strides, global const uint* falls,
             global const Block* blocks, uint block_count, ulong first_window, uint first_block,
             Wide range_start, int ceiling, global GroupSums* all_sums, global Deferral* deferrals,
             uint launch) {
  local Shared shared;
  const uint number = first_block + (uint)get_group_id(0);
  const Block block = blocks[number % block_count];
  const ulong offset = (first_window + number / block_count + block.window) * WINDOW << SIEVE_BITS;
  Tile tile = {live_classes + block.first_class, wide_plus(range_start, offset), offset, ceiling};
  const Output output = {all_sums, deferrals, launch};
  load_strides(&shared.strides, strides);
  for (uint i = my_item(); i < EARLY_STRIDES * STRIDES; i += GROUP_SIZE) shared.falls[i] = falls[i];
  Queue queue = empty_queue(shared.lasting, LASTING_QUEUE, &shared.lasting_offered);

  GroupSums sums = {0, 0, 0, 0};
  for (uint done = 0; done < block.size; done += GROUP_SIZE, tile.classes += GROUP_SIZE)
    follow_classes(&shared, tile, block.size - done, &queue, output, &sums);
  write_sums(output, sums, &shared.sums);
}

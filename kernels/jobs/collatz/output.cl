// What the kernels of ranges and of sweeps give back. Each record bears a seal, which depends on
// all its fields and on the launch, so the CPU can tell one that is stale, missing or damaged.
//
// The CPU defines DEFERRED_CAPACITY and SEAL_FACTOR, and mirrors the first two structures.

typedef struct {
  uint paths;  // Those that were not deferred.
  uint steps;
  uint deferred;
  uint seal;
} GroupSums;

// A start that is left to the CPU.
typedef struct {
  ulong start;
  uint group;
  uint seal;
} Deferral;

typedef struct {
  // The first counts the deferred starts, and goes on once their list is full. The groups' follow.
  global GroupSums* sums;
  global Deferral* deferrals;
  uint launch;
} Output;

INLINE uint seal_of(Output output, uint a, uint b, uint c) {
  const uint own = output.launch + (uint)get_group_id(0);
  return ((own * SEAL_FACTOR + a) * SEAL_FACTOR + b) * SEAL_FACTOR + c;
}

// The sums are a work-item's own.
INLINE void defer(Output output, GroupSums* sums, ulong start) {
  const uint slot = atomic_inc(&output.sums[0].deferred);
  const Deferral deferral = {start, (uint)get_group_id(0),
                             seal_of(output, (uint)start, (uint)(start >> 32), 0)};
  if (slot < DEFERRED_CAPACITY) output.deferrals[slot] = deferral;
  ++sums->deferred;
}

// For the whole group. Here `paths` counts the deferred ones too.
INLINE void write_sums(Output output, GroupSums own, local GroupSums* all) {
  if (my_item() == 0) all->paths = all->steps = all->deferred = 0;
  local_barrier();
  atomic_add(&all->paths, own.paths - own.deferred);
  atomic_add(&all->steps, own.steps);
  atomic_add(&all->deferred, own.deferred);
  local_barrier();
  if (my_item() != 0) return;
  const GroupSums sums = {all->paths, all->steps, all->deferred,
                          seal_of(output, all->paths, all->steps, all->deferred)};
  output.sums[1 + get_group_id(0)] = sums;
}

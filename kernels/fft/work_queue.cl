// Many passes in one launch. On a fast GPU, launching each apart costs the CPU a large share of a
// core.
//
// Groups take tasks in order from a work queue. A task waits only for earlier ones, which are held
// by groups that are already running; so any number of groups makes progress, however the device
// schedules them.

// Each on a cache line of its own.
typedef struct {
  uint value;
  uint unused[31];
} Counter;

// A wait that runs out ends the launch, and spoils the round-off so that the work is redone.
INLINE void wait_for(global Counter* counter, uint count, global Counter* queue_head,
                     local uint* group_roundoff) {
  if (count == 0 || acquire_count(&counter->value) >= count) return;
  // Acquiring clears a cache that other groups use, so the next try waits until it will succeed.
  _Pragma("unroll 1") for (uint polls = 0; polls < MAX_POLLS; ++polls) {
    if (peek_count(&counter->value) >= count && acquire_count(&counter->value) >= count) return;
  }
  *group_roundoff = as_uint(0.5f);
  atomic_or(&queue_head->value, 1u << 31);
}

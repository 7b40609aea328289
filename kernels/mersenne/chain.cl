// Many squarings in one launch. On a fast GPU, launching each pass apart costs the host a large
// share of a core.
//
// The tasks of all passes are numbered in order, and groups draw them as tickets. A group waits
// only for tasks with lower tickets, which are held by groups that are already running; so any
// number of groups makes progress, however the device schedules them. OpenCL 1.2 does not promise
// that groups see each other's writes, so this kernel runs only where that is known to hold.

#define MOST_POLLS (1u << 22)  // Seconds; a pass takes under a millisecond.

typedef struct {
  uint next_ticket;
  uint tasks_done;
} Board;

typedef struct {
  global Board* board;
  local uint* drawn;
  uint ticket;
  uint pass_start;  // The first ticket of the current pass.
  uint unreported;  // Tasks that this group has done in the current pass.
} Chain;

INLINE void device_fence(void) {
#ifdef NVIDIA
  // This also drops stale lines from the multiprocessor's own cache.
  __asm__ volatile("membar.gl;" ::: "memory");
#else
  mem_fence(CLK_GLOBAL_MEM_FENCE);
#endif
}

INLINE void draw_ticket(Chain* chain) {
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (my_item() == 0) *chain->drawn = atomic_inc(&chain->board->next_ticket);
  local_barrier();
  chain->ticket = *chain->drawn;
}

// A wait that runs out releases every other, and spoils the round-off so that the work is redone.
INLINE void wait_for_earlier_passes(Chain* chain, global uint* largest_roundoff) {
  if (my_item() == 0) {
    volatile global uint* done = &chain->board->tasks_done;
    uint polls = 0;
    while (*done < chain->pass_start && polls < MOST_POLLS) ++polls;
    if (polls == MOST_POLLS) {
      atomic_max(largest_roundoff, upper_half(0.5));
      atomic_or(done, 1u << 31);
    }
    device_fence();
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
}

INLINE void leave_pass(Chain* chain, uint tasks) {
  if (my_item() == 0 && chain->unreported > 0) {
    device_fence();
    atomic_add(&chain->board->tasks_done, chain->unreported);
  }
  chain->unreported = 0;
  chain->pass_start += tasks;
}

#define PASS(tasks, work)                                                           \
  while (chain.ticket - chain.pass_start < (tasks)) {                               \
    if (chain.unreported++ == 0) wait_for_earlier_passes(&chain, largest_roundoff); \
    const uint task = chain.ticket - chain.pass_start;                              \
    work;                                                                           \
    draw_ticket(&chain);                                                            \
  }                                                                                 \
  leave_pass(&chain, tasks)

KERNEL(GROUP_SIZE)
square_chain(global Number* spectrum, global long* reg, global const Number* roots,
             global const double2* factors, global const uint* phases, Base base, Affine then,
             global uint* largest_roundoff, global Board* board, uint squarings) {
  local Part shared[SHARED_PARTS];
  local uint drawn;
  local uint group_roundoff;
  const Weights weights = {factors, phases};
  Chain chain = {board, &drawn, 0, 0, 0};
  uint roundoff = 0;
  draw_ticket(&chain);
  for (uint i = 0; i < squarings; ++i) {
    PASS(STRIPS, forward_strip(task, shared, spectrum, reg, roots, weights, base));
#if MIDDLE > 1
    PASS(MIDDLE_TASKS, transform_middle(task, spectrum, roots, false));
#endif
    PASS(PAIRS, multiply_pair(task, shared, spectrum, roots, false, 0));
#if MIDDLE > 1
    PASS(MIDDLE_TASKS, transform_middle(task, spectrum, roots, true));
#endif
    PASS(STRIPS, roundoff = max(roundoff, inverse_strip(task, shared, reg, spectrum, roots, weights,
                                                        base, then)));
  }
  report_roundoff(roundoff, &group_roundoff, largest_roundoff);
}

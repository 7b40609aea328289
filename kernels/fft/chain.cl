// Many squarings in one launch. The CPU lists the tasks of one squaring, and the work queue goes
// round that list.

// As in client/fft/gpu/schedule.hpp.
enum { kStop, kFusedCarry, kRows, kForwardMiddle, kInverseMiddle };

typedef struct __attribute__((aligned(16))) {
  ushort pass;
  ushort done_counter;  // The counter that it adds to when it is done.
  uint index;
  uint awaited;  // The counter that must first be full.
  uint full;     // How much that gains in a squaring.
} Task;

#define CARRIES_DONE 0

typedef struct {
  global const Task* tasks;
  uint task_count;
  uint squarings;
  global Counter* work_queue;  // Its head, and then the counters of tasks done.
} Schedule;

// Kept in local memory, since a task needs every register.
typedef struct {
  Task task;
  uint squaring;
  uint uncounted;  // Tasks done, for the counter of the last one.
  uint roundoff;
} CurrentTask;

// Tasks in a row that share their counters need no second look at them.
INLINE void begin_task(local CurrentTask* current, Task task, uint squaring,
                       global Counter* queue_head, global Counter* counters) {
  const bool is_same_squaring = current->uncounted > 0 && squaring == current->squaring;
  if (current->uncounted > 0 &&
      (!is_same_squaring || task.done_counter != current->task.done_counter)) {
    release_count(&counters[current->task.done_counter].value, current->uncounted);
    current->uncounted = 0;
  }
  if (task.pass != kStop && (!is_same_squaring || task.awaited != current->task.awaited)) {
    const uint squarings_needed = task.awaited == CARRIES_DONE ? squaring : squaring + 1;
    wait_for(&counters[task.awaited], squarings_needed * task.full, queue_head, &current->roundoff);
  }
  current->task = task;
  current->squaring = squaring;
  ++current->uncounted;
}

INLINE void next_task(local CurrentTask* current, Schedule schedule) {
  Task task = {0};
  uint squaring = 0;
  // The next task is taken while the others finish.
  if (my_item() == 0) {
    const uint position = atomic_inc(&schedule.work_queue->value);
    squaring = position / schedule.task_count;
    task = schedule.tasks[position % schedule.task_count];
    if (squaring >= schedule.squarings) task.pass = kStop;
  }
  group_barrier();
  if (my_item() == 0)
    begin_task(current, task, squaring, schedule.work_queue, schedule.work_queue + 1);
  group_barrier();
}

// Only stage 1 of P-1 and the twin of a Lucas-Lehmer test pay for this: each has its own program.
INLINE int multiplier_of(ulong triplings, uint bit) {
#ifdef TRIPLES
  return 1 + 2 * (int)(triplings >> bit & 1);
#elif defined(DOUBLES)
  return 2;
#else
  return 1;
#endif
}

// Takes a spectrum whose columns are transformed, and leaves it so. The carry buffer and the
// work queue must be clear.
KERNEL(ROW_ITEMS)
square_chain(global ulong2* spectrum, global const Limbs* table, global const Pair* pairs,
             global const Factors* factors, global const uint* phases, Base base, int addend,
             global uint* largest_roundoff, global long* slots, global const Task* tasks,
             uint task_count, global Counter* work_queue, uint squarings, ulong triplings) {
  local Part shared[ROW_PARTS > COLUMN_PARTS ? ROW_PARTS : COLUMN_PARTS];
  local StripWeights strip_weights;
  local Limbs roots[LOCAL_ROOTS];
  local CurrentTask current;
  if (my_item() == 0) current.uncounted = current.roundoff = 0;
  const Schedule schedule = {tasks, task_count, squarings, work_queue};
  const Workspace space = {shared, roots};
  const Weights weights = {factors, phases, base, &strip_weights};
  // A loop for each pass, because PoCL cannot compile barriers in the arms of one branch.
  for (next_task(&current, schedule); current.task.pass != kStop;) {
#if MIDDLE > 1
    for (; current.task.pass >= kForwardMiddle; next_task(&current, schedule)) {
      if (current.task.pass == kForwardMiddle) {
        transform_middle(current.task.index, spectrum, table, false);
      } else {
        transform_middle(current.task.index, spectrum, table, true);
      }
    }
#endif
    for (; current.task.pass == kRows; next_task(&current, schedule)) {
      square_pair(current.task.index, pairs[current.task.index], space, spectrum, table);
    }
    for (; current.task.pass == kFusedCarry; next_task(&current, schedule)) {
      const CarryBuffer carry_buffer = {slots, current.squaring + 1};
      const Affine then = {multiplier_of(triplings, squarings - current.squaring), addend};
      fused_carry(current.task.index, shared, spectrum, table, weights, then, carry_buffer,
                  &current.roundoff);
    }
  }
  if (my_item() == 0) atomic_max(largest_roundoff, current.roundoff);
}

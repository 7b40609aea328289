// Many squarings in one launch. The CPU lists the tasks of one squaring, and the work queue goes
// round that list.

// As in client/fft/gpu/schedule.hpp.
enum { kStop, kFusedCarry, kRows, kForwardMiddle, kInverseMiddle };

// Until a counter is full.
typedef struct {
  uint counter;
  uint full;  // How much it gains in a squaring. If that is 0, there is no wait.
} Wait;

typedef struct __attribute__((aligned(16))) {
  uint pass;
  uint index;
  uint done_counter;   // The counter that it adds to when it is done.
  uint is_first_pass;  // It then waits for the squaring before.
  Wait for_early_points;
  Wait for_late_points;
} Task;

typedef struct {
  global const Task* tasks;
  global const Pair* pairs;
  uint task_count;
  uint squarings;
  global Counter* work_queue;  // Its head, and then the counters of tasks done.
} Schedule;

// Kept in local memory, since a task needs every register.
typedef struct {
  Task task;
  Pair pair;  // If it is a task of the rows.
  uint squaring;
  uint uncounted;   // Tasks done, for the counter of the last one.
  uint late_count;  // What its late points still wait for.
  uint roundoff;
#ifdef SHIFTED
  Addend addend;
  uint addend_moves;
#endif
} CurrentTask;

INLINE bool waits_alike(Task a, Task b) {
  return a.for_early_points.counter == b.for_early_points.counter &&
         a.for_late_points.counter == b.for_late_points.counter;
}

// Tasks in a row that share their counters need no second look at them.
INLINE void begin_task(local CurrentTask* current, Task task, uint squaring,
                       global Counter* queue_head, global Counter* counters) {
  const bool is_same_squaring = current->uncounted > 0 && squaring == current->squaring;
  if (current->uncounted > 0 &&
      (!is_same_squaring || task.done_counter != current->task.done_counter)) {
    release_count(&counters[current->task.done_counter].value, current->uncounted);
    current->uncounted = 0;
  }
  if (task.pass != kStop && !(is_same_squaring && waits_alike(task, current->task))) {
    const uint squarings_needed = squaring + 1 - task.is_first_pass;
    wait_for(&counters[task.for_early_points.counter],
             squarings_needed * task.for_early_points.full, queue_head, &current->roundoff);
    current->late_count = squarings_needed * task.for_late_points.full;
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
  if (my_item() == 0) {
    if (task.pass == kRows) current->pair = schedule.pairs[task.index];
    begin_task(current, task, squaring, schedule.work_queue, schedule.work_queue + 1);
  }
  group_barrier();
}

INLINE void wait_for_late_points(local CurrentTask* current, Schedule schedule) {
  if (my_item() == 0) {
    wait_for(schedule.work_queue + 1 + current->task.for_late_points.counter, current->late_count,
             schedule.work_queue, &current->roundoff);
    current->late_count = 0;
  }
  group_barrier();
}

// Only stage 1 of P-1 pays for triplings, and only the Lucas-Lehmer test for an addend that moves:
// each has its own program.
INLINE int multiplier_of(ulong triplings, uint bit) {
#ifdef TRIPLES
  return 1 + 2 * (int)(triplings >> bit & 1);
#else
  return 1;
#endif
}

// A barrier must come between this and `addend_of`.
INLINE void move_addend(local CurrentTask* current) {
#ifdef SHIFTED
  if (my_item() == 0) {
    for (; current->addend_moves < current->squaring; ++current->addend_moves)
      current->addend = after_squaring(current->addend);
  }
#endif
}

INLINE Addend addend_of(local CurrentTask* current, Addend first) {
#ifdef SHIFTED
  return current->addend;
#else
  const Addend at_bit_zero = {first.value, 0, 0, 0};
  return at_bit_zero;
#endif
}

// Takes a spectrum whose columns are transformed, and leaves it so. The carry buffer and the
// work queue must be clear.
KERNEL(ROW_ITEMS)
square_chain(global ulong2* spectrum, global ulong2* second_spectrum, global const Limbs* table,
             global const Pair* pairs, global const Factors* factors, global const uint* phases,
             Base base, Addend addend, global uint* largest_roundoff, global long* slots,
             global const Task* tasks, uint task_count, global Counter* work_queue, uint squarings,
             ulong triplings) {
  local Part shared[ROW_PARTS > COLUMN_PARTS ? ROW_PARTS : COLUMN_PARTS];
  local StripWeights strip_weights;
  local Limbs roots[LOCAL_ROOTS];
  local CurrentTask current;
  if (my_item() == 0) {
    current.uncounted = current.roundoff = 0;
#ifdef SHIFTED
    current.addend = addend;
    current.addend_moves = 0;
#endif
  }
  const Schedule schedule = {tasks, pairs, task_count, squarings, work_queue};
  const Workspace space = {shared, roots};
  const Weights weights = {factors, phases, base, &strip_weights};
  global ulong2* const squares = HAS_FUSED_MIDDLE ? second_spectrum : spectrum;
  // A loop for each pass, because PoCL cannot compile barriers in the arms of one branch.
  for (next_task(&current, schedule); current.task.pass != kStop;) {
#if MIDDLE > 1 && !HAS_FUSED_MIDDLE
    for (; current.task.pass >= kForwardMiddle; next_task(&current, schedule)) {
      Number v[MIDDLE_POINTS] = {0};
      load_middle(v, current.task.index, spectrum, kEarlyPoints);
      wait_for_late_points(&current, schedule);
      load_middle(v, current.task.index, spectrum, kLatePoints);
      if (current.task.pass == kForwardMiddle) {
        transform_and_store_middle(v, current.task.index, spectrum, table, false);
      } else {
        transform_and_store_middle(v, current.task.index, spectrum, table, true);
      }
    }
#endif
    for (; current.task.pass == kRows; next_task(&current, schedule)) {
      Number v[ITEM_POINTS] = {0};
      fetch_roots(roots, table, current.task.index);
      load_chained_pair(v, current.pair, current.task.index, spectrum, table, kEarlyPoints);
      wait_for_late_points(&current, schedule);
      load_chained_pair(v, current.pair, current.task.index, spectrum, table, kLatePoints);
      transform_pair(v, space);
      square_spectra(v, space);
      transform_pair_back(v, space);
      store_pair(v, current.pair, squares);
    }
    for (; current.task.pass == kFusedCarry; next_task(&current, schedule)) {
      Number v[ITEM_POINTS] = {0};
      move_addend(&current);
      fetch_weights(weights, strip_of(current.task.index));
      load_chained_strip(v, strip_of(current.task.index), squares, table, kEarlyPoints);
      wait_for_late_points(&current, schedule);
      load_chained_strip(v, strip_of(current.task.index), squares, table, kLatePoints);
      column_last_inverse(v, shared, table);
      const CarryBuffer carry_buffer = {slots, current.squaring + 1};
      const Affine then = affine_of(multiplier_of(triplings, squarings - current.squaring),
                                    addend_of(&current, addend));
      fused_carry(v, current.task.index, weights, then, carry_buffer, &current.roundoff);
      column_last_forward(v, shared, table);
      if (current.task.index >= LEADING_TASKS)
        store_strip(v, strip_of(current.task.index), spectrum);
    }
  }
  if (my_item() == 0) atomic_max(largest_roundoff, current.roundoff);
}

// Many multiplications, subtractions and copies in one launch. The CPU lists their passes in a
// command batch, and each pass waits for the whole of the one before.

// As in client/fft/gpu/command_batch.hpp. Those after kInverseMiddle have barriers.
enum {
  kEnd,
  kCopy,
  kSubtract,
  kForwardMiddle,
  kInverseMiddle,
  kForwardColumns,
  kPrepareRows,
  kMultiplyRows,
  kInverseColumns
};

typedef struct {
  uchar kind;
  uchar slots[3];  // Of its buffers.
  uint end;        // In the work queue: where the next pass starts.
} Pass;

typedef struct {
  Pass passes[BATCH_PASSES];
} CommandBatch;

typedef struct {
  Counter queue_head;
  Counter tasks_done;
} WorkQueue;

// Kept in local memory, since a task needs every register.
typedef struct {
  Pass pass;
  uint passes_read;
  uint start;  // Of the pass, in the work queue.
  uint task;
  uint uncounted;
  uint roundoff;
} CurrentTask;

INLINE void begin_task(local CurrentTask* current, uint position, const CommandBatch* batch,
                       global WorkQueue* work_queue) {
  if (position >= current->pass.end) {
    release_count(&work_queue->tasks_done.value, current->uncounted);
    current->uncounted = 0;
    while (position >= current->pass.end) {
      current->start = current->pass.end;
      current->pass = batch->passes[current->passes_read++];
    }
    if (current->pass.kind != kEnd)
      wait_for(&work_queue->tasks_done, current->start, &work_queue->queue_head,
               &current->roundoff);
  }
  current->task = position - current->start;
  ++current->uncounted;
}

INLINE void next_task(local CurrentTask* current, const CommandBatch* batch,
                      global WorkQueue* work_queue) {
  // The next task is taken while the others finish.
  const uint position = my_item() == 0 ? atomic_inc(&work_queue->queue_head.value) : 0;
  group_barrier();
  if (my_item() == 0) begin_task(current, position, batch, work_queue);
  group_barrier();
}

INLINE void copy_strip(uint strip, global Run* target, global Run* source) {
  for (uint row = my_item(); row < HEIGHT; row += ROW_ITEMS) {
    const uint index = run_index(strip, row);
    store_run(target, strip, row, source[index], carries_of(source)[index]);
  }
}

INLINE void subtract_strip(uint strip, global Run* difference, global Run* a, global Run* b,
                           Weights weights) {
  for (uint row = my_item(); row < HEIGHT; row += ROW_ITEMS)
    subtract_run(strip, row, difference, a, b, weights.phases, weights.base);
}

INLINE void do_plain_task(local const CurrentTask* current, global Run* const* slots,
                          global ulong2* spectrum, global const Limbs* table, Weights weights) {
  const Pass pass = current->pass;
  if (pass.kind == kCopy) copy_strip(current->task, slots[pass.slots[0]], slots[pass.slots[1]]);
  if (pass.kind == kSubtract) {
    subtract_strip(current->task, slots[pass.slots[0]], slots[pass.slots[1]], slots[pass.slots[2]],
                   weights);
  }
#if MIDDLE > 1
  if (pass.kind == kForwardMiddle) transform_middle(current->task, spectrum, table, false);
  if (pass.kind == kInverseMiddle) {
    transform_middle(pass.end - 1 - current->start - current->task, spectrum, table, true);
  }
#endif
}

// The work queue must be clear. A kernel can reach only the buffers that are its arguments.
KERNEL(ROW_ITEMS)
run_batch(global ulong2* spectrum, global const Limbs* table, global const Pair* pairs,
          global const Factors* factors, global const uint* phases, Base base,
          global uint* largest_roundoff, global WorkQueue* work_queue, const CommandBatch batch,
          global Run* s0, global Run* s1, global Run* s2, global Run* s3, global Run* s4,
          global Run* s5, global Run* s6, global Run* s7, global Run* s8, global Run* s9,
          global Run* s10, global Run* s11, global Run* s12, global Run* s13, global Run* s14,
          global Run* s15) {
  local Part shared[ROW_PARTS > COLUMN_PARTS ? ROW_PARTS : COLUMN_PARTS];
  local StripWeights strip_weights;
  local Limbs roots[LOCAL_ROOTS];
  local CurrentTask current;
  if (my_item() == 0)
    current.pass.end = current.passes_read = current.uncounted = current.roundoff = 0;
  global Run* const slots[] = {s0, s1, s2,  s3,  s4,  s5,  s6,  s7,
                               s8, s9, s10, s11, s12, s13, s14, s15};
  const Workspace space = {shared, roots};
  const Weights weights = {factors, phases, base, &strip_weights};
  const Affine as_it_is = {1, 0, 0};
  // A loop for each pass, because PoCL cannot compile barriers in the arms of one branch.
  for (next_task(&current, &batch, work_queue); current.pass.kind != kEnd;) {
    for (; current.pass.kind != kEnd && current.pass.kind <= kInverseMiddle;
         next_task(&current, &batch, work_queue)) {
      do_plain_task(&current, slots, spectrum, table, weights);
    }
    for (; current.pass.kind == kForwardColumns; next_task(&current, &batch, work_queue)) {
      transform_strip(current.task, shared, spectrum, slots[current.pass.slots[0]], table, weights);
    }
    for (; current.pass.kind == kPrepareRows; next_task(&current, &batch, work_queue)) {
      prepare_pair(current.task, pairs, space, spectrum, table,
                   (global ulong2*)slots[current.pass.slots[0]]);
    }
    for (; current.pass.kind == kMultiplyRows; next_task(&current, &batch, work_queue)) {
      multiply_pair(current.task, pairs, space, spectrum, table,
                    (global ulong2*)slots[current.pass.slots[0]]);
    }
    for (; current.pass.kind == kInverseColumns; next_task(&current, &batch, work_queue)) {
      Number v[ITEM_POINTS] = {0};
      load_strip_and_transform_back(v, current.task, shared, spectrum, table, weights);
      const float roundoff =
          store_words(v, current.task, slots[current.pass.slots[0]], weights, as_it_is);
      atomic_max(&current.roundoff, as_uint(roundoff));
    }
  }
  if (my_item() == 0) atomic_max(largest_roundoff, current.roundoff);
}

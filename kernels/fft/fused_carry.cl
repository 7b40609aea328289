// The fused carry: the last pass of one squaring, its carries, and the first pass of the next, in
// one task. A strip stays in registers. Only its carries go through global memory, to the group
// that has the next strip.
//
// A group publishes its carries before it waits, and waits only for an earlier task, which has
// started. The first strip needs the carries of the last. So task 0 takes the last strip, and only
// publishes. The others take all strips in order.
//
// With a fused middle level, tasks take the two halves of the matrix in turn, and each half has
// such a task before its first strip.
#define LEADING_TASKS (HAS_FUSED_MIDDLE ? 2 : 1)

INLINE uint strip_of(uint task) {
  return (task == 0 ? STRIPS : task % LEADING_TASKS * (STRIPS / 2) + task / LEADING_TASKS) - 1;
}

// A carry is tagged with an epoch, which tells it from the carry of the squaring before. Both share
// one word, so they need no fence.
#define EPOCHS 4

typedef struct {
  global long* slots;  // Of each task, row by row.
  uint epoch;
} CarryBuffer;

INLINE void publish_carry(global long* slot, long carry, uint epoch) {
  publish(slot, as_long((ulong)carry * EPOCHS + epoch % EPOCHS));
}

// Returns whether they all came in time.
INLINE bool collect_carries(long* carries, CarryBuffer carry_buffer, uint task,
                            ButterflyIndex butterfly) {
  const uint sender = task - LEADING_TASKS;
  // Before the first strip comes the last, one row up.
  global long* slots = carry_buffer.slots + run_index(sender, butterfly.offset) - (sender == 0);
  // Before the first row comes the last.
  global long* first_slot = slots + (sender == 0 && butterfly.offset == 0 ? HEIGHT : 0);
  uint wrong_epochs;
  uint polls = 0;
  do {
    wrong_epochs = 0;
    UNROLLED (k, column_first_radix) {
      const long tagged_carry = observe(k == 0 ? first_slot : slots + k * column_first_span);
      wrong_epochs |= (uint)tagged_carry ^ carry_buffer.epoch;
      carries[k] = tagged_carry >> 2;
    }
    // Task 0 must have read the last strip before it is overwritten.
    if (!HAS_FUSED_MIDDLE && task == STRIPS)
      wrong_epochs |= (uint)observe(carry_buffer.slots + butterfly.offset) ^ carry_buffer.epoch;
  } while (wrong_epochs % EPOCHS != 0 && ++polls < MAX_POLLS);
  return polls < MAX_POLLS;
}

// From the inverse transform of a strip to the points for its next transform. A wait that runs out
// spoils the round-off, so that the work is redone.
INLINE void fused_carry(Number* v, uint task, Weights weights, Affine then,
                        CarryBuffer carry_buffer, local uint* group_roundoff) {
  const uint strip = strip_of(task);
  Run runs[ITEM_POINTS / STRIP] = {0};
  Roundoff roundoff = {0};
  EACH_BUTTERFLY (butterfly, column_first) {
    const uint offset_phase = phase_of_offset(weights, butterfly);
    global long* slots = carry_buffer.slots + run_index(task, butterfly.offset);
    UNROLLED (k, column_first_radix) {
      const long carry =
          unweigh_run(&runs[butterfly.at / STRIP + k], v + butterfly.at, weights, offset_phase, k,
                      affine_for(then, strip, butterfly, k), &roundoff);
      publish_carry(slots + k * column_first_span, carry, carry_buffer.epoch);
    }
  }
  atomic_max(group_roundoff, as_uint(worst_roundoff(roundoff)));

  EACH_BUTTERFLY (butterfly, column_first) {
    const uint offset_phase = phase_of_offset(weights, butterfly);
    long carries[column_first_radix] = {0};
    if (task >= LEADING_TASKS && !collect_carries(carries, carry_buffer, task, butterfly)) {
      atomic_max(group_roundoff, as_uint(0.5f));
    }
    UNROLLED (k, column_first_radix) {
      weigh_run(v + butterfly.at, runs[butterfly.at / STRIP + k], carries[k], weights, offset_phase,
                k);
    }
  }
}

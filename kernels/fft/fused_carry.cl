// The fused carry: the last pass of one squaring, its carries, and the first pass of the next, in
// one task. A strip stays in registers. Only its carries go through global memory, to the group
// that has the next strip.
//
// A group publishes its carries before it waits, and waits only for the task before its own, which
// has started. The first strip needs the carries of the last. So task 0 only publishes, and one
// more task, after all the others, does that strip again.

// A carry is tagged with an epoch, which tells it from the carry of the squaring before. Both share
// one word, so they need no fence.
#define EPOCHS 4

typedef struct {
  global long* slots;
  uint epoch;
} CarryBuffer;

INLINE void publish_carry(global long* slot, long carry, uint epoch) {
  publish(slot, as_long((ulong)carry * EPOCHS + epoch % EPOCHS));
}

// Returns whether they all came in time.
INLINE bool collect_carries(long* carries, CarryBuffer carry_buffer, uint strip,
                            ButterflyIndex butterfly) {
  const uint first_slot = index_of_run_before(strip, butterfly.offset);
  // Only the first run of all can have wrapped around.
  global long* slots =
      carry_buffer.slots + first_slot - (strip == 0 && butterfly.offset == 0 ? HEIGHT : 0);
  uint wrong_epochs;
  uint polls = 0;
  do {
    wrong_epochs = 0;
    UNROLLED (k, column_first_radix) {
      const long tagged_carry =
          observe(k == 0 ? carry_buffer.slots + first_slot : slots + k * column_first_span);
      wrong_epochs |= (uint)tagged_carry ^ carry_buffer.epoch;
      carries[k] = tagged_carry >> 2;
    }
    // Task 0 must have read the first strip before it is overwritten.
    if (strip == 0)
      wrong_epochs |= (uint)observe(carry_buffer.slots + butterfly.offset) ^ carry_buffer.epoch;
  } while (wrong_epochs % EPOCHS != 0 && ++polls < MAX_POLLS);
  return polls < MAX_POLLS;
}

// A wait that runs out spoils the round-off, so that the work is redone.
INLINE void fused_carry(uint task, local Part* shared, global ulong2* spectrum,
                        global const Limbs* roots, Weights weights, Affine then,
                        CarryBuffer carry_buffer, local uint* group_roundoff) {
  const uint strip = task == STRIPS ? 0 : task;
  Number v[ITEM_POINTS] = {0};
  load_strip(v, strip, spectrum);
  fetch_weights(weights, strip);
  column_last_inverse(v, shared, roots);

  Run runs[ITEM_POINTS / STRIP] = {0};
  Roundoff roundoff = {0};
  EACH_BUTTERFLY (butterfly, column_first) {
    const OffsetWeight of_offset = weight_of_offset(weights, butterfly, true);
    global long* slots = carry_buffer.slots + run_index(task, butterfly.offset);
    UNROLLED (k, column_first_radix) {
      const long carry =
          unweigh_run(&runs[butterfly.at / STRIP + k], v + butterfly.at, weights, of_offset, k,
                      affine_for(then, strip, butterfly, k), &roundoff);
      publish_carry(slots + k * column_first_span, carry, carry_buffer.epoch);
    }
  }
  atomic_max(group_roundoff, as_uint(worst_roundoff(roundoff)));

  EACH_BUTTERFLY (butterfly, column_first) {
    const OffsetWeight of_offset = weight_of_offset(weights, butterfly, false);
    long carries[column_first_radix] = {0};
    if (task > 0 && !collect_carries(carries, carry_buffer, strip, butterfly)) {
      atomic_max(group_roundoff, as_uint(0.5f));
    }
    UNROLLED (k, column_first_radix) {
      weigh_run(v + butterfly.at, runs[butterfly.at / STRIP + k], carries[k], weights, of_offset,
                k);
    }
  }
  column_last_forward(v, shared, roots);
  if (task > 0) store_strip(v, strip, spectrum);
}

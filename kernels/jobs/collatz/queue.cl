// Few paths outlast a stage. A work-item marks those in words of bits, and its group then shares
// them out evenly, in turns that each fill a queue. An id is the work-item, and then 8 bits.

typedef struct {
  local ushort* ids;
  uint length;
  local uint* offered;  // It only ever rises, which saves the barriers around a reset.
  uint offered_before;
  // These count from the first path of this turn.
  uint waiting;
  uint slot;  // Of the work-item's first path. It wraps around after that one's turn.
} Queue;

// For the whole group. A barrier must come between this and the first offer.
INLINE Queue empty_queue(local ushort* ids, uint length, local uint* offered) {
  if (my_item() == 0) *offered = 0;
  const Queue queue = {ids, length, offered, 0, 0, 0};
  return queue;
}

// For the whole group. Another barrier must come before the next offer.
INLINE void offer_paths(Queue* queue, uint count) {
  queue->slot = atomic_add(queue->offered, count) - queue->offered_before;
  local_barrier();
  queue->waiting = *queue->offered - queue->offered_before;
  queue->offered_before += queue->waiting;
}

// Whether any of the work-item's paths goes into the queue in this turn.
INLINE bool is_my_turn(const Queue* queue, uint count) {
  return count > 0 && queue->slot + count - 1 < queue->length + count - 1;
}

// Bit i stands for the 8 bits `first` + i `spacing`. Returns the slot after those paths.
INLINE uint queue_paths(const Queue* queue, uint slot, uint bits, uint first, uint spacing) {
  for (first += (uint)get_local_id(0) * 256; bits != 0; ++slot) {
    const uint place = highest_bit(bits);
    if (slot < queue->length) queue->ids[slot] = (ushort)(first + place * spacing);
    bits ^= bit_at(place);
  }
  return slot;
}

INLINE uint paths_in(const Queue* queue) {
  return min(queue->waiting, queue->length);
}

INLINE void end_turn(Queue* queue) {
  queue->waiting -= paths_in(queue);
  queue->slot -= queue->length;
}

// What the FFTs or NTTs of columns and of rows have in common. A line is a column or a row.
//
// A work-group transforms a few lines at once, with the points in registers. Each stage cuts every
// block of a line into RADIX shorter blocks. After the first stage a lane group of work-items takes
// each block, and from then on needs nothing from the other lane groups.

// What a work-item does in one round of a stage: a butterfly, on one line or on all.
typedef struct {
  bool is_busy;  // Where a stage has too few butterflies, some work-items idle.
  uint lane_group;
  uint line;
  uint block_in_lane_group;
  uint block;
  uint offset;  // Of its first point, within the block.
  uint at;      // Where that point is in the work-item's array.
} ButterflyIndex;

// clang-format off
#define EACH_BUTTERFLY(name, stage)            \
  UNROLLED (round, JOINED(stage, rounds)) \
    for (ButterflyIndex name = JOINED(stage, butterfly)(round); name.is_busy; name.is_busy = false)
// clang-format on

// Points change hands one part at a time, so that long lines fit in local memory.
#define PARTS (LIMBS * 8 / PART_BYTES)

#if PART_BYTES == 4

typedef uint Part;

INLINE Part part_of(Limbs limbs, uint part) {
  return (uint)(limbs.at[part / 2] >> (part % 2 * 32));
}

INLINE void set_part(Limbs* limbs, uint part, Part value) {
  limbs->at[part / 2] = part % 2 == 0 ? value : upsample(value, (uint)limbs->at[part / 2]);
}

#elif PART_BYTES == 8

typedef ulong Part;

INLINE Part part_of(Limbs limbs, uint part) {
  return limbs.at[part];
}

INLINE void set_part(Limbs* limbs, uint part, Part value) {
  limbs->at[part] = value;
}

#else

typedef ulong2 Part;

INLINE Part part_of(Limbs limbs, uint part) {
  return (Part)(limbs.at[0], limbs.at[1]);
}

INLINE void set_part(Limbs* limbs, uint part, Part value) {
  limbs->at[0] = value.x;
  limbs->at[1] = value.y;
}

#endif

// Among the work-items of a lane group. WARP_SIZE is defined only where the device reports one.
INLINE void lane_group_barrier(uint lane_group_size) {
#ifdef WARP_SIZE
  if (WARP_SIZE % lane_group_size == 0) {
    __asm__ volatile("bar.warp.sync 0xffffffff;" ::: "memory");
    return;
  }
#endif
  local_barrier();
}

// Where the points fill half the registers, NVIDIA's compiler spills them to read twiddle factors
// early, or to keep them for later. No read crosses this. A whole warp must come here.
INLINE void limit_lookahead(void) {
#if defined(WARP_SIZE) && defined(HAS_WIDE_PRODUCTS) && ITEM_POINTS * LIMBS >= 32
  lane_group_barrier(WARP_SIZE);
#endif
}

INLINE void group_barrier(void) {
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

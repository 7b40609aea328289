// Comes first in every program. A device's profile may define these:
//
// REGISTER_LIMIT  the compiler was given a limit on the registers of a work-item
// HAS_PTX         it takes NVIDIA's inline assembly
// WARP_SIZE       so many work-items can wait for each other without their group
//
// IS_MESA is defined in every program for Mesa's rusticl.

#define INLINE static inline __attribute__((always_inline))

// NVIDIA's compiler ignores a limit on registers for a kernel that states the size of its groups.
#ifdef REGISTER_LIMIT
#define KERNEL(group_size) kernel void
#else
#define KERNEL(group_size) kernel __attribute__((reqd_work_group_size(group_size, 1, 1))) void
#endif

// Unrolling turns private arrays into registers. The count must be a constant in the function that
// holds the loop: NVIDIA's compiler unrolls before it inlines.
#define UNROLLED(i, count) _Pragma("unroll") for (uint i = 0; i < (count); ++i)

// So a file whose loops depend on a size is a template, which the CPU includes once for each size.
// It defines the parameters each time, among them NAME, the prefix of that instance's functions.
#define PASTED(a, b) a##_##b
#define JOINED(a, b) PASTED(a, b)
#define OWN(function) JOINED(NAME, function)

INLINE uint my_item(void) {
#ifdef HAS_PTX
  // Read afresh each time, or all that follows from it is kept in registers from task to task.
  uint item;
  __asm__ volatile("mov.u32 %0, %%tid.x;" : "=r"(item));
  return item;
#else
  return (uint)get_local_id(0);
#endif
}

// Where LLVM sees the bits of an index change places, it makes integers of 2 or 3 bits, which Mesa
// cannot translate. It cannot see through a call.
INLINE uint hidden(uint value) {
#ifdef IS_MESA
  return max(value, 0u);
#else
  return value;
#endif
}

INLINE void local_barrier(void) {
  barrier(CLK_LOCAL_MEM_FENCE);
}

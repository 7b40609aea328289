// Comes first in every program.

#define INLINE static inline __attribute__((always_inline))
#define KERNEL(group_size) kernel __attribute__((reqd_work_group_size(group_size, 1, 1))) void

// Unrolling turns private arrays into registers. The count must be a constant in the function that
// holds the loop: NVIDIA's compiler unrolls before it inlines.
#define UNROLLED(i, count) _Pragma("unroll") for (uint i = 0; i < (count); ++i)

// So a file whose loops depend on a size is a template, which the host includes once for each size.
// It defines the parameters each time, among them NAME, the prefix of that instance's functions.
#define PASTED(a, b) a##_##b
#define JOINED(a, b) PASTED(a, b)
#define OWN(function) JOINED(NAME, function)

INLINE uint my_item(void) {
  return (uint)get_local_id(0);
}

INLINE void local_barrier(void) {
  barrier(CLK_LOCAL_MEM_FENCE);
}

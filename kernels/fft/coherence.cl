// How groups of one launch see each other's writes. OpenCL 1.2 promises that for atomics alone, so
// the second form serves only devices with one coherent memory, such as the CPUs of the tests.

#ifdef HAS_PTX

INLINE void publish(global long* place, long value) {
  __asm__ volatile("st.relaxed.gpu.global.L1::no_allocate.b64 [%0], %1;" ::"l"(place), "l"(value));
}

INLINE long observe(global long* place) {
  long value;
  __asm__ volatile("ld.relaxed.gpu.global.L1::no_allocate.b64 %0, [%1];"
                   : "=l"(value)
                   : "l"(place));
  return value;
}

// Whoever acquires the new count sees all that this group wrote before its last barrier.
INLINE void release_count(global uint* counter, uint amount) {
  __asm__ volatile("red.release.gpu.global.add.u32 [%0], %1;" ::"l"(counter), "r"(amount)
                   : "memory");
}

INLINE uint peek_count(global uint* counter) {
  uint count;
  __asm__ volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(count) : "l"(counter));
  return count;
}

INLINE uint acquire_count(global uint* counter) {
  uint count;
  __asm__ volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(count) : "l"(counter) : "memory");
  return count;
}

#else

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

INLINE void publish(global long* place, long value) {
  atom_xchg(place, value);
}

INLINE long observe(global long* place) {
  return atom_add(place, 0L);
}

INLINE void release_count(global uint* counter, uint amount) {
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_add(counter, amount);
}

INLINE uint peek_count(global uint* counter) {
  return atomic_add(counter, 0);
}

INLINE uint acquire_count(global uint* counter) {
  const uint count = peek_count(counter);
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  return count;
}

#endif

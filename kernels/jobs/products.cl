// Only these two halves does NVIDIA's assembler join into one instruction. Of the plain sum, and of
// `mad.wide` too, it makes a multiplication and two additions.
INLINE ulong add_product(ulong sum, uint a, uint b) {
#ifdef HAS_PTX
  __asm__(
      "{.reg .u32 low, high; mov.b64 {low, high}, %0;"
      "mad.lo.cc.u32 low, %1, %2, low; madc.hi.u32 high, %1, %2, high;"
      "mov.b64 %0, {low, high};}"
      : "+l"(sum)
      : "r"(a), "r"(b));
  return sum;
#else
  return sum + (ulong)a * b;
#endif
}

// A group sieves a block of one class in local memory, and tests what is left. Place i of class c
// is the candidate whose k lies c + WHEEL i after the first of the batch.

#define BLOCK_BITS (32 * BLOCK_WORDS)

// Mirrors the CPU's structure, which says what each field is.
typedef struct {
  uint prime;
  uint reciprocal;
  uint per_class;
  uint per_candidate;
} SievePrime;

// In each entry, `per_candidate` makes way for the first place of class 0 that the prime strikes.
// That is raised by a multiple of the prime, so that no block's start exceeds it.
KERNEL(GROUP_SIZE)
aim_primes(global const SievePrime* primes, uint prime_count, uint4 first, global uint4* aimed) {
  const uint i = (uint)get_global_id(0);
  if (i >= prime_count) return;
  const SievePrime entry = primes[i];
  const ulong high = (((ulong)first.w << LIMB_BITS) + first.z) % entry.prime;
  const ulong middle = ((high << LIMB_BITS) + first.y) % entry.prime;
  const ulong low = ((middle << LIMB_BITS) + first.x) % entry.prime;
  const uint place = (uint)(low * entry.per_candidate % entry.prime);
  aimed[i] = (uint4)(entry.prime, entry.reciprocal, entry.per_class,
                     place + (MAX_PLACES / entry.prime + 1) * entry.prime);
}

INLINE uint first_struck(uint4 aimed, uint offset, uint start) {
  const uint sum = aimed.w + offset * aimed.z - start;
  const uint rest = sum - mul_hi(sum, aimed.y) * aimed.x;
  return min(rest, rest - aimed.x);
}

INLINE void strike(local uint* struck, uint bits, uint first, uint step) {
  for (uint i = first; i < bits; i += step) atomic_or(struck + i / 32, 1u << i % 32);
}

INLINE void sieve(local uint* struck, uint bits, global const uint4* aimed, uint prime_count,
                  uint offset, uint start) {
  const uint item = my_item();
  for (uint word = item; 32 * word < bits; word += GROUP_SIZE)
    struck[word] = bits - 32 * word >= 32 ? 0 : ~0u << bits % 32;
  local_barrier();
  // A small prime strikes so often that the whole group shares it.
  for (uint i = 0; i < min(prime_count, (uint)SHARED_PRIMES); ++i) {
    const uint4 entry = aimed[i];
    strike(struck, bits, first_struck(entry, offset, start) + item * entry.x, GROUP_SIZE * entry.x);
  }
  for (uint i = SHARED_PRIMES + item; i < prime_count; i += GROUP_SIZE) {
    const uint4 entry = aimed[i];
    strike(struck, bits, first_struck(entry, offset, start), entry.x);
  }
  local_barrier();
}

// `sums` holds the count of hits, the sum of all fractions, and the sum of the groups' seals.
KERNEL(GROUP_SIZE)
search_blocks(global const uint4* aimed, uint prime_count, global const uint* classes,
              uint class_count, uint4 first, ulong size, Powering plan, uint shift, uint launch,
              global uint* sums, global uint2* hits) {
  local uint struck[BLOCK_WORDS];
  local uint next_word;
  local uint checksum;
  const uint block = ((uint)get_group_id(0) + shift) % (uint)get_num_groups(0);
  const uint offset = classes[block % class_count];
  const uint start = block / class_count * BLOCK_BITS;
  const uint bits =
      min(sub_sat((uint)((size + WHEEL - 1 - offset) / WHEEL), start), (uint)BLOCK_BITS);
  const uint words = (bits + 31) / 32;
  if (my_item() == 0) {
    next_word = GROUP_SIZE;
    checksum = 0;
  }
  sieve(struck, bits, aimed, prime_count, offset, start);

  const ulong step = 2 * WHEEL * (ulong)plan.exponent;
  uint base[4] = {first.x, first.y, first.z, first.w};
  add_multiple(base, 2 * (ulong)plan.exponent, offset);
  // An item takes another word as soon as it has tested all of its last, so no lane waits.
  uint word = my_item();
  uint left = word < words ? ~struck[word] : 0;
  uint sum = 0;
  while (word < words) {
    const uint bit = 31 - clz(left | 1);
    const uint place = start + 32 * word + bit;
    uint q[LIMBS];
    UNROLLED (i, LIMBS) q[i] = base[i];
    add_multiple(q, step, place);
    const uint fraction = fraction_of(q, plan);
    sum += left != 0 ? fraction : 0;
    if (fraction <= plan.most_fraction && left != 0) {
      const uint slot = atomic_inc(sums);
      if (slot < MAX_HITS) hits[slot] = (uint2)(offset, place);
    }
    left &= ~(1u << bit);
    if (left == 0) {
      word = atomic_inc(&next_word);
      left = ~struck[min(word, words - 1)];
    }
  }
  atomic_add(&checksum, sum);
  local_barrier();
  if (my_item() == 0) {
    atomic_add(sums + 1, checksum);
    atomic_add(sums + 2, launch + block);
  }
}

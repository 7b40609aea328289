// A leaf is a prefix and an extension: 256 starts, which differ in their top 8 bits alone.

#define EXTENSION_BITS 24
#define EXTENSIONS (1u << EXTENSION_BITS)
#define LEAF_BITS (PREFIX_BITS + EXTENSION_BITS)
#define WORDS_PER_LEAF 8
#define LIVE_WORDS (WORDS_PER_LEAF - FIRST_WORD)  // `from_bits` leaves out the others.

// Consecutive extensions of one prefix.
typedef struct {
  Wide image;  // The value of the prefix's least start after the prefix's steps.
  uint odd_steps;
  uint remainder;     // Of that start, mod 9.
  uint small_leaves;  // So many of its starts, from the least up, are left out.
  uint first_extension;
  uint extensions;
} Tile;

typedef struct {
  Wide factor;   // 3^c.
  uint inverse;  // 3^-c mod 2^32.
} Power;

// What the leaves of a group have in common. They all have the same number of odd steps.
typedef struct {
  global const Tile* tile;
  global const Power* of_prefix;
  global const Power* of_leaf;
  int height;
  global const uint4* vector;
  global const uint* masks;
} Leaves;

// After LEAF_BITS steps, the start with the top bits a has the value image + a 3^c. Even
// 3^72 2^8 is below 2^128.
typedef struct {
  Wide image;
  uint row;  // Of the masks.
} Leaf;

INLINE Leaf grow_leaf(Leaves leaves, uint extension, local const StrideTable* table) {
  global const Tile* tile = leaves.tile;
  // The bits of the starts that lead to this extension.
  const uint bits = (extension - tile->image.x) * leaves.of_prefix->inverse % EXTENSIONS;
  const uint remainder = (tile->remainder + bits * (uint)((1ul << PREFIX_BITS) % 9)) % 9;
  Leaf leaf = {plus_multiple(tile->image, leaves.of_prefix->factor, bits),
               remainder + (bits < tile->small_leaves ? 9 : 0)};
  UNROLLED (i, EXTENSION_BITS / STRIDE_STEPS)
    take_stride(&leaf.image, stride_from(table, leaf.image));
  return leaf;
}

// Sets a bit for each start that is to be followed, in words that lie GROUP_SIZE apart. Returns
// their number. Each work-item reads elsewhere in the vector, so it takes four words at a time.
#define QUADS ((LIVE_WORDS + 7) / 4)
INLINE uint find_live_starts(Leaves leaves, Leaf leaf, local uint* live) {
  const uint look_ahead = leaf.image.x * leaves.of_leaf->inverse % EXTENSIONS;
  const uint first = look_ahead / 32 + FIRST_WORD;
  uint words[4 * QUADS];
  UNROLLED (i, QUADS) {
    const uint4 quad = leaves.vector[first / 4 + i];
    words[4 * i] = quad.x;
    words[4 * i + 1] = quad.y;
    words[4 * i + 2] = quad.z;
    words[4 * i + 3] = quad.w;
  }
  UNROLLED (i, LIVE_WORDS + 2) words[i] = (first & 2) != 0 ? words[i + 2] : words[i];
  UNROLLED (i, LIVE_WORDS + 1) words[i] = (first & 1) != 0 ? words[i + 1] : words[i];
  uint count = 0;
  UNROLLED (i, LIVE_WORDS) {
    const uint bits = funnel_shift(words[i + 1], words[i], look_ahead) &
                      leaves.masks[(FIRST_WORD + i) * MASK_ROWS + leaf.row];
    live[i * GROUP_SIZE] = bits;
    count += popcount(bits);
  }
  return count;
}

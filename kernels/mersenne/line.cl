// What the transforms of columns and of rows have in common.
//
// A work-group transforms a few lines at once, and neighbouring work-items take different lines.
// The points stay in registers. In a stage of radix r a work-item holds whole butterflies:
// butterfly b has the points b + k length / r.

#define MAX_POINTS 16

// Entry n (n - 1) / 2 + k is exp(-2 pi i k / n). Every index is known when compiling.
constant Part kSmallRoots[] = {SMALL_ROOTS};

INLINE Number small_root(uint k, uint n) {
  const uint entry = n * (n - 1) / 2 + k % n;
  return (Number)(kSmallRoots[2 * entry], kSmallRoots[2 * entry + 1]);
}

INLINE Number rotated(Number a, uint k, uint n) {
  if (k == 0) return a;
  if (4 * k == n) return times_minus_i(a);
  return times(a, small_root(k, n));
}

INLINE void swap(Number* a, Number* b) {
  const Number old_a = *a;
  *a = *b;
  *b = old_a;
}

INLINE Part part_of(Number a, uint part) {
  return part == 0 ? a.x : a.y;
}

INLINE void set_part(Number* a, uint part, Part value) {
  *a = part == 0 ? (Number)(value, (*a).y) : (Number)((*a).x, value);
}

// A stage's view of a line.
typedef struct {
  uint lines;
  uint radix;
  uint spacing;  // Between the points of a butterfly; also the number of butterflies.
} Shape;

INLINE Shape shape_of(uint length, uint lines, uint radix) {
  const Shape shape = {lines, radix, length / radix};
  return shape;
}

INLINE uint my_line(Shape shape) {
  return my_item() % shape.lines;
}

INLINE uint items_per_line(Shape shape) {
  return GROUP_SIZE / shape.lines;
}

INLINE uint rounds(Shape shape) {
  return (shape.spacing + items_per_line(shape) - 1) / items_per_line(shape);
}

INLINE uint my_butterfly(Shape shape, uint round) {
  return my_item() / shape.lines + round * items_per_line(shape);
}

// Where a stage has too few butterflies, some work-items idle.
INLINE bool is_busy(Shape shape, uint round) {
  return (round + 1) * items_per_line(shape) <= shape.spacing ||
         my_butterfly(shape, round) < shape.spacing;
}

// Which point of the line stands at `at` in the work-item's array.
INLINE uint my_point(Shape shape, uint at) {
  return my_butterfly(shape, at / shape.radix) + at % shape.radix * shape.spacing;
}

// clang-format off
#define EACH_BUTTERFLY(round, shape) UNROLLED(round, rounds(shape)) if (is_busy(shape, round))

#define EACH_POINT(at, shape) \
  EACH_BUTTERFLY(round, shape) \
    _Pragma("unroll") for (uint k = 0, at = round * shape.radix; k < shape.radix; ++k, ++at)
// clang-format on

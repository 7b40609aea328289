// The spectrum in global memory.
//
// A point is two neighbouring words, taken as one complex number. The points form a matrix of
// HEIGHT rows of COLUMNS, in the order of the number's bits. Once its columns are transformed, each
// row is cut into MIDDLE rows of WIDTH.

// The matrix is walked by columns and by rows in turn. Small tiles give both walks whole runs of
// adjacent bytes.
INLINE uint spectrum_index(uint row, uint column) {
  return row / TILE_ROWS * (TILE_ROWS * COLUMNS) + row % TILE_ROWS * TILE_COLUMNS +
         column / TILE_COLUMNS * (TILE_ROWS * TILE_COLUMNS) + column % TILE_COLUMNS;
}

// In a chain, a task reads the points that the pass before wrote early while it waits for the rest.
typedef enum { kEarlyPoints, kLatePoints, kAllPoints } Points;

INLINE bool is_among(Points points, bool is_early) {
  return points != (is_early ? kLatePoints : kEarlyPoints);
}

// Pairs of limbs come first. Odd limbs follow in an array of their own.
typedef struct {
  global ulong2* pairs;
  global ulong* odd;
} Cursor;

INLINE Cursor cursor_at(global ulong2* buffer, uint points, uint index) {
  const Cursor cursor = {buffer + index, (global ulong*)(buffer + LIMBS / 2 * points) + index};
  return cursor;
}

INLINE Number read_point(Cursor cursor, uint ahead) {
  Limbs limbs;
#if LIMBS > 1
  const ulong2 pair = read_pair_once(cursor.pairs + ahead);
  limbs.at[0] = pair.x;
  limbs.at[1] = pair.y;
#endif
  if (LIMBS % 2 != 0) limbs.at[LIMBS - 1] = read_once(cursor.odd + ahead);
  return from_limbs(limbs);
}

INLINE void write_point(Cursor cursor, uint ahead, Number point) {
  const Limbs limbs = to_limbs(point);
#if LIMBS > 1
  write_pair_once(cursor.pairs + ahead, limbs.at[0], limbs.at[1]);
#endif
  if (LIMBS % 2 != 0) write_once(cursor.odd + ahead, limbs.at[LIMBS - 1]);
}

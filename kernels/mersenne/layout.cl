// Where points lie in global memory.
//
// A point is two neighbouring words, taken as one complex number. The points form a matrix of
// HEIGHT rows of MIDDLE * WIDTH, in the order of the number's bits. Once its columns are
// transformed, each row is cut into MIDDLE rows of WIDTH.

#define POINTS (HEIGHT * MIDDLE * WIDTH)
#define WORDS (2 * POINTS)
#define COLUMNS (MIDDLE * WIDTH)
#define ROWS (HEIGHT * MIDDLE)

// A register keeps together the strip of columns that one group transforms.
INLINE uint register_index(uint row, uint column) {
  return (column / STRIP * HEIGHT + row) * STRIP + column % STRIP;
}

// Rows f and ROWS - f hold each other's mirror frequencies, so one group takes them as a pair.
// Rows 0 and ROWS / 2, which mirror themselves, make up pair 0.
//
// The spectrum is walked by columns and by rows in turn. Small tiles give both walks whole runs of
// adjacent bytes.
INLINE uint pair_index(uint pair, uint side, uint column) {
  const uint tile = pair / TILE_PAIRS * (WIDTH / STRIP) + column / STRIP;
  return ((tile * 2 + side) * TILE_PAIRS + pair % TILE_PAIRS) * STRIP + column % STRIP;
}

INLINE uint spectrum_index(uint row, uint column) {
  const uint side = row >= ROWS / 2;
  return pair_index(side == 0 ? row : row == ROWS / 2 ? 0 : ROWS - row, side, column);
}

// The pass over rows. It goes depth first, so that a block is multiplied and transformed back while
// it is still in the cache that it fits.

namespace residuum::mersenne::cpu::HWY_NAMESPACE {

// A block of one stage.
struct RowBlock {
  const Stage* stage;
  std::size_t index;
  const double* roots;  // The row's, from this stage on.
  double* points;
};

template <RowStep kStep>
class RowPass {
 public:
  RowPass(const Tables& tables, const double* spectrum, const double* factor)
      : last_stage_(&tables.row_stages.back()),
        pitch_(tables.shape.row_pitch()),
        spectrum_(spectrum),
        factor_(factor) {}

  // Takes so many blocks, from that one on.
  void run(const RowBlock& first, std::size_t count) const {
    const std::size_t radix = first.stage->radix;
    if (first.stage == last_stage_)
      return radix == 4 ? multiply<4>(first, count) : multiply<8>(first, count);
    radix == 4 ? split<4>(first, count) : split<8>(first, count);
  }

 private:
  template <std::size_t kRadix>
  static HWY_INLINE VectorTwiddles<kRadix> twiddles_of(const double* roots,
                                                       const double* of_block) {
    VectorTwiddles<kRadix> twiddles;
    UNROLLED (i, kRadix - 1)
      twiddles.points[i] = load(roots + i * kPoint) * ScalarTwiddles{of_block}.at(i);
    return twiddles;
  }

  template <std::size_t kRadix>
  HWY_NOINLINE void split(RowBlock block, std::size_t count) const {
    const std::size_t stride = block.stage->stride;
    for (; count > 0; --count, ++block.index, block.points += kRadix * stride * kPoint) {
      const auto twiddles =
          twiddles_of<kRadix>(block.roots, &block.stage->twiddles[block.index * 2 * (kRadix - 1)]);
      butterflies<Direction::kForward, kRadix>(block.points, stride, twiddles);
      run({block.stage + 1, block.index * kRadix, block.roots + (kRadix - 1) * kPoint,
           block.points},
          kRadix);
      if (kStep != RowStep::kPrepare)
        butterflies<Direction::kInverse, kRadix>(block.points, stride, twiddles);
    }
  }

  template <std::size_t kRadix>
  HWY_INLINE void multiply(RowBlock block, std::size_t count) const {
    const double* of_block = &block.stage->twiddles[block.index * 2 * (kRadix - 1)];
    const std::size_t pitch = pitch_;
    for (; count > 0; --count, of_block += 2 * (kRadix - 1), block.points += kRadix * kPoint) {
      UNROLLED (i, kRadix) prefetch(block.points + pitch + i * kPoint);
      const auto twiddles = twiddles_of<kRadix>(block.roots, of_block);
      Points<kRadix> x = load<kRadix>(block.points, kPoint);
      butterfly<Direction::kForward>(x, twiddles);
      UNROLLED (i, kRadix) {
        if (kStep == RowStep::kSquare) x[i] = squared(x[i]);
        if (kStep == RowStep::kMultiply)
          x[i] = x[i] * load(factor_ + (block.points - spectrum_) + i * kPoint);
      }
      if (kStep != RowStep::kPrepare) butterfly<Direction::kInverse>(x, twiddles);
      store(x, block.points, kPoint);
    }
  }

  const Stage* last_stage_;
  std::size_t pitch_;
  const double* spectrum_;
  const double* factor_;
};

template <RowStep kStep>
void rows_of_step(const Tables& tables, Run run, double* spectrum, const double* factor) {
  const RowPass<kStep> pass(tables, spectrum, factor);
  const std::size_t roots_per_row = tables.row_roots.size() / tables.shape.rows();
  for (std::size_t row = run.first; row < run.end; ++row) {
    pass.run({tables.row_stages.data(), 0, &tables.row_roots[row * roots_per_row],
              spectrum + row * tables.shape.row_pitch()},
             1);
  }
}

inline void rows(const Tables& tables, Run run, RowStep step, double* spectrum,
                 const double* factor) {
  using enum RowStep;
  if (step == kPrepare) rows_of_step<kPrepare>(tables, run, spectrum, factor);
  if (step == kSquare) rows_of_step<kSquare>(tables, run, spectrum, factor);
  if (step == kMultiply) rows_of_step<kMultiply>(tables, run, spectrum, factor);
}

}  // namespace residuum::mersenne::cpu::HWY_NAMESPACE

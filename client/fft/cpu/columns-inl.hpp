// The FFT of a strip, between a thread's scratch and the rows of the spectrum.
//
// It first runs down the strip, in all lanes alike. Then it parts the spectra of the two columns,
// and transposes them, so that each lane has a frequency of its own. One more stage, across what
// were the lanes, leaves two points for each row.

namespace residuum::mersenne::cpu::HWY_NAMESPACE {

template <Direction kDirection, std::size_t kRadix>
HWY_NOINLINE void run_stage(const Stage& stage, Run blocks, double* strip) {
  const std::size_t stride = stage.stride;
  const double* const twiddles = stage.twiddles.data();
  if (blocks.first == 0) {
    butterflies<kDirection, kRadix>(strip, stride, NoTwiddles{});
    ++blocks.first;
  }
  for (std::size_t block = blocks.first; block < blocks.end; ++block) {
    butterflies<kDirection, kRadix>(strip + block * kRadix * stride * kPoint, stride,
                                    ScalarTwiddles{twiddles + block * 2 * (kRadix - 1)});
  }
}

template <Direction kDirection>
void run_stage(const Stage& stage, Run blocks, double* strip) {
  switch (stage.radix) {
    case 2:
      return run_stage<kDirection, 2>(stage, blocks, strip);
    case 3:
      return run_stage<kDirection, 3>(stage, blocks, strip);
    case 4:
      return run_stage<kDirection, 4>(stage, blocks, strip);
    case 5:
      return run_stage<kDirection, 5>(stage, blocks, strip);
    case 7:
      return run_stage<kDirection, 7>(stage, blocks, strip);
    default:
      return run_stage<kDirection, 8>(stage, blocks, strip);
  }
}

// Goes depth first, until what is left fits the first level of cache.
template <Direction kDirection>
void run_stages(std::span<const Stage> stages, Run blocks, double* strip) {
  constexpr std::size_t kCachedPoints = 16'384 / sizeof(Point);
  if (stages.empty()) return;
  const Stage& stage = stages.front();
  const std::size_t at_once =
      std::max<std::size_t>(kCachedPoints / (stage.radix * stage.stride), 1);
  for (std::size_t first = blocks.first; first < blocks.end; first += at_once) {
    const Run some = {first, std::min(first + at_once, blocks.end)};
    if (kDirection == Direction::kForward) run_stage<kDirection>(stage, some, strip);
    run_stages<kDirection>(stages.subspan(1), {some.first * stage.radix, some.end * stage.radix},
                           strip);
    if (kDirection == Direction::kInverse) run_stage<kDirection>(stage, some, strip);
  }
}

HWY_INLINE VectorTwiddles<kLanes> lane_twiddles(const double* all, std::size_t group) {
  return {load<kLanes - 1>(all + group * (kLanes - 1) * kPoint, kPoint)};
}

inline void forward_strip(const Tables& tables, double* strip, double* in_spectrum) {
  run_stages<Direction::kForward>(tables.column_stages, {0, 1}, strip);
  const std::size_t pitch = tables.shape.row_pitch();
  const std::size_t groups = tables.shape.groups();
  const double* const twiddles = tables.lane_twiddles.data();
  const Places* places = tables.places.data();
  for (std::size_t group = 0; group < groups; ++group, places += kLanes) {
    UNROLLED (column, 2) {
      Points<kLanes> x;
      UNROLLED (i, kLanes) {
        const Point own = load(strip + places[i].own * kPoint);
        const Point mirror = load(strip + places[i].mirror * kPoint);
        x[i] = column == 0 ? Point{own.real + mirror.real, own.imag - mirror.imag}
                           : Point{own.imag + mirror.imag, mirror.real - own.real};
      }
      transpose(x);
      butterfly<Direction::kForward>(x, lane_twiddles(twiddles, group));
      store(x, in_spectrum + group * kLanes * pitch + column * kPoint, pitch);
    }
  }
}

inline void inverse_strip(const Tables& tables, double* strip, const double* in_spectrum) {
  const std::size_t pitch = tables.shape.row_pitch();
  const std::size_t groups = tables.shape.groups();
  const double* const twiddles = tables.lane_twiddles.data();
  const Places* places = tables.places.data();
  for (std::size_t group = 0; group < groups; ++group, places += kLanes) {
    std::array<Points<kLanes>, 2> columns;
    UNROLLED (column, 2) {
      columns[column] = load<kLanes>(in_spectrum + group * kLanes * pitch + column * kPoint, pitch);
      butterfly<Direction::kInverse>(columns[column], lane_twiddles(twiddles, group));
      transpose(columns[column]);
    }
    UNROLLED (i, kLanes) {
      const Point a = columns[0][i];
      const Point b = columns[1][i];
      store({a.real + b.imag, b.real - a.imag}, strip + places[i].mirror * kPoint);
      store(plus_i(a, b), strip + places[i].own * kPoint);
    }
  }
  run_stages<Direction::kInverse>(tables.column_stages, {0, 1}, strip);
}

}  // namespace residuum::mersenne::cpu::HWY_NAMESPACE

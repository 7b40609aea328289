// Being a good guest: short batches, and little of the CPU's time.
#include <gmock/gmock.h>

#include <ctime>

#include "client/opencl/poll_backoff.hpp"
#include "client/opencl/session.hpp"
#include "client/runtime/pacer.hpp"
#include "core/platform/clock.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/jobs.hpp"

namespace residuum {
namespace {

TEST(Pacer, ReachesItsTargetFromBelowOnFastAndSlowDevices) {
  for (const double seconds_per_unit : {2e-5, 1e-3, 0.0125}) {
    Pacer pacer(0.02);
    double seconds = 0;
    for (int i = 0; i < 20; ++i) {
      seconds = static_cast<double>(pacer.batch()) * seconds_per_unit;
      EXPECT_LE(seconds, 0.0201);
      pacer.record(pacer.batch(), seconds);
    }
    EXPECT_GT(seconds, 0.01);
  }
}

TEST(Pacer, ShrinksAtOnceWhenTheDeviceSlows) {
  Pacer pacer(0.02);
  while (pacer.batch() < 1000) pacer.record(pacer.batch(), 1e-6);
  pacer.record(1000, 1);
  EXPECT_EQ(pacer.batch(), 20);
}

TEST(PollBackoff, NeedFewLooksAndWakeSoonAfterTheDevice) {
  opencl::PollBackoff backoff(5e-5);
  for (const double busy : {0.02, 0.002, 0.015}) {
    for (int round = 0; round < 20; ++round) {
      double waited = 0;
      int looks = 0;
      for (; waited < busy; ++looks) waited += backoff.next(waited);
      backoff.record(waited);
      if (round < 15) continue;
      EXPECT_LE(looks, 6);
      EXPECT_LT(waited, busy + std::max(busy / 100, 5.1e-5));
    }
  }
}

double thread_cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

// The driver of a CPU device computes in threads of its own, so this thread is the CPU's share.
TEST(Session, SleepsWhileTheDeviceWorksAndPausesOften) {
  const WorkUnit unit =
      unit_of({{"kind", "collatz"}, {"task_id", 1 << 30}, {"task_size", 44}, {"sieve_bits", 16}});
  const auto job = make_job(unit, on_device());
  Steps steps = job->run();
  while (job->fraction_done() == 0) steps.advance();  // Past the sieve and the compiler.
  for (int i = 0; i < 30; ++i) steps.advance();
  const double cpu_before = thread_cpu_seconds();
  const Stopwatch clock;
  int pauses = 0;
  for (; clock.seconds() < 3; ++pauses) steps.advance();
  EXPECT_LT((thread_cpu_seconds() - cpu_before) / clock.seconds(), 0.05);
  EXPECT_LT(clock.seconds() / pauses, 0.05);
}

struct Conduct {
  double mean_kernel_seconds = 0;
  double busy_share = 0;
};

Conduct conduct_under(Throttle throttle, const Json& work) {
  const JobSettings settings = on_device(throttle);
  const auto job = make_job(unit_of(work), settings);
  Steps steps = job->run();
  while (job->fraction_done() == 0) steps.advance();
  for (int i = 0; i < 30; ++i) steps.advance();
  settings.session->start_profile();
  const Stopwatch clock;
  while (clock.seconds() < 2) steps.advance();
  opencl::KernelTimes all;
  for (const auto& [name, times] : settings.session->take_profile()) {
    all.launches += times.launches;
    all.seconds += times.seconds;
  }
  EXPECT_GT(all.launches, 0);
  EXPECT_GT(all.seconds, 0);
  return {all.seconds / static_cast<double>(all.launches), all.seconds / clock.seconds()};
}

Json long_range() {
  return {{"kind", "collatz"}, {"task_id", 1 << 20}, {"task_size", 52}, {"sieve_bits", 12}};
}

TEST(Session, CompilesInASecondContextWhereTheFirstWouldStall) {
  for (const bool compiles_apart : {false, true}) {
    opencl::Device device = test_device();
    device.compiles_apart = compiles_apart;
    const auto session = opencl::open_session(device, plainly().cache_folder, {});
    opencl::ProgramSource source;
    source.add_text("kernel void nothing(void) {}");
    const auto context_of = [](const cl::Program& program) {
      return program.getInfo<CL_PROGRAM_CONTEXT>()();
    };
    EXPECT_EQ(context_of(session->background_compiler()->build(source)) !=
                  context_of(session->build(source)),
              compiles_apart);
  }
}

// The mean, since on a CPU device any other program can hold up a single kernel.
TEST(Throttle, GentleKernelsAreShort) {
  EXPECT_LT(conduct_under({.is_gentle = true}, long_range()).mean_kernel_seconds, 0.01);
}

TEST(Throttle, RestsOfUnderAMillisecondAddUp) {
  const Stopwatch clock;
  for (int rest = 0; rest < 100; ++rest) Throttle{.duty_percent = 50}.rest(4e-4);
  EXPECT_GT(clock.seconds(), 0.035);
}

TEST(Throttle, ADutyCycleLeavesTheDeviceIdle) {
  const Json test = {{"kind", "prp"}, {"exponent", 86'243}};
  for (const Json& work : {long_range(), test}) {
    EXPECT_LT(conduct_under({.duty_percent = 20}, work).busy_share, 0.21) << work;
  }
}

}  // namespace
}  // namespace residuum

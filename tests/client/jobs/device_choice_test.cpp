#include "client/jobs/device_choice.hpp"

#include <gmock/gmock.h>

#include "client/opencl/program.hpp"

namespace residuum {
namespace {

using opencl::Device;

Device device(const char* name, bool is_gpu, std::uint32_t units) {
  Device made;
  made.name = name;
  made.is_gpu = is_gpu;
  made.compute_units = units;
  made.megahertz = 1000;
  return made;
}

TEST(DeviceChoice, PrefersTheLargestCard) {
  std::vector<Device> devices = {device("cpu", false, 128), device("integrated", true, 96),
                                 device("small", true, 20), device("large", true, 40)};
  devices[1].shares_host_memory = true;
  EXPECT_EQ(choose_device("", devices)->name, "large");
  EXPECT_EQ(choose_device("cpu", devices)->name, "cpu");
  EXPECT_EQ(choose_device("1", devices)->name, "integrated");
  EXPECT_FALSE(choose_device("host", devices));
  EXPECT_THROW(choose_device("4", devices), InputError);
  EXPECT_THROW(choose_device("fast", devices), InputError);
}

TEST(DeviceChoice, FallsBackOnlyWhenNothingWasAskedFor) {
  EXPECT_FALSE(choose_device("", {device("cpu", false, 2)}));
  EXPECT_FALSE(choose_device("", {}));
  EXPECT_THROW(choose_device("gpu", {device("cpu", false, 2)}), MachineError);
}

TEST(KernelCache, IsKeyedBySourceDeviceAndDriver) {
  const opencl::ProgramSource source;
  opencl::ProgramSource other_source;
  other_source.define("WIDTH", 4);
  Device updated = device("card", true, 1);
  updated.driver = "2";
  const std::set<std::string> names = {
      binary_name(source, device("card", true, 1)), binary_name(source, device("other", true, 1)),
      binary_name(other_source, device("card", true, 1)), binary_name(source, updated)};
  EXPECT_EQ(names.size(), 4);
}

}  // namespace
}  // namespace residuum

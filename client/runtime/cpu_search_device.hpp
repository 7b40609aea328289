// What the searches' fast code for the CPU shares.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "client/runtime/search_loop.hpp"

namespace residuum {

class CpuSearchDevice : public SearchDevice {
 public:
  explicit CpuSearchDevice(ThreadPool& pool) : pool_(pool) {}

  Steps upload_tables() override { co_return; }
  Steps check_tables() const final;
  // Repeats are for a driver that loses a group's work.
  bool has_batch_of_repeats() const final { return false; }
  void check_repeats() final {}
  void set_checking(bool /*is_checking*/) final {}

 protected:
  // For a table in which a wrong bit would change an outcome without any other sign.
  template <typename Table>
  void watch(const Table& table) {
    const auto bytes = std::as_bytes(std::span(table));
    watch_bytes({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }

  ThreadPool& pool_;

 private:
  void watch_bytes(std::string_view table);

  std::vector<std::pair<std::string_view, std::size_t>> hashes_;
};

}  // namespace residuum

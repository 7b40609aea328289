#include "server/installing/bundle.hpp"

#include <fmt/format.h>

#include "core/base/digest.hpp"
#include "core/base/errors.hpp"
#include "core/base/integer.hpp"
#include "core/platform/files.hpp"
#include "core/work/json_file.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;

std::string hex_digits(std::string text) {
  std::erase_if(text, [](unsigned char c) { return std::isxdigit(c) == 0; });
  return text;
}

// A key file is its size in bits, then the modulus and the exponent. A signature is the file's MD5,
// in hex, under PKCS #1 padding.
bool is_signed(const BundleFile& file, const std::string& key) {
  const std::string numbers = hex_digits(key.substr(key.find('\n') + 1));
  const mpz_class modulus("0" + numbers.substr(0, numbers.size() / 2), 16);
  const mpz_class exponent("0" + numbers.substr(numbers.size() / 2), 16);
  if (modulus == 0) return false;
  mpz_class message("0" + hex_digits(file.signature), 16);
  mpz_powm(message.get_mpz_t(), message.get_mpz_t(), exponent.get_mpz_t(), modulus.get_mpz_t());
  const std::string digest = md5(bytes_of(file.content));
  return message.get_str(16).ends_with("ff00" + in_hex(bytes_of(digest)));
}

Worker read_worker(const fs::path& folder, const Platform& platform, Fields entry) {
  Worker worker{&platform,
                {},
                entry.require<std::string>("api_version"),
                entry.take<unsigned>("min_libc_version"),
                entry.take<std::uint64_t>("min_os_version")};
  for (const std::string& name : entry.require<std::vector<std::string>>("files")) {
    const std::string content = text_of(platform::read_file(folder / name));
    // Windows starts only what ends in .exe.
    const std::string_view ending = name.ends_with(".exe") ? ".exe" : "";
    const std::string physical_name = fmt::format(
        "{}-{:.12}{}", name.substr(0, name.size() - ending.size()), fingerprint(content), ending);
    worker.files.push_back({name, physical_name, content, "", worker.files.empty()});
  }
  if (worker.files.empty())
    throw InputError(fmt::format("the bundle has no files for {}", platform.name));
  return worker;
}

}  // namespace

Bundle Bundle::read(const fs::path& folder) {
  if (!fs::exists(folder / "manifest.json")) {
    throw InputError(fmt::format("{} is no bundle; name the build's `bundle` folder with --bundle",
                                 folder.string()));
  }
  Fields manifest = read_json_file(folder / "manifest.json");
  if (!manifest.has(kOwnPlatform->name)) {
    throw InputError(fmt::format("{} has no worker of this release for this server, which is {}",
                                 folder.string(), kOwnPlatform->name));
  }
  Bundle bundle;
  for (const Platform& platform : kPlatforms) {
    if (const auto entry = manifest.take<Fields>(platform.name))
      bundle.workers.push_back(read_worker(folder, platform, *entry));
  }
  manifest.refuse_leftovers();
  return bundle;
}

const Worker& Bundle::own_worker() const {
  return *std::ranges::find(workers, kOwnPlatform, &Worker::platform);
}

void Bundle::add_signatures(const Project& project, const fs::path& folder) {
  const std::string key = text_of(
      platform::read_file(project.folder() / project.option("key_dir") / "code_sign_public"));
  for (Worker& worker : workers) {
    for (BundleFile& file : worker.files) {
      const fs::path path = folder / (file.name + ".sig");
      if (fs::exists(path)) file.signature = text_of(platform::read_file(path));
      if (!is_signed(file, key)) {
        throw InputError(fmt::format("{} is missing, or is not this project's signature of this {}",
                                     path.string(), file.name));
      }
    }
  }
}

}  // namespace residuum::server

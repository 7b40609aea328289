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

}  // namespace

Bundle Bundle::read(const fs::path& folder) {
  if (!fs::exists(folder / "manifest.json") || !fs::exists(folder / "residuum")) {
    throw InputError(fmt::format("{} is no bundle; name the build's `bundle` folder with --bundle",
                                 folder.string()));
  }
  Fields manifest = read_json_file(folder / "manifest.json");
  Bundle bundle{{},
                std::to_string(manifest.require<unsigned>("min_libc_version")),
                manifest.require<std::string>("api_version")};
  for (const fs::path& path : fs::directory_iterator(folder)) {
    if (path.extension() == ".json" || path.extension() == ".sig") continue;
    const std::string name = path.filename();
    const std::string content = text_of(platform::read_file(path));
    bundle.files.push_back(
        {name, fmt::format("{}-{:.12}", name, fingerprint(content)), content, ""});
  }
  std::ranges::sort(bundle.files, {}, &BundleFile::name);
  return bundle;
}

void Bundle::add_signatures(const Project& project, const fs::path& folder) {
  const std::string key = text_of(
      platform::read_file(project.folder() / project.option("key_dir") / "code_sign_public"));
  for (BundleFile& file : files) {
    const fs::path path = folder / (file.name + ".sig");
    if (fs::exists(path)) file.signature = text_of(platform::read_file(path));
    if (!is_signed(file, key)) {
      throw InputError(fmt::format("{} is missing, or is not this project's signature of this {}",
                                   path.string(), file.name));
    }
  }
}

}  // namespace residuum::server

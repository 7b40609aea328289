# shellcheck shell=bash
# Packages of any release of Debian, and of conda-forge, taken without changing this system.

# apt_of FOLDER RELEASE[:ARCHITECTURE] ARGUMENT... runs apt-get with a state of its own, in that folder.
apt_of() {
  local state=$1 release=${2%:*} architecture archive
  [[ $2 == *:* ]] && architecture=${2#*:} || architecture=$(dpkg --print-architecture)
  shift 2
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=none
    -o "Dir::State::Lists=$state/lists" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
    -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=1
    -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture")
  if [[ ! -e $state/status ]]; then
    mkdir -p "$state"/{lists,archives}/partial
    # shellcheck disable=SC2016 # This is apt's variable.
    archive=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    printf "%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s %s main\n" \
      deb "$archive" "$release" deb-src "$archive" "$release" >"$state/sources.list"
    touch "$state/status"
    "${apt[@]}" update
  fi
  "${apt[@]}" "$@"
}

# unpack_packages FOLDER RELEASE PACKAGE... unpacks them, with all that they depend on.
unpack_packages() {
  local folder=$1 release=$2 work=$1.partial
  shift 2
  [[ -d $folder ]] && return
  echo "Unpacking $* into $folder"
  rm -rf "$work"
  apt_of "$work" "$release" install --download-only --no-install-recommends --yes "$@" >/dev/null
  find "$work/archives" -name '*.deb' -exec dpkg --extract {} "$work/tree" \;
  mv "$work/tree" "$folder"
  rm -rf "$work"
}

# unpack_sources FOLDER RELEASE PACKAGE... leaves each source package in FOLDER/PACKAGE.
unpack_sources() {
  local folder=$1 release=$2 package
  shift 2
  mkdir -p "$folder"
  for package; do
    (cd "$folder" && apt_of "$folder/apt-$release" "$release" source --download-only "$package" >/dev/null)
    dpkg-source --no-check --extract "$folder/$package"_*.dsc "$folder/$package" >/dev/null 2>&1
  done
}

# unpack_conda FOLDER PACKAGE...
unpack_conda() {
  local folder=$1
  shift
  [[ -e $folder/complete ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, which takes these from conda-forge: $*" >&2
    return 1
  fi
  echo "Unpacking $* into $folder"
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" >/dev/null
  touch "$folder/complete"
}

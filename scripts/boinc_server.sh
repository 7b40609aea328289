# shellcheck shell=bash
# BOINC's server, from Debian's source package. `residuum-admin create` copies FOLDER/project, which
# is what BOINC's make_project lays out, less all that differs from one project to the next.

compile_boinc_server() {
  cd "$1" || return
  patch --reverse --strip 1 <debian/patches/AdjustBoincTopdirPython.patch
  ./_autosetup
  # Linked statically, so that the programs need no other version of BOINC's libraries.
  ./configure --disable-client --disable-manager --disable-fcgi --disable-shared \
    MYSQL_CONFIG=mariadb_config {C,CXX}FLAGS='-O1 -fstack-protector-strong -w' \
    CPPFLAGS=-D_FORTIFY_SOURCE=2 LDFLAGS=-Wl,-z,relro,-z,now,--as-needed
  make svn_version.h
  # Its rules for the libraries race, and what a race has spoilt is made good by the next run.
  make -C lib -j "$(nproc)" || make -C lib
  make -C py Boinc/version.py
  make -C sched -j "$(nproc)" || make -C sched
  make -C tools -j "$(nproc)"
}

lay_out_project() {
  local source=$1 project=$2/project
  cd "$source/tools" || return
  USER=boinc /usr/bin/python3 make_project --no_query --no_db --srcdir "$source" \
    --project_root "$project" --project_host localhost boinc
  cat "$source"/db/{schema,constraints,content}.sql >"$2/schema.sql"
  cp "$source/debian/copyright" "$2"
  dpkg-parsechangelog --file "$source/debian/changelog" --show-field Version >"$2/version"

  cd "$project" || return
  grep -oP '^\s*array\(\K\d+' html/ops/db_update.php | sort -n | tail -n 1 >db_revision
  rm -rf keys log_localhost boinc.* html/ops/.htaccess html/user/schedulers.txt
  rm -f bin/{sample_*,pymw_assimilator.py,single_job_assimilator,demo_*} # Examples of other apps.
  rm bin/{dbcheck_files_exist,parse_config,grep_logs} # They name interpreters that Debian lacks.
  chmod -x html/ops/add_user.php
  iconv --from-code latin1 --to-code utf8 "$source/html/user/languages.txt" >html/user/languages.txt
  sed -i -E 's|@import url\("https?:[^)]*\);||g' html/user/*.css # A theme's font, from another site.
  cat >bin/boinc_path_config.py <<'END'
import os, sys
sys.path.insert(0, os.path.join(os.path.dirname(os.path.realpath(__file__)), '../py'))
END
  ln -sf start bin/stop
  ln -sf start bin/status
  # Debian takes these out of the source.
  ln -sf /usr/share/javascript/{bootstrap/{css/bootstrap.min.css,js/bootstrap.min.js},jquery/jquery.min.js} html/user
  find bin cgi-bin -type f -exec sh -c 'strip "$@" 2>/dev/null || true' sh {} +
  chmod -R g-s,u=rwX,go=rX .
}

# prepare_boinc_server FOLDER makes it, anew if this script has changed.
prepare_boinc_server() {
  local folder=$1 work=$1.sources recipe
  recipe=$(sha256sum <"${BASH_SOURCE[0]}")
  mkdir -p "$(dirname "$folder")"
  (
    flock 9 # Another command may be at it.
    [[ -e $folder/complete && $(<"$folder/complete") == "$recipe" ]] && exit
    echo "Building BOINC's server in $folder"
    rm -rf "$folder" "$work"
    mkdir -p "$folder"
    unpack_sources "$work" trixie boinc
    with_log "$work/log" compile_boinc_server "$work/boinc"
    with_log "$work/log" lay_out_project "$work/boinc" "$folder"
    rm -rf "$work"
    echo "$recipe" >"$folder/complete"
  ) 9>"$folder.lock"
}

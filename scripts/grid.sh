#!/usr/bin/env bash
# Makes a project on loopback in a scratch folder, and has two BOINC clients work for it until both
# have credit. Then its site stays up, unless --once is given. Usage: grid.sh BUILD [--once]
set -euo pipefail

build=$1 once=${2:-}
[[ $# -le 2 && ${once:---once} == --once ]] || { echo "The only option is --once" >&2 && exit 2; }
# For root, `create` would give the machine users and a cron job.
((EUID != 0)) || exec unshare --user --map-user=1000 --map-group=1000 "$0" "$@"

folder=$(mktemp -d)
port=$((20000 + RANDOM % 10000))
url=http://127.0.0.1:$port/
volunteers=(Ann Bob)
PATH=$build/bin:$build/boinc-client/usr/bin:$PATH
unset {http,https,all}_proxy {HTTP,HTTPS,ALL}_PROXY

clean_up() {
  jobs -p | xargs --no-run-if-empty kill
  wait
  [[ ! -e $folder/project/config.xml ]] || residuum-admin stop --project "$folder/project"
  rm -rf "$folder"
}
trap clean_up EXIT
trap exit INT TERM HUP

show() {
  printf '\n$ %s\n' "$*"
  "$@"
}

# tell NUMBER ARGUMENT... gives that volunteer's client an order.
tell() {
  boinccmd --host "127.0.0.1:$((port + 1 + $1))" --passwd "$port" "${@:2}"
}

# retry SECONDS COMMAND...
retry() {
  local end=$((SECONDS + $1))
  until "${@:2}"; do
    ((SECONDS < end)) || { echo "Waited in vain for: ${*:2}" >&2 && return 1; }
    sleep 1
  done
}

answers() {
  tell "$1" --get_cc_status &>/dev/null
}

# These settings keep the client from calling outside, and from waiting for an idle machine.
join() {
  local name=${volunteers[$1]} key
  mkdir "$folder/$name"
  echo "$port" >"$folder/$name/gui_rpc_auth.cfg"
  printf '%s\n' '<cc_config><options>' '<'{dont_contact_ref_site,no_info_fetch,skip_cpu_benchmarks}/\> \
    '<'{report_results_immediately,no_priority_change,no_gpus}/\> '</options></cc_config>' \
    >"$folder/$name/cc_config.xml"
  boinc --dir "$folder/$name" --allow_multiple_clients --gui_rpc_port $((port + 1 + $1)) \
    &>"$folder/$name/log" &
  retry 60 answers "$1"
  tell "$1" --set_run_mode always
  key=$(tell "$1" --create_account "$url" "$name@example.org" "secret-$RANDOM" "$name" |
    sed -n 's/^account key: //p')
  tell "$1" --project_attach "$url" "${key:?The project made no account}"
  echo "$name has made an account, and attached a client"
}

# A client that was refused work would else stay quiet for minutes.
hurry() {
  for number in "${!volunteers[@]}"; do tell "$number" --project "$url" update; done
}

are_finished() {
  hurry
  (($(residuum-admin campaign list | grep -c ', finished)') == 3))
}

credit_of() {
  tell "$1" --get_project_status | sed -n 's/^ *user_total_credit: //p'
}

have_credit() {
  hurry
  [[ $(credit_of 0) != 0.000000 && $(credit_of 0) == "$(credit_of 1)" ]]
}

show residuum-admin create "$folder/project" --url "$url" --yes
cd "$folder/project"
show residuum-admin campaign start tests ll --from 9690 --to 9720
show residuum-admin campaign start starts collatz --from 1000 --to 1002 --task-size 24 --sieve-bits 20
show residuum-admin campaign start bedrock clump --from 6566 --to 6567
echo
for number in "${!volunteers[@]}"; do join "$number"; done
retry 300 are_finished
retry 60 have_credit
show residuum-admin campaign list
echo
for number in "${!volunteers[@]}"; do
  printf '%s has %.2f credits\n' "${volunteers[number]}" "$(credit_of "$number")"
done
residuum-admin report >/dev/null
printf '\nThe site is at %s\n' "${url}residuum.html"
[[ -n $once ]] && exit
echo "The project is in $folder/project. Ctrl-C stops it, and deletes it all"
sleep infinity &
wait

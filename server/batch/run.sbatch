#!/bin/bash

# Runs the units of a batch that are not done yet.
#   sbatch run.sbatch    Task T of the array takes the units T, T + tasks, and so on.
#   ./run.sbatch         All of them, one after another.
#   ./run.sbatch N...    Only these.
# RESIDUUM names another worker, and RESIDUUM_OPTIONS gives it more options.
set -u

# The folder may have been moved. Slurm runs a copy of this script, in the folder.
if [[ -e $(dirname -- "$0")/plan.cbor ]]; then
  folder=$(dirname -- "$0")
elif [[ -n ${SLURM_JOB_ID:-} && -e plan.cbor ]]; then
  folder=$PWD
fi
[[ -x ${worker:?} ]] || worker=residuum
worker=${RESIDUUM:-$worker}

read -ra options <<<"${RESIDUUM_OPTIONS:-}"
# A job may see GPUs and cores that are not its own.
if [[ -n ${SLURM_JOB_ID:-} && ${options[*]:-} != *--device* ]]; then
  if [[ -n ${SLURM_JOB_GPUS:-}${SLURM_STEP_GPUS:-} || ${SLURM_GPUS_ON_NODE:-0} != 0 ]]; then
    options+=(--device gpu)
  else
    options+=(--device host)
    [[ ${options[*]} == *--threads* ]] || options+=(--threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}")
  fi
fi

child='' signal='' status=0

# The worker saves its work on any of these signals.
stop() {
  signal=$1
  [[ -z $child ]] || kill -USR1 "$child" 2>/dev/null
}
trap 'stop 2' INT
trap 'stop 10' USR1
trap 'stop 15' TERM

# Slurm sends USR1 shortly before the time limit.
end_if_stopped() {
  [[ -n $signal ]] || return 0
  if [[ $signal == 10 && -n ${SLURM_ARRAY_JOB_ID:-} ]]; then
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_${SLURM_ARRAY_TASK_ID:?}"
  fi
  exit $((128 + signal))
}

run_unit() {
  end_if_stopped
  "$worker" run "$folder/work/$1.json" --out "$folder/results/$1.json" --state "$folder/state" \
    --skip-done ${options[@]+"${options[@]}"} &
  child=$!
  [[ -z $signal ]] || stop "$signal"
  if ! wait "$child"; then
    # A signal ends the wait, but the worker is still saving.
    until wait; do :; done
    end_if_stopped
    echo "Unit $1 was not finished" >&2
    status=1
  fi
  child=''
}

if (($# > 0)); then
  for unit; do run_unit "$unit"; done
  exit $status
fi
[[ -n ${SLURM_ARRAY_TASK_ID:-} ]] || tasks=1
# The later units follow from the results of others, and `batch status` writes them.
for ((unit = ${SLURM_ARRAY_TASK_ID:-0}; unit < 3 * ${units:?}; unit += ${tasks:?})); do
  if ((unit < units)) || [[ -e $folder/work/$unit.json ]]; then run_unit $unit; fi
done
exit $status

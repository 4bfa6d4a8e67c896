#!/usr/bin/env bash
# A run of any length, which saves before each time limit and requeues itself until it is done:
#     scripts/slurm/submit --time=04:00:00 until_done run.toml output.file=run.h5 stop.iterations=1e9
#SBATCH --job-name=rookery
#SBATCH --nodes=1
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
scripts=${ROOKERY_SLURM_SCRIPTS:?"start this with scripts/slurm/submit, or set it to that folder"}
# shellcheck source=scripts/slurm/common.sh
source "$scripts/common.sh"

interrupted_and_saved=75
read_command "$@"
[ "$verb" = resume ] || settings=(--resume "${settings[@]}")
status=0
launch "$verb" "${settings[@]}" || status=$?
if [ "$status" -eq "$interrupted_and_saved" ]; then
    # scancel's SIGTERM makes a run save too, and such a job must stay cancelled.
    [ "$(squeue --noheader --jobs="$SLURM_JOB_ID" --format=%T)" != RUNNING ] || exec scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"

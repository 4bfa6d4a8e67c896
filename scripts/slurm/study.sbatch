#!/usr/bin/env bash
# A study, with a run on each GPU at a time. Submit it again to go on:  scripts/slurm/submit study STUDY.toml
#SBATCH --job-name=rookery-study
#SBATCH --nodes=1
#SBATCH --time=04:00:00
set -euo pipefail
scripts=${ROOKERY_SLURM_SCRIPTS:?"start this with scripts/slurm/submit, or set it to that folder"}
# shellcheck source=scripts/slurm/common.sh
source "$scripts/common.sh"

# An override of compute.backend would replace the back ends that a study compares, so the ranks are checked instead.
prepare_job
if [ "$gpus_per_node" -gt 0 ]; then
    devices=$("${launcher[@]}" "$program" devices)
    complaint="no GPU:"
    [ "$gpu_backend" = cuda ] || complaint="no OpenCL device:"
    if [[ $devices == *"$complaint"* ]]; then
        printf '%s\n' "$devices" "study: a rank has no GPU. To run on CPUs, set gpus_per_node=0 in site.sh" >&2
        exit 1
    fi
fi
"${launcher[@]}" "$program" study "$@"

#!/usr/bin/env bash
# A run on several nodes:  scripts/slurm/submit --nodes=8 many_nodes run.toml islands.count=64
#SBATCH --job-name=rookery
#SBATCH --nodes=2
#SBATCH --time=01:00:00
set -euo pipefail
scripts=${ROOKERY_SLURM_SCRIPTS:?"start this with scripts/slurm/submit, or set it to that folder"}
# shellcheck source=scripts/slurm/common.sh
source "$scripts/common.sh"

# A network that NCCL cannot use otherwise shows only as a hang.
export NCCL_DEBUG=${NCCL_DEBUG:-WARN} NCCL_DEBUG_FILE=${NCCL_DEBUG_FILE:-/dev/stderr}
read_command "$@"
launch "$verb" "${settings[@]}"

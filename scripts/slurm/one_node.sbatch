#!/usr/bin/env bash
# A run on the GPUs of one node:  scripts/slurm/submit one_node run.toml
#SBATCH --job-name=rookery
#SBATCH --nodes=1
#SBATCH --time=01:00:00
set -euo pipefail
scripts=${ROOKERY_SLURM_SCRIPTS:?"start this with scripts/slurm/submit, or set it to that folder"}
# shellcheck source=scripts/slurm/common.sh
source "$scripts/common.sh"

read_command "$@"
launch "$verb" "${settings[@]}"

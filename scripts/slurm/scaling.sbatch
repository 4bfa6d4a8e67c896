#!/usr/bin/env bash
# Scaling from 1 rank to all of the job's, with the arguments of scripts/scaling:
#     scripts/slurm/submit --nodes=4 scaling --over slices problem.dimensions=16777216
#SBATCH --job-name=rookery-scaling
#SBATCH --nodes=1
#SBATCH --time=01:00:00
set -euo pipefail
scripts=${ROOKERY_SLURM_SCRIPTS:?"start this with scripts/slurm/submit, or set it to that folder"}
# shellcheck source=scripts/slurm/common.sh
source "$scripts/common.sh"

prepare_job
choose_backend run "$@"
"$scripts/../scaling" --program "$program" --ranks "$SLURM_NTASKS" --ranks-per-node "$ranks_per_node" \
    --launcher "${launcher[*]} --nodes={nodes} --ntasks={ranks}" "$@" "${backend[@]}"

#!/usr/bin/env bash
# A study, with a run on each GPU at a time. Submit it again to go on:  scripts/slurm/submit study STUDY.toml
#SBATCH --job-name=rookery-study
#SBATCH --nodes=1
#SBATCH --time=04:00:00
set -euo pipefail
scripts=${ROOKERY_SLURM_SCRIPTS:?"start this with scripts/slurm/submit, or set it to that folder"}
# shellcheck source=scripts/slurm/common.sh
source "$scripts/common.sh"

launch study "$@"

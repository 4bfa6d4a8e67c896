# shellcheck shell=bash disable=SC2154
# Sourced by `submit` and the batch scripts, with `scripts` set to this folder.

# shellcheck source=scripts/slurm/site.sh
source "${ROOKERY_SITE:-$scripts/site.sh}"

# One rank for each GPU. Every rank sees all of its node's GPUs, which NCCL needs, and takes its own.
launcher=(srun --mpi="$mpi_plugin" --kill-on-bad-exit --cpus-per-task="$cpus_per_rank")
[ "$gpus_per_node" -eq 0 ] || launcher+=(--gpu-bind=none)

launch() {
    prepare_job
    "${launcher[@]}" "$program" "$@"
}

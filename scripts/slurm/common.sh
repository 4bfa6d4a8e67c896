# shellcheck shell=bash disable=SC2034,SC2154
# Sourced by `submit` and the batch scripts, with `scripts` set to this folder.

# shellcheck source=scripts/slurm/site.sh
source "${ROOKERY_SITE:-$scripts/site.sh}"
: "${gpu_backend:=cuda}" # A copy of site.sh need not set it.

# One rank for each GPU. Every rank sees all of its node's GPUs, which NCCL needs, and takes its own.
launcher=(srun --mpi="$mpi_plugin" --kill-on-bad-exit --cpus-per-task="$cpus_per_rank")
[ "$gpus_per_node" -eq 0 ] || launcher+=(--gpu-bind=none)

refuse() {
    echo "${0##*/}: $1" >&2
    exit 2
}

# Sets `verb` to the program's command, which is `run` unless the first word names another, and `settings` to the rest.
read_command() {
    verb=run settings=("$@")
    case ${1:-} in
    # A configuration file may have one of these names.
    run | resume | fit | knapsack) [ -f "$1" ] || verb=$1 settings=("${@:2}") ;;
    esac
}

# Sets `backend` to the override that a job with this command needs, if any. Without it, one rank that finds no GPU
# would send the whole job to the CPU. A back end that the user has named, in a word or in a file, is kept.
choose_backend() {
    backend=()
    [ "$gpus_per_node" -gt 0 ] || return 0
    local word
    for word in "${@:2}"; do
        [[ $word != compute.backend=* ]] || return 0
        # The other commands' files hold data, and may be huge.
        [ "$1" = run ] || continue
        if [ -f "$word" ] && grep -Eq "^([^#]*[^[:alnum:]_#])?backend[\"']?[[:space:]]*=" -- "$word"; then return 0; fi
    done
    backend=("compute.backend=$gpu_backend")
}

launch() {
    prepare_job
    choose_backend "$@"
    # The plan warns if a save may not fit into this time.
    ROOKERY_SECONDS_TO_SAVE=$seconds_to_save "${launcher[@]}" "$program" "$@" "${backend[@]}"
}

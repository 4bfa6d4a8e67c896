# shellcheck shell=bash disable=SC2154
# Sourced by `submit`, to try the input of the job `name`, whose sbatch options are `options`.

# Prints the job's number of ranks, or 1 if its options leave that open.
count_ranks() {
    local nodes per_node='' tasks='' i value count='^[1-9][0-9]*$'
    nodes=$(grep -m1 '^#SBATCH --nodes=' "$scripts/$name.sbatch") || true
    nodes=${nodes#*=}
    for i in "${!options[@]}"; do
        case ${options[i]} in
        --*=*) value=${options[i]#*=} ;;
        -[!-]?*) value=${options[i]:2} ;;
        *) value=${options[i + 1]:-} ;;
        esac
        case ${options[i]%%=*} in
        -N* | --nodes) nodes=$value ;;
        -n* | --ntasks) tasks=$value ;;
        --ntasks-per-node) per_node=$value ;;
        esac
    done
    if [[ -z $tasks && $nodes =~ $count && $per_node =~ $count ]]; then tasks=$((nodes * per_node)); fi
    if [[ $tasks =~ $count ]]; then echo "$tasks"; else echo 1; fi
}

dry_run() {
    read_command "$@"
    case $name,$verb in
    scaling,* | *,resume) refuse "--check needs a dry run, which scaling and resume do not have" ;;
    study,*) "$program" study --dry-run "$@" ;;
    *)
        [ "$name" != until_done ] || settings=(--resume "${settings[@]}")
        choose_backend "$verb" "${settings[@]}"
        ROOKERY_SECONDS_TO_SAVE=$seconds_to_save \
            "$program" "$verb" --dry-run --ranks "$(count_ranks)" "${settings[@]}" "${backend[@]}"
        ;;
    esac
}

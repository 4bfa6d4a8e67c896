# shellcheck shell=bash disable=SC2034,SC2154
# What differs from cluster to cluster. The batch scripts read this; `submit` adds the partition and the rest.
# Edit it, or name a copy in ROOKERY_SITE.

# For sbatch, such as: --partition=gpu --account=myproject
site_options=()

gpus_per_node=4 # 0 on a cluster without GPUs
gpu_backend=cuda # opencl for GPUs that are not NVIDIA's
ranks_per_node=4 # One for each GPU.
cpus_per_rank=4 # A node must have this many CPUs for each of its ranks.
mpi_plugin=pmix # `srun --mpi=list` shows what there is.

# Seconds before the time limit at which a job is told to save. Allow for two saves, at the disk's rate.
# It must be well under the time limit, or the job is stopped as soon as it starts.
seconds_to_save=120

# In a checkout or, failing that, as installed.
program=$scripts/../../build/rookery
[ -x "$program" ] || program=$scripts/../../../../bin/rookery

# Runs on the first node, before the ranks start.
prepare_job() {
    : # module load gcc openmpi hdf5 cuda nccl
    # export NCCL_SOCKET_IFNAME=ib0
    # export ROOKERY_SAVE_RATE=10 # The GB/s at which the whole job can write.
}

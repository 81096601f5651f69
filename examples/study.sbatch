#!/bin/bash
#SBATCH --job-name=phylonn
#SBATCH --ntasks=2
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00
#SBATCH --requeue
#
# Train a network for small clades, and measure its errors: sbatch study.sbatch [TREES]
# If the job is stopped, submit it again: it passes over what is done, and resumes the rest.
set -euo pipefail
trees=${1:-500000}
prior=(--model ddd --range K=5:200:log)

[[ -e network.safetensors ]] ||
    mpirun phylonn train "${prior[@]}" --count "$trees" --seed 1 --resume -o network.safetensors
[[ -e test.tsv ]] ||
    mpirun phylonn simulate "${prior[@]}" --count $((trees / 10)) --seed 2 --resume \
        -o test.nwk --truth test.tsv
mpirun phylonn evaluate test.nwk --truth test.tsv --network network.safetensors -o errors.csv

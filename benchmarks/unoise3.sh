#!/bin/bash
# vsearch's UNOISE3 pipeline on one thread.
# Arguments: folder of reads, output folder, both primer lengths, and optionally a SINTAX database.
set -euo pipefail
cd "$2"
search() { vsearch --quiet --threads 1 --log vsearch.log "$@"; }
for forward in "$1"/*_R1*.fastq.gz; do
  sample=$(basename "$forward")
  search --fastq_mergepairs "$forward" --reverse "${forward/_R1/_R2}" --fastq_allowmergestagger \
    --fastq_maxdiffs 30 --fastqout merged.fastq
  search --fastq_filter merged.fastq --fastq_stripleft "$3" --fastq_stripright "$4" \
    --relabel "${sample%%_*}." --sample "${sample%%_*}" --fastqout stripped.fastq --fastaout stripped.fasta
  search --fastq_filter stripped.fastq --fastq_maxee 1 --fastaout - >>filtered.fasta
  # Counting back searches each of a sample's distinct reads only once.
  search --derep_fulllength stripped.fasta --sizeout --output - >>all.fasta
done
search --derep_fulllength filtered.fasta --sizeout --relabel unique --output uniques.fasta
search --cluster_unoise uniques.fasta --sizein --sizeout --centroids denoised.fasta
search --uchime3_denovo denoised.fasta --sizein --relabel_self --xsize --nonchimeras asvs.fasta
search --usearch_global all.fasta --db asvs.fasta --id 0.97 --sizein --otutabout counts.tsv
if [ $# -gt 4 ]; then
  search --sintax asvs.fasta --db "$5" --sintax_cutoff 0.8 --tabbedout taxonomy.tsv
fi

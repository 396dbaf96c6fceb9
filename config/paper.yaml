# Jackson, Agarwal & Pe'er 2017 (doi:10.1155/2017/5284145), from the archive to every figure and
# table. Read docs/reproduction.md first: it has the cost, and what has not been run.
#
# Where each value comes from:
#   [paper]   stated in the paper
#   [SOP]     mothur's 454 SOP, which the paper says its cleaning was based on
#   [code]    read from the authors' code (GitHub westonjackson/2-Way-Cluster-Assignment)
#   [ours]    our choice, as is every setting that this file leaves at its default

output: results/paper                       # [ours]
title: 2-way k-means on SRP002462           # [ours]

input:
  accessions: [SRP002462]                   # [paper]

fetch:
  submissions: [SRA169809, SRA273234]       # [paper] all 1608 runs of one, 34 of the other's 133
  source: ncbi                              # [paper] only NCBI keeps flowgrams
  merge_runs: false                         # [paper] it counts each run as a sample
  unavailable: skip                         # [ours] the 34 are not named; some may be controlled
  non_amplicon: keep                        # [ours] the paper took runs whatever their label
  probe: 3                                  # [ours] access, flowgrams and primers are unverified

clean:
  primers:                                  # [ours] V1-V3, from a later study by the same centre
    - [AGAGTTYGATYMTGGCTYAG, AGARTTTGATCYTGGTTCAG]
    - ATTACCGCGGCTGCTGG
  denoise: flowgrams                        # [paper] SFF files, [SOP] shhh.flows
  primer_diffs: 2                           # [SOP]
  barcode_diffs: 1                          # [SOP]
  min_flows: 450                            # [SOP]
  max_flows: 450                            # [SOP]
  min_length: 200                           # [SOP]
  max_homopolymer: 8                        # [SOP]
  trim_reference: false                     # [SOP]
  precluster_diffs: 2                       # [SOP]
  chimeras: uchime                          # [SOP] as it stood in 2017
  max_bias: 0                               # [SOP] has no stop for a taxon lost in cleaning
  confidence: 80                            # [SOP]

otus:
  method: average                           # [code] its input files are named .an.
  cutoff: 0.03                              # [code]

distances:
  engine: mothur                            # [paper]
  depth: 5000                               # [paper]
  iterations: 500                           # [paper]

ordination:
  axes: 3                                   # [code]
  correction: lingoes                       # [code] its axes come from mothur's pcoa

model:
  lead: pcoa                                # [paper]
  k: 5                                      # [paper]
  rounds: 5                                 # [paper]

paper:
  simulations: true                         # [paper] figures 1 to 6
  scorecard: reproduction                   # [ours]

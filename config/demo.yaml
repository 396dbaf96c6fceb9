# The demo: a simulated vaginal 454 study, from SFF files to the report. `make demo` runs
#   twoway simulate -o results/demo/study
#   twoway run --config config/demo.yaml
#   twoway score-demo results/demo

output: results/demo
title: Simulated vaginal 454 study

input:
  reads: results/demo/study/sheet.tsv
  metadata: results/demo/study/metadata.tsv

reference:
  alignment: gold
  sequences: gold
  taxonomy: gold
  species: [gold]
  lookup_titanium: ampliconnoise
  lookup_flx: ampliconnoise

clean:
  region: V1-V3

otus:
  method: average

distances:
  engine: mothur
  depth: 200   # drops the four shallow samples
  iterations: 50

model:
  k: 5

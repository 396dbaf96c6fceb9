# Written by `python -m twoway.settings` from the declarations in that package.
# Every setting, with its default. Put only the ones you change in your own file.
# null means "not set" and auto means "worked out from the data". Unknown keys are errors.

output: results/run     # The folder that the run writes to.
title: null             # Heading of the report; by default the name of the input.
seed: 1                 # Every random step derives its seed from this one.

# Give one of accessions, run_table, reads, table and distances.
input:
  accessions: []        # Study, project, sample, experiment or run accessions.
  run_table: null       # A saved run table from ENA or NCBI, in place of a search: a path or a URL.
  reads: null           # A sample sheet, a folder of FASTQ or SFF files, or one multiplexed SFF file.
  table: null           # A table of counts or proportions: a path or a URL.
  distances: null       # A distance matrix, which enters at PCoA.
  taxonomy: null        # Lineages of the table's features: a path or a URL.
  metadata: null        # The samples' metadata: a path or a URL.
  barcodes: null        # For multiplexed SFF files: a mothur oligos file or a QIIME 1 mapping file.
  samples_in: auto      # Rows or columns, for a table that does not show which.
  name_column: null     # The heading or number of the column that names the table's rows.
  taxa: []              # The table's taxa, as names or ranges. All other numbers are set aside.
  set_aside: []         # Rows or columns of the table that are not abundances.
  keep: []              # Rows or columns to count whatever they look like; also host, or unclassified.
  units: auto           # What the table's numbers are. Reads are rounded, and only they are subsampled.
  objects: []           # Which to read, in an R file with several objects or a workbook with several sheets.
  label: auto           # The OTU label to take from a .shared file that has several, such as 0.03.
  rank: null            # Sum by phylum, class, order, family, genus or species; all keeps stacked ranks too.
  # For URLs, as sha256:HEX or md5:HEX.
  checksums:
    table: null
    taxonomy: null
    metadata: null

# Columns of the metadata that describe the study's design; null or none for no column.
design:
  subject: auto         # Whose sample it is; auto looks for a column such as subject or host_subject_id.
  time: auto            # When it was taken; auto looks for a column such as day or visit.
  batch: auto           # The sequencing run; auto looks for a column such as run or plate.

# Fetching runs from ENA and NCBI, and any other download.
fetch:
  submissions: []       # Keep only the runs of these submissions.
  source: auto          # ena (FASTQ) or ncbi (.sra); auto takes NCBI for 454 runs and ENA for others.
  merge_runs: true      # Runs of one BioSample become one sample; false keeps each run as a sample.
  unavailable: stop     # For runs that the archive refuses: stop with the full list, or skip and record.
  non_amplicon: stop    # For runs not marked as amplicons: stop with the full list, skip, or keep.
  local_runs: null      # A folder of files named by run accession, used in place of downloads.
  probe: 3              # Runs to try, before all others, for access, flowgrams and primer; 0 for none.
  batch_size: 50        # Runs in one download job.
  parallel: 4           # Download jobs at once.
  on_login_node: true   # false sends downloads to the cluster's nodes.
  retries: 6            # Further tries for each request.
  backoff: 2.0          # Seconds before the first retry, doubling; a Retry-After header wins.
  timeout: 120.0        # Seconds of silence that count as a cut connection.
  ena_url: 'https://www.ebi.ac.uk/ena/portal/api'
  ena_file_scheme: https  # ENA lists its files without a scheme.
  eutils_url: 'https://eutils.ncbi.nlm.nih.gov/entrez/eutils'
  locator_url: 'https://locate.ncbi.nlm.nih.gov/sdl/2/retrieve'

# Each is a path or a URL, of a plain file or an archive that holds it.
# "gold" and "ampliconnoise" name the files of Debian's microbiomeutil-data and ampliconnoise.
reference:
  alignment: 'https://mothur.s3.us-east-2.amazonaws.com/wiki/silva.seed_v138_2.tgz'
  sequences: 'https://mothur.s3.us-east-2.amazonaws.com/wiki/trainset19_072023.pds.tgz'
  taxonomy: 'https://mothur.s3.us-east-2.amazonaws.com/wiki/trainset19_072023.pds.tgz'
  species: ['https://ftp.ncbi.nlm.nih.gov/refseq/TargetedLoci/Bacteria/bacteria.16SrRNA.fna.gz', 'https://eutils.ncbi.nlm.nih.gov/entrez/eutils/efetch.fcgi?db=nuccore&rettype=fasta&retmode=text&id=AY724739,GQ046543,AY724742,AY078425']  # FASTA files whose headers name species: NCBI's RefSeq 16S set, and BVAB1 and Sneathia amnii, which it lacks.
  habitat: auto         # Settles ties of species: vagina, gut, mouth, skin or none; auto infers it by sample.
  lookup_titanium: 'https://mothur.s3.us-east-2.amazonaws.com/wiki/lookup_titanium.zip'
  lookup_flx: 'https://mothur.s3.us-east-2.amazonaws.com/wiki/lookup_gsflx.zip'
  mock: null            # FASTA of the mock community's true sequences, for the error rate.
  # For URLs, as sha256:HEX or md5:HEX.
  checksums:
    alignment: null
    sequences: null
    taxonomy: null
    lookup_titanium: null
    lookup_flx: null

# Cleaning the reads.
clean:
  region: null          # The amplified region: V1-V2, V1-V3, V3-V4, V3-V5, V4, V4-V5 and so on; or give primers.
  primers: []           # Forward and reverse, each 5' to 3'; a list in place of one is a mix.
  primer_diffs: 2       # Mismatches allowed in a primer.
  barcode_diffs: 1      # Mismatches allowed in a barcode.
  pairs: auto           # Illumina: merge, or first for the first reads alone; auto merges unless that loses taxa.
  max_errors: 1.0       # ASVs: most expected errors in a read that is evidence for a sequence.
  min_reads: 8          # ASVs: fewest reads of one in the whole study; half as many if none other is within 3%.
  cut_to: auto          # ASVs: the length that unmerged reads are cut to; 0 keeps them whole.
  denoise: auto         # 454: flowgrams, or quality for the quality window; auto needs all runs alike.
  min_flows: auto       # 454: shorter flowgrams are dropped.
  max_flows: auto       # 454: longer flowgrams are cut.
  denoise_iterations: 10  # 454: most iterations of shhh.flows, from 10; mothur's own limit is 1000.
  quality_window: 50    # Reads without mates or flowgrams: bases in the sliding window.
  quality_average: auto  # The mean quality in that window below which a read is cut; 0 for none.
  min_length: auto      # Bases after trimming.
  max_length: auto
  max_ambiguous: 0      # N bases in a read.
  max_homopolymer: 8
  window: auto          # [start, end], the columns of the reference alignment that reads must span.
  trim_reference: true  # Align to the amplified region only, which is faster.
  precluster_diffs: auto  # auto allows one difference in 100 bases.
  chimeras: vsearch     # vsearch or uchime.
  confidence: 80        # Bootstrap percentage that a taxon name needs.
  unwanted: [Chloroplast, Mitochondria, unknown, Archaea, Eukaryota]  # Lineages to remove.
  min_kept: 0.3         # Stop if cleaning keeps less than this share of the reads.
  max_bias: 2.0         # Stop if an abundant taxon keeps this many times fewer of its reads than others; 0 never.
  batch_size: auto      # Samples in one cleaning job.

# Grouping the cleaned reads.
otus:
  method: auto          # asv (exact sequences), opti (OptiClust) or average (average neighbour). auto is asv for Illumina reads and opti for 454 and Ion Torrent.
  cutoff: 0.03          # opti and average: the distance within an OTU.

# Yue-Clayton distances, averaged over subsamples.
distances:
  engine: native        # native, or mothur for its dist.shared.
  depth: auto           # Reads in a subsample, or none. A number leaves out shallower samples; auto chooses one.
  iterations: all       # Subsamples to average. all is their mean in closed form, or 500 draws with mothur.
  chunk: 25             # Draws in one mothur job; mothur's memory grows with each.

# Principal coordinates.
ordination:
  axes: 3               # Axes to keep.
  correction: lingoes   # For negative eigenvalues: lingoes, as in mothur's pcoa, or none.

# Fitting community types.
model:
  lead: composition     # The model that leads the report: composition or pcoa.
  k: auto               # Number of community types; auto gives one to each community that recurs.
  max_k: 15             # The largest k that auto tries.
  resamples: 8          # composition: resamplings behind each type's support.
  ways: 2               # composition: most types in one sample, 1 to 3.
  rounds: 5             # pcoa: rounds of 2-way k-means.
  restarts: 10          # Starts of k-means for pcoa; composition tries four times as many for each new type.

# Calls against known communities, beside the fitted types.
known:
  centres: null         # A table of centres, as a path or a URL, or valencia for VALENCIA's centroids.
  valencia_url: 'https://raw.githubusercontent.com/ravel-lab/VALENCIA/8559d454387479f7155333693d854961463c3b15/CST_centroids_012920.csv'  # Where valencia comes from. A mirror must hold the same bytes.

# Effects of the types' shares.
statistics:
  outcome: null         # The column of the metadata that the study is about.
  adjust: []            # Columns to adjust for.
  figures: 6            # Findings that get a figure.

# The report, which is meant to be safe to mail.
report:
  columns: []           # Columns of the metadata to include although they could identify someone.

# The comparison with the paper.
paper:
  simulations: false    # Also draw the paper's figures 1 to 6.
  scorecard: none       # reproduction (the paper's own study), replication (any other) or none.

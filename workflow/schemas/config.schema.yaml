# Written by `python -m twoway.settings` from the declarations in that package.
$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Clean:
    additionalProperties: false
    description: Cleaning the reads.
    properties:
      region:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: null
        description: 'The amplified region: V1-V2, V1-V3, V3-V4, V3-V5, V4, V4-V5 and so on; or give primers.'
        title: Region
      primers:
        default: []
        description: Forward and reverse, each 5' to 3'; a list in place of one is a mix.
        items:
          anyOf:
          - {pattern: '^[ACGTURYSWKMBDHVNacgturyswkmbdhvn]{10,}$', type: string}
          - items: {pattern: '^[ACGTURYSWKMBDHVNacgturyswkmbdhvn]{10,}$', type: string}
            minItems: 1
            type: array
        maxItems: 2
        title: Primers
        type: array
      primer_diffs: {default: 2, description: Mismatches allowed in a primer., minimum: 0, title: Primer
          Diffs, type: integer}
      barcode_diffs: {default: 1, description: Mismatches allowed in a barcode., minimum: 0, title: Barcode
          Diffs, type: integer}
      pairs:
        default: auto
        description: 'Illumina: merge, or first for the first reads alone; auto merges unless that loses
          taxa.'
        enum: [auto, merge, first]
        title: Pairs
        type: string
      max_errors: {default: 1.0, description: 'ASVs: most expected errors in a read that is evidence for
          a sequence.', exclusiveMinimum: 0, title: Max Errors, type: number}
      min_reads: {default: 8, description: 'ASVs: fewest reads of one in the whole study; half as many
          if none other is within 3%.', minimum: 3, title: Min Reads, type: integer}
      cut_to:
        anyOf:
        - {minimum: 0, type: integer}
        - {const: auto, type: string}
        default: auto
        description: 'ASVs: the length that unmerged reads are cut to; 0 keeps them whole.'
        title: Cut To
      denoise:
        default: auto
        description: '454: flowgrams, or quality for the quality window; auto needs all runs alike.'
        enum: [auto, flowgrams, quality]
        title: Denoise
        type: string
      min_flows:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: auto, type: string}
        default: auto
        description: '454: shorter flowgrams are dropped.'
        title: Min Flows
      max_flows:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: auto, type: string}
        default: auto
        description: '454: longer flowgrams are cut.'
        title: Max Flows
      denoise_iterations: {default: 10, description: '454: most iterations of shhh.flows, from 10; mothur''s
          own limit is 1000.', minimum: 10, title: Denoise Iterations, type: integer}
      quality_window: {default: 50, description: 'Reads without mates or flowgrams: bases in the sliding
          window.', minimum: 1, title: Quality Window, type: integer}
      quality_average:
        anyOf:
        - {minimum: 0, type: integer}
        - {const: auto, type: string}
        default: auto
        description: The mean quality in that window below which a read is cut; 0 for none.
        title: Quality Average
      min_length:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: auto, type: string}
        default: auto
        description: Bases after trimming.
        title: Min Length
      max_length:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: auto, type: string}
        default: auto
        title: Max Length
      max_ambiguous: {default: 0, description: N bases in a read., minimum: 0, title: Max Ambiguous, type: integer}
      max_homopolymer: {default: 8, minimum: 1, title: Max Homopolymer, type: integer}
      window:
        anyOf:
        - items: {minimum: 1, type: integer}
          maxItems: 2
          minItems: 2
          type: array
        - {const: auto, type: string}
        default: auto
        description: '[start, end], the columns of the reference alignment that reads must span.'
        title: Window
      trim_reference: {default: true, description: 'Align to the amplified region only, which is faster.',
        title: Trim Reference, type: boolean}
      precluster_diffs:
        anyOf:
        - {minimum: 0, type: integer}
        - {const: auto, type: string}
        default: auto
        description: auto allows one difference in 100 bases.
        title: Precluster Diffs
      chimeras:
        default: vsearch
        description: vsearch or uchime.
        enum: [vsearch, uchime]
        title: Chimeras
        type: string
      confidence: {default: 80, description: Bootstrap percentage that a taxon name needs., maximum: 100,
        minimum: 0, title: Confidence, type: integer}
      unwanted:
        default: [Chloroplast, Mitochondria, unknown, Archaea, Eukaryota]
        description: Lineages to remove.
        items: {minLength: 1, type: string}
        title: Unwanted
        type: array
      min_kept: {default: 0.3, description: Stop if cleaning keeps less than this share of the reads.,
        maximum: 1, minimum: 0, title: Min Kept, type: number}
      max_bias:
        anyOf:
        - {const: 0, type: integer}
        - {exclusiveMinimum: 1, type: number}
        default: 2.0
        description: Stop if an abundant taxon keeps this many times fewer of its reads than others; 0
          never.
        title: Max Bias
      batch_size:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: auto, type: string}
        default: auto
        description: Samples in one cleaning job.
        title: Batch Size
    title: Clean
    type: object
  Design:
    additionalProperties: false
    description: Columns of the metadata that describe the study's design; null or none for no column.
    properties:
      subject:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: auto
        description: Whose sample it is; auto looks for a column such as subject or host_subject_id.
        title: Subject
      time:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: auto
        description: When it was taken; auto looks for a column such as day or visit.
        title: Time
      batch:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: auto
        description: The sequencing run; auto looks for a column such as run or plate.
        title: Batch
    title: Design
    type: object
  Distances:
    additionalProperties: false
    description: Yue-Clayton distances, averaged over subsamples.
    properties:
      engine:
        default: native
        description: native, or mothur for its dist.shared.
        enum: [native, mothur]
        title: Engine
        type: string
      depth:
        anyOf:
        - {minimum: 1, type: integer}
        - enum: [auto, none]
          type: string
        default: auto
        description: Reads in a subsample, or none. A number leaves out shallower samples; auto chooses
          one.
        title: Depth
      iterations:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: all, type: string}
        default: all
        description: Subsamples to average. all is their mean in closed form, or 500 draws with mothur.
        title: Iterations
      chunk: {default: 25, description: Draws in one mothur job; mothur's memory grows with each., minimum: 1,
        title: Chunk, type: integer}
    title: Distances
    type: object
  Fetch:
    additionalProperties: false
    description: Fetching runs from ENA and NCBI, and any other download.
    properties:
      submissions:
        default: []
        description: Keep only the runs of these submissions.
        items: {pattern: '^[A-Za-z]+[0-9]+$', type: string}
        title: Submissions
        type: array
      source:
        default: auto
        description: ena (FASTQ) or ncbi (.sra); auto takes NCBI for 454 runs and ENA for others.
        enum: [auto, ena, ncbi]
        title: Source
        type: string
      merge_runs: {default: true, description: Runs of one BioSample become one sample; false keeps each
          run as a sample., title: Merge Runs, type: boolean}
      unavailable:
        default: stop
        description: 'For runs that the archive refuses: stop with the full list, or skip and record.'
        enum: [stop, skip]
        title: Unavailable
        type: string
      non_amplicon:
        default: stop
        description: 'For runs not marked as amplicons: stop with the full list, skip, or keep.'
        enum: [stop, skip, keep]
        title: Non Amplicon
        type: string
      local_runs:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: null
        description: A folder of files named by run accession, used in place of downloads.
        title: Local Runs
      probe: {default: 3, description: 'Runs to try, before all others, for access, flowgrams and primer;
          0 for none.', minimum: 0, title: Probe, type: integer}
      batch_size: {default: 50, description: Runs in one download job., minimum: 1, title: Batch Size,
        type: integer}
      parallel: {default: 4, description: Download jobs at once., minimum: 1, title: Parallel, type: integer}
      on_login_node: {default: true, description: false sends downloads to the cluster's nodes., title: On
          Login Node, type: boolean}
      retries: {default: 6, description: Further tries for each request., minimum: 0, title: Retries,
        type: integer}
      backoff: {default: 2.0, description: 'Seconds before the first retry, doubling; a Retry-After header
          wins.', minimum: 0, title: Backoff, type: number}
      timeout: {default: 120.0, description: Seconds of silence that count as a cut connection., minimum: 0,
        title: Timeout, type: number}
      ena_url: {default: 'https://www.ebi.ac.uk/ena/portal/api', pattern: '^https?://', title: Ena Url,
        type: string}
      ena_file_scheme:
        default: https
        description: ENA lists its files without a scheme.
        enum: [https, http]
        title: Ena File Scheme
        type: string
      eutils_url: {default: 'https://eutils.ncbi.nlm.nih.gov/entrez/eutils', pattern: '^https?://', title: Eutils
          Url, type: string}
      locator_url: {default: 'https://locate.ncbi.nlm.nih.gov/sdl/2/retrieve', pattern: '^https?://',
        title: Locator Url, type: string}
    title: Fetch
    type: object
  Input:
    additionalProperties: false
    description: Give one of accessions, run_table, reads, table and distances.
    properties:
      accessions:
        default: []
        description: Study, project, sample, experiment or run accessions.
        items: {pattern: '^[A-Za-z]+[0-9]+$', type: string}
        title: Accessions
        type: array
      run_table:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: null
        description: 'A saved run table from ENA or NCBI, in place of a search: a path or a URL.'
        title: Run Table
      reads:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: null
        description: A sample sheet, a folder of FASTQ or SFF files, or one multiplexed SFF file.
        title: Reads
      table:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: null
        description: 'A table of counts or proportions: a path or a URL.'
        title: Table
      distances:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: null
        description: A distance matrix, which enters at PCoA.
        title: Distances
      taxonomy:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: null
        description: 'Lineages of the table''s features: a path or a URL.'
        title: Taxonomy
      metadata:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: null
        description: 'The samples'' metadata: a path or a URL.'
        title: Metadata
      barcodes:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: null
        description: 'For multiplexed SFF files: a mothur oligos file or a QIIME 1 mapping file.'
        title: Barcodes
      samples_in:
        default: auto
        description: Rows or columns, for a table that does not show which.
        enum: [auto, rows, columns]
        title: Samples In
        type: string
      name_column:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: null
        description: The heading or number of the column that names the table's rows.
        title: Name Column
      taxa:
        default: []
        description: The table's taxa, as names or ranges. All other numbers are set aside.
        items: {minLength: 1, type: string}
        title: Taxa
        type: array
      set_aside:
        default: []
        description: Rows or columns of the table that are not abundances.
        items: {minLength: 1, type: string}
        title: Set Aside
        type: array
      keep:
        default: []
        description: Rows or columns to count whatever they look like; also host, or unclassified.
        items: {minLength: 1, type: string}
        title: Keep
        type: array
      units:
        default: auto
        description: What the table's numbers are. Reads are rounded, and only they are subsampled.
        enum: [auto, reads, proportions]
        title: Units
        type: string
      objects:
        default: []
        description: Which to read, in an R file with several objects or a workbook with several sheets.
        items: {minLength: 1, type: string}
        title: Objects
        type: array
      label: {default: auto, description: 'The OTU label to take from a .shared file that has several,
          such as 0.03.', minLength: 1, title: Label, type: string}
      rank:
        default: null
        description: Sum by phylum, class, order, family, genus or species; all keeps stacked ranks too.
        enum: [phylum, class, order, family, genus, species, all, null]
        title: Rank
      checksums:
        $ref: '#/$defs/InputChecksums'
        default: {table: null, taxonomy: null, metadata: null}
    title: Input
    type: object
  InputChecksums:
    additionalProperties: false
    description: For URLs, as sha256:HEX or md5:HEX.
    properties:
      table:
        anyOf:
        - {pattern: '^(sha256:[0-9a-fA-F]{64}|md5:[0-9a-fA-F]{32})$', type: string}
        - {type: 'null'}
        default: null
        title: Table
      taxonomy:
        anyOf:
        - {pattern: '^(sha256:[0-9a-fA-F]{64}|md5:[0-9a-fA-F]{32})$', type: string}
        - {type: 'null'}
        default: null
        title: Taxonomy
      metadata:
        anyOf:
        - {pattern: '^(sha256:[0-9a-fA-F]{64}|md5:[0-9a-fA-F]{32})$', type: string}
        - {type: 'null'}
        default: null
        title: Metadata
    title: InputChecksums
    type: object
  Known:
    additionalProperties: false
    description: Calls against known communities, beside the fitted types.
    properties:
      centres:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: null
        description: A table of centres, as a path or a URL, or valencia for VALENCIA's centroids.
        title: Centres
      valencia_url: {default: 'https://raw.githubusercontent.com/ravel-lab/VALENCIA/8559d454387479f7155333693d854961463c3b15/CST_centroids_012920.csv',
        description: Where valencia comes from. A mirror must hold the same bytes., minLength: 1, title: Valencia
          Url, type: string}
    title: Known
    type: object
  Model:
    additionalProperties: false
    description: Fitting community types.
    properties:
      lead:
        default: composition
        description: 'The model that leads the report: composition or pcoa.'
        enum: [composition, pcoa]
        title: Lead
        type: string
      k:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: auto, type: string}
        default: auto
        description: Number of community types; auto gives one to each community that recurs.
        title: K
      max_k: {default: 15, description: The largest k that auto tries., minimum: 1, title: Max K, type: integer}
      resamples: {default: 8, description: 'composition: resamplings behind each type''s support.', minimum: 1,
        title: Resamples, type: integer}
      ways:
        default: 2
        description: 'composition: most types in one sample, 1 to 3.'
        enum: [1, 2, 3]
        title: Ways
        type: integer
      rounds: {default: 5, description: 'pcoa: rounds of 2-way k-means.', minimum: 0, title: Rounds, type: integer}
      restarts: {default: 10, description: Starts of k-means for pcoa; composition tries four times as
          many for each new type., minimum: 1, title: Restarts, type: integer}
    title: Model
    type: object
  Ordination:
    additionalProperties: false
    description: Principal coordinates.
    properties:
      axes: {default: 3, description: Axes to keep., minimum: 1, title: Axes, type: integer}
      correction:
        default: lingoes
        description: 'For negative eigenvalues: lingoes, as in mothur''s pcoa, or none.'
        enum: [lingoes, none]
        title: Correction
        type: string
    title: Ordination
    type: object
  Otus:
    additionalProperties: false
    description: Grouping the cleaned reads.
    properties:
      method:
        default: auto
        description: 'asv (exact sequences), opti (OptiClust) or average (average neighbour).

          auto is asv for Illumina reads and opti for 454 and Ion Torrent.'
        enum: [auto, asv, opti, average]
        title: Method
        type: string
      cutoff: {default: 0.03, description: 'opti and average: the distance within an OTU.', exclusiveMinimum: 0,
        maximum: 0.2, title: Cutoff, type: number}
    title: Otus
    type: object
  Paper:
    additionalProperties: false
    description: The comparison with the paper.
    properties:
      simulations: {default: false, description: Also draw the paper's figures 1 to 6., title: Simulations,
        type: boolean}
      scorecard:
        default: none
        description: reproduction (the paper's own study), replication (any other) or none.
        enum: [reproduction, replication, none]
        title: Scorecard
        type: string
    title: Paper
    type: object
  Reference:
    additionalProperties: false
    description: 'Each is a path or a URL, of a plain file or an archive that holds it.

      "gold" and "ampliconnoise" name the files of Debian''s microbiomeutil-data and ampliconnoise.'
    properties:
      alignment: {default: 'https://mothur.s3.us-east-2.amazonaws.com/wiki/silva.seed_v138_2.tgz', minLength: 1,
        title: Alignment, type: string}
      sequences: {default: 'https://mothur.s3.us-east-2.amazonaws.com/wiki/trainset19_072023.pds.tgz',
        minLength: 1, title: Sequences, type: string}
      taxonomy: {default: 'https://mothur.s3.us-east-2.amazonaws.com/wiki/trainset19_072023.pds.tgz',
        minLength: 1, title: Taxonomy, type: string}
      species:
        default: ['https://ftp.ncbi.nlm.nih.gov/refseq/TargetedLoci/Bacteria/bacteria.16SrRNA.fna.gz',
          'https://eutils.ncbi.nlm.nih.gov/entrez/eutils/efetch.fcgi?db=nuccore&rettype=fasta&retmode=text&id=AY724739,GQ046543,AY724742,AY078425']
        description: 'FASTA files whose headers name species: NCBI''s RefSeq 16S set, and BVAB1 and Sneathia
          amnii,

          which it lacks.'
        items: {minLength: 1, type: string}
        title: Species
        type: array
      habitat:
        default: auto
        description: 'Settles ties of species: vagina, gut, mouth, skin or none; auto infers it by sample.'
        enum: [auto, none, vagina, gut, mouth, skin]
        title: Habitat
        type: string
      lookup_titanium: {default: 'https://mothur.s3.us-east-2.amazonaws.com/wiki/lookup_titanium.zip',
        minLength: 1, title: Lookup Titanium, type: string}
      lookup_flx: {default: 'https://mothur.s3.us-east-2.amazonaws.com/wiki/lookup_gsflx.zip', minLength: 1,
        title: Lookup Flx, type: string}
      mock:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: null
        description: FASTA of the mock community's true sequences, for the error rate.
        title: Mock
      checksums:
        $ref: '#/$defs/ReferenceChecksums'
        default: {alignment: null, sequences: null, taxonomy: null, lookup_titanium: null, lookup_flx: null}
    title: Reference
    type: object
  ReferenceChecksums:
    additionalProperties: false
    description: For URLs, as sha256:HEX or md5:HEX.
    properties:
      alignment:
        anyOf:
        - {pattern: '^(sha256:[0-9a-fA-F]{64}|md5:[0-9a-fA-F]{32})$', type: string}
        - {type: 'null'}
        default: null
        title: Alignment
      sequences:
        anyOf:
        - {pattern: '^(sha256:[0-9a-fA-F]{64}|md5:[0-9a-fA-F]{32})$', type: string}
        - {type: 'null'}
        default: null
        title: Sequences
      taxonomy:
        anyOf:
        - {pattern: '^(sha256:[0-9a-fA-F]{64}|md5:[0-9a-fA-F]{32})$', type: string}
        - {type: 'null'}
        default: null
        title: Taxonomy
      lookup_titanium:
        anyOf:
        - {pattern: '^(sha256:[0-9a-fA-F]{64}|md5:[0-9a-fA-F]{32})$', type: string}
        - {type: 'null'}
        default: null
        title: Lookup Titanium
      lookup_flx:
        anyOf:
        - {pattern: '^(sha256:[0-9a-fA-F]{64}|md5:[0-9a-fA-F]{32})$', type: string}
        - {type: 'null'}
        default: null
        title: Lookup Flx
    title: ReferenceChecksums
    type: object
  Report:
    additionalProperties: false
    description: The report, which is meant to be safe to mail.
    properties:
      columns:
        default: []
        description: Columns of the metadata to include although they could identify someone.
        items: {minLength: 1, type: string}
        title: Columns
        type: array
    title: Report
    type: object
  Statistics:
    additionalProperties: false
    description: Effects of the types' shares.
    properties:
      outcome:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: null
        description: The column of the metadata that the study is about.
        title: Outcome
      adjust:
        default: []
        description: Columns to adjust for.
        items: {minLength: 1, type: string}
        title: Adjust
        type: array
      figures: {default: 6, description: Findings that get a figure., minimum: 0, title: Figures, type: integer}
    title: Statistics
    type: object
additionalProperties: false
description: 'Every setting, with its default. Put only the ones you change in your own file.

  null means "not set" and auto means "worked out from the data". Unknown keys are errors.'
properties:
  output: {default: results/run, description: The folder that the run writes to., minLength: 1, title: Output,
    type: string}
  title:
    anyOf:
    - {minLength: 1, type: string}
    - {type: 'null'}
    default: null
    description: Heading of the report; by default the name of the input.
    title: Title
  seed: {default: 1, description: Every random step derives its seed from this one., exclusiveMaximum: 2147483648,
    minimum: 0, title: Seed, type: integer}
  input:
    $ref: '#/$defs/Input'
    default:
      accessions: []
      run_table: null
      reads: null
      table: null
      distances: null
      taxonomy: null
      metadata: null
      barcodes: null
      samples_in: auto
      name_column: null
      taxa: []
      set_aside: []
      keep: []
      units: auto
      objects: []
      label: auto
      rank: null
      checksums: {metadata: null, table: null, taxonomy: null}
  design:
    $ref: '#/$defs/Design'
    default: {subject: auto, time: auto, batch: auto}
  fetch:
    $ref: '#/$defs/Fetch'
    default:
      submissions: []
      source: auto
      merge_runs: true
      unavailable: stop
      non_amplicon: stop
      local_runs: null
      probe: 3
      batch_size: 50
      parallel: 4
      on_login_node: true
      retries: 6
      backoff: 2.0
      timeout: 120.0
      ena_url: https://www.ebi.ac.uk/ena/portal/api
      ena_file_scheme: https
      eutils_url: https://eutils.ncbi.nlm.nih.gov/entrez/eutils
      locator_url: https://locate.ncbi.nlm.nih.gov/sdl/2/retrieve
  reference:
    $ref: '#/$defs/Reference'
    default:
      alignment: https://mothur.s3.us-east-2.amazonaws.com/wiki/silva.seed_v138_2.tgz
      sequences: https://mothur.s3.us-east-2.amazonaws.com/wiki/trainset19_072023.pds.tgz
      taxonomy: https://mothur.s3.us-east-2.amazonaws.com/wiki/trainset19_072023.pds.tgz
      species: ['https://ftp.ncbi.nlm.nih.gov/refseq/TargetedLoci/Bacteria/bacteria.16SrRNA.fna.gz', 'https://eutils.ncbi.nlm.nih.gov/entrez/eutils/efetch.fcgi?db=nuccore&rettype=fasta&retmode=text&id=AY724739,GQ046543,AY724742,AY078425']
      habitat: auto
      lookup_titanium: https://mothur.s3.us-east-2.amazonaws.com/wiki/lookup_titanium.zip
      lookup_flx: https://mothur.s3.us-east-2.amazonaws.com/wiki/lookup_gsflx.zip
      mock: null
      checksums: {alignment: null, lookup_flx: null, lookup_titanium: null, sequences: null, taxonomy: null}
  clean:
    $ref: '#/$defs/Clean'
    default:
      region: null
      primers: []
      primer_diffs: 2
      barcode_diffs: 1
      pairs: auto
      max_errors: 1.0
      min_reads: 8
      cut_to: auto
      denoise: auto
      min_flows: auto
      max_flows: auto
      denoise_iterations: 10
      quality_window: 50
      quality_average: auto
      min_length: auto
      max_length: auto
      max_ambiguous: 0
      max_homopolymer: 8
      window: auto
      trim_reference: true
      precluster_diffs: auto
      chimeras: vsearch
      confidence: 80
      unwanted: [Chloroplast, Mitochondria, unknown, Archaea, Eukaryota]
      min_kept: 0.3
      max_bias: 2.0
      batch_size: auto
  otus:
    $ref: '#/$defs/Otus'
    default: {method: auto, cutoff: 0.03}
  distances:
    $ref: '#/$defs/Distances'
    default: {engine: native, depth: auto, iterations: all, chunk: 25}
  ordination:
    $ref: '#/$defs/Ordination'
    default: {axes: 3, correction: lingoes}
  model:
    $ref: '#/$defs/Model'
    default: {lead: composition, k: auto, max_k: 15, resamples: 8, ways: 2, rounds: 5, restarts: 10}
  known:
    $ref: '#/$defs/Known'
    default: {centres: null, valencia_url: 'https://raw.githubusercontent.com/ravel-lab/VALENCIA/8559d454387479f7155333693d854961463c3b15/CST_centroids_012920.csv'}
  statistics:
    $ref: '#/$defs/Statistics'
    default:
      outcome: null
      adjust: []
      figures: 6
  report:
    $ref: '#/$defs/Report'
    default:
      columns: []
  paper:
    $ref: '#/$defs/Paper'
    default: {simulations: false, scorecard: none}
title: Settings
type: object

# A row of a sample sheet, after other programs' headings have been mapped to these.
# The sheet's other columns become metadata. Each description ends the sentence "... must be".
$schema: https://json-schema.org/draft/2020-12/schema
type: object
required: [sample, file1]
additionalProperties: false
properties:
  sample:
    description: the sample's name
    type: string
    minLength: 1
  file1:
    description: the path of a FASTQ or SFF file
    type: string
    minLength: 1
  file2:
    description: the path of the FASTQ file of second reads, or empty
    type: string
  barcode:
    description: the bases that start this sample's reads in the SFF file
    type: string
    pattern: "^[ACGT]*$"
  primer:
    description: the bases of the primer that reads start with, or of several with commas between
    type: string
    pattern: "^[ACGTURYSWKMBDHVNI, ]*$"
  role:
    description: sample, mock, negative or empty
    enum: [sample, mock, negative, ""]
  platform:
    description: 454, illumina, iontorrent or empty
    enum: ["454", illumina, iontorrent, ""]

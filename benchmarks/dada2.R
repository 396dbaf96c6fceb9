# DADA2's tutorial pipeline on one thread.
# Arguments: folder of reads, output folder, both primer lengths, both truncation lengths,
# and optionally a training set for assignTaxonomy. DADA2_POOL=true denoises all samples together.
suppressMessages(library(dada2))
arguments <- commandArgs(TRUE)
out <- arguments[2]
lengths <- as.integer(arguments[3:6])
forward <- sort(list.files(arguments[1], "_R1.*fastq", full.names = TRUE))
reverse <- sort(list.files(arguments[1], "_R2.*fastq", full.names = TRUE))
samples <- sub("_.*", "", basename(forward))
filtered <- lapply(1:2, function(mate) {
  setNames(file.path(out, paste0(samples, "_", mate, ".fastq.gz")), samples)
})
invisible(filterAndTrim(
  forward, filtered[[1]], reverse, filtered[[2]],
  trimLeft = lengths[1:2], truncLen = lengths[3:4], maxEE = 2
))
set.seed(1)
pool <- Sys.getenv("DADA2_POOL") == "true"
denoised <- lapply(filtered, function(files) {
  dada(files, learnErrors(files), pool = pool, verbose = 0)
})
merged <- mergePairs(denoised[[1]], filtered[[1]], denoised[[2]], filtered[[2]])
counts <- removeBimeraDenovo(makeSequenceTable(merged))
write.table(counts, file.path(out, "counts.tsv"), sep = "\t", quote = FALSE, col.names = NA)
if (length(arguments) > 6) {
  write.table(assignTaxonomy(counts, arguments[7]), file.path(out, "taxonomy.tsv"), sep = "\t")
}

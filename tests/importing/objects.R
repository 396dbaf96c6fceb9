# One small study as R users save it. Run in the folder that is to hold the files.
suppressMessages({library(phyloseq); library(SummarizedExperiment); library(Matrix)})

samples <- c("001", "NA", "Søren")
seqtab <- matrix(c(9L, 0L, 1L, 2L, 3L, 5L, 0L, 4L, 6L), 3, byrow = TRUE,
                 dimnames = list(samples, paste0(strrep("ACGT", 6), c("A", "C", "G"))))
taxa <- cbind(Kingdom = "Bacteria", Genus = c("Lactobacillus", "Sneathia", NA),
              Species = c("iners", NA, NA))
rownames(taxa) <- colnames(seqtab)
facts <- data.frame(site = factor(c("gut", NA, "skin")), day = c(1L, NA, 3L), pH = c(4.5, 5, 7),
                    taken = as.Date("2020-01-31") + 0:2, ill = c(TRUE, FALSE, NA),
                    row.names = samples)

whole <- function(counts, in_rows) {
  phyloseq(otu_table(counts, in_rows), tax_table(taxa), sample_data(facts[3:1, ]))
}
ps <- whole(seqtab, FALSE)
saveRDS(ps, "samples_in_rows.rds")
saveRDS(whole(t(seqtab), TRUE), "taxa_in_rows.rds", compress = "xz", version = 2)
short <- otu_table(matrix(1:4, 2, dimnames = list(c("ASV1", "ASV2"), c("a", "b"))), TRUE)
dna <- lapply(list(c(ASV2 = "ACGTNRY", ASV9 = "TT"), c(ASV1 = "GGCA")), Biostrings::DNAStringSet)
saveRDS(phyloseq(short, do.call(c, dna)), "refseq.rds")
se <- SummarizedExperiment(list(shares = t(seqtab) / 10, counts = t(seqtab)),
                           rowData = DataFrame(taxa), colData = DataFrame(facts))
saveRDS(se, "experiment.rds", compress = "bzip2")
assay(se, "counts") <- Matrix(t(seqtab), sparse = TRUE)
saveRDS(as(se, "RangedSummarizedExperiment"), "ranged_sparse.rds", compress = FALSE)
plain <- ps
sample_names(plain)[2] <- "two"  # psmelt loses a sample named NA
saveRDS(transform(psmelt(plain), Sample = sub("two", "NA", Sample)), "melted.rds")
saveRDS(seqtab, "seqtab.rds")
saveRDS(as.data.frame(t(seqtab)), "frame.rds")
saveRDS(otu_table(ps), "otu_table.rds")
saveRDS(taxa, "taxa.rds")
saveRDS(facts, "facts.rds")
model <- lm(pH ~ day, facts)
helper <- compiler::cmpfun(function(x) sapply(x, function(y) if (y) y + 1 else function() y))
save(seqtab, taxa, facts, model, helper, file = "parts.RData")
two <- list(all = ps, first = prune_samples("001", ps))
save(two, seqtab, file = "several.RData")
saveRDS(model, "model.rds")

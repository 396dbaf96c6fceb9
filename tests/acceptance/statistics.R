# The same models in R. Usage: Rscript statistics.R FOLDER CORRELATION
suppressMessages({library(lme4); library(sandwich); library(vegan)})
arguments <- commandArgs(TRUE)
setwd(arguments[1])
correlation <- as.numeric(arguments[2])
found <- list()

# One sample a subject.
once <- read.delim("once.tsv")
linear <- lm(share ~ x + age, once)
found$linear <- coef(linear)["x"]
found$linear_se <- sqrt(vcovHC(linear, "HC2")["x", "x"])
found$linear_width <- 2 * qt(0.975, linear$df.residual) * found$linear_se
logistic <- glm(case ~ I(share / 10) + age, binomial, once)
found$ratio <- exp(coef(logistic)[2])
found[c("ratio_low", "ratio_high")] <- exp(suppressMessages(confint(logistic))[2, ])
set.seed(1)
distances <- as.dist(read.delim("distances.tsv"))
overall <- adonis2(distances ~ age + x, once, permutations = 4999, by = "margin")
found[c("pseudo_f", "r2", "p")] <- unlist(overall["x", c("F", "R2", "Pr(>F)")])

# Unequal follow-up, with a trend in time.
visits <- read.delim("visits.tsv")
visits$between <- ave(visits$x, visits$subject)
visits$within <- visits$x - visits$between
terms <- share ~ between + within + time + I(time^2)
mixed <- lmer(update(terms, . ~ . + (1 | subject)), visits)
# At a given correlation, the mixed model is least squares on partly centred values.
size <- ave(visits$x, visits$subject, FUN = length)
part <- 1 - 1 / sqrt(1 + size * correlation / (1 - correlation))
centred <- function(values) values - part * ave(values, visits$subject)
design <- apply(model.matrix(terms, visits), 2, centred)
fixed <- lm(centred(visits$share) ~ 0 + design)
errors <- sqrt(diag(vcovCL(fixed, visits$subject, type = "HC2")))
for (level in c("between", "within")) {
  found[[level]] <- coef(fixed)[paste0("design", level)]
  found[[paste0(level, "_se")]] <- errors[paste0("design", level)]
  found[[paste0(level, "_lmer")]] <- fixef(mixed)[level]
}
write.table(data.frame(lapply(found, unname)), sep = "\t", row.names = FALSE)

# The works that the methods paragraph may cite, by the words that cite them.
Bell and McCaffrey 2002: >-
  Bell RM, McCaffrey DF (2002). Bias reduction in standard errors for linear regression with
  multi-stage samples. Survey Methodology 28:169–181.
Benjamini and Hochberg 1995: >-
  Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and powerful
  approach to multiple testing. Journal of the Royal Statistical Society B 57:289–300.
Box 1954: >-
  Box GEP (1954). Some theorems on quadratic forms applied in the study of analysis of variance
  problems, I. Effect of inequality of variance in the one-way classification. Annals of
  Mathematical Statistics 25:290–302.
Edgar 2016: >-
  Edgar RC (2016). UNOISE2: improved error-correction for Illumina 16S and ITS amplicon sequencing.
  bioRxiv. doi:10.1101/081257.
Edgar and Flyvbjerg 2015: >-
  Edgar RC, Flyvbjerg H (2015). Error filtering, pair assembly and error correction for
  next-generation sequencing reads. Bioinformatics 31:3476–3482.
Edgar et al. 2011: >-
  Edgar RC, Haas BJ, Clemente JC, Quince C, Knight R (2011). UCHIME improves sensitivity and speed
  of chimera detection. Bioinformatics 27:2194–2200.
France et al. 2020: >-
  France MT, Ma B, Gajer P, et al. (2020). VALENCIA: a nearest centroid classification method for
  vaginal microbial communities based on composition. Microbiome 8:166.
Gower 1966: >-
  Gower JC (1966). Some distance properties of latent root and vector methods used in multivariate
  analysis. Biometrika 53:325–338.
Jackson et al. 2017: >-
  Jackson WJ, Agarwal I, Pe'er I (2017). 2-Way k-Means as a model for microbiome samples.
  Journal of Healthcare Engineering 2017:5284145. doi:10.1155/2017/5284145.
Kline and Santos 2012: >-
  Kline P, Santos A (2012). A score based approach to wild bootstrap inference. Journal of
  Econometric Methods 1:23–41.
Korn and Graubard 1998: >-
  Korn EL, Graubard BI (1998). Confidence intervals for proportions with small expected number of
  positive counts estimated from survey data. Survey Methodology 24:193–201.
Kozich et al. 2013: >-
  Kozich JJ, Westcott SL, Baxter NT, Highlander SK, Schloss PD (2013). Development of a dual-index
  sequencing strategy and curation pipeline for analyzing amplicon sequence data on the MiSeq
  Illumina sequencing platform. Applied and Environmental Microbiology 79:5112–5120.
Lingoes 1971: >-
  Lingoes JC (1971). Some boundary conditions for a monotone analysis of symmetric matrices.
  Psychometrika 36:195–203.
McArdle and Anderson 2001: >-
  McArdle BH, Anderson MJ (2001). Fitting multivariate models to community data: a comment on
  distance-based redundancy analysis. Ecology 82:290–297.
Mundlak 1978: >-
  Mundlak Y (1978). On the pooling of time series and cross section data. Econometrica 46:69–85.
Rognes et al. 2016: >-
  Rognes T, Flouri T, Nichols B, Quince C, Mahé F (2016). VSEARCH: a versatile open source tool for
  metagenomics. PeerJ 4:e2584.
Schloss et al. 2009: >-
  Schloss PD, Westcott SL, Ryabin T, et al. (2009). Introducing mothur: open-source,
  platform-independent, community-supported software for describing and comparing microbial
  communities. Applied and Environmental Microbiology 75:7537–7541.
Schloss et al. 2011: >-
  Schloss PD, Gevers D, Westcott SL (2011). Reducing the effects of PCR amplification and sequencing
  artifacts on 16S rRNA-based studies. PLoS ONE 6:e27310.
Simes 1986: >-
  Simes RJ (1986). An improved Bonferroni procedure for multiple tests of significance. Biometrika
  73:751–754.
Wang et al. 2007: >-
  Wang Q, Garrity GM, Tiedje JM, Cole JR (2007). Naïve Bayesian classifier for rapid assignment of
  rRNA sequences into the new bacterial taxonomy. Applied and Environmental Microbiology
  73:5261–5267.
Westcott and Schloss 2017: >-
  Westcott SL, Schloss PD (2017). OptiClust, an improved method for assigning amplicon-based
  sequence data to operational taxonomic units. mSphere 2:e00073-17.
Yue and Clayton 2005: >-
  Yue JC, Clayton MK (2005). A similarity measure based on species proportions. Communications in
  Statistics – Theory and Methods 34:2123–2131.

"""Random genes under real names. Some are alike in the region that is sequenced."""

import random


def gene(seed):
    return "".join(random.Random(seed).choices("ACGT", k=900))


def changed(sequence, *places):
    bases = list(sequence)
    for place in places:
        bases[place] = "CGTA"["ACGT".index(bases[place])]
    return "".join(bases)


def region(sequence):
    return sequence[300:553]


def fasta(path, records):
    path.write_text("".join(f">N{n} {name}\n{bases}\n" for n, (name, bases) in enumerate(records)))
    return path


GENES = {
    "Lactobacillus acidophilus": gene(1),
    "Lactobacillus crispatus": changed(gene(1), 10),
    "Lactobacillus helveticus": changed(gene(1), 400),
    "Lactobacillus iners": gene(2),
    "Lactobacillus gasseri": gene(3),
    "Lactobacillus johnsonii": changed(gene(3), 10),
    "Lactobacillus paragasseri": changed(gene(3), 20),
    "Lactococcus lactis": gene(4),
    "Escherichia coli": gene(5),
    "Shigella sonnei": changed(gene(5), 10),
    "Bacteroides fragilis": gene(6),
    "Bacteroides ovatus": changed(gene(6), 350, 360, 370, 380),
    "Enterococcus faecalis": gene(7),
    "Enterococcus faecium": changed(gene(7), 10),
    "Duncaniella muris": gene(8),
}

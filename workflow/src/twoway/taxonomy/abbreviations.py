"""Species that papers and tables commonly write with the genus abbreviated, as in L. iners."""

import re

# Only pairs of an initial and an epithet that mean one species in human microbiome studies.
_SPECIES = {
    "Akkermansia": "muciniphila",
    "Atopobium": "vaginae",
    "Bacteroides": "fragilis ovatus thetaiotaomicron uniformis vulgatus",
    "Bifidobacterium": "adolescentis bifidum breve infantis longum",
    "Candida": "albicans",
    "Clostridioides": "difficile",
    "Cutibacterium": "acnes",
    "Enterococcus": "faecalis faecium",
    "Escherichia": "coli",
    "Faecalibacterium": "prausnitzii",
    "Fannyhessea": "vaginae",
    "Fusobacterium": "nucleatum",
    "Gardnerella": "leopoldii piotii swidsinskii vaginalis",
    "Haemophilus": "influenzae parainfluenzae",
    "Klebsiella": "pneumoniae",
    "Lactobacillus": "acidophilus casei coleohominis crispatus delbrueckii fermentum gasseri "
    "helveticus iners jensenii johnsonii mucosae mulieris paragasseri plantarum reuteri rhamnosus "
    "salivarius vaginalis",
    "Mycoplasma": "genitalium hominis",
    "Porphyromonas": "endodontalis gingivalis uenonis",
    "Prevotella": "amnii bivia buccalis copri disiens melaninogenica timonensis",
    "Pseudomonas": "aeruginosa",
    "Sneathia": "amnii sanguinegens vaginalis",
    "Staphylococcus": "aureus epidermidis",
    "Streptococcus": "agalactiae anginosus mitis mutans oralis pneumoniae pyogenes "
    "salivarius sanguinis",
    "Ureaplasma": "parvum urealyticum",
    "Veillonella": "atypica dispar parvula",
}
_GENERA = {
    (genus[0], epithet): genus
    for genus, epithets in _SPECIES.items()
    for epithet in epithets.split()
}
_SHORT = re.compile(r"([A-Z])[ _.]+([a-z]+)(?![a-z])")


def spelt_out(name: str) -> str:
    """The name with its genus in full, if it starts with one of these abbreviations."""
    match = _SHORT.match(name)
    genus = match and _GENERA.get((match[1], match[2]))
    return f"{genus} {name[match.start(2) :]}" if match and genus else name

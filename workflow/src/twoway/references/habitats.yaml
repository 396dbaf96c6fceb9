# The species of human body sites, under NCBI's names: a genus, then its epithets.
#
# From the shotgun metagenomes of healthy people in curatedMetagenomicData 3.4.2, as tallied by
# Zhong et al. (Typical healthy microbiome signatures 1.0.1, doi:10.5281/zenodo.7544550, CC BY 4.0).
# A species is usual if it is in 10% of adults' samples, and occasional if in 3%. For the gut,
# children's samples count likewise.
#
# Healthy women lack many species of bacterial vaginosis. So in the vagina a species is also usual
# if it is 1% of a community state type of VALENCIA (France et al. 2020, Microbiome 8:166; the
# centroids of 19 August 2024), and occasional if it is 0.1%.
#
# Species that RefSeq's 16S set lacks are left out, as no sequence can tie with them.

vagina:
  usual:
    Achromobacter xylosoxidans, Aerococcus christensenii, Alloscardovia omnicolens, Amygdalobacter
    nucleatus, Anaerococcus lactolyticus murdochii prevotii vaginalis, BVAB1, Bifidobacterium
    breve dentium longum, Corynebacterium amycolatum glaucum, Dialister micraerophilus,
    Enterococcus faecalis, Escherichia coli, Fannyhessea vaginae, Finegoldia magna, Gardnerella
    vaginalis, Gemella sanguinis, Hoylesella timonensis, Klebsiella pneumoniae, Lactobacillus
    crispatus gasseri iners jensenii, Limosilactobacillus vaginalis, Mageeibacillus indolicus,
    Megasphaera hutchinsoni lornae, Mobiluncus mulieris, Peptoniphilus harei, Peptostreptococcus
    anaerobius, Prevotella amnii bivia, Sneathia amnii sanguinegens, Staphylococcus aureus
    epidermidis haemolyticus hominis lugdunensis simulans warneri, Streptococcus agalactiae
    anginosus macedonicus mitis pyogenes salivarius, Ureaplasma parvum
  occasional:
    Acidaminococcus intestini, Aerococcus viridans, Agathobacter rectalis, Alistipes putredinis,
    Anaerococcus hydrogenalis rubeinfantis tetradius, Atopobium deltae, Bacteroides caccae
    cellulosilyticus fragilis ovatus stercoris thetaiotaomicron uniformis, Barnesiella
    intestinihominis, Bifidobacterium bifidum scardovii, Brevibacterium ravenspurgense,
    Campylobacter ureolyticus, Collinsella aerofaciens, Corynebacterium aurimucosum coyleae
    imitans mucifaciens riegelii striatum tuscaniense urealyticum, Cutibacterium acnes,
    Dermabacter hominis, Ezakiella coagulans peruensis, Facklamia hominis, Faecalibacterium
    prausnitzii, Falseniella ignava, Fastidiosipila sanguinis, Fenollaria massiliensis,
    Fusobacterium animalis nucleatum, Gemelliphila asaccharolytica, Gleimia europaea,
    Granulicatella elegans, Hallella bergensis colorans, Helcobacillus massiliensis, Hoylesella
    buccalis, Jonquetella anthropi, Lacticaseibacillus rhamnosus, Lactobacillus delbrueckii,
    Lancefieldella parvula, Lawsonella clevelandensis, Levyella massiliensis, Limosilactobacillus
    coleohominis reuteri, Mediannikoviicoccus vaginalis, Megasphaera elsdenii, Metamycoplasma
    hominis, Mobiluncus curtisii, Mycobacteroides chelonae, Neisseria flavescens, Olegusella
    massiliensis, Oligella urethralis, Olsenella uli, Parabacteroides distasonis merdae,
    Peptoniphilus duerdenii gorbachii lacrimalis, Phocaeicola dorei massiliensis plebeius
    vulgatus, Porphyromonas asaccharolytica uenonis, Prevotella corporis denticola disiens
    melaninogenica, Propionimicrobium lymphophilum, Pseudoglutamicibacter albus, Pseudomonas
    yamanorum, Rothia mucilaginosa, Ruminococcus bromii, Schaalia turicensis, Segatella copri
    oris, Streptococcus dysgalactiae equinus gordonii xiaochunlingii, Urinicoccus massiliensis,
    Varibaculum cambriense massiliense, Veillonella atypica montpellierensis

gut:
  usual:
    Acidaminococcus intestini, Actinomyces oris, Adlercreutzia caecimuris equolifaciens,
    Aeriscardovia aeriphila, Agathobacter rectalis, Agathobaculum butyriciproducens, Akkermansia
    muciniphila, Alistipes finegoldii indistinctus inops onderdonkii putredinis shahii,
    Anaerobutyricum hallii, Anaerostipes hadrus, Anaerotruncus colihominis, Bacteroides caccae
    cellulosilyticus clarus eggerthii faecis finegoldii fragilis intestinalis nordii ovatus
    salyersiae stercoris thetaiotaomicron uniformis xylanisolvens, Barnesiella intestinihominis,
    Bifidobacterium adolescentis animalis bifidum breve catenulatum dentium longum
    pseudocatenulatum, Bilophila wadsworthia, Blautia hydrogenotrophica obeum wexlerae,
    Butyricimonas synergistica virosa, Catenibacterium mitsuokai, Clostridium disporicum innocuum
    leptum paraputrificum perfringens symbiosum, Collinsella aerofaciens intestinalis,
    Coprobacillus cateniformis, Coprobacter fastidiosus secundus, Coprococcus comes eutactus,
    Desulfovibrio piger, Dialister histaminiformans invisus, Dielma fastidiosa, Dorea
    formicigenerans longicatena, Eggerthella lenta, Eisenbergiella massiliensis tayi, Enorma
    massiliensis, Enterocloster asparagiformis bolteae citroniae clostridioformis lavalensis,
    Enterococcus faecalis, Escherichia coli, Eubacterium ramulus siraeum ventriosum,
    Faecalibacterium prausnitzii, Faecalitalea cylindroides, Flavonifractor plautii,
    Fretibacterium fastidiosum, Fusicatenibacter saccharivorans, Gemella haemolysans sanguinis,
    Gemmiger formicilis, Gordonibacter pamelaeae, Haemophilus parainfluenzae, Holdemanella
    biformis, Holdemania filiformis, Hungatella hathewayi, Intestinibacter bartlettii,
    Intestinimonas butyriciproducens, Klebsiella michiganensis oxytoca pneumoniae quasipneumoniae
    variicola, Lachnospira eligens pectinoschiza, Lacrimispora saccharolytica, Lacticaseibacillus
    rhamnosus, Lactobacillus rogosae, Lactococcus lactis, Lawsonibacter asaccharolyticus, Leyella
    stercorea, Ligilactobacillus ruminis, Mediterraneibacter gnavus torques, Megamonas funiformis,
    Monoglobus pectinilyticus, Odoribacter splanchnicus, Parabacteroides distasonis goldsteinii
    johnsonii merdae, Paraprevotella clara xylaniphila, Parasutterella excrementihominis,
    Phascolarctobacterium faecium succinatutens, Phocaeicola coprocola dorei massiliensis plebeius
    vulgatus, Pseudocoprococcus catus, Romboutsia ilealis, Roseburia faecis hominis intestinalis
    inulinivorans, Rothia mucilaginosa, Ruminococcus bromii callidus lactaris, Ruthenibacterium
    lactatiformans, Schaalia odontolytica, Segatella copri, Sellimonas intestinalis, Slackia
    isoflavoniconvertens, Staphylococcus aureus epidermidis hominis, Streptococcus australis
    gordonii infantis mitis oralis parasanguinis salivarius sanguinis thermophilus vestibularis,
    Tractidigestivibacter scatoligenes, Turicibacter sanguinis, Turicimonas muris, Veillonella
    atypica dispar infantium parvula, Victivallis vadensis
  occasional:
    Actinomyces graevenitzii naeslundii urogenitalis, Alistipes timonensis, Alloscardovia
    omnicolens, Amedibacillus dolichus, Anaerobiospirillum thomasii, Anaerococcus vaginalis,
    Anaerostipes caccae, Anaerotignum lactatifermentans, Bacteroides pectinophilus,
    Bifidobacterium angulatum, Blautia hansenii producta, Campylobacter concisus hominis,
    Christensenella hongkongensis minuta, Citrobacter freundii youngae, Cloacibacillus porcorum,
    Clostridioides difficile, Clostridium celatum neonatale scindens, Comamonas kerstersii,
    Corynebacterium kroppenstedtii pseudodiphtheriticum, Cutibacterium acnes avidum,
    Denitrobacterium detoxificans, Dialister succinatiphilus, Enterocloster aldenensis,
    Enterococcus avium casseliflavus durans faecium gallinarum, Eubacterium sulci, Faecalicoccus
    pleomorphus, Finegoldia magna, Fusobacterium mortiferum, Haemophilus haemolyticus pittmaniae
    sputorum, Harryflintia acetispora, Hoylesella buccalis timonensis, Lactiplantibacillus
    plantarum, Lactobacillus acidophilus delbrueckii gasseri, Lancefieldella parvula,
    Latilactobacillus sakei, Leuconostoc mesenteroides, Ligilactobacillus salivarius,
    Limosilactobacillus fermentum mucosae, Megamonas hypermegale, Megasphaera elsdenii
    micronuciformis, Mitsuokella jalaludinii multacida, Mogibacterium diversum, Neisseria
    flavescens, Odoribacter laneus, Oxalobacter formigenes, Parvimonas micra, Peptoniphilus
    lacrimalis, Phocaeicola coprophilus, Porphyromonas asaccharolytica, Prevotella bivia corporis
    disiens, Proteus mirabilis, Pseudoflavonifractor capillosus, Sanguibacteroides justesenii,
    Schaalia turicensis, Sharpea azabuensis, Staphylococcus argenteus haemolyticus lugdunensis,
    Streptococcus infantarius lutetiensis mutans pasteurianus peroris, Varibaculum cambriense,
    Veillonella rogosae seminalis tobetsuensis, Weissella confusa

mouth:
  usual:
    Abiotrophia defectiva, Actinomyces graevenitzii johnsonii massiliensis naeslundii oris
    viscosus, Aggregatibacter actinomycetemcomitans aphrophilus segnis, Alloprevotella rava
    tannerae, Arachnia propionica, Campylobacter concisus gracilis mucosalis rectus showae,
    Capnocytophaga gingivalis granulosa leadbetteri ochracea sputigena, Cardiobacterium hominis
    valvarum, Catonella morbi, Centipeda artemidis flueggei infelix noxia periodontii,
    Corynebacterium durum matruchotii, Cutibacterium acnes, Dialister invisus pneumosintes,
    Eikenella corrodens halliae, Eubacterium brachy infirmum nodatum saphenum sulci yurii,
    Filifactor alocis, Fretibacterium fastidiosum, Fusobacterium hwasookii nucleatum
    periodonticum, Gemella haemolysans morbillorum sanguinis, Granulicatella adiacens, Haemophilus
    haemolyticus influenzae parahaemolyticus parainfluenzae paraphrohaemolyticus pittmaniae
    sputorum, Hoylesella loescheii pleuritidis saccharolytica shahii, Johnsonella ignava, Kingella
    denitrificans oralis, Lachnoanaerobaculum saburreum umeaense, Lancefieldella parvula rimae,
    Lautropia mirabilis, Leptotrichia buccalis hofstadii wadei, Megasphaera micronuciformis,
    Mogibacterium diversum pumilum timidum, Morococcus cerebrosus, Neisseria bacilliformis cinerea
    elongata flavescens macacae mucosa perflava sicca subflava, Oribacterium asaccharolyticum
    parvum sinus, Parvimonas micra, Pauljensenia hongkongensis, Peptoanaerobacter stomatis,
    Peptostreptococcus stomatis, Porphyromonas catoniae endodontalis gingivalis somerae,
    Prevotella dentalis denticola fusca histicola intermedia jejuni melaninogenica micans
    multiformis nigrescens pallens scopos veroralis, Pseudoleptotrichia goodfellowii, Rothia aeria
    dentocariosa mucilaginosa, Scardovia wiggsiae, Schaalia georgiae meyeri odontolytica,
    Segatella baroniae buccae maculosa oris oulorum salivae, Selenomonas sputigena, Simonsiella
    muelleri, Slackia exigua, Solobacterium moorei, Stomatobaculum longum, Streptococcus australis
    cristatus gordonii infantis mitis mutans oralis parasanguinis peroris pneumoniae
    pseudopneumoniae salivarius sanguinis vestibularis, Tannerella forsythia serpentiformis,
    Treponema denticola lecithinolyticum maltophilum medium socranskii, Veillonella atypica dispar
    infantium parvula rogosae tobetsuensis
  occasional:
    Alistipes putredinis, Alloscardovia omnicolens, Atopobium minutum, Bacteroides ovatus
    stercoris uniformis, Bifidobacterium dentium longum, Campylobacter curvus, Capnocytophaga
    haemolytica, Cloacibacterium normanense, Desulfomicrobium orale, Dialister micraerophilus,
    Eggerthia catenaformis, Escherichia coli, Eubacterium minutum, Haemophilus aegyptius, Hallella
    multisaccharivorax, Hoylesella enoeca marshii oralis, Kingella kingae, Lactococcus lactis,
    Neisseria gonorrhoeae lactamica meningitidis, Olsenella uli, Phocaeicola dorei vulgatus,
    Porphyromonas canoris, Propionibacterium acidifaciens, Pseudoramibacter alactolyticus,
    Schaalia cardiffensis, Streptococcus sinensis thermophilus, Tractidigestivibacter
    scatoligenes, Veillonella rodentium

skin:
  usual:
    Abiotrophia defectiva, Acinetobacter johnsonii junii lwoffii radioresistens ursingii,
    Actinomyces massiliensis naeslundii oris, Agathobacter rectalis, Anaerococcus nagyae octavius,
    Brevibacterium paucivorans, Corynebacterium accolens afermentans amycolatum aurimucosum
    coyleae durum hadale jeikeium kroppenstedtii matruchotii minutissimum pseudodiphtheriticum
    simulans singulare tuberculostearicum ureicelerivorans, Cutibacterium acnes avidum granulosum
    modestum namnetense, Dermabacter hominis, Dermacoccus nishinomiyaensis, Dietzia maris,
    Dolosigranulum pigrum, Enhydrobacter aerosaccus, Faecalibacterium prausnitzii, Faucicola
    osloensis, Finegoldia magna, Gardnerella vaginalis, Gemella haemolysans morbillorum sanguinis,
    Gemelliphila asaccharolytica, Haemophilus haemolyticus parainfluenzae, Hoylesella buccalis
    timonensis, Kocuria palustris rhizophila, Lactobacillus crispatus iners, Lactococcus lactis,
    Lautropia mirabilis, Lawsonella clevelandensis, Micrococcus aloeverae luteus,
    Mycolicibacterium mucogenicum, Neisseria flavescens sicca, Paracoccus salipaludis yeei,
    Peptoniphilus harei, Phocaeicola vulgatus, Porphyromonas somerae, Prevotella bivia
    melaninogenica, Roseomonas mucosa, Rothia aeria dentocariosa mucilaginosa, Schaalia
    odontolytica, Staphylococcus aureus capitis cohnii epidermidis haemolyticus hominis
    lugdunensis warneri, Streptococcus australis gordonii infantis mitis oralis parasanguinis
    salivarius sanguinis thermophilus, Veillonella atypica dispar parvula
  occasional:
    Acinetobacter nosocomialis parvus pittii schindleri towneri, Actinomyces graevenitzii
    johnsonii viscosus, Aerococcus urinaeequi viridans, Aeromonas caviae, Aggregatibacter segnis,
    Akkermansia muciniphila, Alistipes putredinis, Alloiococcus otitis, Alloprevotella tannerae,
    Anaerobutyricum hallii, Anaerococcus hydrogenalis prevotii vaginalis, Anaerostipes hadrus,
    Arachnia propionica, Atopobium minutum, Aureimonas altamirensis, Bacteroides caccae ovatus
    stercoris uniformis, Barnesiella intestinihominis, Bergeyella zoohelcum, Bifidobacterium
    adolescentis longum pseudocatenulatum, Blautia obeum wexlerae, Brachybacterium muris,
    Brevibacterium casei luteolum mcbrellneri ravenspurgense, Brevundimonas diminuta vesicularis,
    Brochothrix thermosphacta, Brucella anthropi, Campylobacter concisus gracilis ureolyticus,
    Capnocytophaga gingivalis granulosa leadbetteri ochracea sputigena, Cardiobacterium hominis
    valvarum, Centipeda noxia, Chlamydia ibidis, Cloacibacterium normanense, Collinsella
    aerofaciens intestinalis, Comamonas aquatica, Coprococcus comes, Corynebacterium appendicis
    glaucum glucuronolyticum imitans otitidis pyruviciproducens riegelii striatum tuscaniense,
    Deinococcus wulumuqiensis, Dermabacter vaginalis, Dialister micraerophilus, Dietzia
    alimentaria cinnamea timorensis, Dorea longicatena, Epilithonimonas hominis, Escherichia coli,
    Eubacterium brachy, Ezakiella coagulans, Facklamia hominis languida, Falseniella ignava,
    Fannyhessea vaginae, Fusicatenibacter saccharivorans, Fusobacterium nucleatum periodonticum,
    Gemmiger formicilis, Gordonia bronchialis jacobaea otitidis polyisoprenivorans sputi terrae,
    Granulicatella adiacens, Haematobacter missouriensis, Haemophilus sputorum, Janibacter hoylei
    indicus, Kingella oralis, Klebsiella aerogenes pneumoniae quasipneumoniae variicola,
    Kytococcus aerolatus schroeteri sedentarius, Lachnoanaerobaculum saburreum, Lachnospira
    eligens, Lactobacillus gasseri, Lancefieldella parvula rimae, Leclercia adecarboxylata,
    Leptotrichia hofstadii wadei, Leuconostoc mesenteroides, Massilia timonae, Mediterraneibacter
    torques, Micrococcus lylae terreus, Mogibacterium diversum, Moraxella nonliquefaciens,
    Morococcus cerebrosus, Mycobacteroides chelonae, Mycolicibacterium iranicum obuense,
    Negativicoccus succinicivorans, Neisseria cinerea dumasiana elongata macacae mucosa subflava,
    Oligella urethralis, Oribacterium sinus, Parabacteroides merdae, Paracoccus chinensis
    sanguinis, Parvimonas micra, Peptoniphilus lacrimalis, Peptostreptococcus anaerobius,
    Phocaeicola dorei, Porphyromonas cangingivalis canoris catoniae endodontalis gingivalis
    gingivicanis gulae, Prevotella denticola disiens histicola intermedia jejuni nigrescens
    pallens, Prolinoborus fasciculus, Pseudoglutamicibacter albus cumminsii, Pseudomonas fragi
    helleri lundensis weihenstephanensis, Rhodococcus qingshengii, Roseburia faecis, Roseomonas
    gilardii, Ruminococcus bromii lactaris, Scardovia wiggsiae, Segatella copri oris oulorum
    salivae, Sphingobium yanoikuyae, Staphylococcus argenteus auricularis caprae pasteuri
    pettenkoferi saprophyticus, Stenotrophomonas maltophilia rhizophila, Streptococcus agalactiae
    canis cristatus mutans pneumoniae pseudopneumoniae vestibularis, Tannerella serpentiformis,
    Thermoleophilum album, Trueperella bernardiae, Tsukamurella tyrosinosolvens, Varibaculum
    cambriense, Variovorax paradoxus, Veillonella infantium, Winkia neuii

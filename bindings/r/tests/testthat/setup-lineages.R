# A tree with one fast clade, a trait that marks that clade, and their analyses.
shifted_file <- system.file("extdata", "shifted.nwk", package = "phylonn")
shifted <- read_trees(shifted_file)[[1]]
is_fast <- stats::setNames(startsWith(shifted$tip.label, "Fast"), shifted$tip.label)
found <- shifts(shifted_file, unit = "Myr")
habitats <- traits(shifted_file, ifelse(is_fast, "island", "mainland"), "habitat", unit = "Myr")

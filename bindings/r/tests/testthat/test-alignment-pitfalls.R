test_that("phangorn's phyDat gives the sequences that it holds", {
  skip_if_not_installed("phangorn")
  letters <- as.matrix(read_alignment(genes))
  dna <- phangorn::phyDat(letters, "DNA")
  expect_identical(read_alignment(dna), read_alignment(genes))
  expect_identical(infer(dna, "nj"), infer(genes, "nj"))
  protein <- phangorn::phyDat(letters, "AA")
  expect_identical(read_alignment(protein), read_alignment(genes, "protein"))
  codons <- phangorn::dna2codon(phangorn::phyDat(letters[3:4, 1:9]))
  expect_identical(read_alignment(codons), read_alignment(substr(genes[3:4], 1, 9)))
  traits <- phangorn::phyDat(rbind(a = c("0", "1"), b = c("1", "1")), "USER", levels = c("0", "1"))
  expect_error(read_alignment(traits), "type DNA")
})

test_that("a doubtful dot is asked about, and the answer is followed", {
  dotted <- c(A = "AACCGGTTCA", B = "A...T..A..", C = ".T..A...G.")
  expect_error(infer(dotted), "does a dot mean", class = "phylonn_format")
  expect_identical(read_alignment(dotted, dots = "gap")[["B"]], "A---T--A--")
  spelt <- read_alignment(dotted, dots = "match")
  expect_identical(spelt[["B"]], "AACCTGTACA")
  expect_identical(distances(dotted, dots = "match"), distances(spelt))
  expect_identical(infer(dotted, "nj", dots = "match"), infer(spelt, "nj"))
})

test_that("empty sequences are left out, with one warning", {
  padded <- c(genes[1], none = "", genes[-1], gaps = strrep("-", 10))
  expect_warning(found <- distances(padded), "2 empty sequences", class = "phylonn_remark")
  expect_identical(found, distances(genes))
  trees <- c("((A,B),(C,D));", "((A,(none,B)),((C,gaps),D));")
  expect_length(capture_warnings(scores <- log_probability(padded, trees)), 1)
  expect_identical(scores, rep(log_probability(genes, trees[1]), 2))
})

test_that("a reversed sequence gets a warning", {
  sound <- evolve("gtr", tree = small, rate = 0.01, sites = 300, seed = 1)[[1]]
  expect_silent(infer(sound, "nj"))
  sound[["C"]] <- chartr("ACGT", "TGCA", intToUtf8(rev(utf8ToInt(sound[["C"]]))))
  expect_warning(infer(sound, "nj"), "'C' seems to be reverse", class = "phylonn_remark")
})

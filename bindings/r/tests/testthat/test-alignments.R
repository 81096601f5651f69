test_that("every form of an alignment gives the same sequences", {
  want <- read_alignment(genes)
  expect_identical(c(unclass(want)), genes)
  file <- write_alignment(genes, tempfile(fileext = ".gz"))
  text <- paste0(">", names(genes), "\n", genes, "\n", collapse = "")
  forms <- list(
    want, file, c(named = file), text, tolower(genes), as.list(genes), strsplit(genes, ""),
    as.matrix(want)
  )
  for (form in forms) expect_identical(read_alignment(form), want)
  expect_equal(summary(want)$gaps, 1 / 40)
  expect_output(print(want[-1]), "A dna alignment of 3 sequences and 10 sites")
})

test_that("ape's bytes are read as ape reads them", {
  skip_if_not_installed("ape")
  codes <- c(one = "ACGTRYSWKMBDHVN-?", two = "ACGTACGTACGTACGTA")
  letters <- do.call(rbind, strsplit(codes, ""))
  dna <- ape::as.DNAbin(letters)
  for (form in list(dna, as.list(dna))) {
    expect_identical(read_alignment(form), read_alignment(codes, "dna"))
  }
  expect_identical(read_alignment(ape::as.AAbin(letters)), read_alignment(codes, "protein"))
  want <- ape::dist.dna(ape::as.DNAbin(as.matrix(read_alignment(genes[3:4]))), "JC69")
  expect_equal(c(distances(genes[3:4], "jc", Inf)), c(want), tolerance = 1e-4)
})

test_that("a declared alphabet is kept", {
  protein <- read_alignment(genes, "protein")[1:3]
  expect_identical(distances(protein, "wag"), distances(genes[1:3], "wag", alphabet = "protein"))
  expect_error(distances(genes, "wag"), class = "phylonn_argument")
})

test_that("a bad alignment is refused with its cause", {
  expect_error(read_alignment(c(genes, short = "AC")), "short", class = "phylonn_format")
  expect_error(read_alignment(c(twin = "ACGT", twin = "ACGA")), "twin", class = "phylonn_format")
  expect_error(read_alignment(tempfile()), class = "phylonn_file")
  expect_error(read_alignment(unname(genes)), "needs a name")
  expect_error(read_alignment(c(genes, E = NA)), "without NA")
  expect_error(read_alignment(rbind(A = c("AC", ""), B = c("A", "C"))), "one letter")
  expect_error(read_alignment(7), "cannot take")
  expect_error(read_alignment(evolve(sites = 20)), "one alignment")
})

test_that("evolve follows set.seed, its sizes and a given tree", {
  draw <- function(seed) {
    set.seed(seed)
    evolve("jc", 8, taxa = c(4, 9), sites = 60)
  }
  alignments <- draw(1)
  expect_identical(draw(1), alignments)
  expect_false(identical(draw(2)[[1]], alignments[[1]]))
  expect_identical(lengths(alignments), check(attr(alignments, "truth"))$tips)
  expect_true(all(lengths(alignments) %in% 4:9) && any(lengths(alignments) > 4))
  own <- evolve(tree = small, rate = 0.01, sites = 20)
  expect_setequal(names(own[[1]]), small$tip.label)
  expect_equal(sum(attr(own, "truth")[[1]]$edge.length), 0.01 * sum(small$edge.length))
  expect_error(evolve(taxa = 4:9), "ends of a range")
  expect_error(evolve(count = 0), class = "phylonn_argument")
  expect_error(evolve(tree = stretched(2)), "one tree")
  expect_error(evolve(tree = small, taxa = 5), "leave out `taxa`")
})

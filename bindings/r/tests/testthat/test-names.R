nexus_file <- function(names, text = small_text) {
  file <- tempfile(fileext = ".nex")
  writeLines(c("#NEXUS", "begin trees;", paste("tree", names, "=", text), "end;"), file)
  file
}

counts_of <- function(trees, species, ...) {
  loglik(trees, "bd", c(lambda = 0.3, mu = 0.1), species = species, ...)$species
}

animals <- c("cats", "dogs", "bears")

test_that("trees keep their names from every source", {
  file <- nexus_file(animals)
  trees <- read_trees(file)
  expect_identical(names(trees), animals)
  expect_null(names(read_trees(small_text)))
  expect_identical(check(small)$name, NA_character_)
  files <- c(sample_file(1), sample_file(1), sample_file(1))
  mixed <- list(small, c(3, 2, 1), small_text)
  named <- lapply(list(files, as.list(files), rep(small_text, 3), mixed), stats::setNames, animals)
  for (source in c(list(file, trees, list(trees[1:2], trees[3])), named)) {
    expect_identical(check(source)$name, animals)
  }
  expect_identical(check(named[[1]])$file, files)
  expect_identical(check(list(a = trees[1:2], small))$name, c("a", "a", NA))
  expect_identical(check(sapply(file, identity))$name, animals)
  expect_identical(estimate(c(cats = sample_file(4)), "bd", pool = TRUE)$name[1], "cats")
})

test_that("names are printed, and come back with dated trees", {
  trees <- list(cats = small, odd = read_trees("((A,B),C);")[[1]], dogs = small)
  expect_warning(dated <- date_trees(trees, 10), "odd: ")
  expect_identical(names(dated), c("cats", "dogs"))
  fit <- estimate(dated)
  expect_output(print(fit), "tree 2 (dogs): 7 tips", fixed = TRUE)
  expect_match(printed_text(fit), "at the crown, .* survived.* speciation falls linearly")
  expect_identical(rownames(coef(fit)), c("cats", "dogs"))
})

test_that("named counts match by name or fail", {
  file <- nexus_file(animals)
  counts <- c(bears = 100, cats = 20, dogs = 50)
  forms <- list(
    counts, as.list(counts), data.frame(species = counts),
    data.frame(name = names(counts), species = unname(counts))
  )
  for (trees in list(file, read_trees(file), paste(readLines(file), collapse = "\n"))) {
    for (species in forms) expect_identical(counts_of(trees, species), c(20L, 50L, 100L))
    expect_error(counts_of(trees, c(counts, owls = 9)), "no tree or file is named 'owls'")
    expect_error(counts_of(trees, counts[-1]), "no row named 'bears'")
    expect_error(counts_of(trees, counts[1]), "no row named 'cats'")
  }
  expect_identical(counts_of(file, counts, burnin = 1), c(50L, 100L))
  expect_error(counts_of(list(small, small, small), counts), "no names of their own")
  expect_error(counts_of(file, c(cats = 20, 50, 100)), "name every count")
})

test_that("counts may be named after files, and one count serves one tree without a name", {
  files <- c(sample_file(2), sample_file(1))
  expect_identical(counts_of(files, stats::setNames(8:9, basename(rev(files)))), c(9L, 9L, 8L))
  expect_identical(counts_of(c(a = files[1], b = files[2]), c(b = 8, a = 9)), c(9L, 9L, 8L))
  expect_identical(counts_of(small, c(cats = 20)), 20L)
  expect_identical(counts_of(list(a = small, a = small), c(a = 8, a = 9)), 8:9)
})

test_that("tables are read as R writes them", {
  trees <- read_trees(nexus_file(c("'big cats'", "dogs")))
  note <- c("the \"true\" dogs", NA)
  tables <- list(
    data.frame(species = c(50, 1e5), age = 1.5, row.names = c("dogs", "big_cats")),
    data.frame(species = c(50, 1e5), row.names = c("dogs", "big_cats")),
    data.frame(name = c("dogs", "big_cats"), species = c(50, 1e5))
  )
  file <- tempfile()
  writers <- list(
    utils::write.table, utils::write.csv, utils::write.csv2,
    function(...) utils::write.table(..., quote = FALSE),
    function(...) utils::write.table(..., sep = "\t", quote = FALSE),
    function(...) utils::write.table(..., sep = ","),
    function(...) utils::write.table(..., col.names = NA),
    function(table, ...) utils::write.table(cbind(note, table), ...)
  )
  for (table in tables) {
    for (writer in writers) {
      writer(table, file)
      expect_identical(counts_of(trees, file), c(100000L, 50L))
    }
  }
})

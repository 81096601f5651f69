plain <- "((A:1,B:1):2,(C:2,D:2):1);"

test_that("quotes that ape leaves in its labels are no part of a name", {
  text <- "((('Ara alba':1,Bru:1):1,(Cex:1.5,Dov:1.5):0.5):1,'Out group':3);"
  tree <- read_trees(text)[[1]]
  tree$tip.label <- c("'Ara alba'", "Bru", "Cex", "Dov", "'Out group'")
  for (name in c("Out group", "'Out group'")) {
    row <- check(tree, drop = name)
    expect_equal(c(row$tips, row$crown_age), c(4, 2))
  }
  expect_equal(check(tree, clade = c("Ara_alba", "Cex"))$tips, 4)
  expect_equal(tree_distances(text, tree)$rf, 0)
  expect_length(consensus_tree(list(tree, text))$tip.label, 5)
})

test_that("the subclade that compare names can be chosen", {
  burst <- "x1:0.1"
  for (i in 2:30) burst <- sprintf("(%s,x%d:%g):0.01", burst, i, 0.08 + i / 100)
  text <- sprintf("(((%s):8.61,(A:6,B:6):3):1,((C:5,D:5):3,(E:7,F:7):1):2);", burst)
  found <- compare(text, seed = 1)
  expect_match(found$shift_clade[1], ",")
  rows <- estimate(text, "bd", clade = found$shift_clade[1])
  expect_equal(rows$tips[1], found$shift_tips[1])
})

test_that("one column of a trace is read", {
  file <- tempfile()
  writeLines(c("n\tgenes\tpsi", paste0(1:2, "\t((A:1,B:1):1,C:2);\t", plain)), file)
  expect_error(read_trees(file), "'genes' and 'psi'")
  expect_equal(check(file, tree_column = "psi")$crown_age, c(3, 3))
  expect_equal(check(file, tree_column = 2)$crown_age, c(2, 2))
  expect_equal(unique(estimate(file, "bd", species = 5:6, tree_column = "psi")$species), 5:6)
})

test_that("extinct tips are dropped and named", {
  text <- "(((A:1,B:1):1,Fossil:0.5):1,(C:2,D:2):1);"
  row <- check(text, drop_extinct = TRUE)
  expect_equal(c(row$tips, row$total_length), c(4, 9))
  expect_match(row$note, "(Fossil)", fixed = TRUE)
  expect_equal(suppressWarnings(tree_distances(text, text, drop_extinct = TRUE))$tips, 4)
})

test_that("everything printed fits the width, and a long file name is kept whole", {
  name <- paste0(strrep("folder/", 40), "tree.nwk")
  for (result in results) {
    result$file <- name
    for (width in c(30, 60, 80, 200)) {
      lines <- c(printed(result, width = width), printed(summary(result), width = width))
      expect_lte(max(nchar(lines, "width")), min(width, 100))
      expect_match(paste(lines, collapse = ""), name, fixed = TRUE)
    }
    expect_match(printed_text(result), "crown age [0-9.]+ Myr")
    expect_match(printed_text(result), "starts at the crown")
  }
  expect_error(print(results$compare, width = "wide"), "`width` must be")
  expect_error(print(results$compare, trees = NA), "`trees` must be")
})

test_that("control characters in names and units do not reach the terminal", {
  for (result in results) {
    result[c("file", "name", "unit", "note")] <- "a\033[31m\rb"
    expect_false(any(grepl("[[:cntrl:]]", c(printed(result), printed(summary(result))))))
  }
})

test_that("a row cites its own note, and a note on the whole tree is given once", {
  rows <- subset(estimate(small, c("bd", "tdbd")), parameter %in% c("lambda", "mu"))
  rows$status <- c("ok", "weak", "inadequate", "weak")
  rows$note <- c("On the tree.", "Vague.", "No fit. | On the tree.", "Vague.")
  lines <- printed(rows)
  table <- grep(" to [0-9.]+  +[a-z]", lines, value = TRUE)
  expect_identical(sub(".*  ", "", table), c("ok", "weak [1]", "inadequate [2]", "weak [1]"))
  expect_identical(
    grep("Vague|No fit|On the tree", lines, value = TRUE),
    c("  [1] Vague.", "  [2] No fit.", "  Note: On the tree.")
  )
})

test_that("an unbounded K is printed as a lower bound alone", {
  limit <- subset(estimate(small, "ddd"), parameter == "K")
  expect_match(printed_text(limit), "ddd K - at least [0-9.]+ unbounded")
})

test_that("the level and the unit of a result are printed", {
  expect_match(printed_text(results$estimate), "per lineage per Myr", fixed = TRUE)
  expect_match(printed_text(estimate(small)), "per unit of branch length", fixed = TRUE)
  narrow <- bootstrap(small, "bd", level = 0.8, replicates = 5, seed = 1)
  expect_match(printed_text(narrow[1, ]), "80% interval", fixed = TRUE)
  expect_match(printed_text(results$bootstrap), "95% interval", fixed = TRUE)
  expect_false(grepl("% interval", printed_text(rbind(narrow, results$bootstrap)), fixed = TRUE))
})

test_that("trees that are not shown are counted, and a refused tree gives its reason", {
  many <- estimate(stretched(5), "bd")
  expect_match(printed_text(many), "3 of the 5 trees")
  expect_length(grep("^tree [0-9]: 7 tips", printed(many, trees = Inf)), 5)
  for (analyse in list(estimate, compare, bootstrap, lrtest)) {
    expect_warning(refused <- analyse(crooked_text), class = "phylonn_refused")
    expect_match(printed_text(refused), "no results .*ultrametric")
    expect_match(toString(drawn_text(function() plot(refused))$text), "no results .*ultrametric")
  }
})

test_that("the assumptions are worded as in the command, and come from rows with results", {
  rows <- results$estimate
  rows$density <- "times"
  changed <- c("status", "condition", "density")
  rows[rows$model == "bd", changed] <- list("out_of_range", "none", "tree")
  text <- printed_text(rows)
  expect_match(text, "crown, and takes it as given that the first lineages survived.", fixed = TRUE)
  expect_match(text, "The likelihood is the probability of the ages of the splits.", fixed = TRUE)
  rows[c("condition", "density")] <- list("size", "tree")
  expect_match(printed_text(rows), "takes the clade's survival and its size as given")
  expect_match(printed_text(rows), "is the probability of the whole tree")
  rows$condition <- "none"
  expect_match(printed_text(rows), "does not take the clade's survival as given")
})

test_that("the models that take the tree as flawless are named, if the others do not", {
  rows <- results$estimate
  expect_false(grepl("except for", printed_text(rows)))
  rows$recent[rows$model == "ddd"] <- "none"
  expect_match(printed_text(rows), "misdated, except for some or all of those under ddd")
})

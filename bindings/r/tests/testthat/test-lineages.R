states <- c(A = "sea", B = "sea", C = "land", D = NA, E = "land", F = "land", G = "sea")
rates <- c(lambda0 = 0.2, lambda1 = 0.4, mu0 = 0.1, mu1 = 0.05, q01 = 0.03, q10 = 0.08)

likelihood <- function(given, ..., tree = small) {
  loglik(tree, "states", rates, traits = given, ...)$loglik
}

quick_shifts <- function(trees = small, ...) {
  shifts(trees, samples = 50, ...)
}

test_that("shifts finds the fast clade, and its branch names that clade", {
  expect_s3_class(found, "phylonn_shifts")
  expect_gt(found$differ[1], 0.95)
  clade <- read_trees(shifted_file, clade = found$branch[1])[[1]]
  expect_gt(mean(is_fast[clade$tip.label]), 0.9)
  lambda <- coef(found)[, "lambda"]
  expect_gt(mean(lambda[is_fast[names(lambda)]]), 2 * mean(lambda[!is_fast[names(lambda)]]))
})

test_that("one call holds every table that rows can choose", {
  first <- quick_shifts(replicates = 39)
  for (rows in c("shifts", "tips", "branches", "models")) {
    expect_identical(table_of(first, rows), quick_shifts(rows = rows, replicates = 39))
  }
  first <- traits(small, states, samples = 50)
  expect_identical(table_of(first, "nodes"), traits(small, states, rows = "nodes", samples = 50))
  expect_identical(table_of(table_of(first, "nodes"), "states"), first)
  expect_identical(dimnames(coef(first))[[1]], c("land", "sea"))
  expect_identical(coef(first)["sea", "mu"], subset(first, state == "sea")$estimate[2])
  expect_error(table_of(first, "tips"), "\"states\" or \"nodes\"")
  expect_error(table_of(results$estimate, "tips"), "shifts\\(\\) or traits\\(\\)")
  expect_error(quick_shifts(rows = "nodes"), "rows", class = "phylonn_argument")
})

test_that("tips that share a name or lack one still belong to one tree", {
  for (name in c("", "sp")) {
    tips <- quick_shifts(gsub("[A-G]", name, small_text), rows = "tips")
    expect_identical(c(t(coef(tips))), tips$estimate)
  }
})

test_that("the other tables follow the trees that are selected, and rbind drops them", {
  trees <- list(cats = small, odd = crooked_text, dogs = stretched(2)[[2]])
  expect_warning(several <- quick_shifts(trees), "odd", class = "phylonn_refused")
  dogs <- unserialize(serialize(subset(several, name == "dogs"), NULL))
  expect_identical(table_of(dogs, "tips")$name, rep("dogs", 21))
  expect_identical(unlist(summary(several)[c("trees", "refused")]), c(trees = 3L, refused = 1L))
  expect_identical(summary(table_of(several, "branches")), summary(several))
  expect_error(coef(several), "several trees")
  expect_error(table_of(rbind(dogs, dogs), "tips"), "rbind")
  expect_identical(summary(rbind(found, dogs))$rates_differ, 1L)
})

test_that("a trait may come in any of the forms that users have", {
  want <- likelihood(states)
  table <- data.frame(tip = names(states), habitat = unname(states))
  by_row <- data.frame(habitat = states)
  file <- tempfile(fileext = ".csv")
  utils::write.csv(by_row, file)
  is_sea <- states == "sea"
  forms <- list(
    factor(states), rev(states), as.list(states), states[-4], table, table[2:1], by_row, file,
    as.matrix(by_row), as.list(table), cbind(species = names(states), by_row),
    `row.names<-`(table, letters[1:7]), data.frame(species = names(states), x = factor(states)),
    is_sea, is_sea + 0L, replace(is_sea + 0, 4, NaN), tapply(is_sea, names(states), max)
  )
  for (form in forms) expect_identical(likelihood(form), want)
  expect_identical(likelihood(cbind(table, size = 1:7 %% 2), trait = "habitat"), want)
  expect_false(isTRUE(all.equal(likelihood(!is_sea), want)))
  expect_identical(unique(habitats$trait), "habitat")
  expect_identical(cell_text(c(100000, -0, NA)), c("100000", "0", NA))
})

test_that("any characters may be in the name of a state", {
  want <- likelihood(states, state_species = c(land = 6, sea = 14))
  expect_false(isTRUE(all.equal(want, likelihood(states))))
  odd <- ifelse(states == "sea", "open sea, 'deep'; x=1", "dry land")
  counts <- c("open sea, 'deep'; x=1" = 14, "dry land" = 6)
  expect_identical(likelihood(odd, state_species = counts), want)
  expect_identical(likelihood(odd, state_species = as.list(counts)), want)
  expect_equal(likelihood(odd, state_sampling = 3.5 / counts), want)
  expect_identical(likelihood(states, root = c(0.9, 0.1)), likelihood(states, root = "0.9,0.1"))
})

test_that("the species of subclades may be a table, its file or named counts", {
  sampled <- function(counts) {
    loglik(small, "states", rates[c(1, 3)], species = 20, clade_species = counts)$loglik
  }
  table <- data.frame(clade = c("A,D", "F,G"), species = c(12, 3))
  file <- tempfile(fileext = ".csv")
  utils::write.csv(table, file, row.names = FALSE)
  counts <- stats::setNames(table$species, table$clade)
  for (form in list(file, counts, as.list(counts))) expect_identical(sampled(form), sampled(table))
  expect_false(isTRUE(all.equal(sampled(table), sampled(NULL))))
  expect_error(sampled(c(12, 3)), "by its subclade")
})

test_that("a trait or an option that cannot be used gets an error that says why", {
  expect_warning(traits(small), "no tip has a state", class = "phylonn_refused")
  expect_error(traits(small, unname(states)), "by its tip")
  expect_error(traits(small, mean), "class function")
  expect_error(traits(small, tempfile()), class = "phylonn_file")
  expect_error(traits(small, data.frame(states), "size"), "size", class = "phylonn_error")
  expect_error(traits(small, states, state_species = c(6, 14)), "named by that state")
  expect_error(traits(small, states, root = c(sea = 0.9, land = 0.1)), "without names")
  expect_error(shifts(small, traits = states), "unused argument traits")
})

test_that("the annotated tree is written in either format, and never over an input", {
  files <- tempfile(fileext = c(".nwk", ".nex", ".txt"))
  quick_shifts(tree_out = files[1])
  quick_shifts(tree_out = files[2])
  quick_shifts(tree_out = files[3], tree_format = "nexus")
  is_nexus <- vapply(files, function(file) readLines(file)[1] == "#NEXUS", TRUE, USE.NAMES = FALSE)
  expect_identical(is_nexus, c(FALSE, TRUE, TRUE))
  for (file in files) {
    expect_match(paste(readLines(file), collapse = ""), "[&lambda=", fixed = TRUE)
    expect_identical(read_trees(file)[[1]]$tip.label, small$tip.label)
  }
  before <- readLines(files[1])
  expect_error(quick_shifts(files[1], tree_out = files[1]), "is an input")
  expect_error(quick_shifts(tree_out = files[1], model = "yule"), "yule")
  expect_warning(quick_shifts(crooked_text, tree_out = files[1]), class = "phylonn_refused")
  expect_identical(readLines(files[1]), before)
})

test_that("every table prints within its width, with its numbers", {
  tables <- c(
    lapply(names(attr(found, "tables")), table_of, object = found),
    lapply(names(attr(habitats, "tables")), table_of, object = habitats)
  )
  for (table in tables) {
    expect_lte(max(nchar(printed(table, width = 60))), 60)
    expect_match(printed_text(table), paste(length(is_fast), "tips"))
    expect_lte(max(nchar(printed(summary(table), width = 60))), 60)
  }
  expect_match(printed_text(found), found$verdict[1], fixed = TRUE)
  expect_match(printed_text(found), paste(found$branch[1], found$tips[1]), fixed = TRUE)
  ratios <- paste(number_text(found$ratio[1]), number_text(found$jump_ratio[1]))
  expect_match(printed_text(found), ratios, fixed = TRUE)
  expect_identical(summary(found)$jump_ratio, median(found$jump_ratio))
  expect_match(printed_text(habitats), number_text(habitats$estimate[1]), fixed = TRUE)
  tips <- table_of(found, "tips")
  expect_match(printed_text(tips, n = 6), sprintf("6 of the tree's %d rows", nrow(tips)))
  expect_gt(length(printed(tips, n = Inf)), nrow(tips))
  expect_identical(printed(found[c("differ", "age")]), printed(as.data.frame(found)[c(3, 6)]))
})

test_that("a report takes traits, and counts by state or by clade", {
  page <- tempfile()
  for (counts in list(list(state_species = c(sea = 9, land = 4)),
                      list(clade_species = c("A,D" = 30)))) {
    do.call(report, c(list(small, page, model = "bd", replicates = 0, traits = states), counts))
    result <- do.call(traits, c(list(small, states), counts))
    cells <- sprintf("<td>lambda</td><td>%#.3g</td>", result$estimate[1])
    expect_match(readLines(page), cells, fixed = TRUE, all = FALSE)
  }
  expect_error(compare(small, traits = states), "unused argument traits")
})

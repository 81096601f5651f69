test_that("results behave as data frames", {
  file <- tempfile()
  for (result in results) {
    plain <- as.data.frame(result)
    expect_identical(names(result)[ncol(result)], "unit")
    expect_identical(head(result, 1)$status, plain$status[1])
    expect_identical(result[, "status"], plain$status)
    expect_s3_class(rbind(result, result), class(result)[1])
    expect_identical(rbind(result, result)$status, rep(plain$status, 2))
    merged <- merge(result, data.frame(tree = 1, family = "cats"))
    expect_identical(merged$family, rep("cats", nrow(plain)))
    expect_output(utils::str(result), "crown_age")
    saveRDS(result, file)
    expect_identical(readRDS(file), result)
    utils::write.csv(result, file, row.names = FALSE)
    expect_identical(dim(utils::read.csv(file)), dim(plain))
  }
})

test_that("a result without its columns or rows is a plain data frame to every method", {
  for (result in results) {
    for (part in list(result[c("tips", "species")], result[0, ], result[NA_integer_, ])) {
      expect_identical(printed(part), printed(as.data.frame(part)))
      expect_identical(summary(part), summary(as.data.frame(part)))
    }
    expect_true("species" %in% drawn_text(function() plot(result[c("tips", "species")]))$text)
  }
})

test_that("a subset keeps the verdict of each tree, once", {
  for (analyse in list(estimate, compare)) {
    both <- analyse(list(example_file, small))
    verdicts <- both$verdict[!is.na(both$verdict)]
    expect_length(unique(verdicts), 2)
    part <- subset(both, model == "ddd")
    expect_identical(part$verdict, ifelse(duplicated(part$tree), NA, verdicts[part$tree]))
    backwards <- both[rev(seq_len(nrow(both))), ]
    expect_identical(backwards[c(2, nrow(both)), ]$verdict, rev(verdicts))
    expect_identical(both[2, c("model", "verdict")]$verdict, verdicts[1])
    expect_identical(both["verdict"]$verdict, both$verdict)
    expect_identical(both[, "verdict"], both$verdict)
    expect_match(printed_text(both[nrow(both), ]), verdicts[2], fixed = TRUE)
  }
})

test_that("the replicates of lrtest give its p-value, and follow a subset", {
  tests <- lrtest(list(small, c(10, 9.5, 9, 8, 7.5, 6)), replicates = 19, power = FALSE, seed = 1)
  second <- replicates(tests[2, ])
  expect_identical(second$tree, rep(2L, 19))
  expect_equal(tests$p_value[2], (1 + sum(second$statistic > tests$statistic[2] - 1e-6)) / 20)
  expect_identical(replicates(results$lrtest[1, ])$model, rep(c("bd", "ddd"), each = 19))
  expect_error(replicates(rbind(tests, tests)), "one call")
})

test_that("medians leave out the rows that should not be reported", {
  rows <- subset(estimate(stretched(6), "bd"), parameter == "lambda")
  rows$status <- c("inadequate", "confounded", "unbounded", "ok", "weak", "ok")
  found <- summary(rows)
  expect_identical(found$estimate, rows$estimate[5])
  expect_identical(c(found$trees, found$used, found$ok, found$inadequate), c(6L, 3L, 2L, 1L))
  expect_identical(summary(rows[1:3, ])$estimate, NA_real_)
  spread <- results$bootstrap[1, ]
  spread$status <- "inadequate"
  expect_identical(summary(spread)$bias, NA_real_)
  rows$unit <- c("Myr", "years")
  expect_error(summary(rows), "different units")
})

test_that("summaries count the best models and the significant tests", {
  rows <- compare(list(example_file, example_file, small))
  best <- vapply(split(rows, rows$tree), function(own) own$model[which.max(own$probability)], "")
  found <- summary(rows)
  expect_identical(found$best, as.vector(table(factor(best, found$model))))
  tests <- results$lrtest[c(1, 1, 1), ]
  tests$statistic <- tests$critical + c(-1, 0, 1)
  expect_identical(summary(tests)$significant, 1L)
  expect_match(printed_text(tests[2, ]), "does not reject constant rates at the level 0.05")
  expect_match(printed_text(tests[3, ]), "rejects constant rates in favour")
})

test_that("columns that the user has made into factors are read as text", {
  for (result in results) {
    changed <- result
    is_text <- vapply(result, is.character, TRUE)
    changed[is_text] <- lapply(result[is_text], function(text) factor(text, rev(unique(text))))
    expect_identical(printed(changed), printed(result))
    expect_identical(printed(changed[1, ]), printed(result[1, ]))
    expect_identical(summary(changed), summary(result))
    expect_identical(result_chart(changed), result_chart(result))
  }
  rows <- results$estimate
  rows$model <- factor(rows$model, c("ddd", "bd"))
  expect_match(printed_text(rows), "ddd lambda")
  expect_match(printed_text(summary(rows)), "ddd lambda")
  expect_identical(names(result_chart(rows)$colours), c("bd", "ddd"))
})

test_that("a summary has the models in the order in which they first appear", {
  rows <- rbind(estimate(small, "ddd"), estimate(small, "bd"))
  expect_identical(summary(rows)$model, rows$model)
})

test_that("a summary prints no typical limit if most trees have none", {
  rows <- subset(estimate(stretched(5), "ddd", method = "nn"), parameter == "K")
  rows$estimate <- 777
  rows$status <- c("ok", "ok", "unbounded", "unbounded", "unbounded")
  expect_identical(summary(rows)$estimate, 777)
  expect_false(grepl("777", printed_text(summary(rows))))
  expect_match(printed_text(summary(rows)), "in 3 of 5 trees, so K has no typical value")
  expect_match(printed_text(summary(rows[1:3, ])), "777 .*describe only trees that have a limit")
})

test_that("selecting from one tree does not sort out the other trees of the same age", {
  rows <- estimate(rep(list(small), 30), "bd")
  rows$verdict <- ifelse(duplicated(rows$tree), NA, paste("Verdict", rows$tree))
  seen <- new.env()
  record <- bquote(assign("most", max(nrow(x), .(seen)$most), .(seen)))
  package <- asNamespace("phylonn")
  suppressMessages(trace("tree_numbers", record, print = FALSE, where = package))
  on.exit(suppressMessages(untrace("tree_numbers", where = package)))
  parts <- split(rows, rows$tree)
  expect_identical(parts[[7]]$verdict, rows$verdict[rows$tree == 7])
  expect_identical(rows[nrow(rows), ]$verdict, "Verdict 30")
  expect_identical(seen$most, nrow(parts[[30]]))
})

rates <- subset(results$estimate, parameter == "lambda")

# Returns the commands with which plot() draws a result on a page.
drawing <- function(x, ...) {
  file <- tempfile()
  grDevices::pdf(file, compress = FALSE)
  tryCatch(plot(x, ...), finally = grDevices::dev.off())
  grep("Date", readLines(file, warn = FALSE), value = TRUE, invert = TRUE, useBytes = TRUE)
}

test_that("plot takes the usual graphical arguments, and makes room for their text", {
  for (result in results) {
    draw <- function() {
      expect_silent(plot(
        result,
        ylab = "Clades", ylim = c(3, 0), sub = "Below", log = "x", pch = 3, xlim = c(1, 0.001),
        type = "p", frame.plot = FALSE, panel.first = graphics::grid()
      ))
    }
    expect_true(all(c("Clades", "Below") %in% drawn_text(draw)$text))
    expect_identical(misplaced_text(draw, c(7, 4)), character())
  }
  expect_error(drawing(rates, log = TRUE), "`log` must be")
  expect_error(drawing(rates, ylim = 1), "`ylim` must be")
})

test_that("log chooses the scale, unless that would hide an estimate", {
  is_log <- function(rows, log) {
    result_chart(rows, request = axis_request(log = log))$panels[[1]]$axis$is_log
  }
  limit <- subset(results$estimate, parameter == "K")
  expect_identical(c(is_log(rates, NULL), is_log(rates, "x")), c(FALSE, TRUE))
  expect_identical(c(is_log(limit, NULL), is_log(limit, "")), c(TRUE, FALSE))
  expect_false(identical(drawing(rates, log = "x"), drawing(rates)))
  rates$estimate[1] <- 0
  expect_false(is_log(rates, "x"))
})

test_that("a reversed xlim reverses the axis", {
  ticks <- function(draw) {
    text <- drawn_text(draw)
    text <- text[text$text %in% c("0", "2", "4"), ]
    text$text[order(text$left)]
  }
  expect_identical(ticks(function() plot(rates, xlim = c(0, 4))), c("0", "2", "4"))
  expect_identical(ticks(function() plot(rates, xlim = c(4, 0))), c("4", "2", "0"))
  skip_if_not_installed("ggplot2", "3.4.0")
  draw <- function() print(ggplot2::autoplot(rates, xlim = c(4, 0)))
  expect_identical(ticks(draw), c("4", "2", "0"))
})

test_that("pch replaces the symbols in the panels and in the key", {
  rates$status <- c("ok", "ok", "weak")
  text <- drawn_text(function() plot(rates, pch = c("@", "#")))$text
  expect_identical(c(sum(text == "@"), sum(text == "#")), c(3L, 2L))
})

test_that("ylim chooses the rows, and cuts the bars of a histogram", {
  models <- function(ylim) {
    text <- drawn_text(function() plot(rates, ylim = ylim))
    intersect(text$text[order(-text$top)], rates$model)
  }
  expect_identical(models(c(2.5, 0.5)), c("bd", "tdbd"))
  expect_identical(models(c(1.5, 3.5)), c("ddd", "tdbd"))
  expect_identical(models(c(20, 10)), character())
  cut <- cropped_panel(result_chart(results$bootstrap)$panels[[1]], c(0, 2))
  expect_identical(max(cut$marks$yend), 2)
  expect_identical(names(cut$side$ticks), c("0", "1", "2"))
})

# What print() and plot() put out, in a form that tests can read.

printed <- function(x, ...) {
  utils::capture.output(print(x, ...))
}

# The printed text as one line, so that a test does not depend on where it wraps.
printed_text <- function(x, ...) {
  gsub(" +", " ", paste(printed(x, ...), collapse = " "))
}

# Draws on a page of the given size, and returns each piece of text with its box, in points.
drawn_text <- function(draw, size = c(7, 7)) {
  file <- tempfile()
  grDevices::pdf(file, size[1], size[2], compress = FALSE, useKerning = FALSE)
  tryCatch(draw(), finally = grDevices::dev.off())
  pattern <- "/F(\\d+) 1 Tf (\\S+) (\\S+) \\S+ \\S+ (\\S+) (\\S+) Tm \\((.*)\\) Tj"
  lines <- grep(pattern, readLines(file, warn = FALSE), value = TRUE, useBytes = TRUE)
  columns <- data.frame(font = 0, across = 0, up = 0, x = 0, y = 0, text = "")
  found <- utils::strcapture(pattern, lines, columns)
  text <- gsub("\\\\(.)", "\\1", found$text)
  height <- found$across + found$up
  grDevices::pdf(NULL, useKerning = FALSE)
  on.exit(grDevices::dev.off())
  measure <- function(text, height, font) {
    72 * graphics::strwidth(text, "inches", cex = height / 12, font = font - 1)
  }
  long <- mapply(measure, text, height, found$font)
  is_upright <- found$up > 0
  data.frame(
    text = text,
    left = found$x - is_upright * 0.75 * height,
    right = found$x + ifelse(is_upright, 0.2 * height, long),
    foot = found$y - (!is_upright) * 0.2 * height,
    top = found$y + ifelse(is_upright, long, 0.75 * height)
  )
}

# Returns the pieces of text that leave the page or touch another.
misplaced_text <- function(draw, size) {
  box <- drawn_text(draw, size)
  is_before <- outer(box$right, box$left, "<=") | outer(box$top, box$foot, "<=")
  touches <- rowSums(!(is_before | t(is_before))) > 1
  is_outside <- box$left < 0 | box$foot < 0 | box$right > 72 * size[1] | box$top > 72 * size[2]
  box$text[touches | is_outside]
}

# The titles of charts, and their names for trees and parameters.

# Returns a label for a parameter's axis, with its unit.
parameter_title <- function(rows, name = rows$parameter[1]) {
  unit <- parameter_unit(rows)
  c(encodeString(name), if (nzchar(unit)) paste0("(", unit, ")"))
}

# Returns a short name for each row's tree. It leaves out what does not tell the trees apart.
short_tree_labels <- function(rows) {
  numbers <- tree_numbers(rows)
  first <- rows[!duplicated(numbers), ]
  files <- sub("(.)[.][[:alnum:]]+([.]gz)?$", "\\1", basename(encodeString(first$file)))
  files[is.na(first$file)] <- ""
  is_alone <- nzchar(files) & !files %in% files[duplicated(files)]
  if (length(unique(files)) == 1 && !is_alone[1]) files[] <- ""
  place <- ifelse(is.na(first$tree), "pooled trees", paste("tree", first$tree))
  labels <- ifelse(is_alone, files, trimws(paste(files, place)))
  given <- text_column(first, "name")
  # Programs call their trees TREE1 or the like, and then the file's name says more.
  is_generic <- grepl("^(tree)?[ _]?[0-9]*$", encodeString(given), ignore.case = TRUE)
  given[is_alone & is_generic] <- NA
  make.unique(ifelse(is.na(given), labels, encodeString(given)), " #")[numbers]
}

# Shortens text to a number of characters, by leaving out its middle.
shortened <- function(text, most) {
  half <- max(1, (most - 3) %/% 2)
  ends <- paste0(substring(text, 1, half), "...", substring(text, nchar(text) - half + 1))
  ifelse(nchar(text) > max(most, 5), ends, text)
}

chart_title <- function(rows) {
  trees <- max(tree_numbers(rows))
  if (trees > 1) return(sprintf("Results for %d trees", trees))
  name <- shortened(short_tree_labels(rows)[1], 60)
  if (is_pooled(rows[1, ]) && name != "pooled trees") name <- paste(name, "(pooled)")
  paste(c(name, tree_facts(rows[1, ])), collapse = ": ")
}

# Returns a sentence about the trees that lack some or all of their results.
refusal_caption <- function(rows) {
  count <- length(unique(tree_numbers(rows)[rows$status %in% refusals]))
  if (count == 0) return(NULL)
  sprintf("Results are missing for %s, and the column note says why.", counted(count, "tree"))
}

# Returns a panel's marks, with a text for each arrow whose label has room. The text goes above the
# arrow, or else before it. The panel's `size` and the sizes of the `type` are in inches.
labelled_marks <- function(panel, size, type) {
  all <- panel$marks
  at <- which(all$kind == "arrow" & nzchar(all$label))
  if (length(at) == 0) return(all)
  limits <- panel$axis$limits
  line <- type$line * diff(panel$side$limits) / size[2]
  half <- (type$width(all$label[at]) + 0.5 * type$line) * diff(limits) / size[1] / 2
  room <- vapply(at, function(i) {
    min(1, abs(all$y[-i] - all$y[i]), 2 * abs(panel$side$limits - all$y[i])) / abs(line)
  }, 0)
  is_above <- room >= 1.35 & 2 * half <= diff(limits)
  is_before <- room >= 0.85 & all$x[at] - 2 * half >= limits[1]
  x <- ifelse(is_above, pmin(all$x[at] + half, limits[2] - half), all$x[at] - half)
  texts <- marks("text", x, all$y[at] + is_above * 0.35 * line, label = all$label[at])
  all$y[at] <- all$yend[at] <- all$y[at] - is_above * 0.35 * line
  rbind(all, texts[is_above | is_before, ])
}

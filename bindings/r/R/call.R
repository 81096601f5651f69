# The one way into the library.
#
# An exported function that takes options is generated, in options.R. It calls the do_ function of
# its name, which names the arguments that it needs and leaves the other options in `...`.

# `arguments` is a named list for the C side.
run <- function(operation, arguments, threads = NULL) {
  if (is.null(threads)) threads <- default_threads()
  if (!is_count(threads)) fail("`threads` must be a whole number. Give 0 to use every core.")
  line <- if (isTRUE(getOption("phylonn.progress", interactive()))) progress_line()
  if (!is.null(line)) on.exit(line$clear())
  device <- getOption("phylonn.device", "auto")
  settings <- list(
    threads = threads, device = device, progress = line$show, fail = fail_with_status,
    remark = remark
  )
  .Call("run", operation, c(arguments, settings), PACKAGE = "phylonn")
}

# R CMD check allows two cores, and 0 asks for all.
default_threads <- function() {
  getOption("phylonn.threads", if (nzchar(Sys.getenv("_R_CHECK_LIMIT_CORES_"))) 2 else 0)
}

is_count <- function(x) {
  is.numeric(x) && length(x) == 1 && isTRUE(x >= 0 && x < 2^31 && x == floor(x))
}

# Stops with the pieces of a message.
fail <- function(...) {
  fail_with_status(paste0(...), 1)
}

# The kinds of error are in the order of the library's statuses.
fail_with_status <- function(message, status) {
  kinds <- c("argument", "memory", "file", "format", "limit", "cancelled", "device", "numeric")
  stop(errorCondition(message, class = paste0("phylonn_", c(kinds[status], "error"))))
}

# The library remarks on an input that it used, but that its owner should look at.
remark <- function(message) {
  warning(warningCondition(message, class = "phylonn_remark"))
}

progress_line <- function() {
  started <- Sys.time()
  width <- 0
  draw <- function(text) {
    message("\r", formatC(text, width = -max(width, 1)), "\r", appendLF = FALSE)
    width <<- nchar(text)
  }
  show <- function(stage, numbers) {
    if (difftime(Sys.time(), started, units = "secs") < 0.5) return()
    share <- if (numbers[2] > 0) sprintf(" %.0f%%", 100 * min(numbers[1] / numbers[2], 1))
    epoch <- if (numbers[3] > 0) sprintf(", epoch %.0f: loss %.4f", numbers[3], numbers[4])
    draw(paste0(stage, share, epoch))
  }
  list(show = show, clear = function() if (width > 0) draw(""))
}

# A seed from R's generator, so that set.seed() decides it.
seed_or_drawn <- function(seed) {
  if (is.null(seed)) sum(floor(stats::runif(2) * 2^24) * c(1, 2^24)) else seed
}

# The studies of Qin et al. (2024).

do_reproduce <- function(..., study, folder, trees, threads) {
  arguments <- list(
    study = study, folder = file_name(folder), trees = optional_file_name(trees),
    options = as_fields(list(...), "reproduce")
  )
  list2DF(run("reproduce", arguments, threads))
}

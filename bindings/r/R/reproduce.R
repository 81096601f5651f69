# The studies of Qin et al. (2024).

reproduce <- function(study, folder, scale = 0.01, seed = 1, model = NULL, architecture = NULL,
                      preset = NULL, trees = NULL, threads = NULL) {
  options <- list(
    scale = scale, seed = seed, model = commas(model), architecture = commas(architecture),
    preset = preset
  )
  arguments <- list(
    study = study, folder = file_name(folder), trees = optional_file_name(trees), options = options
  )
  list2DF(run("reproduce", arguments, threads))
}

# From a function's options to the fields of the library's structs, by the table in options.R.

is_option_of <- function(options, struct) {
  names_of(options) %in% names(option_converters[[struct]])
}

# Converts the options that the struct has. The C side refuses any other.
as_fields <- function(options, struct) {
  for (i in which(is_option_of(options, struct))) {
    converter <- option_converters[[struct]][[names(options)[i]]]
    options[i] <- list(get(converter, mode = "function")(options[[i]]))
    if (converter == "negate") names(options)[i] <- paste0("no_", names(options)[i])
  }
  options
}

negate <- function(flag) {
  if (!is.null(flag)) !flag
}

# Build dot_call.c against the installed library, and call it. From a copy of this folder:
#     Rscript dot_call.R
Sys.setenv(
  PKG_CPPFLAGS = system("pkg-config --cflags phylonn", intern = TRUE),
  PKG_LIBS = system("pkg-config --libs phylonn", intern = TRUE)
)
stopifnot(tools::Rcmd(c("SHLIB", "dot_call.c"), stdout = FALSE) == 0)
dyn.load("dot_call.so")
writeLines(format(.Call("birth_death_rates", c(8, 6, 5, 4, 2, 1)), digits = 17))

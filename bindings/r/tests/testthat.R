library(testthat)
library(phylonn)

test_check("phylonn")

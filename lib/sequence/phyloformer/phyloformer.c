#include "sequence/network/network.h"

const sequence_kind phyloformer_kind = {.name = "phyloformer"};

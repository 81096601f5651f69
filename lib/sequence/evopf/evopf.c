#include "sequence/network/network.h"

const sequence_kind evopf_kind = {.name = "evopf"};

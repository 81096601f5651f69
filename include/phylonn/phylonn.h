/** libphylonn: speciation and extinction from dated trees. Include this header alone. */
#ifndef PHYLONN_H
#define PHYLONN_H

#include "alignment.h"
#include "base.h"
#include "callbacks.h"
#include "cluster.h"
#include "context.h"
#include "dataset.h"
#include "dating.h"
#include "estimate.h"
#include "estimator.h"
#include "evolve.h"
#include "infer.h"
#include "lineages.h"
#include "loglik.h"
#include "model.h"
#include "options.h"
#include "output.h"
#include "reader.h"
#include "sequence_network.h"
#include "splits.h"
#include "stats.h"
#include "study.h"
#include "table.h"
#include "tree.h"

#endif

library_sources += files(
  'balance_bounds.c', 'known_ages.c', 'known_shapes.c', 'rival.c',
  'analyst.c', 'answer.c', 'bundled.c', 'clade.c', 'design.c', 'draws.c', 'estimate.c',
  'estimator.c', 'import_evonn.c', 'inference.c', 'loglik.c', 'network.c', 'plan.c', 'point.c',
  'posterior.c', 'principal_axes.c', 'quantiles.c', 'rows.c', 'samples.c', 'typicality.c',
  'typicality_fit.c', 'verdict.c', 'weight_file.c', 'whitening.c',
  'encoders/batch.c', 'encoders/dnn.c', 'encoders/gnn.c', 'encoders/lstm.c', 'encoders/ltt.c',
  'exact/exact.c', 'exact/proposal.c',
  'mle/maximum.c', 'mle/mle.c', 'mle/profile.c', 'mle/surface.c',
  'pool/cases.c', 'pool/kinship.c', 'pool/mixture.c', 'pool/pooled.c', 'pool/subject.c',
  'training/corpus.c', 'training/fit.c', 'training/plan.c', 'training/train.c',
)

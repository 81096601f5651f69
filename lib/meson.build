library_sources = files(
  'core/back_end.c', 'core/cell.c', 'core/context.c', 'core/delimited.c', 'core/folder.c', 'core/input.c',
  'core/memory.c', 'core/metadata.c', 'core/number.c', 'core/numeric.c', 'core/options.c',
  'core/output.c', 'core/pipeline.c', 'core/random.c', 'core/table.c', 'core/table_columns.c',
  'core/table_format.c', 'core/team.c', 'core/text.c',
  'tree/binary_tree.c', 'tree/boundary.c', 'tree/build.c', 'tree/check.c', 'tree/chronogram.c',
  'tree/diagnosis.c', 'tree/newick_read.c', 'tree/newick_write.c', 'tree/prune.c', 'tree/reader.c', 'tree/selection.c',
  'tree/splitter.c', 'tree/stream.c', 'tree/token.c', 'tree/translation.c', 'tree/tree.c',
  'tree/statistics/balance.c', 'tree/statistics/beta.c', 'tree/statistics/centrality.c',
  'tree/statistics/depth.c', 'tree/statistics/laplacian.c', 'tree/statistics/spectrum.c',
  'tree/statistics/stats.c', 'tree/statistics/timing.c',
  'nn/arena.c', 'nn/device.c', 'nn/device_choice.c', 'nn/graph_layers.c', 'nn/layers.c',
  'nn/linear.c', 'nn/losses.c', 'nn/lstm.c', 'nn/optimiser.c', 'nn/parameters.c',
  'nn/safetensors.c', 'nn/self_test.c', 'nn/tape.c', 'nn/trainer.c', 'nn/trials.c',
  'nn/algebra.c', 'nn/checkpoint.c', 'nn/history.c', 'nn/transformer.c',
  'nn/transformer_trials.c',
  'sequence/network/fit.c', 'sequence/network/network.c', 'sequence/network/train.c',
  'sequence/network/weight_file.c',
  'sequence/network/pairs.c', 'sequence/network/pass.c',
  'sequence/evopf/encoder.c', 'sequence/evopf/evopf.c', 'sequence/evopf/heads.c',
  'sequence/evopf/merges.c', 'sequence/evopf/sampler.c',
  'sequence/phyloformer/ambiguity.c', 'sequence/phyloformer/phyloformer.c',
  'nn/recompute.c', 'sequence/phyloformer/forward.c', 'sequence/phyloformer/import.c',
  'sequence/phyloformer/patterns.c', 'sequence/phyloformer/sweeps.c',
  'model/bd.c', 'model/counts.c', 'model/genealogy.c', 'model/likelihood.c', 'model/missing.c', 'model/mixed.c',
  'model/model.c', 'model/model_record.c', 'model/own_model.c', 'model/prior.c', 'model/sampler.c',
  'model/settings.c', 'model/simulation.c',
  'model/ddd/ddd.c', 'model/ddd/hidden.c', 'model/ddd/likelihood.c', 'model/ddd/search.c',
  'model/ddd/stiff.c', 'model/ddd/survival.c',
  'model/pbd/likelihood.c', 'model/pbd/pbd.c', 'model/pbd/search.c',
  'model/tdbd/likelihood.c', 'model/tdbd/search.c', 'model/tdbd/tdbd.c',
  'dataset/dataset_file.c', 'dataset/example.c', 'dataset/inspect.c', 'dataset/keyed_table.c',
  'dataset/select.c', 'dataset/shape_features.c', 'dataset/simulate.c', 'dataset/source.c',
  'dataset/species.c', 'dataset/store.c', 'dataset/time_features.c', 'dataset/truth.c',
  'sequence/formats/draft.c', 'sequence/formats/fasta.c', 'sequence/formats/finish.c',
  'sequence/formats/nexus.c', 'sequence/formats/nexus_matrix.c', 'sequence/formats/phylip.c',
  'sequence/formats/read.c', 'sequence/summary.c',
  'sequence/distance/distances.c', 'sequence/infer.c', 'sequence/network/bundled.c',
  'sequence/alignment.c', 'sequence/leaf_tree.c', 'sequence/splits.c',
  'sequence/empirical.c', 'sequence/substitution.c', 'sequence/unrooted.c',
  'sequence/distance/balanced.c', 'sequence/distance/neighbours.c', 'sequence/distance/pairwise.c',
  'sequence/evolve/chain.c', 'sequence/evolve/evolve.c', 'sequence/evolve/evolver.c',
  'sequence/evolve/gaps.c', 'sequence/evolve/selection.c', 'sequence/evolve/tree_prior.c',

  'estimator/analyst.c', 'estimator/answer.c', 'estimator/bundled.c', 'estimator/clade.c', 'estimator/design.c',
  'estimator/draws.c', 'estimator/estimate.c', 'estimator/estimator.c', 'estimator/import_evonn.c',
  'estimator/inference.c', 'estimator/loglik.c', 'estimator/network.c', 'estimator/plan.c',
  'estimator/point.c', 'estimator/posterior.c', 'estimator/principal_axes.c',
  'estimator/quantiles.c', 'estimator/rows.c', 'estimator/samples.c', 'estimator/typicality.c',
  'estimator/typicality_fit.c', 'estimator/verdict.c', 'estimator/weight_file.c',
  'estimator/whitening.c',
  'estimator/exact/exact.c', 'estimator/exact/proposal.c', 'estimator/mle/maximum.c',
  'estimator/mle/mle.c', 'estimator/mle/profile.c', 'estimator/mle/surface.c',
  'estimator/pool/cases.c', 'estimator/pool/mixture.c', 'estimator/pool/pooled.c',
  'estimator/pool/subject.c',
  'estimator/encoders/batch.c', 'estimator/encoders/dnn.c', 'estimator/encoders/gnn.c',
  'estimator/encoders/lstm.c', 'estimator/encoders/ltt.c',
  'estimator/training/corpus.c', 'estimator/training/fit.c',
  'estimator/training/plan.c', 'estimator/training/train.c',
  'study/bootstrap.c', 'study/evaluate.c', 'study/lrtest.c', 'study/replicates.c',
  'study/compare/assessment.c', 'study/compare/compare.c', 'study/compare/evidence.c',
  'study/compare/shape.c', 'study/compare/timing.c',
  'study/figure/drawing.c', 'study/figure/errors.c', 'study/figure/losses.c',
  'study/figure/markup.c', 'study/figure/panel.c', 'study/figure/spread.c',
  'study/reproduce/correlations.c', 'study/reproduce/empirical.c', 'study/reproduce/kept.c',
  'study/reproduce/reproduce.c', 'study/reproduce/simulations.c', 'study/reproduce/trial.c',
  'study/report/densities.c', 'study/report/lineages.c', 'study/report/methods.c',
  'study/report/overview.c', 'study/report/page.c', 'study/report/phylogeny.c',
  'study/report/rates.c', 'study/report/report.c', 'study/report/section.c',
)

# For a model and an architecture, the first prior listed is the default.
weight_files = files(
  'weights/bd-wide-ltt.safetensors', 'weights/bd-paper-ltt.safetensors',
  'weights/tdbd-wide-ltt.safetensors',
  'weights/ddd-wide-ltt.safetensors', 'weights/ddd-paper-ltt.safetensors',
  'weights/pbd-wide-ltt.safetensors', 'weights/pbd-paper-ltt.safetensors',
  'weights/mixed-wide-ltt.safetensors',
  'weights/bd-paper-boost-bt.safetensors', 'weights/ddd-paper-boost-bt.safetensors',
)
bundled_weights = custom_target('bundled_weights',
  input: weight_files,
  output: 'bundled_weights.c',
  command: [find_program('weights/embed.py'), '@OUTPUT@', weight_files],
)

# Only the tests and benchmarks may see inside it.
everything = static_library('phylonn_internal', library_sources, kernel_sources, bundled_weights,
  include_directories: private_headers,
  dependencies: library_dependencies,
  link_whole: kernel_variants,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
phylonn_internal_dep = declare_dependency(
  link_with: everything,
  include_directories: public_headers,
  dependencies: library_dependencies,
)

version_script = meson.current_source_dir() / 'phylonn.map'
libphylonn = shared_library('phylonn',
  link_whole: everything,
  dependencies: library_dependencies,
  link_args: '-Wl,--version-script=' + version_script,
  link_depends: version_script,
  build_rpath: '$ORIGIN/../kernels/cuda', # for the plugin
  install_rpath: '$ORIGIN',
  install: true,
  install_dir: library_folder,
  # A wheel cannot hold the links that a versioned name needs.
  kwargs: package == 'python' ? {} : {'soversion': '1'},
)

libphylonn_static = custom_target('phylonn_static',
  input: everything,
  output: 'libphylonn.a',
  command: ['sh', files('prelink.sh'), '@OUTPUT@', '@INPUT@', find_program('objcopy'),
    find_program('ar'), cc.cmd_array()],
  install: package == 'none',
  install_dir: library_folder,
)

phylonn_dep = declare_dependency(link_with: libphylonn, include_directories: public_headers)
phylonn_static_dep = declare_dependency(
  link_with: libphylonn_static,
  include_directories: public_headers,
  dependencies: library_dependencies,
)
meson.override_dependency('phylonn', phylonn_dep)
meson.override_dependency('phylonn-static', phylonn_static_dep)

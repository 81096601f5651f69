/* Where every public field lies. Compiling this file is the test. A line may be added at the end of
 * a struct, and none may change: abidiff cannot tell an appended field from an inserted one. */
#include <phylonn/phylonn.h>

#define AT(place, field)                                                                           \
    _Static_assert(offsetof(STRUCT, field) == (size_t)8 * (place), #field " has moved")

/* A new option must not stop the build, so only scripts/abi requires that every field is pinned. */
#ifdef REQUIRE_ALL_PINNED
#define FIELDS(count) _Static_assert(sizeof(STRUCT) == (size_t)8 * (count), "a field is not pinned")
#else
#define FIELDS(count) _Static_assert(sizeof(STRUCT) >= (size_t)8 * (count), "a field is gone")
#endif

#define STRUCT phylonn_allocator
AT(0, allocate);
AT(1, release);
AT(2, user);
FIELDS(3);
#undef STRUCT

#define STRUCT phylonn_progress
AT(0, stage);
AT(1, done);
AT(2, total);
AT(3, epoch);
AT(4, training_loss);
AT(5, validation_loss);
FIELDS(6);
#undef STRUCT

#define STRUCT phylonn_simulate_options
AT(0, size);
AT(1, count);
AT(2, seed);
AT(3, age);
AT(4, at);
AT(5, prior);
AT(6, ranges);
AT(7, tree);
AT(8, representative);
AT(9, sampling);
AT(10, shard);
AT(11, recent);
AT(12, tips_sink);
AT(13, tips_user);
AT(14, shifts_sink);
AT(15, shifts_user);
FIELDS(16);
#undef STRUCT

#define STRUCT phylonn_consensus_options
AT(0, size);
AT(1, threshold);
AT(2, rooted);
AT(3, onto);
AT(4, min_support);
FIELDS(5);
#undef STRUCT

#define STRUCT phylonn_date_options
AT(0, size);
AT(1, age);
AT(2, outgroup);
AT(3, keep_outgroup);
AT(4, rooted);
AT(5, offset);
FIELDS(6);
#undef STRUCT

#define STRUCT phylonn_truth_options
AT(0, size);
AT(1, model);
AT(2, parameters);
AT(3, rates);
AT(4, durations);
AT(5, tree);
AT(6, tolerance);
FIELDS(7);
#undef STRUCT

#define STRUCT phylonn_dataset_options
AT(0, size);
AT(1, min_tips);
AT(2, max_tips);
AT(3, where);
AT(4, balance);
AT(5, class_tips);
AT(6, split);
AT(7, seed);
AT(8, statistics);
AT(9, rest);
FIELDS(10);
#undef STRUCT

#define STRUCT phylonn_estimate_options
AT(0, size);
AT(1, model);
AT(2, prior);
AT(3, architecture);
AT(4, method);
AT(5, network);
AT(6, level);
AT(7, tolerance);
AT(8, species);
AT(9, sampling);
AT(10, species_table);
AT(11, fix);
AT(12, dependence);
AT(13, condition);
AT(14, start);
AT(15, density);
AT(16, budget);
AT(17, ranges);
AT(18, samples);
AT(19, samples_sink);
AT(20, samples_user);
AT(21, initial);
AT(22, optimizer);
AT(23, no_intervals);
AT(24, pool);
AT(25, species_most);
AT(26, figures_sink);
AT(27, figures_user);
AT(28, recent);
AT(29, unit);
FIELDS(30);
#undef STRUCT

#define STRUCT phylonn_train_options
AT(0, size);
AT(1, architecture);
AT(2, preset);
AT(3, head);
AT(4, prior);
AT(5, ranges);
AT(6, tree);
AT(7, age);
AT(8, count);
AT(9, seed);
AT(10, epochs);
AT(11, patience);
AT(12, batch);
AT(13, learning_rate);
AT(14, weight_decay);
AT(15, schedule);
AT(16, checkpoint);
AT(17, resume);
AT(18, width);
AT(19, depth);
AT(20, gnn_width);
AT(21, gnn_depth);
AT(22, dnn_width);
AT(23, dnn_depth);
AT(24, lstm_width);
AT(25, lstm_depth);
AT(26, readout_width);
AT(27, dropout);
AT(28, pooling_ratio);
AT(29, link_weight);
AT(30, entropy_weight);
AT(31, huber_delta);
AT(32, components);
AT(33, scale_free);
AT(34, recent);
AT(35, half);
FIELDS(36);
#undef STRUCT

#define STRUCT phylonn_loglik_options
AT(0, size);
AT(1, model);
AT(2, at);
AT(3, dependence);
AT(4, condition);
AT(5, start);
AT(6, density);
AT(7, budget);
AT(8, tolerance);
AT(9, species);
AT(10, sampling);
AT(11, species_table);
AT(12, classes);
AT(13, step);
AT(14, root);
AT(15, rows);
AT(16, traits);
AT(17, trait);
AT(18, state_species);
AT(19, state_sampling);
AT(20, clade_species);
FIELDS(21);
#undef STRUCT

#define STRUCT phylonn_model_options
AT(0, size);
AT(1, name);
AT(2, ranges);
AT(3, rates);
AT(4, durations);
AT(5, age);
AT(6, min_tips);
AT(7, max_tips);
AT(8, tree);
AT(9, simulate);
AT(10, user);
AT(11, thread_safe);
FIELDS(12);
#undef STRUCT

#define STRUCT phylonn_check_options
AT(0, size);
AT(1, tolerance);
FIELDS(2);
#undef STRUCT

#define STRUCT phylonn_stats_options
AT(0, size);
AT(1, only);
AT(2, skip);
AT(3, tolerance);
FIELDS(4);
#undef STRUCT

#define STRUCT phylonn_select_options
AT(0, size);
AT(1, burnin);
AT(2, thin);
AT(3, drop);
AT(4, clade);
AT(5, shard);
AT(6, tree_column);
AT(7, drop_extinct);
FIELDS(8);
#undef STRUCT

#define STRUCT phylonn_compare_options
AT(0, size);
AT(1, model);
AT(2, exact);
AT(3, replicates);
AT(4, seed);
AT(5, pool);
AT(6, budget);
AT(7, tolerance);
AT(8, species);
AT(9, species_most);
AT(10, sampling);
AT(11, species_table);
AT(12, recent);
AT(13, unit);
AT(14, traits);
AT(15, trait);
AT(16, state_species);
AT(17, state_sampling);
AT(18, clade_species);
FIELDS(19);
#undef STRUCT

#define STRUCT phylonn_bootstrap_options
AT(0, size);
AT(1, estimate);
AT(2, replicates);
AT(3, seed);
AT(4, simulator);
AT(5, replicates_sink);
AT(6, replicates_user);
FIELDS(7);
#undef STRUCT

#define STRUCT phylonn_train_sequences_options
AT(0, size);
AT(1, architecture);
AT(2, data);
AT(3, from);
AT(4, seed);
AT(5, count);
AT(6, epochs);
AT(7, fresh);
AT(8, batch);
AT(9, learning_rate);
AT(10, weight_decay);
AT(11, checkpoint);
AT(12, resume);
AT(13, width);
AT(14, depth);
AT(15, heads);
AT(16, pair_width);
AT(17, outer_width);
AT(18, lengths);
AT(19, loss);
FIELDS(20);
#undef STRUCT

#define STRUCT phylonn_lrtest_options
AT(0, size);
AT(1, replicates);
AT(2, seed);
AT(3, alpha);
AT(4, no_power);
AT(5, dependence);
AT(6, budget);
AT(7, tolerance);
AT(8, species);
AT(9, sampling);
AT(10, species_table);
AT(11, unit);
AT(12, replicates_sink);
AT(13, replicates_user);
FIELDS(14);
#undef STRUCT

#define STRUCT phylonn_plot_options
AT(0, size);
AT(1, replicates);
AT(2, max_trees);
FIELDS(3);
#undef STRUCT

#define STRUCT phylonn_reproduce_options
AT(0, size);
AT(1, scale);
AT(2, seed);
AT(3, folder);
AT(4, model);
AT(5, architecture);
AT(6, preset);
AT(7, trees);
AT(8, shard);
FIELDS(9);
#undef STRUCT

#define STRUCT phylonn_evolve_options
AT(0, size);
AT(1, model);
AT(2, matrix);
AT(3, seed);
AT(4, taxa);
AT(5, taxa_most);
AT(6, sites);
AT(7, sites_most);
AT(8, alpha);
AT(9, gaps);
AT(10, missing);
AT(11, jitter);
AT(12, tree);
AT(13, rate);
AT(14, duplicates);
AT(15, varied);
FIELDS(16);
#undef STRUCT

#define STRUCT phylonn_distance_options
AT(0, size);
AT(1, model);
AT(2, alpha);
AT(3, network);
FIELDS(4);
#undef STRUCT

#define STRUCT phylonn_infer_options
AT(0, size);
AT(1, method);
AT(2, model);
AT(3, alpha);
AT(4, network);
AT(5, samples);
AT(6, seed);
AT(7, samples_sink);
AT(8, samples_user);
FIELDS(9);
#undef STRUCT

#define STRUCT phylonn_cluster
AT(0, size);
AT(1, rank);
AT(2, ranks);
AT(3, local_rank);
AT(4, gather);
AT(5, sum);
AT(6, user);
FIELDS(7);
#undef STRUCT

#define STRUCT phylonn_alignment_options
AT(0, size);
AT(1, alphabet);
AT(2, dots);
FIELDS(3);
#undef STRUCT

#define STRUCT phylonn_shifts_options
AT(0, size);
AT(1, rows);
AT(2, model);
AT(3, replicates);
AT(4, tree_out);
AT(5, tree_format);
AT(6, shifts_sink);
AT(7, shifts_user);
AT(8, tips_sink);
AT(9, tips_user);
AT(10, branches_sink);
AT(11, branches_user);
AT(12, models_sink);
AT(13, models_user);
AT(14, level);
AT(15, fix);
AT(16, ranges);
AT(17, samples);
AT(18, density);
AT(19, budget);
AT(20, species);
AT(21, species_table);
AT(22, sampling);
AT(23, tolerance);
AT(24, clade_species);
AT(25, pool);
AT(26, species_most);
AT(27, seed);
AT(28, unit);
FIELDS(29);
#undef STRUCT

#define STRUCT phylonn_traits_options
AT(0, size);
AT(1, traits);
AT(2, trait);
AT(3, state_species);
AT(4, state_sampling);
AT(5, rows);
AT(6, method);
AT(7, classes);
AT(8, root);
AT(9, condition);
AT(10, states_sink);
AT(11, states_user);
AT(12, nodes_sink);
AT(13, nodes_user);
AT(14, level);
AT(15, fix);
AT(16, ranges);
AT(17, samples);
AT(18, density);
AT(19, budget);
AT(20, species);
AT(21, species_table);
AT(22, sampling);
AT(23, tolerance);
AT(24, clade_species);
AT(25, pool);
AT(26, species_most);
AT(27, unit);
FIELDS(28);
#undef STRUCT

<abi-corpus version='2.1' soname='libphylonn.so.1'>
  <elf-function-symbols>
    <elf-symbol name='phylonn_alignment_alphabet' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_alignment_count' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_alignment_describe' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_alignment_free' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_alignment_from_sequences' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_alignment_from_sequences_with' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_alignment_name' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_alignment_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_alignment_parse' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_alignment_parse_with' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_alignment_read' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_alignment_read_with' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_alignment_sequence' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_alignment_sites' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_alignment_write' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_bootstrap' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_bootstrap_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_bootstrap_stream' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_check' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_check_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_check_stream' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_checkpoint_seed' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_cluster_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_compare' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_compare_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_compare_stream' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_consensus' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_consensus_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_consensus_stream' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_context_create' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_context_free' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_context_protect_inputs' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_context_set_cluster' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_context_set_device' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_context_set_journal' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_context_set_progress' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_context_set_progress_interval' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_context_set_remarks' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_context_set_threads' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_dataset_count' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_dataset_describe' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_dataset_export' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_dataset_free' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_dataset_import' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_dataset_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_dataset_select' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_dataset_shifts' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_dataset_simulate' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_dataset_tips' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_dataset_trees' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_dataset_truth' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_date' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_date_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_date_stream' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_devices' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_distance_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_distances' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_distances_write' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_estimate' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_estimate_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_estimate_stream' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_estimator_bundled' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_estimator_describe' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_estimator_figures' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_estimator_free' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_estimator_history' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_estimator_load' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_estimator_load_memory' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_estimator_save' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_evaluate' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_evolve' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_evolve_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_figures_save' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_import_evonn' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_import_phyloformer' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_infer' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_infer_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_journal_free' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_journal_open' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_last_error' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_log_probability' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_loglik' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_loglik_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_loglik_stream' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_lrtest' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_lrtest_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_lrtest_stream' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_merge' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_model_create' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_model_define' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_model_explain' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_model_free' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_model_name' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_model_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_model_parameter' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_model_parameters' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_output_check' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_output_commit' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_output_free' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_output_open' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_output_open_callback' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_output_set_shard' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_output_write' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_output_write_table' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_plot' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_plot_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_reader_free' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_reader_name_files' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_reader_next' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_reader_open' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_reader_open_callback' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_reader_open_text' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_reader_open_trees' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_reader_select' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_report' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_reproduce' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_reproduce_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_select_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_sequence_network_describe' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_sequence_network_free' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_sequence_network_history' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_sequence_network_load' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_sequence_network_load_memory' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_sequence_network_save' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_shifts' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_shifts_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_shifts_stream' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_simulate' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_simulate_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_simulate_stream' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_stats' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_stats_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_stats_stream' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_table_append' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_table_columns' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_table_copy_column' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_table_find' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_table_free' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_table_from_columns' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_table_integer' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_table_name' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_table_read' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_table_read_traits' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_table_real' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_table_rows' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_table_text' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_table_type' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_train' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_train_dataset' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_train_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_train_sequences' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_train_sequences_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_train_trees' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_traits' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_traits_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_traits_stream' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_tree_copy' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_tree_copy_nodes' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_tree_free' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_tree_from_parents' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_tree_from_times' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_tree_label' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_tree_length' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_tree_name' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_tree_nodes' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_tree_parent' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_tree_parse' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_tree_set_name' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_tree_tips' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_tree_write' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_treedist' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_treedist_stream' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_truth_options_init' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='phylonn_version' version='PHYLONN_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='../lib/analysis/bootstrap.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='16384' id='41bf80f3'>
      <subrange length='2048' type-id='f0981eeb' id='e5323efb'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='512' id='59daf3ef'>
      <subrange length='64' type-id='f0981eeb' id='b10be967'/>
    </array-type-def>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <enum-decl name='json_type' naming-typedef-id='cbefe9bb' id='5542efef'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='JSON_OBJECT' value='0'/>
      <enumerator name='JSON_ARRAY' value='1'/>
      <enumerator name='JSON_STRING' value='2'/>
      <enumerator name='JSON_INTEGER' value='3'/>
      <enumerator name='JSON_REAL' value='4'/>
      <enumerator name='JSON_TRUE' value='5'/>
      <enumerator name='JSON_FALSE' value='6'/>
      <enumerator name='JSON_NULL' value='7'/>
    </enum-decl>
    <enum-decl name='phylonn_status' id='5a6a7dc1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PHYLONN_OK' value='0'/>
      <enumerator name='PHYLONN_ERR_ARGUMENT' value='1'/>
      <enumerator name='PHYLONN_ERR_MEMORY' value='2'/>
      <enumerator name='PHYLONN_ERR_IO' value='3'/>
      <enumerator name='PHYLONN_ERR_FORMAT' value='4'/>
      <enumerator name='PHYLONN_ERR_LIMIT' value='5'/>
      <enumerator name='PHYLONN_ERR_CANCELLED' value='6'/>
      <enumerator name='PHYLONN_ERR_DEVICE' value='7'/>
      <enumerator name='PHYLONN_ERR_NUMERIC' value='8'/>
    </enum-decl>
    <enum-decl name='phylonn_type' id='f486b52f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PHYLONN_NO_COLUMN' value='0'/>
      <enumerator name='PHYLONN_INTEGER' value='1'/>
      <enumerator name='PHYLONN_REAL' value='2'/>
      <enumerator name='PHYLONN_TEXT' value='3'/>
    </enum-decl>
    <enum-decl name='quantity_kind' id='6337df90'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KIND_SPECIATION' value='0'/>
      <enumerator name='KIND_EXTINCTION' value='1'/>
      <enumerator name='KIND_CAPACITY' value='2'/>
      <enumerator name='KIND_TURNOVER' value='3'/>
      <enumerator name='KIND_TREND' value='4'/>
      <enumerator name='KIND_TRANSITION' value='5'/>
      <enumerator name='KIND_NET_RATE' value='6'/>
      <enumerator name='KIND_DURATION' value='7'/>
      <enumerator name='KIND_PROBABILITY' value='8'/>
      <enumerator name='KIND_LOG_RATIO' value='9'/>
      <enumerator name='KIND_NUMBER' value='10'/>
    </enum-decl>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <array-type-def dimensions='1' type-id='81c7d71b' id='57b48cfb'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='72b709b0' id='bf5a1993'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='c017e451' size-in-bits='23040' id='b152b948'>
      <subrange length='40' type-id='f0981eeb' id='8f80b239'/>
    </array-type-def>
    <class-decl name='glossary_entry' size-in-bits='128' is-struct='yes' visibility='default' id='8acedb8e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='word' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='sentence' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='json_t' size-in-bits='128' is-struct='yes' visibility='default' id='f5243228'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='cbefe9bb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='refcount' type-id='8bdf3d15' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='model_class' size-in-bits='36032' is-struct='yes' visibility='default' id='f725fd89'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='title' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='hallmark' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='citation' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='reference' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='colour' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='variants' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='glossary' type-id='bb3d21ef' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='quantities' type-id='707c8d71' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='parameter_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='derived_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='priors' type-id='bf5a1993' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34304'>
        <var-decl name='first_wide_prior' type-id='6bdead3e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34368'>
        <var-decl name='allowed_share' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34432'>
        <var-decl name='needs' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34464'>
        <var-decl name='accepts' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34496'>
        <var-decl name='state_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34528'>
        <var-decl name='shape_informs' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34536'>
        <var-decl name='mimics_missing_splits' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34544'>
        <var-decl name='has_long_gaps' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34552'>
        <var-decl name='is_mixture' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34560'>
        <var-decl name='lineages_differ' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34568'>
        <var-decl name='is_users' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34624'>
        <var-decl name='validate' type-id='853d8ce2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34688'>
        <var-decl name='simulate' type-id='b82e6933' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34752'>
        <var-decl name='derive' type-id='0c36245b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34816'>
        <var-decl name='derive_many' type-id='8092eb5c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34880'>
        <var-decl name='rates' type-id='c56e73d3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='34944'>
        <var-decl name='rates_caption' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='35008'>
        <var-decl name='exclude' type-id='928f92ce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='35072'>
        <var-decl name='log_likelihood' type-id='76c47f3f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='35136'>
        <var-decl name='single_chances' type-id='c9fb823a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='35200'>
        <var-decl name='search' type-id='e7929b15' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='35264'>
        <var-decl name='rivals' type-id='589b5c90' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='35328'>
        <var-decl name='node_values' type-id='76c47f3f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='35392'>
        <var-decl name='node_quantity' type-id='c017e451' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='35968'>
        <var-decl name='release_settings' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_allocator' size-in-bits='192' is-struct='yes' visibility='default' id='9edcab67'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='allocate' type-id='0bc7c9b4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='release' type-id='debb4ee8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_bootstrap_options' size-in-bits='448' is-struct='yes' visibility='default' id='a6958091'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='estimate' type-id='064d8672' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='replicates' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='simulator' type-id='838fa4a6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='replicates_sink' type-id='4a62d2ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='replicates_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_cluster' size-in-bits='448' is-struct='yes' visibility='default' id='cdb9ff88'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rank' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='ranks' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='local_rank' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='gather' type-id='8f76fb06' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='sum' type-id='5454223c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_context' size-in-bits='18688' is-struct='yes' visibility='default' id='1988a6f9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='allocator' type-id='d8d4f424' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='threads' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='kernels' type-id='6676521c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='is_device_named' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='plugin' type-id='9115f53e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='proven' type-id='6676521c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='callback' type-id='e6b964c2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='callback_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='remark_callback' type-id='0e28f33f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='remark_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='progress' type-id='74875ea4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='callback_interval' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='called_at' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='called_in_epoch' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='cache' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='cache_free' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='cluster' type-id='b1decdb3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1984'>
        <var-decl name='cluster_scratch' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2048'>
        <var-decl name='journal' type-id='45c2ad31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2112'>
        <var-decl name='is_sharing' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2120'>
        <var-decl name='protects_inputs' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2176'>
        <var-decl name='inputs' type-id='178a84bd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2240'>
        <var-decl name='inputs_free' type-id='8f833424' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2304'>
        <var-decl name='message' type-id='41bf80f3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_estimate_options' size-in-bits='1920' is-struct='yes' visibility='default' id='485268bd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='model' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='prior' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='architecture' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='method' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='network' type-id='339cbfd3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='level' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='species' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='sampling' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='species_table' type-id='99f3d185' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='fix' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='dependence' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='condition' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='start' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='density' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='budget' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='ranges' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='samples' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='samples_sink' type-id='4a62d2ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='samples_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='initial' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='optimizer' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='no_intervals' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='pool' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='species_most' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='figures_sink' type-id='4a62d2ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='figures_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='recent' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='unit' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_estimator' size-in-bits='143360' is-struct='yes' visibility='default' id='dd915b04'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='design' type-id='36d2bc15' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='head' type-id='48679158' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='19392'>
        <var-decl name='members' type-id='57b48cfb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='105984'>
        <var-decl name='features' type-id='1a0c3a88' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='117888'>
        <var-decl name='statistics' type-id='1a0c3a88' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='129792'>
        <var-decl name='targets' type-id='66ffe8f0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='131840'>
        <var-decl name='typical' type-id='9ff6b38d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='131904'>
        <var-decl name='shapes' type-id='284a9976' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='134976'>
        <var-decl name='ages' type-id='990b1d34' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='143296'>
        <var-decl name='metadata' type-id='a59846be' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_model' size-in-bits='57536' is-struct='yes' visibility='default' id='cca60b3b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='4c149168' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='59daf3ef' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='variant' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='quantities' type-id='b152b948' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='23648'>
        <var-decl name='parameter_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='23680'>
        <var-decl name='derived_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='23744'>
        <var-decl name='priors' type-id='bf5a1993' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='57408'>
        <var-decl name='settings' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='57472'>
        <var-decl name='needs_calling_thread' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_progress' size-in-bits='384' is-struct='yes' visibility='default' id='2b1d2021'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='stage' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='done' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='total' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='epoch' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='training_loss' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='validation_loss' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_reader' size-in-bits='6144' is-struct='yes' visibility='default' id='41733ab1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='trees' type-id='231c3f2a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='callback' type-id='fd6a3aa3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='paths' type-id='9b23c9ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='file_names' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='count' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='next' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='splitter' type-id='8e4dd6da' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2240'>
        <var-decl name='is_open' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2304'>
        <var-decl name='position' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2368'>
        <var-decl name='bytes_done' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2432'>
        <var-decl name='total' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2496'>
        <var-decl name='trees_in_last_file' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2560'>
        <var-decl name='selection' type-id='22faace1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3712'>
        <var-decl name='burnt' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3776'>
        <var-decl name='has_pipe' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3784'>
        <var-decl name='has_remarked' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3840'>
        <var-decl name='taken' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3904'>
        <var-decl name='shard_end' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3968'>
        <var-decl name='item' type-id='ad8aa987' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4736'>
        <var-decl name='texts' type-id='8e09b8d6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4928'>
        <var-decl name='scratch' type-id='d42732d7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_table' size-in-bits='960' is-struct='yes' visibility='default' id='fdda0b62'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='column_count' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cell_count' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='columns' type-id='9ba03120' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='names' type-id='8e09b8d6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='pool' type-id='8e09b8d6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='cells' type-id='72477972' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='failed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='path' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='headings' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='lines' type-id='cb785ebf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='separator' type-id='a84c031d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_tree' size-in-bits='1216' is-struct='yes' visibility='default' id='5a6dba92'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='nodes' type-id='70303580' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='node_count' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tips' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='labels' type-id='8e09b8d6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='annotations' type-id='8e09b8d6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='name' type-id='8e09b8d6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='note' type-id='8e09b8d6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='clock_rate' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='shapeless' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='file' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='position' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='quantity' size-in-bits='576' is-struct='yes' visibility='default' id='c063a1b0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='59daf3ef' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='kind' type-id='efefc72c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='rests_on' type-id='f0981eec' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='reader_item' size-in-bits='768' is-struct='yes' visibility='default' id='7d1af934'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tree' type-id='75358c17' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='text' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='name' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='status' type-id='2ffcddcd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='place' type-id='d39cf097' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='clock_rate' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='names' type-id='e2e6eb72' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='cuts' type-id='ac503ccf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='owned' type-id='c88cbd90' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='table_column' size-in-bits='128' is-struct='yes' visibility='default' id='1e43a7d2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='type' type-id='37aeb123' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tree_node' size-in-bits='192' is-struct='yes' visibility='default' id='d6fdced2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='length' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='parent' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='children' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='label' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='annotation' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tree_selection' size-in-bits='1152' is-struct='yes' visibility='default' id='27e2e4a0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='has_burnin' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='burnin' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='thin' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cuts' type-id='1dc91b6f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='part' type-id='1c572214' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='column' type-id='26a90f95' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='chronogram' type-id='685b5ca9' id='2ca48ef8'/>
    <typedef-decl name='feature_scaling' type-id='3bc28c8f' id='1a0c3a88'/>
    <typedef-decl name='glossary_entry' type-id='8acedb8e' id='c90fc34f'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='json_t' type-id='f5243228' id='502253d5'/>
    <typedef-decl name='json_type' type-id='5542efef' id='cbefe9bb'/>
    <typedef-decl name='known_ages' type-id='d8d5ec29' id='990b1d34'/>
    <typedef-decl name='known_shapes' type-id='a5ddbc13' id='284a9976'/>
    <typedef-decl name='likelihood' type-id='0a4da7bb' id='01d893fe'/>
    <typedef-decl name='model_class' type-id='f725fd89' id='51b40902'/>
    <typedef-decl name='network_design' type-id='dd784e38' id='36d2bc15'/>
    <typedef-decl name='neural_net' type-id='844c36a6' id='81c7d71b'/>
    <typedef-decl name='phylonn_allocator' type-id='9edcab67' id='d8d4f424'/>
    <typedef-decl name='phylonn_bootstrap_options' type-id='a6958091' id='63089e96'/>
    <typedef-decl name='phylonn_cluster' type-id='cdb9ff88' id='b1decdb3'/>
    <typedef-decl name='phylonn_context' type-id='1988a6f9' id='93b0e362'/>
    <typedef-decl name='phylonn_estimate_options' type-id='485268bd' id='e2dcf6dc'/>
    <typedef-decl name='phylonn_estimator' type-id='dd915b04' id='2d98285b'/>
    <typedef-decl name='phylonn_journal' type-id='43cfb1c9' id='6825032a'/>
    <typedef-decl name='phylonn_model' type-id='cca60b3b' id='9eccf698'/>
    <typedef-decl name='phylonn_progress' type-id='2b1d2021' id='74875ea4'/>
    <typedef-decl name='phylonn_progress_callback' type-id='89ad89d8' id='e6b964c2'/>
    <typedef-decl name='phylonn_reader' type-id='41733ab1' id='79c8c944'/>
    <typedef-decl name='phylonn_remark_callback' type-id='8102f025' id='0e28f33f'/>
    <typedef-decl name='phylonn_status' type-id='5a6a7dc1' id='2ffcddcd'/>
    <typedef-decl name='phylonn_table' type-id='fdda0b62' id='0af2ebfd'/>
    <typedef-decl name='phylonn_table_sink' type-id='c959efd0' id='4a62d2ad'/>
    <typedef-decl name='phylonn_tree' type-id='5a6dba92' id='d42732d7'/>
    <typedef-decl name='phylonn_tree_callback' type-id='5ca2dbf8' id='fd6a3aa3'/>
    <typedef-decl name='phylonn_type' type-id='f486b52f' id='37aeb123'/>
    <typedef-decl name='point_scaling' type-id='7c6e99c3' id='66ffe8f0'/>
    <typedef-decl name='posterior_head' type-id='f8763b69' id='48679158'/>
    <typedef-decl name='prior_definition' type-id='61df73f1' id='72b709b0'/>
    <typedef-decl name='pruning' type-id='1be71f88' id='1dc91b6f'/>
    <typedef-decl name='quantity' type-id='c063a1b0' id='c017e451'/>
    <typedef-decl name='quantity_kind' type-id='6337df90' id='efefc72c'/>
    <typedef-decl name='rate_function' type-id='6bc35058' id='c56e73d3'/>
    <typedef-decl name='reader_item' type-id='7d1af934' id='ad8aa987'/>
    <typedef-decl name='search_space' type-id='5e2c4c34' id='9549baed'/>
    <typedef-decl name='shard' type-id='ad729bb3' id='1c572214'/>
    <typedef-decl name='simulation' type-id='7bffed1e' id='9c92deab'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='start_list' type-id='0bee7e20' id='a9ac8c29'/>
    <typedef-decl name='table_cell' type-id='17d725ed' id='708c2b7d'/>
    <typedef-decl name='table_column' type-id='1e43a7d2' id='b8811ccf'/>
    <typedef-decl name='text_buffer' type-id='2648a1c1' id='8e09b8d6'/>
    <typedef-decl name='text_place' type-id='880915e2' id='d39cf097'/>
    <typedef-decl name='translation' type-id='7f3ae714' id='e3eaaf37'/>
    <typedef-decl name='tree_node' type-id='d6fdced2' id='b4d03301'/>
    <typedef-decl name='tree_selection' type-id='27e2e4a0' id='22faace1'/>
    <typedef-decl name='tree_splitter' type-id='7a38bcd9' id='8e4dd6da'/>
    <typedef-decl name='typicality' type-id='d17a6dcd' id='9a715898'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <union-decl name='table_cell' size-in-bits='64' visibility='default' id='17d725ed'>
      <data-member access='public'>
        <var-decl name='integer' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='real' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </union-decl>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <pointer-type-def type-id='26a90f95' size-in-bits='64' id='9b23c9ad'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <pointer-type-def type-id='48821d50' size-in-bits='64' id='853d8ce2'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <qualified-type-def type-id='2ca48ef8' const='yes' id='687cc608'/>
    <pointer-type-def type-id='687cc608' size-in-bits='64' id='9e6be786'/>
    <qualified-type-def type-id='36450eaf' const='yes' id='f537f4a0'/>
    <pointer-type-def type-id='f537f4a0' size-in-bits='64' id='9115f53e'/>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <qualified-type-def type-id='c90fc34f' const='yes' id='c3ab079f'/>
    <pointer-type-def type-id='c3ab079f' size-in-bits='64' id='bb3d21ef'/>
    <qualified-type-def type-id='9da381c4' const='yes' id='f07b7694'/>
    <pointer-type-def type-id='f07b7694' size-in-bits='64' id='505bed1a'/>
    <qualified-type-def type-id='0f36c9d7' const='yes' id='4c8326de'/>
    <pointer-type-def type-id='4c8326de' size-in-bits='64' id='6676521c'/>
    <qualified-type-def type-id='51b40902' const='yes' id='aa73a9d2'/>
    <pointer-type-def type-id='aa73a9d2' size-in-bits='64' id='4c149168'/>
    <qualified-type-def type-id='63089e96' const='yes' id='c1454086'/>
    <pointer-type-def type-id='c1454086' size-in-bits='64' id='ec04cec4'/>
    <qualified-type-def type-id='e2dcf6dc' const='yes' id='f01eaf2c'/>
    <pointer-type-def type-id='f01eaf2c' size-in-bits='64' id='064d8672'/>
    <qualified-type-def type-id='2d98285b' const='yes' id='767030eb'/>
    <pointer-type-def type-id='767030eb' size-in-bits='64' id='339cbfd3'/>
    <qualified-type-def type-id='9eccf698' const='yes' id='82dcc8a8'/>
    <pointer-type-def type-id='82dcc8a8' size-in-bits='64' id='838fa4a6'/>
    <qualified-type-def type-id='74875ea4' const='yes' id='3720ec34'/>
    <pointer-type-def type-id='3720ec34' size-in-bits='64' id='e6d3b33a'/>
    <qualified-type-def type-id='0af2ebfd' const='yes' id='30532fad'/>
    <pointer-type-def type-id='30532fad' size-in-bits='64' id='99f3d185'/>
    <qualified-type-def type-id='d42732d7' const='yes' id='51a5edc7'/>
    <pointer-type-def type-id='51a5edc7' size-in-bits='64' id='75358c17'/>
    <qualified-type-def type-id='75358c17' const='yes' id='f2796644'/>
    <pointer-type-def type-id='f2796644' size-in-bits='64' id='231c3f2a'/>
    <qualified-type-def type-id='72b709b0' const='yes' id='dd9f5ca0'/>
    <pointer-type-def type-id='dd9f5ca0' size-in-bits='64' id='6bdead3e'/>
    <qualified-type-def type-id='1dc91b6f' const='yes' id='8ddfcd7f'/>
    <pointer-type-def type-id='8ddfcd7f' size-in-bits='64' id='ac503ccf'/>
    <qualified-type-def type-id='c017e451' const='yes' id='c6d7a741'/>
    <pointer-type-def type-id='c6d7a741' size-in-bits='64' id='707c8d71'/>
    <qualified-type-def type-id='9549baed' const='yes' id='00c1799d'/>
    <pointer-type-def type-id='00c1799d' size-in-bits='64' id='e7929b15'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='a6c45d85' size-in-bits='64' id='361f7a7d'/>
    <qualified-type-def type-id='361f7a7d' const='yes' id='f908fc52'/>
    <pointer-type-def type-id='f908fc52' size-in-bits='64' id='812570e8'/>
    <pointer-type-def type-id='395887ed' size-in-bits='64' id='178a84bd'/>
    <pointer-type-def type-id='c960af9e' size-in-bits='64' id='89ad89d8'/>
    <pointer-type-def type-id='f0cd6d0a' size-in-bits='64' id='5454223c'/>
    <pointer-type-def type-id='a5fd3c64' size-in-bits='64' id='8f76fb06'/>
    <pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
    <pointer-type-def type-id='502253d5' size-in-bits='64' id='a59846be'/>
    <pointer-type-def type-id='01d893fe' size-in-bits='64' id='969fd59b'/>
    <pointer-type-def type-id='93b0e362' size-in-bits='64' id='a2e45a91'/>
    <pointer-type-def type-id='6825032a' size-in-bits='64' id='45c2ad31'/>
    <pointer-type-def type-id='79c8c944' size-in-bits='64' id='2994d169'/>
    <pointer-type-def type-id='0af2ebfd' size-in-bits='64' id='5c92f860'/>
    <pointer-type-def type-id='5c92f860' size-in-bits='64' id='055cdc7e'/>
    <pointer-type-def type-id='d42732d7' size-in-bits='64' id='c88cbd90'/>
    <pointer-type-def type-id='c88cbd90' size-in-bits='64' id='6f8eabce'/>
    <pointer-type-def type-id='9c92deab' size-in-bits='64' id='446e4074'/>
    <pointer-type-def type-id='a9ac8c29' size-in-bits='64' id='a3faf0c6'/>
    <pointer-type-def type-id='708c2b7d' size-in-bits='64' id='72477972'/>
    <pointer-type-def type-id='b8811ccf' size-in-bits='64' id='9ba03120'/>
    <pointer-type-def type-id='e3eaaf37' size-in-bits='64' id='e2e6eb72'/>
    <pointer-type-def type-id='b4d03301' size-in-bits='64' id='70303580'/>
    <pointer-type-def type-id='55abeab0' size-in-bits='64' id='c9fb823a'/>
    <pointer-type-def type-id='85d9da6b' size-in-bits='64' id='76c47f3f'/>
    <pointer-type-def type-id='1952ca9f' size-in-bits='64' id='b82e6933'/>
    <pointer-type-def type-id='08d58ce6' size-in-bits='64' id='5ca2dbf8'/>
    <pointer-type-def type-id='7118385e' size-in-bits='64' id='c959efd0'/>
    <pointer-type-def type-id='9a715898' size-in-bits='64' id='9ff6b38d'/>
    <pointer-type-def type-id='cf0e316e' size-in-bits='64' id='589b5c90'/>
    <pointer-type-def type-id='ed8c3de6' size-in-bits='64' id='6bc35058'/>
    <pointer-type-def type-id='2c3f055c' size-in-bits='64' id='928f92ce'/>
    <pointer-type-def type-id='39d547a7' size-in-bits='64' id='0c36245b'/>
    <pointer-type-def type-id='609c0792' size-in-bits='64' id='8092eb5c'/>
    <pointer-type-def type-id='804f31fa' size-in-bits='64' id='8f833424'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='fda39aa9' size-in-bits='64' id='8102f025'/>
    <pointer-type-def type-id='c039af2e' size-in-bits='64' id='debb4ee8'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='3b757b4a' size-in-bits='64' id='0bc7c9b4'/>
    <qualified-type-def type-id='b59d7dce' volatile='yes' id='8bdf3d15'/>
    <class-decl name='device_plugin' is-struct='yes' visibility='default' is-declaration-only='yes' id='36450eaf'/>
    <class-decl name='inputs_read' is-struct='yes' visibility='default' is-declaration-only='yes' id='395887ed'/>
    <class-decl name='phylonn_journal' is-struct='yes' visibility='default' is-declaration-only='yes' id='43cfb1c9'/>
    <class-decl name='translation' is-struct='yes' visibility='default' is-declaration-only='yes' id='7f3ae714'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='kernel_table' is-struct='yes' visibility='default' is-declaration-only='yes' id='0f36c9d7'/>
    <function-decl name='phylonn_bootstrap_stream' mangled-name='phylonn_bootstrap_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_bootstrap_stream@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='ec04cec4' name='options'/>
      <parameter type-id='4a62d2ad' name='sink'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_bootstrap' mangled-name='phylonn_bootstrap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_bootstrap@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='231c3f2a' name='trees'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='ec04cec4' name='options'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <class-decl name='text_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='2648a1c1'/>
    <class-decl name='network_design' is-struct='yes' visibility='default' is-declaration-only='yes' id='dd784e38'/>
    <class-decl name='feature_scaling' is-struct='yes' visibility='default' is-declaration-only='yes' id='3bc28c8f'/>
    <class-decl name='known_ages' is-struct='yes' visibility='default' is-declaration-only='yes' id='d8d5ec29'/>
    <class-decl name='known_shapes' is-struct='yes' visibility='default' is-declaration-only='yes' id='a5ddbc13'/>
    <class-decl name='neural_net' is-struct='yes' visibility='default' is-declaration-only='yes' id='844c36a6'/>
    <class-decl name='point_scaling' is-struct='yes' visibility='default' is-declaration-only='yes' id='7c6e99c3'/>
    <class-decl name='posterior_head' is-struct='yes' visibility='default' is-declaration-only='yes' id='f8763b69'/>
    <class-decl name='typicality' is-struct='yes' visibility='default' is-declaration-only='yes' id='d17a6dcd'/>
    <class-decl name='likelihood' is-struct='yes' visibility='default' is-declaration-only='yes' id='0a4da7bb'/>
    <class-decl name='prior_definition' is-struct='yes' visibility='default' is-declaration-only='yes' id='61df73f1'/>
    <class-decl name='start_list' is-struct='yes' visibility='default' is-declaration-only='yes' id='0bee7e20'/>
    <class-decl name='search_space' is-struct='yes' visibility='default' is-declaration-only='yes' id='5e2c4c34'/>
    <class-decl name='simulation' is-struct='yes' visibility='default' is-declaration-only='yes' id='7bffed1e'/>
    <class-decl name='shard' is-struct='yes' visibility='default' is-declaration-only='yes' id='ad729bb3'/>
    <class-decl name='chronogram' is-struct='yes' visibility='default' is-declaration-only='yes' id='685b5ca9'/>
    <class-decl name='tree_splitter' is-struct='yes' visibility='default' is-declaration-only='yes' id='7a38bcd9'/>
    <class-decl name='text_place' is-struct='yes' visibility='default' is-declaration-only='yes' id='880915e2'/>
    <class-decl name='pruning' is-struct='yes' visibility='default' is-declaration-only='yes' id='1be71f88'/>
    <function-type size-in-bits='64' id='48821d50'>
      <parameter type-id='838fa4a6'/>
      <parameter type-id='a6370261'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='55abeab0'>
      <parameter type-id='a2e45a91'/>
      <parameter type-id='969fd59b'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='7408d286'/>
      <return type-id='2ffcddcd'/>
    </function-type>
    <function-type size-in-bits='64' id='85d9da6b'>
      <parameter type-id='a2e45a91'/>
      <parameter type-id='969fd59b'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='7408d286'/>
      <return type-id='2ffcddcd'/>
    </function-type>
    <function-type size-in-bits='64' id='1952ca9f'>
      <parameter type-id='a2e45a91'/>
      <parameter type-id='446e4074'/>
      <return type-id='2ffcddcd'/>
    </function-type>
    <function-type size-in-bits='64' id='08d58ce6'>
      <parameter type-id='a2e45a91'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='6f8eabce'/>
      <return type-id='2ffcddcd'/>
    </function-type>
    <function-type size-in-bits='64' id='7118385e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='99f3d185'/>
      <return type-id='2ffcddcd'/>
    </function-type>
    <function-type size-in-bits='64' id='c960af9e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='e6d3b33a'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='f0cd6d0a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='361f7a7d'/>
      <parameter type-id='9da381c4'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='a5fd3c64'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='505bed1a'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='cf0e316e'>
      <parameter type-id='9e6be786'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='6bdead3e'/>
      <parameter type-id='a3faf0c6'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ed8c3de6'>
      <parameter type-id='838fa4a6'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='7408d286'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='2c3f055c'>
      <parameter type-id='838fa4a6'/>
      <parameter type-id='812570e8'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='361f7a7d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='39d547a7'>
      <parameter type-id='7408d286'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='609c0792'>
      <parameter type-id='812570e8'/>
      <parameter type-id='9da381c4'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='804f31fa'>
      <parameter type-id='178a84bd'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='fda39aa9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c039af2e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3b757b4a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/check.c' language='LANG_C11'>
    <class-decl name='phylonn_check_options' size-in-bits='128' is-struct='yes' visibility='default' id='ce0bdec7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='phylonn_check_options' type-id='ce0bdec7' id='efa26778'/>
    <qualified-type-def type-id='efa26778' const='yes' id='18f0e408'/>
    <pointer-type-def type-id='18f0e408' size-in-bits='64' id='65372186'/>
    <class-decl name='device_plugin' is-struct='yes' visibility='default' is-declaration-only='yes' id='36450eb0'/>
    <class-decl name='inputs_read' is-struct='yes' visibility='default' is-declaration-only='yes' id='395887ee'/>
    <class-decl name='kernel_table' is-struct='yes' visibility='default' is-declaration-only='yes' id='0f36c9d8'/>
    <class-decl name='phylonn_journal' is-struct='yes' visibility='default' is-declaration-only='yes' id='43cfb1ca'/>
    <function-decl name='phylonn_check_stream' mangled-name='phylonn_check_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_check_stream@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='65372186' name='options'/>
      <parameter type-id='4a62d2ad' name='sink'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_check' mangled-name='phylonn_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_check@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='231c3f2a' name='trees'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='65372186' name='options'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/compare/compare.c' language='LANG_C11'>
    <class-decl name='phylonn_compare_options' size-in-bits='1216' is-struct='yes' visibility='default' id='f4189cf0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='model' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='exact' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='replicates' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='pool' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='budget' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='species' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='species_most' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='sampling' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='species_table' type-id='99f3d185' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='recent' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='unit' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='traits' type-id='99f3d185' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='trait' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='state_species' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='state_sampling' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='clade_species' type-id='99f3d185' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='phylonn_compare_options' type-id='f4189cf0' id='f3ee750b'/>
    <qualified-type-def type-id='f3ee750b' const='yes' id='63946d1b'/>
    <pointer-type-def type-id='63946d1b' size-in-bits='64' id='f3a7e423'/>
    <function-decl name='phylonn_compare_stream' mangled-name='phylonn_compare_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_compare_stream@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='f3a7e423' name='options'/>
      <parameter type-id='4a62d2ad' name='sink'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_compare' mangled-name='phylonn_compare' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_compare@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='231c3f2a' name='trees'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='f3a7e423' name='options'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/date.c' language='LANG_C11'>
    <class-decl name='phylonn_date_options' size-in-bits='384' is-struct='yes' visibility='default' id='256f66fb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='age' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='outgroup' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='keep_outgroup' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='rooted' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='offset' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='phylonn_date_options' type-id='256f66fb' id='cd0158ee'/>
    <typedef-decl name='phylonn_output' type-id='ec0adfa7' id='2f7c0226'/>
    <qualified-type-def type-id='cd0158ee' const='yes' id='fdfeaf7e'/>
    <pointer-type-def type-id='fdfeaf7e' size-in-bits='64' id='2bee013c'/>
    <pointer-type-def type-id='2f7c0226' size-in-bits='64' id='4d4b0a4f'/>
    <class-decl name='phylonn_output' is-struct='yes' visibility='default' is-declaration-only='yes' id='ec0adfa7'/>
    <function-decl name='phylonn_date_stream' mangled-name='phylonn_date_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_date_stream@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='2bee013c' name='options'/>
      <parameter type-id='4d4b0a4f' name='trees'/>
      <parameter type-id='4a62d2ad' name='sink'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_date' mangled-name='phylonn_date' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_date@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='231c3f2a' name='trees'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='2bee013c' name='options'/>
      <parameter type-id='6f8eabce' name='dated'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/estimate/estimate.c' language='LANG_C11'>
    <function-decl name='phylonn_estimate_stream' mangled-name='phylonn_estimate_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_estimate_stream@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='064d8672' name='options'/>
      <parameter type-id='4a62d2ad' name='sink'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_estimate' mangled-name='phylonn_estimate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_estimate@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='231c3f2a' name='trees'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='064d8672' name='options'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/evaluate.c' language='LANG_C11'>
    <function-decl name='phylonn_evaluate' mangled-name='phylonn_evaluate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_evaluate@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='99f3d185' name='truth'/>
      <parameter type-id='064d8672' name='options'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/lineages/shifts.c' language='LANG_C11'>
    <class-decl name='phylonn_shifts_options' size-in-bits='1856' is-struct='yes' visibility='default' id='73f876b6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rows' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='model' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='replicates' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='tree_out' type-id='4d4b0a4f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='tree_format' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='shifts_sink' type-id='4a62d2ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='shifts_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='tips_sink' type-id='4a62d2ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='tips_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='branches_sink' type-id='4a62d2ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='branches_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='models_sink' type-id='4a62d2ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='models_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='level' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='fix' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='ranges' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='samples' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='density' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='budget' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='species' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='species_table' type-id='99f3d185' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='sampling' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='clade_species' type-id='99f3d185' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='pool' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='species_most' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='unit' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='phylonn_shifts_options' type-id='73f876b6' id='224af037'/>
    <qualified-type-def type-id='224af037' const='yes' id='cbd8bd47'/>
    <pointer-type-def type-id='cbd8bd47' size-in-bits='64' id='53323297'/>
    <class-decl name='device_plugin' is-struct='yes' visibility='default' is-declaration-only='yes' id='36450eb1'/>
    <class-decl name='inputs_read' is-struct='yes' visibility='default' is-declaration-only='yes' id='395887ef'/>
    <class-decl name='phylonn_journal' is-struct='yes' visibility='default' is-declaration-only='yes' id='43cfb1cb'/>
    <class-decl name='phylonn_output' is-struct='yes' visibility='default' is-declaration-only='yes' id='ec0adfa8'/>
    <function-decl name='phylonn_shifts_stream' mangled-name='phylonn_shifts_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_shifts_stream@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='53323297' name='options'/>
      <parameter type-id='4a62d2ad' name='sink'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_shifts' mangled-name='phylonn_shifts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_shifts@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='231c3f2a' name='trees'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='53323297' name='options'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/lineages/traits.c' language='LANG_C11'>
    <class-decl name='phylonn_traits_options' size-in-bits='1792' is-struct='yes' visibility='default' id='5ce0407a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='traits' type-id='99f3d185' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='trait' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='state_species' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='state_sampling' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='rows' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='method' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='classes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='root' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='condition' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='states_sink' type-id='4a62d2ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='states_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='nodes_sink' type-id='4a62d2ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='nodes_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='level' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='fix' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='ranges' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='samples' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='density' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='budget' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='species' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='species_table' type-id='99f3d185' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='sampling' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='clade_species' type-id='99f3d185' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='pool' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='species_most' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='unit' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='phylonn_traits_options' type-id='5ce0407a' id='32a66c97'/>
    <qualified-type-def type-id='32a66c97' const='yes' id='943a66c7'/>
    <pointer-type-def type-id='943a66c7' size-in-bits='64' id='44f00717'/>
    <function-decl name='phylonn_traits_stream' mangled-name='phylonn_traits_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_traits_stream@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='44f00717' name='options'/>
      <parameter type-id='4a62d2ad' name='sink'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_traits' mangled-name='phylonn_traits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_traits@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='231c3f2a' name='trees'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='44f00717' name='options'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/loglik.c' language='LANG_C11'>
    <class-decl name='phylonn_loglik_options' size-in-bits='1344' is-struct='yes' visibility='default' id='e6092905'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='model' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='at' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='dependence' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='condition' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='start' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='density' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='budget' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='species' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='sampling' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='species_table' type-id='99f3d185' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='classes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='step' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='root' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='rows' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='traits' type-id='99f3d185' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='trait' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='state_species' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='state_sampling' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='clade_species' type-id='99f3d185' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='phylonn_loglik_options' type-id='e6092905' id='6b669e68'/>
    <qualified-type-def type-id='6b669e68' const='yes' id='59299a58'/>
    <pointer-type-def type-id='59299a58' size-in-bits='64' id='ce7e2176'/>
    <function-decl name='phylonn_loglik_stream' mangled-name='phylonn_loglik_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_loglik_stream@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='ce7e2176' name='options'/>
      <parameter type-id='4a62d2ad' name='sink'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_loglik' mangled-name='phylonn_loglik' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_loglik@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='231c3f2a' name='trees'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='ce7e2176' name='options'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/lrtest.c' language='LANG_C11'>
    <class-decl name='phylonn_lrtest_options' size-in-bits='896' is-struct='yes' visibility='default' id='5f858ce5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='replicates' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='alpha' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='no_power' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='dependence' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='budget' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='species' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='sampling' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='species_table' type-id='99f3d185' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='unit' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='replicates_sink' type-id='4a62d2ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='replicates_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='phylonn_lrtest_options' type-id='5f858ce5' id='d5d72b00'/>
    <qualified-type-def type-id='d5d72b00' const='yes' id='bcbcb6b0'/>
    <pointer-type-def type-id='bcbcb6b0' size-in-bits='64' id='b713746e'/>
    <function-decl name='phylonn_lrtest_stream' mangled-name='phylonn_lrtest_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_lrtest_stream@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='b713746e' name='options'/>
      <parameter type-id='4a62d2ad' name='sink'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_lrtest' mangled-name='phylonn_lrtest' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_lrtest@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='231c3f2a' name='trees'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='b713746e' name='options'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/stats.c' language='LANG_C11'>
    <class-decl name='phylonn_stats_options' size-in-bits='256' is-struct='yes' visibility='default' id='0e625990'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='only' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='skip' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='phylonn_stats_options' type-id='0e625990' id='766a003f'/>
    <qualified-type-def type-id='766a003f' const='yes' id='1a0d04cf'/>
    <pointer-type-def type-id='1a0d04cf' size-in-bits='64' id='e77eb47f'/>
    <function-decl name='phylonn_stats_stream' mangled-name='phylonn_stats_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_stats_stream@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='e77eb47f' name='options'/>
      <parameter type-id='4a62d2ad' name='sink'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_stats' mangled-name='phylonn_stats' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_stats@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='231c3f2a' name='trees'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='e77eb47f' name='options'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/treedist.c' language='LANG_C11'>
    <function-decl name='phylonn_treedist_stream' mangled-name='phylonn_treedist_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_treedist_stream@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='231c3f2a' name='references'/>
      <parameter type-id='9da381c4' name='reference_count'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='4a62d2ad' name='sink'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_treedist' mangled-name='phylonn_treedist' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_treedist@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='231c3f2a' name='references'/>
      <parameter type-id='9da381c4' name='reference_count'/>
      <parameter type-id='231c3f2a' name='trees'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/core/context.c' language='LANG_C11'>
    <qualified-type-def type-id='d8d4f424' const='yes' id='7a58adf4'/>
    <pointer-type-def type-id='7a58adf4' size-in-bits='64' id='7799b47a'/>
    <qualified-type-def type-id='93b0e362' const='yes' id='c628ed12'/>
    <pointer-type-def type-id='c628ed12' size-in-bits='64' id='2a6d6f28'/>
    <pointer-type-def type-id='a2e45a91' size-in-bits='64' id='287ad461'/>
    <function-decl name='phylonn_version' mangled-name='phylonn_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_version@@PHYLONN_1'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='phylonn_context_create' mangled-name='phylonn_context_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_context_create@@PHYLONN_1'>
      <parameter type-id='7799b47a' name='allocator'/>
      <parameter type-id='287ad461' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_context_free' mangled-name='phylonn_context_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_context_free@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_last_error' mangled-name='phylonn_last_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_last_error@@PHYLONN_1'>
      <parameter type-id='2a6d6f28' name='ctx'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='phylonn_context_set_threads' mangled-name='phylonn_context_set_threads' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_context_set_threads@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='9da381c4' name='threads'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_context_set_progress' mangled-name='phylonn_context_set_progress' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_context_set_progress@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='e6b964c2' name='callback'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_context_set_progress_interval' mangled-name='phylonn_context_set_progress_interval' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_context_set_progress_interval@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='a0eb0f08' name='seconds'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_context_set_remarks' mangled-name='phylonn_context_set_remarks' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_context_set_remarks@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='0e28f33f' name='callback'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/core/inputs_read.c' language='LANG_C11'>
    <class-decl name='device_plugin' is-struct='yes' visibility='default' is-declaration-only='yes' id='36450eb2'/>
    <class-decl name='kernel_table' is-struct='yes' visibility='default' is-declaration-only='yes' id='0f36c9d9'/>
    <class-decl name='phylonn_journal' is-struct='yes' visibility='default' is-declaration-only='yes' id='43cfb1cc'/>
    <function-decl name='phylonn_context_protect_inputs' mangled-name='phylonn_context_protect_inputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_context_protect_inputs@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/core/option_structs.c' language='LANG_C11'>
    <class-decl name='phylonn_alignment_options' size-in-bits='192' is-struct='yes' visibility='default' id='98b211ba'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='alphabet' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='dots' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_consensus_options' size-in-bits='320' is-struct='yes' visibility='default' id='0e1388cc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='threshold' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='rooted' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='onto' type-id='75358c17' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='min_support' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_dataset_options' size-in-bits='640' is-struct='yes' visibility='default' id='a9cd58af'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='min_tips' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_tips' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='where' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='balance' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='class_tips' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='split' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='statistics' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='rest' type-id='4d4b0a4f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_distance_options' size-in-bits='256' is-struct='yes' visibility='default' id='52eb15d0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='model' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='alpha' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='network' type-id='c10e5357' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_evolve_options' size-in-bits='1024' is-struct='yes' visibility='default' id='b75f623e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='model' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='matrix' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='taxa' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='taxa_most' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='sites' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='sites_most' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='alpha' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='gaps' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='missing' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='jitter' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='tree' type-id='75358c17' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='rate' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='duplicates' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='varied' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_infer_options' size-in-bits='576' is-struct='yes' visibility='default' id='adc1a13f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='method' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='model' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='alpha' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='network' type-id='c10e5357' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='samples' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='samples_sink' type-id='9a66e9bb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='samples_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_model_options' size-in-bits='768' is-struct='yes' visibility='default' id='4ce9e332'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='ranges' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='rates' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='durations' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='age' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='min_tips' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='max_tips' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='tree' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='simulate' type-id='c88e2c9b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='thread_safe' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_plot_options' size-in-bits='192' is-struct='yes' visibility='default' id='0a3736fc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='replicates' type-id='99f3d185' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_trees' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_reproduce_options' size-in-bits='576' is-struct='yes' visibility='default' id='7fbb9948'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='model' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='architecture' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='preset' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='trees' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='shard' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_select_options' size-in-bits='512' is-struct='yes' visibility='default' id='1d41400f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='burnin' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='thin' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='drop' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='clade' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='shard' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='tree_column' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='drop_extinct' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_simulate_options' size-in-bits='1024' is-struct='yes' visibility='default' id='1e6c2bf1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='age' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='at' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='prior' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='ranges' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='tree' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='representative' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='sampling' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='shard' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='recent' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='tips_sink' type-id='4a62d2ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='tips_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='shifts_sink' type-id='4a62d2ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='shifts_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_train_options' size-in-bits='2304' is-struct='yes' visibility='default' id='b29bc049'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='architecture' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='preset' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='head' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='prior' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='ranges' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='tree' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='age' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='count' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='epochs' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='patience' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='batch' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='learning_rate' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='weight_decay' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='schedule' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='checkpoint' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='resume' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='width' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='depth' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='gnn_width' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='gnn_depth' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='dnn_width' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='dnn_depth' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='lstm_width' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='lstm_depth' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='readout_width' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='dropout' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='pooling_ratio' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='link_weight' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1920'>
        <var-decl name='entropy_weight' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1984'>
        <var-decl name='huber_delta' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2048'>
        <var-decl name='components' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2112'>
        <var-decl name='scale_free' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2176'>
        <var-decl name='recent' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2240'>
        <var-decl name='half' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_train_sequences_options' size-in-bits='1280' is-struct='yes' visibility='default' id='fc693148'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='architecture' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='data' type-id='d89eecfb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='from' type-id='c10e5357' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='count' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='epochs' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='fresh' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='batch' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='learning_rate' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='weight_decay' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='checkpoint' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='resume' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='width' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='depth' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='heads' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='pair_width' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='outer_width' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='lengths' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='loss' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='phylonn_truth_options' size-in-bits='448' is-struct='yes' visibility='default' id='afe69686'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='model' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='parameters' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='rates' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='durations' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='tree' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='phylonn_alignment_options' type-id='98b211ba' id='7e6689a9'/>
    <typedef-decl name='phylonn_consensus_options' type-id='0e1388cc' id='fe647293'/>
    <typedef-decl name='phylonn_dataset_options' type-id='a9cd58af' id='f0b4e1b4'/>
    <typedef-decl name='phylonn_distance_options' type-id='52eb15d0' id='7454cd09'/>
    <typedef-decl name='phylonn_evolve_options' type-id='b75f623e' id='419d31a3'/>
    <typedef-decl name='phylonn_infer_options' type-id='adc1a13f' id='0f71b588'/>
    <typedef-decl name='phylonn_model_options' type-id='4ce9e332' id='fd649925'/>
    <typedef-decl name='phylonn_plot_options' type-id='0a3736fc' id='654dc079'/>
    <typedef-decl name='phylonn_reproduce_options' type-id='7fbb9948' id='ad0f5f9f'/>
    <typedef-decl name='phylonn_select_options' type-id='1d41400f' id='fd19e732'/>
    <typedef-decl name='phylonn_sequence_network' type-id='47206526' id='11660437'/>
    <typedef-decl name='phylonn_simulate_options' type-id='1e6c2bf1' id='006d471c'/>
    <typedef-decl name='phylonn_simulator' type-id='f94952d0' id='c88e2c9b'/>
    <typedef-decl name='phylonn_train_options' type-id='b29bc049' id='38797782'/>
    <typedef-decl name='phylonn_train_sequences_options' type-id='fc693148' id='061cad8f'/>
    <typedef-decl name='phylonn_tree_sink' type-id='9b88b49a' id='9a66e9bb'/>
    <typedef-decl name='phylonn_truth_options' type-id='afe69686' id='25efabd9'/>
    <qualified-type-def type-id='419d31a3' const='yes' id='bf2027d3'/>
    <pointer-type-def type-id='bf2027d3' size-in-bits='64' id='d89eecfb'/>
    <qualified-type-def type-id='11660437' const='yes' id='7dd39187'/>
    <pointer-type-def type-id='7dd39187' size-in-bits='64' id='c10e5357'/>
    <pointer-type-def type-id='7e6689a9' size-in-bits='64' id='45d6aac8'/>
    <pointer-type-def type-id='63089e96' size-in-bits='64' id='6b926f69'/>
    <pointer-type-def type-id='efa26778' size-in-bits='64' id='b83fe21f'/>
    <pointer-type-def type-id='f3ee750b' size-in-bits='64' id='9c4bca96'/>
    <pointer-type-def type-id='fe647293' size-in-bits='64' id='8b10e60a'/>
    <pointer-type-def type-id='f0b4e1b4' size-in-bits='64' id='15478d27'/>
    <pointer-type-def type-id='cd0158ee' size-in-bits='64' id='03bbf1bb'/>
    <pointer-type-def type-id='7454cd09' size-in-bits='64' id='cf402906'/>
    <pointer-type-def type-id='e2dcf6dc' size-in-bits='64' id='73ee09ed'/>
    <pointer-type-def type-id='419d31a3' size-in-bits='64' id='6222ccd4'/>
    <pointer-type-def type-id='0f71b588' size-in-bits='64' id='be2a2977'/>
    <pointer-type-def type-id='6b669e68' size-in-bits='64' id='337c9d65'/>
    <pointer-type-def type-id='d5d72b00' size-in-bits='64' id='7c21fd85'/>
    <pointer-type-def type-id='fd649925' size-in-bits='64' id='d31123e0'/>
    <pointer-type-def type-id='654dc079' size-in-bits='64' id='d4be583a'/>
    <pointer-type-def type-id='ad0f5f9f' size-in-bits='64' id='0e9b74fe'/>
    <pointer-type-def type-id='fd19e732' size-in-bits='64' id='ec141c47'/>
    <pointer-type-def type-id='224af037' size-in-bits='64' id='aae45f4c'/>
    <pointer-type-def type-id='006d471c' size-in-bits='64' id='5c029749'/>
    <pointer-type-def type-id='766a003f' size-in-bits='64' id='987a06b6'/>
    <pointer-type-def type-id='38797782' size-in-bits='64' id='f88c8aa1'/>
    <pointer-type-def type-id='061cad8f' size-in-bits='64' id='8976630e'/>
    <pointer-type-def type-id='32a66c97' size-in-bits='64' id='c9f675b8'/>
    <pointer-type-def type-id='25efabd9' size-in-bits='64' id='85e4f7bc'/>
    <pointer-type-def type-id='4821ac96' size-in-bits='64' id='f94952d0'/>
    <pointer-type-def type-id='e1fbb5e0' size-in-bits='64' id='9b88b49a'/>
    <class-decl name='phylonn_output' is-struct='yes' visibility='default' is-declaration-only='yes' id='ec0adfa9'/>
    <class-decl name='phylonn_sequence_network' is-struct='yes' visibility='default' is-declaration-only='yes' id='47206526'/>
    <function-decl name='phylonn_select_options_init' mangled-name='phylonn_select_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_select_options_init@@PHYLONN_1'>
      <parameter type-id='ec141c47' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_check_options_init' mangled-name='phylonn_check_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_check_options_init@@PHYLONN_1'>
      <parameter type-id='b83fe21f' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_stats_options_init' mangled-name='phylonn_stats_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_stats_options_init@@PHYLONN_1'>
      <parameter type-id='987a06b6' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_estimate_options_init' mangled-name='phylonn_estimate_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_estimate_options_init@@PHYLONN_1'>
      <parameter type-id='73ee09ed' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_loglik_options_init' mangled-name='phylonn_loglik_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_loglik_options_init@@PHYLONN_1'>
      <parameter type-id='337c9d65' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_shifts_options_init' mangled-name='phylonn_shifts_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_shifts_options_init@@PHYLONN_1'>
      <parameter type-id='aae45f4c' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_traits_options_init' mangled-name='phylonn_traits_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_traits_options_init@@PHYLONN_1'>
      <parameter type-id='c9f675b8' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_compare_options_init' mangled-name='phylonn_compare_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_compare_options_init@@PHYLONN_1'>
      <parameter type-id='9c4bca96' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_bootstrap_options_init' mangled-name='phylonn_bootstrap_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_bootstrap_options_init@@PHYLONN_1'>
      <parameter type-id='6b926f69' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_lrtest_options_init' mangled-name='phylonn_lrtest_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_lrtest_options_init@@PHYLONN_1'>
      <parameter type-id='7c21fd85' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_plot_options_init' mangled-name='phylonn_plot_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_plot_options_init@@PHYLONN_1'>
      <parameter type-id='d4be583a' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_reproduce_options_init' mangled-name='phylonn_reproduce_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_reproduce_options_init@@PHYLONN_1'>
      <parameter type-id='0e9b74fe' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_model_options_init' mangled-name='phylonn_model_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_model_options_init@@PHYLONN_1'>
      <parameter type-id='d31123e0' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_simulate_options_init' mangled-name='phylonn_simulate_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_simulate_options_init@@PHYLONN_1'>
      <parameter type-id='5c029749' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_truth_options_init' mangled-name='phylonn_truth_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_truth_options_init@@PHYLONN_1'>
      <parameter type-id='85e4f7bc' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_dataset_options_init' mangled-name='phylonn_dataset_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_dataset_options_init@@PHYLONN_1'>
      <parameter type-id='15478d27' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_train_options_init' mangled-name='phylonn_train_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_train_options_init@@PHYLONN_1'>
      <parameter type-id='f88c8aa1' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_alignment_options_init' mangled-name='phylonn_alignment_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_alignment_options_init@@PHYLONN_1'>
      <parameter type-id='45d6aac8' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_distance_options_init' mangled-name='phylonn_distance_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_distance_options_init@@PHYLONN_1'>
      <parameter type-id='cf402906' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_infer_options_init' mangled-name='phylonn_infer_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_infer_options_init@@PHYLONN_1'>
      <parameter type-id='be2a2977' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_consensus_options_init' mangled-name='phylonn_consensus_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_consensus_options_init@@PHYLONN_1'>
      <parameter type-id='8b10e60a' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_date_options_init' mangled-name='phylonn_date_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_date_options_init@@PHYLONN_1'>
      <parameter type-id='03bbf1bb' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_evolve_options_init' mangled-name='phylonn_evolve_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_evolve_options_init@@PHYLONN_1'>
      <parameter type-id='6222ccd4' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_train_sequences_options_init' mangled-name='phylonn_train_sequences_options_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_train_sequences_options_init@@PHYLONN_1'>
      <parameter type-id='8976630e' name='options'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='4821ac96'>
      <parameter type-id='a2e45a91'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='6f8eabce'/>
      <return type-id='2ffcddcd'/>
    </function-type>
    <function-type size-in-bits='64' id='e1fbb5e0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='75358c17'/>
      <return type-id='2ffcddcd'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/core/output.c' language='LANG_C11'>
    <enum-decl name='phylonn_contents' id='daee4829'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PHYLONN_CONTENTS_OTHER' value='0'/>
      <enumerator name='PHYLONN_CONTENTS_TREES' value='1'/>
      <enumerator name='PHYLONN_CONTENTS_SEQUENCES' value='2'/>
      <enumerator name='PHYLONN_CONTENTS_DATASET' value='3'/>
      <enumerator name='PHYLONN_CONTENTS_ARCHIVE' value='4'/>
    </enum-decl>
    <typedef-decl name='phylonn_contents' type-id='daee4829' id='4d41a7bd'/>
    <function-decl name='phylonn_output_check' mangled-name='phylonn_output_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_output_check@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='4d41a7bd' name='contents'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/diversification/dataset/inspect.c' language='LANG_C11'>
    <class-decl name='phylonn_output' is-struct='yes' visibility='default' is-declaration-only='yes' id='ec0adfaa'/>
    <function-decl name='phylonn_dataset_describe' mangled-name='phylonn_dataset_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_dataset_describe@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_dataset_export' mangled-name='phylonn_dataset_export' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_dataset_export@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='4d4b0a4f' name='trees'/>
      <parameter type-id='4a62d2ad' name='truth'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/diversification/dataset/select.c' language='LANG_C11'>
    <qualified-type-def type-id='f0b4e1b4' const='yes' id='d921e964'/>
    <pointer-type-def type-id='d921e964' size-in-bits='64' id='1e6245ca'/>
    <qualified-type-def type-id='006d471c' const='yes' id='27622a6c'/>
    <pointer-type-def type-id='27622a6c' size-in-bits='64' id='45888c32'/>
    <qualified-type-def type-id='25efabd9' const='yes' id='5bd11da9'/>
    <pointer-type-def type-id='5bd11da9' size-in-bits='64' id='0d317539'/>
    <class-decl name='phylonn_output' is-struct='yes' visibility='default' is-declaration-only='yes' id='ec0adfab'/>
    <function-decl name='phylonn_dataset_simulate' mangled-name='phylonn_dataset_simulate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_dataset_simulate@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='838fa4a6' name='model'/>
      <parameter type-id='45888c32' name='trees'/>
      <parameter type-id='1e6245ca' name='options'/>
      <parameter type-id='4d4b0a4f' name='output'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_dataset_import' mangled-name='phylonn_dataset_import' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_dataset_import@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='99f3d185' name='truth'/>
      <parameter type-id='0d317539' name='columns'/>
      <parameter type-id='1e6245ca' name='options'/>
      <parameter type-id='4d4b0a4f' name='output'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_dataset_select' mangled-name='phylonn_dataset_select' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_dataset_select@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='1e6245ca' name='options'/>
      <parameter type-id='4d4b0a4f' name='output'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/diversification/dataset/simulate.c' language='LANG_C11'>
    <typedef-decl name='phylonn_dataset' type-id='08df4976' id='f56ee2a1'/>
    <qualified-type-def type-id='f56ee2a1' const='yes' id='6febae91'/>
    <pointer-type-def type-id='6febae91' size-in-bits='64' id='eb041061'/>
    <pointer-type-def type-id='f56ee2a1' size-in-bits='64' id='1ac2d8cc'/>
    <pointer-type-def type-id='1ac2d8cc' size-in-bits='64' id='06bb7212'/>
    <class-decl name='phylonn_output' is-struct='yes' visibility='default' is-declaration-only='yes' id='ec0adfac'/>
    <class-decl name='phylonn_dataset' is-struct='yes' visibility='default' is-declaration-only='yes' id='08df4976'/>
    <function-decl name='phylonn_simulate_stream' mangled-name='phylonn_simulate_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_simulate_stream@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='838fa4a6' name='model'/>
      <parameter type-id='45888c32' name='options'/>
      <parameter type-id='4d4b0a4f' name='trees'/>
      <parameter type-id='4a62d2ad' name='truth'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_simulate' mangled-name='phylonn_simulate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_simulate@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='838fa4a6' name='model'/>
      <parameter type-id='45888c32' name='options'/>
      <parameter type-id='06bb7212' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_dataset_free' mangled-name='phylonn_dataset_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_dataset_free@@PHYLONN_1'>
      <parameter type-id='1ac2d8cc' name='dataset'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_dataset_count' mangled-name='phylonn_dataset_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_dataset_count@@PHYLONN_1'>
      <parameter type-id='eb041061' name='dataset'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='phylonn_dataset_trees' mangled-name='phylonn_dataset_trees' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_dataset_trees@@PHYLONN_1'>
      <parameter type-id='eb041061' name='dataset'/>
      <return type-id='231c3f2a'/>
    </function-decl>
    <function-decl name='phylonn_dataset_truth' mangled-name='phylonn_dataset_truth' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_dataset_truth@@PHYLONN_1'>
      <parameter type-id='eb041061' name='dataset'/>
      <return type-id='99f3d185'/>
    </function-decl>
    <function-decl name='phylonn_dataset_tips' mangled-name='phylonn_dataset_tips' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_dataset_tips@@PHYLONN_1'>
      <parameter type-id='eb041061' name='dataset'/>
      <return type-id='99f3d185'/>
    </function-decl>
    <function-decl name='phylonn_dataset_shifts' mangled-name='phylonn_dataset_shifts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_dataset_shifts@@PHYLONN_1'>
      <parameter type-id='eb041061' name='dataset'/>
      <return type-id='99f3d185'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/diversification/keyed_table.c' language='LANG_C11'>
    <function-decl name='phylonn_table_read' mangled-name='phylonn_table_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_table_read@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/diversification/lineages/tip_states.c' language='LANG_C11'>
    <function-decl name='phylonn_table_read_traits' mangled-name='phylonn_table_read_traits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_table_read_traits@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/diversification/methods/network/estimator.c' language='LANG_C11'>
    <pointer-type-def type-id='2d98285b' size-in-bits='64' id='cfa384f2'/>
    <function-decl name='phylonn_estimator_free' mangled-name='phylonn_estimator_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_estimator_free@@PHYLONN_1'>
      <parameter type-id='cfa384f2' name='estimator'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_estimator_describe' mangled-name='phylonn_estimator_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_estimator_describe@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='339cbfd3' name='estimator'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_estimator_history' mangled-name='phylonn_estimator_history' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_estimator_history@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='339cbfd3' name='estimator'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/diversification/methods/network/estimator_file.c' language='LANG_C11'>
    <pointer-type-def type-id='cfa384f2' size-in-bits='64' id='b66a2008'/>
    <class-decl name='phylonn_output' is-struct='yes' visibility='default' is-declaration-only='yes' id='ec0adfad'/>
    <function-decl name='phylonn_estimator_save' mangled-name='phylonn_estimator_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_estimator_save@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='339cbfd3' name='estimator'/>
      <parameter type-id='4d4b0a4f' name='output'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_estimator_load_memory' mangled-name='phylonn_estimator_load_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_estimator_load_memory@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='eaa32e2f' name='bytes'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='b66a2008' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_estimator_load' mangled-name='phylonn_estimator_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_estimator_load@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='b66a2008' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_estimator_bundled' mangled-name='phylonn_estimator_bundled' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_estimator_bundled@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='model'/>
      <parameter type-id='80f4b756' name='prior'/>
      <parameter type-id='80f4b756' name='architecture_name'/>
      <parameter type-id='b66a2008' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/diversification/methods/network/training/train.c' language='LANG_C11'>
    <qualified-type-def type-id='38797782' const='yes' id='1e7ab392'/>
    <pointer-type-def type-id='1e7ab392' size-in-bits='64' id='b328eaa8'/>
    <function-decl name='phylonn_train' mangled-name='phylonn_train' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_train@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='838fa4a6' name='model'/>
      <parameter type-id='b328eaa8' name='options'/>
      <parameter type-id='b66a2008' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_train_dataset' mangled-name='phylonn_train_dataset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_train_dataset@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='b328eaa8' name='options'/>
      <parameter type-id='b66a2008' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_train_trees' mangled-name='phylonn_train_trees' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_train_trees@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='99f3d185' name='truth'/>
      <parameter type-id='0d317539' name='columns'/>
      <parameter type-id='b328eaa8' name='options'/>
      <parameter type-id='b66a2008' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/diversification/model_by_name.c' language='LANG_C11'>
    <pointer-type-def type-id='9eccf698' size-in-bits='64' id='4976568b'/>
    <pointer-type-def type-id='4976568b' size-in-bits='64' id='464a5f73'/>
    <function-decl name='phylonn_model_create' mangled-name='phylonn_model_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_model_create@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='80f4b756' name='dependence'/>
      <parameter type-id='464a5f73' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/diversification/models/model.c' language='LANG_C11'>
    <function-decl name='phylonn_model_free' mangled-name='phylonn_model_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_model_free@@PHYLONN_1'>
      <parameter type-id='4976568b' name='model'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_model_name' mangled-name='phylonn_model_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_model_name@@PHYLONN_1'>
      <parameter type-id='838fa4a6' name='model'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='phylonn_model_parameters' mangled-name='phylonn_model_parameters' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_model_parameters@@PHYLONN_1'>
      <parameter type-id='838fa4a6' name='model'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='phylonn_model_parameter' mangled-name='phylonn_model_parameter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_model_parameter@@PHYLONN_1'>
      <parameter type-id='838fa4a6' name='model'/>
      <parameter type-id='9da381c4' name='index'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='phylonn_model_explain' mangled-name='phylonn_model_explain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_model_explain@@PHYLONN_1'>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='80f4b756' name='word'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/diversification/models/own_model.c' language='LANG_C11'>
    <qualified-type-def type-id='fd649925' const='yes' id='82a706f5'/>
    <pointer-type-def type-id='82a706f5' size-in-bits='64' id='8befd10d'/>
    <function-decl name='phylonn_model_define' mangled-name='phylonn_model_define' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_model_define@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='8befd10d' name='options'/>
      <parameter type-id='464a5f73' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/figure/drawing.c' language='LANG_C11'>
    <function-decl name='phylonn_figures_save' mangled-name='phylonn_figures_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_figures_save@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='99f3d185' name='figures'/>
      <parameter type-id='80f4b756' name='folder'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/figure/losses.c' language='LANG_C11'>
    <function-decl name='phylonn_estimator_figures' mangled-name='phylonn_estimator_figures' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_estimator_figures@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='339cbfd3' name='estimator'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/figure/plot/plot.c' language='LANG_C11'>
    <qualified-type-def type-id='654dc079' const='yes' id='5dcbd969'/>
    <pointer-type-def type-id='5dcbd969' size-in-bits='64' id='eae70479'/>
    <function-decl name='phylonn_plot' mangled-name='phylonn_plot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_plot@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='99f3d185' name='rows'/>
      <parameter type-id='eae70479' name='options'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/nn/checkpoint.c' language='LANG_C11'>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <function-decl name='phylonn_checkpoint_seed' mangled-name='phylonn_checkpoint_seed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_checkpoint_seed@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='5d6479ae' name='seed'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/nn/device_choice.c' language='LANG_C11'>
    <class-decl name='inputs_read' is-struct='yes' visibility='default' is-declaration-only='yes' id='395887f0'/>
    <class-decl name='phylonn_journal' is-struct='yes' visibility='default' is-declaration-only='yes' id='43cfb1cd'/>
    <function-decl name='phylonn_context_set_device' mangled-name='phylonn_context_set_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_context_set_device@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_devices' mangled-name='phylonn_devices' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_devices@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/paper/import_evonn.c' language='LANG_C11'>
    <function-decl name='phylonn_import_evonn' mangled-name='phylonn_import_evonn' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_import_evonn@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='gnn_path'/>
      <parameter type-id='80f4b756' name='lstm_path'/>
      <parameter type-id='80f4b756' name='model_name'/>
      <parameter type-id='b66a2008' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/paper/reproduce.c' language='LANG_C11'>
    <qualified-type-def type-id='ad0f5f9f' const='yes' id='509860af'/>
    <pointer-type-def type-id='509860af' size-in-bits='64' id='64dff15f'/>
    <function-decl name='phylonn_reproduce' mangled-name='phylonn_reproduce' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_reproduce@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='study_name'/>
      <parameter type-id='64dff15f' name='options'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/report/report.c' language='LANG_C11'>
    <class-decl name='phylonn_output' is-struct='yes' visibility='default' is-declaration-only='yes' id='ec0adfae'/>
    <function-decl name='phylonn_report' mangled-name='phylonn_report' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_report@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='f3a7e423' name='options'/>
      <parameter type-id='4d4b0a4f' name='page'/>
      <parameter type-id='4a62d2ad' name='rows'/>
      <parameter type-id='eaa32e2f' name='rows_user'/>
      <parameter type-id='4a62d2ad' name='figures'/>
      <parameter type-id='eaa32e2f' name='figures_user'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/run/cluster.c' language='LANG_C11'>
    <qualified-type-def type-id='b1decdb3' const='yes' id='5414e143'/>
    <pointer-type-def type-id='5414e143' size-in-bits='64' id='c5ded84b'/>
    <pointer-type-def type-id='b1decdb3' size-in-bits='64' id='e71c3dae'/>
    <function-decl name='phylonn_cluster_init' mangled-name='phylonn_cluster_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_cluster_init@@PHYLONN_1'>
      <parameter type-id='e71c3dae' name='cluster'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_context_set_cluster' mangled-name='phylonn_context_set_cluster' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_context_set_cluster@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='c5ded84b' name='cluster'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/run/journal.c' language='LANG_C11'>
    <pointer-type-def type-id='45c2ad31' size-in-bits='64' id='ec768181'/>
    <class-decl name='inputs_read' is-struct='yes' visibility='default' is-declaration-only='yes' id='395887f1'/>
    <function-decl name='phylonn_journal_free' mangled-name='phylonn_journal_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_journal_free@@PHYLONN_1'>
      <parameter type-id='45c2ad31' name='journal'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_journal_open' mangled-name='phylonn_journal_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_journal_open@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='80f4b756' name='job'/>
      <parameter type-id='9da381c4' name='resume'/>
      <parameter type-id='5d6479ae' name='seed'/>
      <parameter type-id='ec768181' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_context_set_journal' mangled-name='phylonn_context_set_journal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_context_set_journal@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='45c2ad31' name='journal'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/run/merge.c' language='LANG_C11'>
    <class-decl name='phylonn_output' is-struct='yes' visibility='default' is-declaration-only='yes' id='ec0adfaf'/>
    <function-decl name='phylonn_merge' mangled-name='phylonn_merge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_merge@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='13956559' name='paths'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='4d4b0a4f' name='output'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/run/output.c' language='LANG_C11'>
    <enum-decl name='phylonn_format' id='64ea7660'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PHYLONN_CSV' value='1'/>
      <enumerator name='PHYLONN_TSV' value='2'/>
      <enumerator name='PHYLONN_JSON' value='3'/>
    </enum-decl>
    <typedef-decl name='phylonn_format' type-id='64ea7660' id='578e9264'/>
    <typedef-decl name='phylonn_write_callback' type-id='40a3f6a3' id='f3962abc'/>
    <pointer-type-def type-id='ca4f66ef' size-in-bits='64' id='40a3f6a3'/>
    <pointer-type-def type-id='4d4b0a4f' size-in-bits='64' id='12215cff'/>
    <function-decl name='phylonn_output_open' mangled-name='phylonn_output_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_output_open@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='12215cff' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_output_open_callback' mangled-name='phylonn_output_open_callback' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_output_open_callback@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='f3962abc' name='callback'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <parameter type-id='12215cff' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_output_set_shard' mangled-name='phylonn_output_set_shard' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_output_set_shard@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='4d4b0a4f' name='output'/>
      <parameter type-id='80f4b756' name='part'/>
      <parameter type-id='80f4b756' name='job'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_output_write' mangled-name='phylonn_output_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_output_write@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='4d4b0a4f' name='output'/>
      <parameter type-id='eaa32e2f' name='bytes'/>
      <parameter type-id='b59d7dce' name='count'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_output_write_table' mangled-name='phylonn_output_write_table' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_output_write_table@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='4d4b0a4f' name='output'/>
      <parameter type-id='99f3d185' name='table'/>
      <parameter type-id='578e9264' name='format'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_output_commit' mangled-name='phylonn_output_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_output_commit@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='4d4b0a4f' name='output'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_output_free' mangled-name='phylonn_output_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_output_free@@PHYLONN_1'>
      <parameter type-id='4d4b0a4f' name='output'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='ca4f66ef'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/sequence/alignment/alignment.c' language='LANG_C11'>
    <enum-decl name='alphabet' id='9f5b6ea3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PROTEIN' value='0'/>
      <enumerator name='DNA' value='1'/>
    </enum-decl>
    <class-decl name='phylonn_alignment' size-in-bits='512' is-struct='yes' visibility='default' id='f0e88f33'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='letters' type-id='5a91d387' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='sites' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='residues' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='names' type-id='7d3cd834' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='name_text' type-id='8e09b8d6' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='alphabet' type-id='9f5b6ea3' id='5a91d387'/>
    <typedef-decl name='phylonn_alignment' type-id='f0e88f33' id='b00bde14'/>
    <pointer-type-def type-id='80f4b756' size-in-bits='64' id='7d3cd834'/>
    <qualified-type-def type-id='b00bde14' const='yes' id='ccc913c4'/>
    <pointer-type-def type-id='ccc913c4' size-in-bits='64' id='4e8a5faa'/>
    <pointer-type-def type-id='b00bde14' size-in-bits='64' id='5ca017c3'/>
    <class-decl name='phylonn_output' is-struct='yes' visibility='default' is-declaration-only='yes' id='ec0adfb0'/>
    <function-decl name='phylonn_alignment_free' mangled-name='phylonn_alignment_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_alignment_free@@PHYLONN_1'>
      <parameter type-id='5ca017c3' name='alignment'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_alignment_count' mangled-name='phylonn_alignment_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_alignment_count@@PHYLONN_1'>
      <parameter type-id='4e8a5faa' name='alignment'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='phylonn_alignment_sites' mangled-name='phylonn_alignment_sites' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_alignment_sites@@PHYLONN_1'>
      <parameter type-id='4e8a5faa' name='alignment'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='phylonn_alignment_alphabet' mangled-name='phylonn_alignment_alphabet' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_alignment_alphabet@@PHYLONN_1'>
      <parameter type-id='4e8a5faa' name='alignment'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='phylonn_alignment_name' mangled-name='phylonn_alignment_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_alignment_name@@PHYLONN_1'>
      <parameter type-id='4e8a5faa' name='alignment'/>
      <parameter type-id='9da381c4' name='index'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='phylonn_alignment_sequence' mangled-name='phylonn_alignment_sequence' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_alignment_sequence@@PHYLONN_1'>
      <parameter type-id='4e8a5faa' name='alignment'/>
      <parameter type-id='9da381c4' name='index'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='phylonn_alignment_write' mangled-name='phylonn_alignment_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_alignment_write@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='4e8a5faa' name='alignment'/>
      <parameter type-id='4d4b0a4f' name='output'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/sequence/alignment/formats/read.c' language='LANG_C11'>
    <qualified-type-def type-id='7e6689a9' const='yes' id='afeca599'/>
    <pointer-type-def type-id='afeca599' size-in-bits='64' id='a488d8c9'/>
    <pointer-type-def type-id='5ca017c3' size-in-bits='64' id='b905a3cb'/>
    <function-decl name='phylonn_alignment_read_with' mangled-name='phylonn_alignment_read_with' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_alignment_read_with@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='a488d8c9' name='options'/>
      <parameter type-id='b905a3cb' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_alignment_parse_with' mangled-name='phylonn_alignment_parse_with' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_alignment_parse_with@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='text'/>
      <parameter type-id='b59d7dce' name='length'/>
      <parameter type-id='a488d8c9' name='options'/>
      <parameter type-id='b905a3cb' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_alignment_from_sequences_with' mangled-name='phylonn_alignment_from_sequences_with' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_alignment_from_sequences_with@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='13956559' name='names'/>
      <parameter type-id='13956559' name='sequences'/>
      <parameter type-id='a488d8c9' name='options'/>
      <parameter type-id='b905a3cb' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_alignment_read' mangled-name='phylonn_alignment_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_alignment_read@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='80f4b756' name='letters'/>
      <parameter type-id='b905a3cb' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_alignment_parse' mangled-name='phylonn_alignment_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_alignment_parse@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='text'/>
      <parameter type-id='b59d7dce' name='length'/>
      <parameter type-id='80f4b756' name='letters'/>
      <parameter type-id='b905a3cb' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_alignment_from_sequences' mangled-name='phylonn_alignment_from_sequences' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_alignment_from_sequences@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='13956559' name='names'/>
      <parameter type-id='13956559' name='sequences'/>
      <parameter type-id='80f4b756' name='letters'/>
      <parameter type-id='b905a3cb' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/sequence/infer/distance/distances.c' language='LANG_C11'>
    <qualified-type-def type-id='7454cd09' const='yes' id='2f14f639'/>
    <pointer-type-def type-id='2f14f639' size-in-bits='64' id='30ff5fe9'/>
    <class-decl name='phylonn_output' is-struct='yes' visibility='default' is-declaration-only='yes' id='ec0adfb1'/>
    <function-decl name='phylonn_distances' mangled-name='phylonn_distances' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_distances@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='4e8a5faa' name='alignment'/>
      <parameter type-id='30ff5fe9' name='options'/>
      <parameter type-id='7408d286' name='square'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_distances_write' mangled-name='phylonn_distances_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_distances_write@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='4e8a5faa' name='alignment'/>
      <parameter type-id='30ff5fe9' name='options'/>
      <parameter type-id='4d4b0a4f' name='output'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/sequence/infer/infer.c' language='LANG_C11'>
    <qualified-type-def type-id='0f71b588' const='yes' id='8c5eb2f8'/>
    <pointer-type-def type-id='8c5eb2f8' size-in-bits='64' id='cb138096'/>
    <function-decl name='phylonn_infer' mangled-name='phylonn_infer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_infer@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='4e8a5faa' name='alignment'/>
      <parameter type-id='cb138096' name='options'/>
      <parameter type-id='6f8eabce' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_log_probability' mangled-name='phylonn_log_probability' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_log_probability@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='4e8a5faa' name='alignment'/>
      <parameter type-id='c10e5357' name='network'/>
      <parameter type-id='75358c17' name='tree'/>
      <parameter type-id='7408d286' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/sequence/infer/network/network.c' language='LANG_C11'>
    <pointer-type-def type-id='11660437' size-in-bits='64' id='2f29b63c'/>
    <function-decl name='phylonn_sequence_network_free' mangled-name='phylonn_sequence_network_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_sequence_network_free@@PHYLONN_1'>
      <parameter type-id='2f29b63c' name='network'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_sequence_network_describe' mangled-name='phylonn_sequence_network_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_sequence_network_describe@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='c10e5357' name='network'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_sequence_network_history' mangled-name='phylonn_sequence_network_history' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_sequence_network_history@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='c10e5357' name='network'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/sequence/infer/network/network_file.c' language='LANG_C11'>
    <pointer-type-def type-id='2f29b63c' size-in-bits='64' id='54a9a4a2'/>
    <class-decl name='phylonn_output' is-struct='yes' visibility='default' is-declaration-only='yes' id='ec0adfb2'/>
    <function-decl name='phylonn_sequence_network_save' mangled-name='phylonn_sequence_network_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_sequence_network_save@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='c10e5357' name='network'/>
      <parameter type-id='4d4b0a4f' name='output'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_sequence_network_load_memory' mangled-name='phylonn_sequence_network_load_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_sequence_network_load_memory@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='eaa32e2f' name='bytes'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='54a9a4a2' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_sequence_network_load' mangled-name='phylonn_sequence_network_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_sequence_network_load@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='54a9a4a2' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/sequence/infer/network/train.c' language='LANG_C11'>
    <qualified-type-def type-id='061cad8f' const='yes' id='3dfe307f'/>
    <pointer-type-def type-id='3dfe307f' size-in-bits='64' id='ec2615cf'/>
    <function-decl name='phylonn_train_sequences' mangled-name='phylonn_train_sequences' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_train_sequences@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='ec2615cf' name='options'/>
      <parameter type-id='54a9a4a2' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/sequence/infer/phyloformer/import.c' language='LANG_C11'>
    <function-decl name='phylonn_import_phyloformer' mangled-name='phylonn_import_phyloformer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_import_phyloformer@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='54a9a4a2' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/sequence/infer/screen/summary.c' language='LANG_C11'>
    <function-decl name='phylonn_alignment_describe' mangled-name='phylonn_alignment_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_alignment_describe@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='4e8a5faa' name='alignment'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/sequence/simulate/evolve.c' language='LANG_C11'>
    <typedef-decl name='phylonn_alignment_sink' type-id='7c7737aa' id='7bdca726'/>
    <pointer-type-def type-id='edc85d00' size-in-bits='64' id='7c7737aa'/>
    <function-decl name='phylonn_evolve' mangled-name='phylonn_evolve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_evolve@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='d89eecfb' name='options'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='7bdca726' name='sink'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-type size-in-bits='64' id='edc85d00'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='4e8a5faa'/>
      <parameter type-id='75358c17'/>
      <return type-id='2ffcddcd'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/table/table.c' language='LANG_C11'>
    <function-decl name='phylonn_table_free' mangled-name='phylonn_table_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_table_free@@PHYLONN_1'>
      <parameter type-id='5c92f860' name='table'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_table_rows' mangled-name='phylonn_table_rows' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_table_rows@@PHYLONN_1'>
      <parameter type-id='99f3d185' name='table'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='phylonn_table_columns' mangled-name='phylonn_table_columns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_table_columns@@PHYLONN_1'>
      <parameter type-id='99f3d185' name='table'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='phylonn_table_find' mangled-name='phylonn_table_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_table_find@@PHYLONN_1'>
      <parameter type-id='99f3d185' name='table'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='phylonn_table_type' mangled-name='phylonn_table_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_table_type@@PHYLONN_1'>
      <parameter type-id='99f3d185' name='table'/>
      <parameter type-id='9da381c4' name='column'/>
      <return type-id='37aeb123'/>
    </function-decl>
    <function-decl name='phylonn_table_name' mangled-name='phylonn_table_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_table_name@@PHYLONN_1'>
      <parameter type-id='99f3d185' name='table'/>
      <parameter type-id='9da381c4' name='column'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='phylonn_table_integer' mangled-name='phylonn_table_integer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_table_integer@@PHYLONN_1'>
      <parameter type-id='99f3d185' name='table'/>
      <parameter type-id='9da381c4' name='row'/>
      <parameter type-id='9da381c4' name='column'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='phylonn_table_real' mangled-name='phylonn_table_real' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_table_real@@PHYLONN_1'>
      <parameter type-id='99f3d185' name='table'/>
      <parameter type-id='9da381c4' name='row'/>
      <parameter type-id='9da381c4' name='column'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='phylonn_table_text' mangled-name='phylonn_table_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_table_text@@PHYLONN_1'>
      <parameter type-id='99f3d185' name='table'/>
      <parameter type-id='9da381c4' name='row'/>
      <parameter type-id='9da381c4' name='column'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/table/table_columns.c' language='LANG_C11'>
    <qualified-type-def type-id='37aeb123' const='yes' id='757cb933'/>
    <pointer-type-def type-id='757cb933' size-in-bits='64' id='0c57625b'/>
    <qualified-type-def type-id='eaa32e2f' const='yes' id='83be723c'/>
    <pointer-type-def type-id='83be723c' size-in-bits='64' id='7acd98a2'/>
    <function-decl name='phylonn_table_from_columns' mangled-name='phylonn_table_from_columns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_table_from_columns@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='9da381c4' name='rows'/>
      <parameter type-id='9da381c4' name='columns'/>
      <parameter type-id='13956559' name='names'/>
      <parameter type-id='0c57625b' name='types'/>
      <parameter type-id='7acd98a2' name='values'/>
      <parameter type-id='055cdc7e' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_table_copy_column' mangled-name='phylonn_table_copy_column' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_table_copy_column@@PHYLONN_1'>
      <parameter type-id='99f3d185' name='table'/>
      <parameter type-id='9da381c4' name='column'/>
      <parameter type-id='eaa32e2f' name='values'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_table_append' mangled-name='phylonn_table_append' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_table_append@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='055cdc7e' name='all'/>
      <parameter type-id='99f3d185' name='rows'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/tree/consensus/consensus.c' language='LANG_C11'>
    <qualified-type-def type-id='fe647293' const='yes' id='67daeb63'/>
    <pointer-type-def type-id='67daeb63' size-in-bits='64' id='c6a063eb'/>
    <function-decl name='phylonn_consensus_stream' mangled-name='phylonn_consensus_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_consensus_stream@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='c6a063eb' name='given'/>
      <parameter type-id='6f8eabce' name='tree'/>
      <parameter type-id='055cdc7e' name='splits'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_consensus' mangled-name='phylonn_consensus' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_consensus@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='231c3f2a' name='trees'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='c6a063eb' name='options'/>
      <parameter type-id='6f8eabce' name='tree'/>
      <parameter type-id='055cdc7e' name='splits'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/tree/formats/newick_write.c' language='LANG_C11'>
    <class-decl name='phylonn_output' is-struct='yes' visibility='default' is-declaration-only='yes' id='ec0adfb3'/>
    <function-decl name='phylonn_tree_write' mangled-name='phylonn_tree_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_tree_write@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='75358c17' name='tree'/>
      <parameter type-id='4d4b0a4f' name='output'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/tree/formats/reader_next.c' language='LANG_C11'>
    <function-decl name='phylonn_reader_next' mangled-name='phylonn_reader_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_reader_next@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='6f8eabce' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_tree_parse' mangled-name='phylonn_tree_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_tree_parse@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='text'/>
      <parameter type-id='6f8eabce' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/tree/formats/reader_open.c' language='LANG_C11'>
    <pointer-type-def type-id='2994d169' size-in-bits='64' id='b8456c79'/>
    <function-decl name='phylonn_reader_free' mangled-name='phylonn_reader_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_reader_free@@PHYLONN_1'>
      <parameter type-id='2994d169' name='reader'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_reader_open' mangled-name='phylonn_reader_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_reader_open@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='13956559' name='paths'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='b8456c79' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_reader_open_text' mangled-name='phylonn_reader_open_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_reader_open_text@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='80f4b756' name='text'/>
      <parameter type-id='b59d7dce' name='length'/>
      <parameter type-id='b8456c79' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_reader_open_trees' mangled-name='phylonn_reader_open_trees' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_reader_open_trees@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='231c3f2a' name='trees'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='b8456c79' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_reader_open_callback' mangled-name='phylonn_reader_open_callback' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_reader_open_callback@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='fd6a3aa3' name='callback'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='b8456c79' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_reader_name_files' mangled-name='phylonn_reader_name_files' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_reader_name_files@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='13956559' name='names'/>
      <parameter type-id='9da381c4' name='count'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/tree/formats/reader_select.c' language='LANG_C11'>
    <qualified-type-def type-id='fd19e732' const='yes' id='614e1f22'/>
    <pointer-type-def type-id='614e1f22' size-in-bits='64' id='35fad998'/>
    <function-decl name='phylonn_reader_select' mangled-name='phylonn_reader_select' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_reader_select@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='2994d169' name='reader'/>
      <parameter type-id='35fad998' name='options'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/tree/from_arrays.c' language='LANG_C11'>
    <function-decl name='phylonn_tree_from_parents' mangled-name='phylonn_tree_from_parents' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_tree_from_parents@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='9da381c4' name='nodes'/>
      <parameter type-id='505bed1a' name='parents'/>
      <parameter type-id='a6370261' name='lengths'/>
      <parameter type-id='13956559' name='labels'/>
      <parameter type-id='6f8eabce' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_tree_from_times' mangled-name='phylonn_tree_from_times' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_tree_from_times@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='a6370261' name='ages'/>
      <parameter type-id='6f8eabce' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/tree/tree.c' language='LANG_C11'>
    <function-decl name='phylonn_tree_copy' mangled-name='phylonn_tree_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_tree_copy@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='75358c17' name='tree'/>
      <parameter type-id='6f8eabce' name='out'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_tree_free' mangled-name='phylonn_tree_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_tree_free@@PHYLONN_1'>
      <parameter type-id='c88cbd90' name='tree'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_tree_set_name' mangled-name='phylonn_tree_set_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_tree_set_name@@PHYLONN_1'>
      <parameter type-id='a2e45a91' name='ctx'/>
      <parameter type-id='c88cbd90' name='tree'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='2ffcddcd'/>
    </function-decl>
    <function-decl name='phylonn_tree_name' mangled-name='phylonn_tree_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_tree_name@@PHYLONN_1'>
      <parameter type-id='75358c17' name='tree'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='phylonn_tree_tips' mangled-name='phylonn_tree_tips' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_tree_tips@@PHYLONN_1'>
      <parameter type-id='75358c17' name='tree'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='phylonn_tree_nodes' mangled-name='phylonn_tree_nodes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_tree_nodes@@PHYLONN_1'>
      <parameter type-id='75358c17' name='tree'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='phylonn_tree_parent' mangled-name='phylonn_tree_parent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_tree_parent@@PHYLONN_1'>
      <parameter type-id='75358c17' name='tree'/>
      <parameter type-id='9da381c4' name='node'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='phylonn_tree_copy_nodes' mangled-name='phylonn_tree_copy_nodes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_tree_copy_nodes@@PHYLONN_1'>
      <parameter type-id='75358c17' name='tree'/>
      <parameter type-id='cb785ebf' name='parents'/>
      <parameter type-id='7408d286' name='lengths'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='phylonn_tree_length' mangled-name='phylonn_tree_length' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_tree_length@@PHYLONN_1'>
      <parameter type-id='75358c17' name='tree'/>
      <parameter type-id='9da381c4' name='node'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='phylonn_tree_label' mangled-name='phylonn_tree_label' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='phylonn_tree_label@@PHYLONN_1'>
      <parameter type-id='75358c17' name='tree'/>
      <parameter type-id='9da381c4' name='node'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
</abi-corpus>

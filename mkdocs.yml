# The manual as a site. scripts/manual builds it.
site_name: libphylonn
site_description: Speciation and extinction from dated trees, and trees from alignments
site_dir: build-manual/site
use_directory_urls: false

strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: readthedocs
  highlightjs: false # The theme would fetch that script from another site.
  navigation_depth: 2
extra_css: [site.css]

plugins: [search]
markdown_extensions:
  - toc: {permalink: true}

nav:
  - Home: README.md
  - Getting started:
      - install.md
      - quick-start.md
      - quick-start-r.md
      - quick-start-python.md
      - quick-start-c.md
      - other-programs.md
  - Concepts:
      - dated-trees.md
      - models.md
      - recent-splits.md
      - methods.md
      - model-choice.md
      - statuses.md
      - glossary.md
  - Tasks:
      - prepare.md
      - estimate.md
      - pool.md
      - compare.md
      - diversity-limit.md
      - shifts.md
      - traits.md
      - report.md
      - simulate.md
      - infer.md
      - dating.md
      - tree-samples.md
      - evolve.md
      - training.md
      - clusters.md
      - gpu.md
  - Reference:
      - options.md
      - commands.md
      - sequence-commands.md
      - inputs.md
      - alignments.md
      - status-rules.md
      - priors.md
      - likelihood.md
      - checks.md
      - lineage-models.md
      - statistics.md
      - training-reference.md
      - sequence-networks.md
      - phyloformer.md
      - packages.md
      - c-api.md
      - c-reference.md
      - limits.md
      - references.md
  - Validation:
      - accuracy.md
      - lineage-accuracy.md
      - tree-accuracy.md
      - speed.md
      - reproduce.md
  - Development:
      - architecture.md
      - networks.md
      - compact.md
      - extending.md
      - formats.md
      - writing.md

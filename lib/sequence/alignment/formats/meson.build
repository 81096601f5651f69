library_sources += files(
  'alphabet.c', 'clustal.c', 'detect.c', 'dots.c', 'draft.c', 'fasta.c', 'finish.c', 'lines.c',
  'mega.c', 'nexus.c', 'phylip.c', 'phylip_frame.c', 'pir.c', 'prose.c', 'read.c',
  'scanner.c', 'stockholm.c',
)

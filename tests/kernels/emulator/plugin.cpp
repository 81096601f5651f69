/* The plugin's own source, against the headers beside this file. */
#include "cuda/plugin.cu" /* NOLINT(bugprone-suspicious-include) */

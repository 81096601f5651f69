/* Alignments that are not ours to distribute. Without their folder, this is skipped. */
#include "support/support.h"

static const char *shared;

static int64_t occurrences(const phylonn_alignment *alignment, char residue)
{
    int64_t count = 0;
    for (int64_t i = 0; i < phylonn_alignment_count(alignment); i++)
        for (const char *at = phylonn_alignment_sequence(alignment, i); *at; at++)
            count += *at == residue;
    return count;
}

TEST(real_files_have_the_counts_that_dendropy_reads)
{
    static const struct {
        const char *file, *letters;
        int64_t count, sites, gaps, unknown;
    } files[] = {
        {"proteic.phy", "protein", 37, 547, 0, 0},
        {"vertebrates.phy", "dna", 17, 1998, 36, 0},
        {"woodmouse.fasta", "dna", 15, 965, 0, 105},
        {"chloroplast.fasta", "protein", 19, 5144, 0, 0},
        {"primates.nex", "dna", 12, 898, 30, 0},
        {"avian_ovomucoids.nex", "protein", 89, 88, 140, 180},
    };
    for (int64_t i = 0; i < COUNT_OF(files); i++) {
        phylonn_alignment *got;
        const char *path = format_text("%s/reference/sequences/real/%s", shared, files[i].file);
        assert_ok(phylonn_alignment_read(ctx, path, NULL, &got));
        assert_string_equal(phylonn_alignment_alphabet(got), files[i].letters);
        assert_int_equal(phylonn_alignment_count(got), files[i].count);
        assert_int_equal(phylonn_alignment_sites(got), files[i].sites);
        assert_int_equal(occurrences(got, '-'), files[i].gaps);
        assert_int_equal(occurrences(got, *files[i].letters == 'd' ? 'N' : 'X'), files[i].unknown);
        phylonn_alignment_free(got);
    }
}

int main(int argc, char **argv)
{
    shared = reference_folder(argc, argv);
    const struct CMUnitTest tests[] = {CASE(real_files_have_the_counts_that_dendropy_reads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

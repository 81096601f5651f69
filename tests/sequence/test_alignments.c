/* Reading alignments as users have them. */
#include "support/faulty_host.h"

static const char *const three =
    ">Homo\nACGTACGTAC-T\n>Pan\nACGAACGTRCNT\n>Gorilla\nACGAACGTRCNT\n";

enum { FIRST_WITH_AN_END = 7 };

static const char *const forms_of_three[] = {
    "My title\n\n>Homo a man\r\nacgu acgu\r\nac~u\r\n;remark\r\n> Pan\r\nACGAACGTRC?T\r\n\r\n"
    ">Gorilla\tgorilla\rACGAAC\xC2\xA0GTRCXT",
    "\xEF\xBB\xBF>Homo\nACGTACGTAC-T\n>Pan\n...A....R.N.\n>Gorilla\n...A....R.N.\n",
    ">Homo\nACGTACGTAC.T\n>Pan\nACGAACGTRCNT\n>Gorilla\nACGAACGTRCNT\n",
    "MUSCLE (3.8) multiple sequence alignment\n\nHomo ACGTAC 6\nPan  ACGAAC 6\nGorilla ACGAAC 6\n"
    "   *** **\n\nHomo GTAC-T 11\nPan GTRCNT 12\nGorilla GTRCNT 12\n** * *\n",
    "MUSCLE aligned these\n>Homo\nACGTACGTAC*T\n>Pan\nACGAACGTRCNT\n>Gorilla\nACGAACGTRCNT\n",
    ">DL;Homo\n\nACGTAC\nGTAC-T\n*\n>DL;Pan\nchimpanzee\nACGAACGTRCNT*\nC;A note\n\n"
    ">N1;Gorilla\n\ngorilla\n\nACGAAC\n\nGTRCNT*\n",
    "#mega\nTITLE: apes\nA comment\n#Homo ACGTAC \"exon\" GTAC-T\n#Pan\n...A.. ..R.?.\n"
    "#Gorilla\n...A.. ..R.?.\n",
    /* The formats from here on say where they end. */
    "# STOCKHOLM 1.0\n#=GF ID apes\nHomo ACGUAC\n#=GR Homo SS <<..>>\nPan ACGAAC\nGorilla acgaac\n"
    "\nHomo GUAC.U\nPan GURCNU\nGorilla GURCNU\n#=GC RF xxxx.x\n//\n",
    "#MEGA\n!Title The apes' genes\n!Format DataType=RNA NSeqs=3 NSites=12\n Identical=: Indel = _;"
    "\n!Gene=one;\n#Homo_{we} ACG UAC [6]\n#Pan{they} :::A::\n#Gorilla_{a=b|c=d} :::A::\n"
    "!Label ___+++;\n[a [nested]\n#comment]\n!Domain=two;\n#Homo GUAC_U\n#Pan ::R:N:\n"
    "#Gorilla ::R:N:\n",
    "3 12 G\nG 2\n111111\n222222\n>Homo\nACG TAC 6\nGTA C-T 12\n>Pan\nACG AAC GTR CNT\n"
    ">Gorilla\nACG AAC GTR CNT\n\nSome notes.\n3 1\n(Homo,Pan,Gorilla);\n",
    "3 12 GCI\nG 2 1 3\nHomo\nPan\nGorilla\n1\nACGTAC\nACGAAC\nACGAAC\n7\nGTAC-T\nGTRCNT\nGTRCNT\n"
    "// end\nACGTACGTACGT\n",
    "#NEXUS\nbegin taxa; dimensions ntax=3; end; begin taxa; dimensions ntax=1; end;\n"
    "begin data; dimensions ntax=1 nchar=1; format gap=A transpose datatype=continuous; matrix 1;"
    " end;\nbegin characters; dimensions nchar=12; format datatype=dna interleave; matrix\n"
    "Homo ACGTAC\nPan ACGAAC\nGorilla ACGAAC\nhomo GTAC-T\nPan GTRCNT\nGorilla GTRCNT\n; end;\n"
    "begin characters; dimensions nchar=1; matrix x 0; end; begin sets; charset a=1-3; end;",
    "3 apes\n 3 12\nHomo ACGTACGTAC-T\nPan\tACGAACGTRCNT\n\nGorilla  ACGAAC GTRCNT\n",
    "3 12\nHomo\nACGTAC\nGTAC-T\nPan ACG\nAACGTRCNT\nGorilla\nA..A....R.N.\n",
    "3 12\r\nHomo ACGTAC\r\nPan ACGAAC\r\nGorilla ACGAAC\r\n\r\n  GTAC-T\r\n  GTRCNT\r\n  "
    "GTRCNT\r\n",
    "3 12 I\nHomo ACGTAC\nPan ACGAAC\nGorilla ACGAAC\nHomo GTAC-T\nPan GTRCNT\nGorilla GTRCNT\n",
    "#NEXUS\nThree apes\nbegin data; dimensions ntax=3 nchar=12; matrix Homo ACGTACGTAC-T Pan "
    "ACGAACGTRCNT\n"
    "Gorilla ACGAAC\nGTRCNT; end;",
    "#nexus\n[a [nested] remark;]\nBEGIN TAXA; DIMENSIONS NTAX = 3; TAXLABELS Homo Pan "
    "'Go;rilla';\n"
    "END; begin other; format transpose; matrix 1; end;\nBEGIN CHARACTERS; DIMENSIONS NCHAR=12;\n"
    "FORMAT DATATYPE=RNA SYMBOLS=\"A C G U\" GAP=_ MISSING=0 MATCHCHAR=: INTERLEAVE;\nMATRIX\n"
    "[1]\n'Homo' ACGU[x\n]AC [6]\nPan :::A::\nGorilla ACGAAC\n\n"
    "Homo GUAC_U\nPan GU{AG}C0:\nGorilla GU(a,g)C{ACG}U\n;\nEND;\nbegin trees; tree t=(1,2,3); "
    "end;",
};

static phylonn_status try_text(phylonn_context *own, const char *text, const char *letters)
{
    phylonn_alignment *alignment;
    const phylonn_status status =
        phylonn_alignment_parse(own, text, strlen(text), letters, &alignment);
    assert_true((status == PHYLONN_OK) == (alignment != NULL));
    phylonn_alignment_free(alignment);
    return status;
}

static const char *fasta_and_free(phylonn_alignment *alignment)
{
    text_buffer *text;
    assert_ok(phylonn_alignment_write(ctx, alignment, open_memory(&text)));
    phylonn_alignment_free(alignment);
    return text->data;
}

static const char *as_fasta(const char *text, const char *letters)
{
    phylonn_alignment *alignment;
    assert_ok(phylonn_alignment_parse(ctx, text, strlen(text), letters, &alignment));
    return fasta_and_free(alignment);
}

TEST(every_format_and_layout_gives_the_same_alignment)
{
    for (int64_t i = 0; i < COUNT_OF(forms_of_three) - 1; i++)
        assert_string_equal(as_fasta(forms_of_three[i], NULL), three);
    assert_string_equal(as_fasta(forms_of_three[COUNT_OF(forms_of_three) - 1], NULL),
                        ">Homo\nACGTACGTAC-T\n>Pan\nACGAACGTRCNT\n>Gorilla\nACGAACGTRCVT\n");
}

TEST(names_may_have_spaces_or_touch_their_residues)
{
    const char *want = ">H. sapiens\nACGTAC\n>H. erectus\nACGTAA\n";
    assert_string_equal(as_fasta(want, NULL), want);
    assert_string_equal(as_fasta("2 6\nH. sapiensACGTAC\nH. erectusACGTAA\n", NULL), want);
    assert_string_equal(as_fasta("2 6\nH.\xC2\xA0sapiensACGTAC\nH. erectusACGTAA\n", NULL), want);
    assert_string_equal(as_fasta("2 6\nH. sapiensACG\nH. erectusACG\nTAC\nTAA\n", NULL), want);
    assert_string_equal(as_fasta("2 2\nHomo sapiens 1  AC\nHomo sapiens 2\tAA\n", NULL),
                        ">Homo sapiens 1\nAC\n>Homo sapiens 2\nAA\n");
    assert_string_equal(
        as_fasta("#NEXUS begin data; dimensions ntax=1 nchar=2; matrix 'it''s [a]' AC;", NULL),
        ">it's [a]\nAC\n");
}

TEST(an_ambiguous_layout_is_refused_until_the_header_settles_it)
{
    const char *rows = "\nA CC\nG TT\nC AA\nT GG\n";
    assert_fails(try_text(ctx, format_text("2 5%s", rows), NULL), PHYLONN_ERR_FORMAT, "add S or I");
    assert_string_equal(as_fasta(format_text("2 5 S%s", rows), NULL), ">A\nCCGTT\n>C\nAATGG\n");
    assert_string_equal(as_fasta(format_text("2 5 I%s", rows), NULL), ">A\nCCCAA\n>G\nTTTGG\n");
}

TEST(the_alphabet_is_detected_or_given)
{
    assert_string_equal(as_fasta(">a\nmkleBZJUO*?x\n", NULL), ">a\nMKLEBZJXXXXX\n");
    assert_string_equal(as_fasta(">a\nACGTACGTACGURYSWKMBDHV?\n", NULL),
                        ">a\nACGTACGTACGTRYSWKMBDHVN\n");
    assert_string_equal(as_fasta(">a\nMKVHRD?\n", NULL), ">a\nMKVHRDX\n");
    assert_string_equal(as_fasta(">a\nMKVHRD?\n", "DNA"), ">a\nMKVHRDN\n");
    assert_string_equal(as_fasta(">a\nACGU?\n", "protein"), ">a\nACGXX\n");
    assert_string_equal(as_fasta(">a\nMKLE\n>b\nMK..\n", NULL), ">a\nMKLE\n>b\nMK--\n");
    assert_fails(try_text(ctx, ">a\nMKLE\n", "rna"), PHYLONN_ERR_FORMAT, "'L' at site 3");
    assert_fails(try_text(ctx, three, "codon"), PHYLONN_ERR_ARGUMENT, "alphabet");
}

TEST(ambiguity_codes_make_no_protein_and_peptides_no_dna)
{
    static const char *const cases[][2] = {
        {">a\nACGT\n>b\nRYRY\n>c\nMSKW\n>d\nRMSK\n", "dna"},
        {">a\nRYRRYYRYRYYRRYRYRRYYRY\n>b\nRYRRYYRYRYYRRYRYRRYYRR\n", "dna"},
        {">a\nMKWVTHRDS\n>b\nMKWVAHRDS\n>c\nMRWVTHKDS\n", "protein"},
        {">a\nMARYRRRSRSRRRRRRRRSRRRRRGRRRRRY\n", "protein"},
        {">a\nMKVH*\n", "protein"},
    };
    for (int64_t i = 0; i < COUNT_OF(cases); i++) {
        phylonn_alignment *got;
        assert_ok(phylonn_alignment_parse(ctx, cases[i][0], strlen(cases[i][0]), NULL, &got));
        assert_string_equal(phylonn_alignment_alphabet(got), cases[i][1]);
        phylonn_alignment_free(got);
    }
    assert_string_equal(as_fasta(">a\nMKLE!*\n", NULL), ">a\nMKLE-X\n");
}

#define DATA "#NEXUS\nbegin data; dimensions ntax=2 nchar=4;\n"

TEST(the_option_for_dots_comes_before_the_declaration)
{
    const char *text = DATA "format matchchar=.; matrix a ACGT b ..T.;";
    phylonn_alignment_options options;
    phylonn_alignment_options_init(&options, sizeof options);
    phylonn_alignment *got;
    assert_ok(phylonn_alignment_parse_with(ctx, text, strlen(text), &options, &got));
    assert_string_equal(fasta_and_free(got), ">a\nACGT\n>b\nACTT\n");
    options.dots = "gap";
    assert_ok(phylonn_alignment_parse_with(ctx, text, strlen(text), &options, &got));
    assert_string_equal(fasta_and_free(got), ">a\nACGT\n>b\n--T-\n");
    options.dots = "match";
    assert_fails(phylonn_alignment_parse_with(ctx, ">a\nA.\n", 6, &options, &got),
                 PHYLONN_ERR_FORMAT, "it has dots itself");
    options.dots = "stop";
    assert_fails(phylonn_alignment_parse_with(ctx, text, strlen(text), &options, &got),
                 PHYLONN_ERR_ARGUMENT, "gap or match");
}

TEST(a_fault_is_named_with_its_sequence_and_line)
{
    static const char *const cases[][2] = {
        {" \n", "empty"},
        {"LOCUS a\n\n1 acgt\n", "not an alignment"},
        {"CLUSTAL W\n\nH sapiens ACGT\n", "line 3: in Clustal's format"},
        {"CLUSTAL W\na AC\na AC\n", "both called 'a'"},
        {"CLUSTAL W\na AC\nb AC\nc AC\n\na GT\nc GT\n", "line 7: expected more of sequence 'b'"},
        {"CLUSTAL W\na AC\nb AC\nCLUSTAL W (1.83) again\n", "line 4: another alignment"},
        {"# STOCKHOLM 1.0\na AC\nb AC\n", "cut short"},
        {"# STOCKHOLM 1.0\na AC\n//\n# STOCKHOLM 1.0\n", "line 4: another alignment"},
        {"#MEGA\n!Format DataType=Distance;\n", "line 2: the datatype is 'Distance'"},
        {"#MEGA\n!Format NSeqs=3;\n#a AC\n#b AC\n", "declares 3 sequences, but has 2"},
        {"#MEGA\n#a AC\n!Gene=b;\nGT\n", "line 4: in MEGA's format, residues must follow"},
        {">P1;a\nkinase\nMKVL*\n>P1;b\nligase\nMKIL\n", "line 6: sequence 'b' does not end in '*'"},
        {"2 4 P\na ACGT\nb ACGT\n1 1 2 1\n", "site patterns"},
        {"2 4\na ACGT\nb ACGT\n\nACG\nACG\n", "line 5: 'ACG' follows"},
        {"1 4\na MKLE\nA note.\nb mkle\n", "line 4: 'b' follows"},
        {"1 4\nSequence01ACGT\nSequence02ACGA\n", "line 3: 'Sequence02ACGA' follows"},
        {"1 4\na ACGT\nb 2  acgtacgtac gtacgtacgt acgtacgtac 30\n", "line 3: 'b' follows"},
        {">a\nACGT\n>b\nACGA\n>c\n....\n", "does a dot mean"},
        {"a\nACGTACGTACGTACGTACGTACGTACGT\n>b\nAC\n", "line 2: residues come before any name"},
        {">a\nACG\n>b\nACGT\n>c\nACGT\n", "line 1: sequence 'a' has 3 sites, but 'c' has 4"},
        {">a\n>b\n", "no sites"},
        {">a\nAC\n>\nAC\n", "line 3: sequence 2 has no name"},
        {">a\nAC\n>b\nAC\n>a\nAC\n", "line 5: sequences 1 and 3 are both called 'a'"},
        {">a\r\nAC\r\nG7\r\n", "line 3: sequence 'a' has '7' at site 4"},
        {">a\nAC\xE2\x80\x93T\n", "has '\xE2\x80\x93' at site 3"},
        {">a\nACGTACGT\n>b\nACGT\nACeT\n", "line 5: sequence 'b' has 'e' at site 7, which is not"},
        {"3 4\na ACGT\nb ACG\nc ACGT\n", "line 3: sequence 'b' has 3 sites, but the file declares"},
        {"2 4\na ACGTA\nb ACGT\n", "line 2: sequence 'a' has 5 sites"},
        {"2 4\na AC\nb AC\n\nGT\nG%\n", "line 6: sequence 'b' has '%' at site 4"},
        {"3 4\na ACGT\nb ACGT\n", "declares 3 sequences, but has 2"},
        {"1 4\na ACGT\nb ACGT\n", "line 3: 'b' follows the 1 sequences"},
        {"1 4\na ACGT\n1 4\na ACGT\n", "line 3: another alignment"},
        {"2 4\na ACGT\na ACGT\n", "both called 'a'"},
        {"0 4\n", "no sequences"},
        {"#NEXUS begin trees; tree t=(a,b); end;", "no DATA"},
        {"#NEXUS begin data; matrix a AC;", "ntax and nchar"},
        {"#NEXUS begin data; dimensions ntax=two;", "ntax cannot be 'two'"},
        {DATA "format datatype=standard;", "line 3: the datatype is 'standard'"},
        {DATA "format transpose;", "'transpose'"},
        {DATA "format gap=-", "cut short"},
        {DATA "matrix\na ACG\nb ACGT\n;", "line 5: sequence 'a' has 3 sites before this line"},
        {DATA "matrix\na ACGT\nb ACGTA\n;", "line 5: sequence 'b' has 5 sites"},
        {DATA "matrix\na ACGT\nb ACGT\nc ACGT;", "line 6: 'c' follows"},
        {DATA "matrix\na ACGT\nb AC[GT\n;", "line 5: this comment"},
        {DATA "matrix\na AC{GT\nb ACGT\n;", "line 4: sequence 'a' has '{'"},
        {DATA "format matchchar=.; matrix\na A.GT\nb ACGT;", "line 4: sequence 'a' has the match"},
        {DATA "format interleave; matrix\na AC\nb AC\nb GT\na GT;",
         "more of sequence 'a', not 'b'"},
        {DATA "matrix a ACGT b ACGT; end; begin data; matrix", "a second block"},
    };
    for (int64_t i = 0; i < COUNT_OF(cases); i++)
        assert_fails(try_text(ctx, cases[i][0], NULL), PHYLONN_ERR_FORMAT, cases[i][1]);
}

TEST(a_file_cut_short_anywhere_is_never_read_as_a_smaller_one)
{
    for (int64_t i = FIRST_WITH_AN_END; i < COUNT_OF(forms_of_three); i++) {
        const char *whole = as_fasta(forms_of_three[i], NULL);
        for (int length = 0; forms_of_three[i][length]; length++) {
            const char *part = format_text("%.*s", length, forms_of_three[i]);
            if (try_text(ctx, part, NULL) == PHYLONN_OK)
                assert_string_equal(as_fasta(part, NULL), whole);
        }
    }
}

TEST(the_limits_are_enforced)
{
    assert_fails(try_text(ctx, "100001 4\na ACGT\n", NULL), PHYLONN_ERR_LIMIT, "100000 sequences");
    assert_fails(try_text(ctx, "4 99999999999999999999999\n", NULL), PHYLONN_ERR_LIMIT, "residues");
    assert_fails(try_text(ctx, format_text(">%010001d\nAC\n", 0), NULL), PHYLONN_ERR_LIMIT, "name");
    text_buffer many = {0};
    for (int i = 0; i < 100000; i++) text_printf(ctx, &many, ">s%d\nAC\n", i);
    assert_ok(try_text(ctx, many.data, NULL));
    text_add(ctx, &many, ">last\nAC\n");
    assert_fails(try_text(ctx, many.data, NULL), PHYLONN_ERR_LIMIT, "100000 sequences");
    text_release(&many);
}

TEST(files_may_be_gzipped_or_in_utf16)
{
    phylonn_alignment *alignment;
    assert_ok(phylonn_alignment_read(ctx, write_text("a.gz", three), NULL, &alignment));
    phylonn_table *row;
    assert_ok(phylonn_alignment_describe(ctx, alignment, &row));
    assert_string_equal(table_as(keep_table(row), PHYLONN_CSV),
                        "sequences,sites,alphabet,gaps,ambiguous,identical\n"
                        "3,12,dna,0.0277777777778,0.111111111111,1\n");
    assert_string_equal(fasta_and_free(alignment), three);
    const char wide[] = "\xFF\xFE>\0a\0\n\0G\0";
    assert_ok(phylonn_alignment_read(ctx, write_bytes("b", wide, 10), NULL, &alignment));
    assert_string_equal(fasta_and_free(alignment), ">a\nG\n");
    assert_fails(phylonn_alignment_read(ctx, write_bytes("c", wide + 2, 8), NULL, &alignment),
                 PHYLONN_ERR_FORMAT, "c: the input has NUL bytes");
    assert_fails(phylonn_alignment_read(ctx, "absent", NULL, &alignment), PHYLONN_ERR_IO, "absent");
}

TEST(sequences_from_memory_get_the_same_checks)
{
    const char *names[] = {"a b", "c"}, *rows[] = {"acgu", "AC?-"};
    phylonn_alignment *made;
    assert_ok(phylonn_alignment_from_sequences(ctx, 2, names, rows, NULL, &made));
    assert_string_equal(fasta_and_free(made), ">a b\nACGT\n>c\nACN-\n");
    rows[1] = "AC";
    assert_fails(phylonn_alignment_from_sequences(ctx, 2, names, rows, NULL, &made),
                 PHYLONN_ERR_FORMAT, "sequence 'c' has 2 sites");
    assert_fails(phylonn_alignment_from_sequences(ctx, 0, names, rows, NULL, &made),
                 PHYLONN_ERR_FORMAT, "no sequences");
    rows[1] = NULL;
    assert_fails(phylonn_alignment_from_sequences(ctx, 2, names, rows, NULL, &made),
                 PHYLONN_ERR_ARGUMENT, "NULL");
}

static phylonn_status read_every_form(phylonn_context *own)
{
    for (int64_t i = 0; i < COUNT_OF(forms_of_three); i++)
        RETURN_IF_FAILED(try_text(own, forms_of_three[i], NULL));
    phylonn_alignment *alignment;
    phylonn_table *row;
    RETURN_IF_FAILED(phylonn_alignment_read(own, "a.gz", NULL, &alignment));
    const phylonn_status status = phylonn_alignment_describe(own, alignment, &row);
    phylonn_table_free(row);
    phylonn_alignment_free(alignment);
    return status;
}

TEST(reading_survives_lack_of_memory_and_cancellation)
{
    write_text("a.gz", three);
    assert_survives_faults(read_every_form);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_format_and_layout_gives_the_same_alignment),
        CASE(names_may_have_spaces_or_touch_their_residues),
        CASE(an_ambiguous_layout_is_refused_until_the_header_settles_it),
        CASE(the_alphabet_is_detected_or_given),
        CASE(ambiguity_codes_make_no_protein_and_peptides_no_dna),
        CASE(the_option_for_dots_comes_before_the_declaration),
        CASE(a_fault_is_named_with_its_sequence_and_line),
        CASE(a_file_cut_short_anywhere_is_never_read_as_a_smaller_one),
        CASE(the_limits_are_enforced),
        CASE(files_may_be_gzipped_or_in_utf16),
        CASE(sequences_from_memory_get_the_same_checks),
        CASE(reading_survives_lack_of_memory_and_cancellation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

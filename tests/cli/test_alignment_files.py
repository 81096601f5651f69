"""Alignments that could be misread, or give a wrong tree, without any error."""

import random
import re
import unittest
from pathlib import Path

from command_case import PITFALLS, CommandCase, rows_of

COMPLEMENT = str.maketrans("ACGT", "TGCA")
AMINO_ACIDS = "ACDEFGHIKLMNPQRSTVWY"


def mutated(draw, residues, chance, letters=AMINO_ACIDS):
    return "".join(draw.choice(letters) if draw.random() < chance else c for c in residues)


def pir(records):
    return "".join(f">P1;{name}\n{lines}*\n" for name, lines in records.items())


def fasta(sequences):
    return "".join(f">{name}\n{residues}\n" for name, residues in sequences.items())


def sequences_in(text):
    lines = text.splitlines()
    return {name[1:]: residues for name, residues in zip(lines[::2], lines[1::2], strict=True)}


def reverse_complement(residues):
    return residues[::-1].translate(COMPLEMENT)


def named_in(remarks):
    return set(re.findall(r"'(\w+)'", remarks))


class AlignmentCase(CommandCase):
    def read(self, name, options=""):
        done = self.run_command(f"alignment {PITFALLS / name} --fasta {options}")
        return sequences_in(done.stdout)

    def shape(self, name):
        [row] = rows_of(self.run_command(f"alignment {PITFALLS / name} --format csv").stdout)
        return int(row["sequences"]), int(row["sites"]), row["alphabet"]

    def refusal(self, name, command="alignment"):
        return self.run_command(f"{command} {PITFALLS / name}", status=1).stderr

    def evolved(self, model="gtr", sites=400):
        line = f"evolve --tree small.nwk --rate 0.01 --model {model} --sites {sites} --seed 2"
        return sequences_in(self.run_command(line).stdout)

    def parse(self, text):
        return sequences_in(self.run_command("alignment --fasta -", stdin=text).stdout)

    def assert_refused(self, text, reason):
        self.assertRegex(self.run_command("alignment -", stdin=text, status=1).stderr, reason)

    def alphabet_of(self, *rows):
        done = self.run_on("alignment --format csv", dict(enumerate(rows)))
        return rows_of(done.stdout)[0]["alphabet"]

    def run_on(self, line, sequences, status=0):
        return self.run_command(f"{line} -", stdin=fasta(sequences), status=status)


class Residues(AlignmentCase):
    def test_a_declared_gap_makes_a_dot_a_match(self):
        self.assertEqual(
            list(self.read("dots-become-gaps.nex").values()),
            ["ACGTTGCAAGCT", "ACATTGCAAGCT", "ATGTTG--AGCT", "ACGCTGCAAGTA"],
        )

    def test_clear_evidence_decides_what_a_dot_means(self):
        written = sequences_in((PITFALLS / "gapdots.fa").read_text())
        as_gaps = {name: row.replace(".", "-") for name, row in written.items()}
        self.assertEqual(self.read("gapdots.fa"), as_gaps)
        written = sequences_in((PITFALLS / "dots.fa").read_text())
        for name, row in self.read("dots.fa").items():
            pairs = zip(written["T1"], written[name], strict=True)
            self.assertEqual(row, "".join(first if own == "." else own for first, own in pairs))

    def test_mixed_evidence_is_asked_about_and_the_answer_is_followed(self):
        for name, answer, clear in [
            ("gapdots.phy", "gap", "gapdots.fa"),
            ("dots_edit.fa", "match", "dots.fa"),
        ]:
            for command in ("alignment", "distances", "infer"):
                self.assertRegex(self.refusal(name, command), "does a dot mean.*'T3'.*--dots gap")
                self.assertEqual(
                    self.run_command(f"{command} {PITFALLS / name} --dots {answer}").stdout,
                    self.run_command(f"{command} {PITFALLS / clear}").stdout,
                )

    def test_a_sorted_file_of_matches_is_not_read_as_gaps(self):
        written = sequences_in((PITFALLS / "dots.fa").read_text())
        done = self.run_on("alignment", dict(reversed(written.items())), status=1)
        self.assertIn("seem to repeat 'T1'", done.stderr)

    def test_dna_rich_in_ambiguity_codes_is_dna(self):
        self.assertEqual(self.shape("iupac-as-protein.fasta"), (6, 80, "dna"))

    def test_proteins_made_only_of_codes_for_dna_are_protein(self):
        peptide, silk = "RKWSHMVDRKYSWKHVRDMKSWRK", "GAGAGS" * 5 + "GAGYGAGVGAGY"
        for row in (peptide, peptide + "AT", silk, silk + "*"):
            self.assertEqual(self.alphabet_of(row, row, "S" + row[1:]), "protein", row)

    def test_stops_at_every_end_are_a_sign_of_protein(self):
        for row in ("GATCAGNA", "GATCSGNATKCAGWTACVGATHCA"):
            self.assertEqual(self.alphabet_of(row + "A*", row + "*-"), "protein")
            self.assertEqual(self.alphabet_of(row + "A*", row + "AA"), "dna")
        self.assertEqual(self.alphabet_of("ACGT" * 9 + "*", "ACGA" * 9 + "*"), "dna")

    def test_deleted_bases_and_frameshifts_are_gaps(self):
        self.assertEqual(self.shape("star-in-dna.fasta"), (4, 24, "dna"))
        self.assertEqual(self.read("star-in-dna.fasta")["Bru"], "CAGAT-TTCATATTATGAAGCAAA")
        self.assertEqual(self.read("macse.fa")["b"], "ATGGC-AAATAA")


class Formats(AlignmentCase):
    def test_clustal(self):
        self.assertEqual(self.shape("clustal.aln"), (4, 24, "protein"))
        self.assertEqual(self.read("clustal.aln")["Dov"], "CNDNGLKYLYKWGQPTNVNTQMAN")

    def test_stockholm(self):
        self.assertEqual(
            self.read("stockholm.sto"),
            {"Ara/1-10": "MKVL--ATGHED", "Bru/3-14": "MKILQSATGHEE", "Cex/1-9": "MRVL---TGHED"},
        )

    def test_mega(self):
        self.assertEqual(self.shape("mega.meg"), (4, 24, "dna"))
        self.assertEqual(self.read("mega.meg"), self.read("peer-objects.fasta"))

    def test_pir(self):
        self.assertEqual(
            self.read("pir.pir"), {"Ara": "MKVLATGHED", "Bru": "MKILATGHEE", "Cex": "MRVL-TGHED"}
        )

    def test_pir_without_descriptions_keeps_its_first_lines(self):
        block = "MKVLATGHED"
        for first in (block * 6, " ".join([block] * 4), "acgtacgtac" * 3):
            for lines in ([first, "ACG"], [first, first, "ACG"]):
                whole = "".join(lines).replace(" ", "").upper()
                text = pir(dict.fromkeys("ab", "\n".join(lines)))
                self.assertEqual(self.parse(text), dict.fromkeys("ab", whole))

    def test_a_description_of_letters_alone_is_not_read_as_residues(self):
        plain = {"a": "MKVLATGHEDWW", "b": "MKILATGHEEWW"}
        for words in ("O-methyltransferase-like-protein", "HBA", "HEMOGLOBIN ALPHA CHAIN", "."):
            text = pir({name: f"{words}\n{row}" for name, row in plain.items()})
            self.assertEqual(self.parse(text), plain)
        text = pir({"a": f"CARBOXYLESTERASE\n{plain['a']}", "b": f"esterase 2\n{plain['b']}"})
        self.assertEqual(self.parse(text), plain)

    def test_pir_in_doubt_is_refused(self):
        short = dict.fromkeys("ab", "MKVLATGHED\nMKILATGHEE")
        self.assert_refused(pir(short), "line 2: .*description or residues.*blank line")
        read = self.parse(pir({name: f"\n{lines}" for name, lines in short.items()}))
        self.assertEqual(read["a"], "MKVLATGHEDMKILATGHEE")
        full = "MKVLATGHED" * 6
        mixed = {"a": f"kinase\n{full}", "b": f"{full}\n{full}"}
        self.assert_refused(pir(mixed), "line 5: .*residues, but line 2 .*description")

    def test_a_chain_break_in_pir_is_a_gap(self):
        text = pir({"a": "structureX:a:1:A::::::\nMKVL/TGH", "b": "sequence:b::::::::\nMK-L/TGE"})
        self.assertEqual(self.parse(text), {"a": "MKVL-TGH", "b": "MK-L-TGE"})

    def test_words_after_a_name_in_mega_are_not_read_as_residues(self):
        for words in ("human\n", "HUMAN\n", "human ", "human heart\n", "Homo sapiens\n"):
            text = f"#mega\n!Title t;\n#a {words}MKVLATGHED\n#b {words}MKILATGHED\n"
            self.assert_refused(text, f"line 3: '{words.split()[0]}' after the name 'a'")
        for start in ('"human"\nMKVLATGHED\n', "MKVLATGHED\n", "MKVLA TGHED\n", "MKV LAT GHE D"):
            self.assertEqual(self.parse(f"#mega\n#a {start} WWY\n"), {"a": "MKVLATGHEDWWY"})

    def test_a_masked_sequence_after_phylip_is_no_note(self):
        for row, extra in [
            ("ACGTTGCA", "acGTtgCA"),
            ("ACGTTGCA", "acGTtg"),
            ("MKILATGH", "MKilatGH"),
            ("MKILATGH", "Mkilatgh"),
            ("MKILATGH", "MKil atGH"),
            ("MKILATGHED" * 4, "MKilatGHED " * 3),
        ]:
            text = f"2 {len(row)}\na {row}\nb {row}\n"
            self.assert_refused(f"{text}c {extra}\n", "line 4: 'c' follows the 2 sequences")
            self.assertEqual(len(self.parse(f"{text}Aligned with ClustalW by Ann Lee\n")), 2)

    def test_a_name_that_repeats_inside_a_block_is_refused(self):
        block = "Homo ACGTAC\nPan ACGTAA\n"
        marked = "Homo ACGTAC\nPan ACGTAA\n#=GR Pan SS <<..>>\n"
        for form, rows in [("CLUSTAL W\n\n{}", block), ("# STOCKHOLM 1.0\n{}//\n", marked)]:
            for newline in ("\n", "\n\n"):
                joined = form.format(rows + rows).replace("\n", newline)
                self.assert_refused(joined, "one block are both called 'Homo'")
                parted = form.format(f"{rows}\n{rows}").replace("\n", newline)
                self.assertEqual(self.parse(parted), {"Homo": "ACGTAC" * 2, "Pan": "ACGTAA" * 2})
        described = "#=GS Homo DE we\nHomo ACGTAC\n#=GS Pan DE they\nPan ACGTAA\n"
        read = self.parse(f"# STOCKHOLM 1.0\n{described}\n{block}//\n")
        self.assertEqual(read["Pan"], "ACGTAA" * 2)

    def test_a_sequence_called_muscle_is_no_header(self):
        rows = "".join(f"{name} {'ACGT' * 10}\n" for name in ("liver", "muscle", "skin", "bone"))
        self.assert_refused(rows, "not an alignment")
        self.assertEqual(len(self.parse(f"CLUSTAL W\n\n{rows}")), 4)

    def test_paml(self):
        for name in ("paml-names.phy", "paml-options.phy"):
            self.assertEqual(
                self.read(name), {"Ara": "ATGAAACCC", "Bru": "ATGAAGCCC", "Cex": "ATGCAGCCT"}
            )

    def test_nexus_with_a_block_of_traits(self):
        self.assertEqual(
            self.read("nexus-other-blocks.nex"),
            {"Ara": "ACGTTGCA", "Bru": "ACATTGCA", "Cex": "ATGTTG--"},
        )

    def test_an_underscore_is_a_space_in_nexus(self):
        self.assertEqual(self.shape("nexus-underscore.nex"), (3, 12, "dna"))
        self.assertEqual(self.read("nexus-underscore.nex")["Ara alba"], "ACGTTGCAAGCT")

    def test_text_after_phylip_is_left_out_and_shown(self):
        self.assertEqual(self.shape("trailing-text.phy"), (3, 8, "dna"))
        done = self.run_command(f"alignment {PITFALLS / 'trailing-text.phy'}")
        self.assertIn("line 5 with 'Dov Eli'", done.stderr)

    def test_other_formats_are_refused_by_name_with_a_way_to_convert_them(self):
        self.assertRegex(self.refusal("msf.msf"), "MSF.*seqret")
        self.assertRegex(self.refusal("nexml.xml"), "NeXML.*DendroPy")
        self.assertRegex(self.refusal("phyloxml.xml"), "phyloXML.*Biopython")


class EmptyParts(AlignmentCase):
    LINES = ("infer --samples 20", "infer --method bme --samples 20", "distances")

    def test_a_majority_of_empty_columns_changes_nothing(self):
        padded = self.read("empty-columns.fasta")
        plain = {name: row.replace("-", "") for name, row in padded.items()}
        self.assertEqual(len(padded["Ara"]) - len(plain["Ara"]), 240)
        self.assertEqual(self.run_on("infer", padded).stdout, self.run_on("infer", plain).stdout)

    def test_empty_columns_change_nothing(self):
        for model, unknown in [("gtr", "N"), ("lg", "X")]:
            plain = self.evolved(model, sites=60)
            padded = {
                name: f"--{row[:20]}{'-?'[i % 2] * 30}{row[20:]}{unknown * 9}"
                for i, (name, row) in enumerate(plain.items())
            }
            for line in self.LINES:
                done = self.run_on(line, padded)
                self.assertEqual((done.stdout, done.stderr), (self.run_on(line, plain).stdout, ""))

    def test_empty_parts_change_nothing_for_a_phyloformer(self):
        sizes = "--count 8 --epochs 1 --width 8 --depth 1 --heads 2 --taxa 5 --sites 30"
        self.run_command(f"train-sequences --architecture phyloformer {sizes} -o net")
        plain = self.evolved("lg", sites=30)
        padded = {name: f"-{row[:9]}X-?{row[9:]}" for name, row in plain.items()} | {"e": ""}
        for line in ("distances --network net", "infer --network net --samples 3"):
            self.assertEqual(self.run_on(line, padded).stdout, self.run_on(line, plain).stdout)

    def test_empty_sequences_are_left_out_and_counted(self):
        plain = self.evolved(sites=60)
        empty = {f"e{i}": ["", "-" * 60, "N?-" * 20][i % 3] for i in range(59)}
        mixed = {"e0": "", **plain, **empty}
        for line in self.LINES:
            done = self.run_on(line, mixed)
            self.assertEqual(done.stdout, self.run_on(line, plain).stdout)
            self.assertIn("59 empty sequences", done.stderr)
            self.assertEqual(named_in(done.stderr), set(empty))
        self.assertEqual(len(sequences_in(self.run_on("alignment --fasta", mixed).stdout)), 66)

    def test_too_little_may_be_left(self):
        done = self.run_on("infer", {"a": "ACGT", "b": "ACGA", "c": "--NN"}, status=1)
        self.assertIn("there are two besides those that are empty", done.stderr)
        done = self.run_on("distances", {"a": "--", "b": "-?"}, status=1)
        self.assertIn("only gaps and unknown", done.stderr)


class Misfits(AlignmentCase):
    def assert_names(self, sequences, fault, names):
        for line in ("alignment", "distances", "infer --samples 0"):
            [remark] = self.run_on(line, sequences).stderr.splitlines()
            self.assertIn(fault, remark)
            self.assertEqual(named_in(remark), set(names))

    def test_a_sound_alignment_gets_no_remark(self):
        for model in ("gtr", "lg"):
            self.assertEqual(self.run_on("infer", self.evolved(model)).stderr, "")

    def test_short_reversed_sequences_are_named(self):
        self.assert_names(self.read("no-long-branch-remark.fasta"), "reverse-comp", ["Bru", "Eli"])
        self.assert_names(self.read("remark-lost-in-bindings.fasta"), "reverse-comp", ["Cex"])

    def test_the_smaller_group_is_named_whichever_comes_first(self):
        for sites in (400, 30000):
            genes = self.evolved(sites=sites)
            for names in ("A", "ABC", "BEG"):
                turned = {name: reverse_complement(genes[name]) for name in names}
                self.assert_names(genes | turned, "reverse-comp", names)

    def test_shifted_sequences_are_named(self):
        for model in ("gtr", "lg"):
            genes = self.evolved(model)
            shifted = {name: f"---{genes[name][:-3]}" for name in "AF"}
            self.assert_names(genes | shifted, "misaligned", "AF")
            lost_one = f"{genes['C'][:200]}{genes['C'][201:]}-"
            self.assert_names(genes | {"C": lost_one}, "misaligned", "C")

    def test_sequences_that_were_only_padded_get_a_remark(self):
        genes = self.evolved().items()
        padded = {name: row[i:].ljust(400, "-") for i, (name, row) in enumerate(genes)}
        self.assertIn("misaligned", self.run_on("distances", padded).stderr)

    def test_distant_sequences_that_were_only_padded_get_a_remark(self):
        draw = random.Random(1)
        for letters, chance in [("ACGT", 0.4), (AMINO_ACIDS, 0.5)]:
            root = draw.choices(letters, k=150)
            rows = [mutated(draw, root, chance, letters)[i:] for i in range(6)]
            padded = {i: row.ljust(150, "-") for i, row in enumerate(rows)}
            self.assert_names(padded, "seem unaligned", [])
            aligned = {i: row.rjust(150, "-") for i, row in enumerate(rows)}
            self.assertEqual(self.run_on("infer", aligned).stderr, "")

    def test_many_saturated_branches_get_a_remark(self):
        draw = random.Random(1)
        for letters in ("ACGT", AMINO_ACIDS):
            unrelated = {i: "".join(draw.choices(letters, k=200)) for i in range(8)}
            for method in ("bayesnj", "bme"):
                [remark] = self.run_on(f"infer --method {method}", unrelated).stderr.splitlines()
                self.assertIn("of the 13 branches have over 2 substitutions", remark)

    def test_a_protein_of_repeats_is_not_called_misaligned(self):
        for seed in range(10):
            draw = random.Random(seed)
            unit = draw.choices(AMINO_ACIDS, k=70)
            root = "".join(mutated(draw, unit, 0.03) for _ in range(5))
            genes = {f"s{i}": mutated(draw, root, 0.15) for i in range(10)}
            self.assertEqual(self.run_on("alignment", genes).stderr, "")
        self.assert_names(genes | {"s3": f"---{genes['s3'][:-3]}"}, "misaligned", ["s3"])

    def test_a_hairpin_is_not_called_reversed(self):
        stem = self.evolved()["A"][:60]
        changed = "".join(c.translate(COMPLEMENT) if i % 7 == 0 else c for i, c in enumerate(stem))
        hairpins = {name: stem + reverse_complement(changed) for name in "ABC"}
        hairpins["D"] = changed + reverse_complement(stem)
        self.assertEqual(self.run_on("alignment", hairpins).stderr, "")

    def test_unrelated_sequences_are_named_by_their_branches(self):
        genes = self.evolved()
        one, other = ("".join(random.Random(seed).choices("ACGT", k=400)) for seed in (1, 2))
        for second in (other, one):
            remark = self.run_on("infer", genes | {"x": one, "y": second}).stderr
            self.assertIn("over half of the tree", remark)
            self.assertEqual(named_in(remark), {"x", "y"})

    def test_quiet_silences_the_remarks(self):
        Path("odd.fa").write_text(fasta(self.read("no-long-branch-remark.fasta") | {"e": ""}))
        self.assertEqual(self.run_command("infer odd.fa --quiet").stderr, "")


if __name__ == "__main__":
    unittest.main()

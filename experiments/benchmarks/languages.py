"""A multilingual model's scores in each language, as the table of its card.

python -m experiments.benchmarks.languages MODEL CORPORA [CODE ...]
"""

import sys
from itertools import groupby
from pathlib import Path
from statistics import mean

from casepunct.evaluation.scores import counts_by_document, rates
from casepunct.evaluation.tables import Table
from casepunct.experiment import score
from casepunct.languages import plain_language

# The nine main languages have all their test files of running text, and each other language one.
CORPORA = """
ar_xquad bg_tatoeba ca_parlament cs_eltec cs_parczech da_europarl de_bundestag
de_bundestag_questions de_europarl el_europarl es_ancora es_europarl es_parlamint fi_europarl
fr_diabla fr_europarl fr_fredsum hi_xquad hr_set hu_nerkor id_gsd it_europarl it_markit
it_parlamint lv_lvtb nl_alpino nl_europarl no_bokmaal pl_constitution_committee pl_eltec pt_bosque
pt_europarl pt_petrogold pt_porttinari ro_rrt ru_factrueval ru_gsd ru_taiga ru_wikinews ru_xquad
sk_snk sl_ssj sv_europarl tr_parlamint uk_parlamint
bn_tico19 fa_seraji gl_parlamint he_knesset_committees is_modern ja_wikinews ko_wikinews
lt_alksnis ms_tico19 sr_set sw_tico19 ta_tico19 tl_tico19 ur_tico19 vi_wikipedia zh_cmrc
zh_sayit_hant
"""
# Only the few foreign words in their files have a case.
CASELESS = {"ar", "bn", "fa", "he", "hi", "ja", "ko", "ta", "ur", "zh"}
PLAIN_MARKS = {"EXCLAMATION": "FULLSTOP", "COLON": "COMMA"}
MARKS = ["COMMA", "FULLSTOP", "QUESTION"]


def main(model, corpora, *codes):
    rows = []
    for code, names in groupby(CORPORA.split(), lambda name: name[:2]):
        if codes and code not in codes:
            continue
        scores = {name: f1_scores(model, Path(corpora, name), code) for name in names}
        marks, case = map(mean, zip(*scores.values(), strict=True))
        files = ", ".join(
            f"{name} {own:.1f}" if len(scores) > 1 else name for name, (own, _) in scores.items()
        )
        rows.append(
            [plain_language(code).names[0], marks, None if code in CASELESS else case, files]
        )
        print(*rows[-1], file=sys.stderr, flush=True)
    header = ["Language", "Marks F1", "Case F1", "Test files, with their marks F1"]
    print(Table("Languages", header, sorted(rows), digits=1).markdown())


def plainly(label):
    """A label's name, with `!` counted as a stop and `:` as a comma."""
    return "+".join(PLAIN_MARKS.get(part, part) for part in label.split("+"))


def f1_scores(model, corpus, code):
    """F1 for the three marks and for case."""
    run = score(model, corpus=str(corpus), lang=code, splits=["test"], task="stream")
    table = run.predictions["test"]
    plain = table.assign(**{side: table[side].map(plainly) for side in ("gold", "predicted")})
    marks = counts_by_document(plain, "punctuation", MARKS)
    case = counts_by_document(run.predictions["test"], "case")
    return [100 * float(rates(*counts.sum(axis=0))["f"]) for counts in (marks, case)]


if __name__ == "__main__":
    main(*sys.argv[1:])

import pytest

from casepunct import CasepunctError
from casepunct.features.feature_set import load_feature_set


def test_the_papers_sets_build_on_each_other():
    base, first, lexical, full = map(load_feature_set, ["base", "first-tag", "lexical", "all"])
    assert (len(base.templates), first.templates) == (16, ["lemma", "penn", "claws", "chunk"])
    assert set(first.templates) < set(lexical.templates) < set(full.templates)


def test_dropping_a_column_drops_every_template_that_reads_it():
    kept = load_feature_set("all").without(["claws", "bigrams"])
    assert "bigrams" not in kept.groups
    assert kept.groups["trigrams"] == ["penn[-1] penn[0] penn[1]"]
    assert len(load_feature_set("base").without(["claws", "penn2"]).templates) == 10


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[groups]\ng = ["lema[1]"]', "unknown column 'lema' .did you mean 'lemma'"),
        ('[groups]\ng = ["word[x]"]', "is not a template"),
        ('[groups]\ng = "word"', "list of strings"),
        ('[groups]\nword = ["word"]', "both a group and a column"),
        ('extends = "f.toml"', "extends itself"),
        ('extends = "all"\ntag = 6', "position from 1 to 5"),
        ('extends = "all"\ndrop = ["nope"]', "unknown feature group or column"),
        ('[columns]\nx = { regex = "(" }', "bad regex"),
        ('[columns]\nx = { file = "gone.txt" }', "gone.txt"),
        ("group = 1", "unknown key"),
        ("[groups", "not valid TOML"),
        ("", "defines no template"),
    ],
)
def test_a_bad_feature_set_is_explained(tmp_path, content, message):
    (tmp_path / "f.toml").write_text(content)
    with pytest.raises(CasepunctError, match=rf"f\.toml: .*{message}"):
        load_feature_set(str(tmp_path / "f.toml"))

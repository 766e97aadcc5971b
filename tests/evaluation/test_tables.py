import csv
import io

from casepunct.evaluation.significance import Difference
from casepunct.evaluation.tables import Table

TABLE = Table(
    "50% & more",
    ["Word", "Gain"],
    [["=1+1", Difference(-0.5, -0.75, 0.25)], ["<b>|\\input{x}_$", None], ['@a, "b"', None]],
)


def test_a_formula_stays_text_in_csv_and_a_negative_number_stays_a_number():
    assert list(csv.reader(io.StringIO(TABLE.csv()))) == [
        ["Word", "Gain", "Gain low", "Gain high"],
        ["'=1+1", "-0.5", "-0.75", "0.25"],
        ["<b>|\\input{x}_$", "", "", ""],
        ['\'@a, "b"', "", "", ""],
    ]


def test_commands_stay_text_in_latex():
    latex = TABLE.latex()
    assert r"\textless{}b\textgreater{}\textbar{}\textbackslash{}input\{x\}\_\$ &" in latex
    assert r"\caption{50\% \& more.}" in latex


def test_markup_stays_text_in_markdown():
    assert r"| \<b\>\|\\input{x}\_\$ |  |" in TABLE.markdown()
    assert "| =1+1 | -0.500 [-0.750, +0.250] |" in TABLE.markdown()


def test_a_long_cell_wraps_in_its_column_on_a_terminal_and_a_path_stays_whole():
    names, path = [f"corpus-{number}," for number in range(30)], "/a-folder" * 15
    lines = Table("", ["Name", "From"], [["one", " ".join(names)], ["two", "b"]]).text().split("\n")
    assert max(map(len, lines)) <= len("Name  ") + 100
    assert " ".join(line[len("Name  ") :] for line in lines[2:-1]).split() == names
    assert path in Table("", ["Where"], [[f"in {path}"]]).text()

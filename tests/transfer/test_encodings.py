import pytest

from scoring.transfer.incoming import Question
from scoring.transfer.text_files import decode


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("François, Hélène, Müller", "cp850"),
        ("François", "cp850"),
        ("Jiří, Věra, Zdeněk", "windows-1250"),
        ("Petrović", "windows-1250"),
        ("Łukasz, Michał, Paweł", "windows-1250"),
        ("Ayşe, Doğan", "windows-1254"),
        ("Müller, Jörg, Günter, Ayşe", "windows-1254"),
    ],
)
def test_a_doubtful_reading_is_asked_about_with_choices_that_differ(names, encoding, end):
    with pytest.raises(Question) as asked:
        decode((names + end).encode(encoding))
    samples = {name: words.rpartition(" (")[0] for name, words in asked.value.options}
    assert samples[encoding] == names
    assert len(set(samples.values())) == len(samples)


@pytest.mark.parametrize(
    "names",
    [
        "Siân, Zoë, O’Neil, Ann’s, Seán",
        "François, Hélène, Éloïse, Jérôme, Geneviève, Anaïs, d’Orléans",
        "Müller, Jürgen, Größe, MÜLLER, Käthe",
        "José, Muñoz, Ángel, María, Íñigo, João, Simões, Niccolò",
        "Søren, Bjørn, Åsa, Kjær, Päivi, Väinö, Hämäläinen",
    ],
)
def test_western_names_need_no_question(names):
    assert decode(f"{names}\r\n".encode("cp1252")) == f"{names}\r\n"

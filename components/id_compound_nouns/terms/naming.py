"""Choose a term's headword among its spellings."""

from collections import Counter

from ..words.headwords import canonical_form
from ..words.lexicon import Lexicon

# Compounds that people often write both ways, as the standard spelling (EYD) has them.
_STANDARD = """
air mata, alih daya, anak tiri, bulu tangkis, budi daya, budi pekerti, cendera mata, duta besar,
garis bawah, hak cipta, ibu kota, juru bicara, kambing hitam, kerja sama, lalu lintas,
mata pelajaran, orang tua, rumah sakit, rumah tangga, sepak bola, serah terima, sumber daya,
tanda tangan, tanggung jawab, tata bahasa, tata cara, tata kelola, tata laksana, tata ruang,
tata surya, tata tertib, tata usaha, tindak lanjut, uji coba, wali kota, warga negara,
bea+siswa, bela+sungkawa, bumi+putra, darma+siswa, darma+wisata, duka+cita, hulu+balang, kaca+mata,
kilo+meter, loka+karya, manca+negara, mata+hari, nara+pidana, nara+sumber, olah+raga, pasca+panen,
pasca+sarjana, peri+bahasa, peri+laku, radio+aktif, sapta+marga, sapu+tangan, sari+pati, segi+tiga,
suka+cita, suka+rela, syah+bandar, tuna+netra, tuna+rungu, tuna+wisma, wira+swasta, wira+usaha
"""
_ENTRIES = [entry.strip() for entry in _STANDARD.split(",")]
OPEN_FORMS = {entry.replace(" ", ""): entry for entry in _ENTRIES if " " in entry}
_SOLID_FORMS = {
    entry.replace("+", " "): entry.replace("+", "") for entry in _ENTRIES if "+" in entry
}


def _standard(form: str) -> str:
    words: list[str] = []
    for word in form.split(" "):
        if words and (solid := _SOLID_FORMS.get(f"{words[-1]} {word}")):
            words[-1] = solid
        else:
            words.append(
                OPEN_FORMS.get(word.replace("-", ""))
                or _SOLID_FORMS.get(word.replace("-", " "), word)
            )
    return " ".join(words)


def name_of(spellings: dict[str, int], lexicon: Lexicon) -> str:
    """The standard spelling if it is known, and else the one that the documents mostly have."""
    forms: Counter[str] = Counter()
    for spelling, count in spellings.items():
        forms[_standard(canonical_form(spelling, lexicon))] += count
    if len(forms) == 1:
        return next(iter(forms))

    def is_listed_open(form: str) -> bool:
        return lexicon.has_compound(form.split()) and not lexicon.knows(form.replace(" ", ""))

    return min(forms, key=lambda form: (not is_listed_open(form), -forms[form], form))

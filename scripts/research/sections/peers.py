"""The default pipeline beside other taggers."""

from scripts.common import TEST_SETS
from scripts.tables import TEST_HEADINGS, Metrics, percent, table

SYSTEMS = {
    "default": "id_compound_nouns",
    "parser": "tagger + parser + rule",
    "crfsuite": "CRFsuite",
    "ner": "ner",
    "spancat": "spancat",
    "dictionary": "dictionary lookup",
}


def peer_accuracy(metrics: Metrics) -> str:
    def bounds(interval: list[float]) -> str:
        return " to ".join(map(percent, interval))

    rows = []
    for system, name in SYSTEMS.items():
        results = [metrics["peers"][system][test_set] for test_set in TEST_SETS]
        leads = "; ".join(bounds(result["default_lead"]) for result in results)
        cells = [f"{percent(result['f'])} ({bounds(result['interval'])})" for result in results]
        rows.append([name, *cells, "" if system == "default" else leads])
    return table(["System", *TEST_HEADINGS, "Our lead on each"], rows)


def fields(metrics: Metrics) -> str:
    rows = (
        [scope, name, *map(percent, of_scope[system].values())]
        for scope, of_scope in metrics["fields"].items()
        for system, name in SYSTEMS.items()
        if system in of_scope
    )
    return table(["Scope", "System", *map(str.title, metrics["fields"]["wide"]["default"])], rows)


def peer_speed(metrics: Metrics) -> str:
    systems = metrics["speed"]["systems"]
    rows = []
    for system, name in {**SYSTEMS, "offsets": "ours without Docs, as in the commands"}.items():
        result = systems[system]
        speeds = (
            f"{result[key]:,.0f} ({result[key] / systems['spancat'][key]:.1f}×)"
            for key in ("first_words_per_second", "warm_words_per_second")
        )
        sizes = f"{result['peak_megabytes']:.0f}", f"{result['disk_megabytes']:.1f}"
        rows.append([name, *speeds, f"{result['load_seconds']:.2f}", *sizes])
    header = ["System", "Words/s, first pass", "Words/s, warm", "Load s", "Peak MB", "Disk MB"]
    return table(header, rows)


def limits(metrics: Metrics) -> str:
    speed = metrics["speed"]["limits"]
    load = metrics["speed"]["systems"]["default"]["load_seconds"] / speed["blank_id_seconds"]
    growth = speed["seconds_for_900000_characters"] / speed["seconds_for_90000_characters"]
    warm = {name: s["warm_words_per_second"] for name, s in metrics["speed"]["systems"].items()}
    rows = [
        *(
            [
                f"Time of the scope {scope} over that of common",
                f"{warm['default'] / warm[scope]:.2f}",
            ]
            for scope in ("wide", "set")
        ),
        ['Time of `spacy.load` over that of `spacy.blank("id")`', f"{load:.2f}"],
        ["Time for 900,000 characters without punctuation over that for 90,000", f"{growth:.1f}"],
        ["Peak MB for the 900,000", f"{speed['peak_megabytes']:.0f}"],
    ]
    return table(["Measure", "Value"], rows)


TABLES = (peer_accuracy, fields, peer_speed, limits)

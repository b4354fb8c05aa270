import shutil

import pytest

from nmt_simplify.runs.outputs import Outputs, write_outputs

SOURCES = ["Neem dagelijks 5 mg.", "Gebruik het middel niet bij koorts.", "Raadpleeg terstond uw behandelend arts."]
REFERENCES = ["Neem elke dag 5 mg.", "Neem het middel niet bij koorts.", "Bel meteen uw arts."]
PIVOT = {
    "ENMed": ["Take 5 mg daily.", "Use the medicine with a fever.", "Consult your 2 physicians at once."],
    "ENSimp": ["Take 50 mg every day.", "Take the medicine with a fever.", "Call your doctor right away."],
    "NLSimp": ["Neem elke dag 50 mg.", "Neem het middel bij koorts.", "Bel meteen uw arts."],
}


@pytest.fixture(scope="session")
def runs(pivot_run, zeroshot_run, awkward, tmp_path_factory):
    """Real run folders whose test outputs are replaced by ones with known faults."""
    parent = tmp_path_factory.mktemp("known")
    filler = [*awkward, *["Drink veel water."] * 5]
    folders = []
    for run, name, hops in (pivot_run, "pivot", PIVOT), (zeroshot_run, "<i>zero_$hot$", {"NLSimp": SOURCES}):
        folders.append(shutil.copytree(run.path, parent / name))
        english = [*awkward, *["Drink a lot of water."] * 5]
        texts = {variety: [*lines, *(filler if variety == "NLSimp" else english)] for variety, lines in hops.items()}
        outputs = Outputs([*SOURCES, *filler], [[*REFERENCES, *filler]], texts, texts["NLSimp"])
        write_outputs(folders[-1] / "outputs/demo", outputs)
    return folders

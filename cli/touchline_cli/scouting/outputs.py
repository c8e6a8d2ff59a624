"""The files of `touchline scout`."""

from pathlib import Path

from touchline.advice.playbook import whole
from touchline.errors import TouchlineError
from touchline.files import write_whole
from touchline_cli.scouting.dossier import Dossier
from touchline_cli.scouting.report import report
from touchline_learner.scouting.helios import helios_files

ADVICE, FORMATIONS, REPORT = "advice.clang", "formations-dt", "report.html"


def refuse_to_overwrite(folder: Path, rules: Path | None) -> None:
    if folder.exists() and not folder.is_dir():
        raise TouchlineError(f"{folder} is a file, and the output is a folder")
    if rules and rules.resolve() in ((folder / name).resolve() for name in (ADVICE, REPORT)):
        raise TouchlineError(f"{rules} holds your rules, and the output would replace it")


def write_outputs(dossier: Dossier, folder: Path) -> list[Path]:
    """Nothing is written until everything is ready."""
    formation = dossier.scouting.playbook.formation
    texts = {
        folder / ADVICE: "".join(f"{message}\n" for message in whole(dossier.advice).messages()),
        folder / REPORT: report(dossier),
        **{folder / FORMATIONS / name: text for name, text in (helios_files(formation) if formation else {}).items()},
    }
    for path, text in texts.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text)
    return [folder / name for name in (ADVICE, REPORT, *([FORMATIONS] if formation else []))]

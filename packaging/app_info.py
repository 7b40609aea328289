"""Prints an app_info.xml, by which a BOINC client runs a bundle's worker on its anonymous platform.

Usage: app_info.py BUNDLE VERSION PLATFORM
"""

import json
import sys
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

CONFIG = Path(__file__).parents[1] / "server-config"
COPROCESSORS = {"nvidia": "NVIDIA", "ati": "ATI", "intel_gpu": "intel_gpu"}
USUAL_CORE_FLOPS = 5e9


def add(parent: Element, element: str, **children: object) -> Element:
    entry = SubElement(parent, element)
    for name, value in children.items():
        SubElement(entry, name).text = str(value)
    return entry


def app_info(bundle: Path, version: str, platform: str) -> Element:
    major, minor, _ = map(int, version.split("."))
    worker = json.loads((bundle / "manifest.json").read_text())[platform]
    is_windows = platform.startswith("windows")
    files = ["residuum.exe" if is_windows else "residuum", *worker["files"][1:]]
    prefix = "residuum_windows_" if is_windows else "residuum_"
    classes = json.loads((CONFIG / "plan_classes.json").read_text())
    root = Element("app_info")

    def add_version(app: str, plan_class: str, cores: str) -> Element:
        entry = add(root, "app_version", app_name=app, version_num=100 * major + minor,
                    api_version=worker["api_version"], plan_class=plan_class, avg_ncpus=cores)
        for name in files:
            reference = add(entry, "file_ref", file_name=name)
            if name == files[0]:
                SubElement(reference, "main_program")
        return entry

    for name in files:
        SubElement(add(root, "file_info", name=name), "executable")
    for app in json.loads((CONFIG / "apps.json").read_text()):
        add(root, "app", name=app["name"], user_friendly_name=app["title"])
        if app["cpus"]:
            # The file cannot know how many cores a host has.
            entry = add_version(app["name"], f"{prefix}cpu", "1")
            scale = float(classes["cpu"]["projected_flops_scale"])
            SubElement(entry, "flops").text = f"{scale * USUAL_CORE_FLOPS:g}"
        for vendor in classes["vendors"]:
            entry = add_version(app["name"], f"{prefix}opencl_{vendor}_{app['needs']}",
                                classes["gpu"]["avg_ncpus"])
            add(entry, "coproc", type=COPROCESSORS[vendor], count=1)
    return root


if __name__ == "__main__":
    document = app_info(Path(sys.argv[1]), sys.argv[2], sys.argv[3])
    indent(document, "    ")
    # BOINC takes "<flag />" for another tag than "<flag/>".
    print(tostring(document, encoding="unicode").replace(" />", "/>"))
